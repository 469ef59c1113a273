// What was measured of some variants, and the forms in which it is written.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "engine/rules/types.h"
#include "tools/lab/statistics/statistics.h"

namespace wildzero {

struct Figure {
  enum Unit : uint8_t { kShare, kNumber };

  bool known() const { return remedy.empty(); }
  std::string Text() const;

  std::string key;    // For programs.
  std::string label;  // For people.
  Estimate estimate;
  Unit unit = kShare;
  int64_t games = 0;  // That it rests on.
  // If its interval is too wide to be of use, what would narrow it enough.
  std::string remedy = {};
};

struct Section {
  // Null if there is none.
  const Figure* Find(std::string_view figure_key) const;

  std::string key;
  std::string title;
  std::vector<Figure> figures = {};
};

// Which way a figure goes as play gets stronger.
enum class Trend : uint8_t { kUnclear, kRising, kFalling };

struct VariantReport {
  const Section* Find(std::string_view section_key) const;

  std::string name;
  int64_t games = 0;
  int64_t distinct_games = 0;
  // Whether more search and more training left the main figures as they were.
  bool settled = false;
  // Of the start, under best play. kOngoing unless it is proven.
  Result result = Result::kOngoing;
  std::string proof = {};  // That, in words.
  bool engine_disagrees = false;
  // By the key of a figure of the summary, or a piece's letter.
  std::map<std::string, Trend> trends = {};
  // In words: what it all comes to, what to do next, and the details.
  std::vector<std::string> verdict = {};
  std::vector<std::string> next_steps = {};
  std::vector<std::string> findings = {};
  std::vector<std::string> nets = {};  // Where each came from.
  std::vector<Section> sections = {};  // The first is the summary.
  std::string pgn = {};                // Its games, if they were asked for.
};

struct Report {
  std::string settings;  // Those that all its variants had.
  std::vector<VariantReport> variants;
};

std::string ReportAsText(const Report& report);
// One row for each figure. Text that a spreadsheet would run is disarmed.
std::string ReportAsCsv(const Report& report);
// One page, which needs nothing else.
std::string ReportAsHtml(const Report& report);

}  // namespace wildzero
