#include "tools/lab/report/report.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"

namespace wildzero {
namespace {

std::string CsvText(const std::string& text) {
  const bool runs = !text.empty() && absl::StrContains("=+-@\t\r", text[0]);
  const std::string safe = (runs ? "'" : "") + text;
  if (safe.find_first_of(",\"\r\n") == std::string::npos) return safe;
  return absl::StrCat("\"", absl::StrReplaceAll(safe, {{"\"", "\"\""}}), "\"");
}

void AppendVerdict(const VariantReport& variant, std::string& text) {
  absl::StrAppend(&text, variant.name, "\n");
  for (const std::string& sentence : variant.verdict)
    absl::StrAppend(&text, "  ", sentence, "\n");
  for (const std::string& step : variant.next_steps)
    absl::StrAppend(&text, "  Next: ", step, "\n");
  text += "\n";
}

void AppendVariant(const VariantReport& variant, std::string& text) {
  absl::StrAppend(&text, "\n", variant.name, ": ", variant.games, " games, ",
                  variant.distinct_games, " of them different\n");
  for (const std::string& net : variant.nets)
    absl::StrAppend(&text, "  Net: ", net, "\n");
  for (const std::string& finding : variant.findings)
    absl::StrAppend(&text, "  * ", finding, "\n");
  for (const Section& section : variant.sections) {
    if (section.figures.empty()) continue;
    absl::StrAppend(&text, "  ", section.title, "\n");
    for (const Figure& figure : section.figures)
      absl::StrAppendFormat(&text, "    %-44s %s\n", figure.label,
                            figure.Text());
  }
}

}  // namespace

std::string Figure::Text() const {
  if (!known()) return absl::StrCat("unknown; needs ", remedy);
  if (unit == kShare)
    return absl::StrFormat("%.1f%% [%.1f, %.1f]", 100 * estimate.value,
                           100 * estimate.low, 100 * estimate.high);
  return absl::StrFormat("%.2f [%.2f, %.2f]", estimate.value, estimate.low,
                         estimate.high);
}

const Figure* Section::Find(std::string_view figure_key) const {
  const auto found = std::ranges::find(figures, figure_key, &Figure::key);
  return found == figures.end() ? nullptr : &*found;
}

const Section* VariantReport::Find(std::string_view section_key) const {
  const auto found = std::ranges::find(sections, section_key, &Section::key);
  return found == sections.end() ? nullptr : &*found;
}

std::string ReportAsText(const Report& report) {
  std::string text;
  for (const VariantReport& variant : report.variants)
    AppendVerdict(variant, text);
  absl::StrAppend(&text, report.settings, " Intervals are 95%.\n");
  for (const VariantReport& variant : report.variants)
    AppendVariant(variant, text);
  if (report.variants.size() < 2) return text;
  absl::StrAppendFormat(&text, "\n%-28s %-24s %s\n", "Variant", "White's score",
                        "Draws");
  for (const VariantReport& variant : report.variants) {
    const Section& summary = variant.sections[0];
    absl::StrAppendFormat(&text, "%-28s %-24s %s\n", variant.name,
                          summary.Find("white_score")->Text(),
                          summary.Find("draw_rate")->Text());
  }
  return text;
}

std::string ReportAsCsv(const Report& report) {
  std::string text = "variant,section,figure,value,low,high,games\r\n";
  for (const VariantReport& variant : report.variants) {
    for (const Section& section : variant.sections) {
      for (const Figure& figure : section.figures) {
        absl::StrAppend(&text, CsvText(variant.name), ",", section.key, ",",
                        CsvText(figure.key), ",", figure.estimate.value, ",",
                        figure.estimate.low, ",", figure.estimate.high, ",",
                        figure.games, "\r\n");
      }
    }
  }
  return text;
}

}  // namespace wildzero
