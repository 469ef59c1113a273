// What was measured of some variants, and the forms in which it is written.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "tools/lab/statistics/statistics.h"

namespace wildzero {

struct Figure {
  enum Unit : uint8_t { kShare, kNumber };

  std::string Text() const;

  std::string key;    // For programs.
  std::string label;  // For people.
  Estimate estimate;
  Unit unit = kShare;
  int64_t games = 0;  // That it rests on.
};

struct Section {
  // Null if there is none.
  const Figure* Find(std::string_view figure_key) const;

  std::string key;
  std::string title;
  std::vector<Figure> figures = {};
};

struct VariantReport {
  const Section* Find(std::string_view section_key) const;

  std::string name;
  int64_t games = 0;
  int64_t distinct_games = 0;
  // Whether more search and more training left the main figures as they were.
  bool settled = false;
  // 1 or -1 if search proves that White or Black wins from the start.
  int forced_win = 0;
  bool engine_disagrees = false;
  std::vector<std::string> nets = {};      // Where each came from.
  std::vector<std::string> findings = {};  // In words.
  std::vector<Section> sections = {};      // The first is the summary.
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
