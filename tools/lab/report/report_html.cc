#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "tools/lab/report/report.h"

namespace wildzero {
namespace {

constexpr std::string_view kHead = R"(<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>Balance report</title>
<style>
:root { color-scheme: light dark; --ink: #2563a8; --rule: #8884; }
@media (prefers-color-scheme: dark) { :root { --ink: #7db4f0; } }
body { font: 15px/1.45 system-ui, sans-serif; max-width: 72rem; margin: 2rem auto; padding: 0 1rem; }
h2 { font-size: 1.1rem; margin: 2rem 0 .4rem; }
h3 { font-size: 1rem; margin: 1rem 0 0; }
ul { margin: .2rem 0; overflow-wrap: anywhere; }
.plots { display: flex; flex-wrap: wrap; gap: 0 2rem; }
.plots > div { flex: 1 1 22rem; }
.wide { overflow-x: auto; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: .3rem 1.2rem .3rem 0; border-bottom: 1px solid var(--rule); text-align: left; white-space: nowrap; }
tbody th { font-weight: normal; }
td svg { display: block; }
@media (max-width: 40rem) { th, td { white-space: normal; padding-right: .6rem; } td svg { display: none; } }
svg line { stroke: var(--rule); } svg .range { stroke: var(--ink); stroke-width: 2.5; }
svg circle { fill: var(--ink); } svg text { fill: currentColor; font-size: 12px; }
</style>
<h1>Balance report</h1>
)";

std::string Escaped(std::string_view text) {
  return absl::StrReplaceAll(
      text, {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}});
}

struct Scale {
  double At(double value) const {
    return left + width * (std::clamp(value, low, high) - low) / (high - low);
  }

  double low;
  double high;
  double left;
  double width;
};

std::string Interval(const Estimate& estimate, const Scale& scale, int y) {
  return absl::StrFormat(
      R"(<line class="range" x1="%.1f" x2="%.1f" y1="%d" y2="%d"/><circle cx="%.1f" cy="%d" r="3.5"/>)",
      scale.At(estimate.low), scale.At(estimate.high), y, y,
      scale.At(estimate.value), y);
}

// One share of the summary, with a row for each variant.
std::string Plot(const Report& report, std::string_view key) {
  constexpr int kRow = 24;
  const Scale scale{0, 1, 170, 290};
  const int bottom = kRow * static_cast<int>(report.variants.size()) + 8;
  const std::string title =
      Escaped(report.variants[0].sections[0].Find(key)->label);
  std::string svg = absl::StrFormat(
      R"(<div><h2>%s</h2><svg viewBox="0 0 480 %d" role="img" aria-label="%s">)",
      title, bottom + 18, title);
  for (int percent = 0; percent <= 100; percent += 25) {
    const double x = scale.At(percent / 100.0);
    absl::StrAppendFormat(
        &svg,
        R"(<line x1="%.1f" x2="%.1f" y1="0" y2="%d"/><text x="%.1f" y="%d" text-anchor="middle">%d%%</text>)",
        x, x, bottom, x, bottom + 14, percent);
  }
  for (int y = kRow * 2 / 3; const VariantReport& variant : report.variants) {
    absl::StrAppendFormat(
        &svg, R"(<text x="160" y="%d" text-anchor="end">%s</text>%s)", y + 4,
        Escaped(variant.name),
        Interval(variant.sections[0].Find(key)->estimate, scale, y));
    y += kRow;
  }
  return svg + "</svg></div>\n";
}

// One figure for each variant, or null where it has none.
std::vector<const Figure*> Across(const Report& report,
                                  std::string_view section_key,
                                  std::string_view figure_key) {
  std::vector<const Figure*> figures;
  for (const VariantReport& variant : report.variants) {
    const Section* section = variant.Find(section_key);
    figures.push_back(section == nullptr ? nullptr : section->Find(figure_key));
  }
  return figures;
}

void Widen(Scale& scale, const Figure& figure) {
  if (!figure.known()) return;
  const bool negative_share =
      figure.unit == Figure::kShare && figure.estimate.low < 0;
  scale.low = std::min(scale.low, negative_share ? -1 : figure.estimate.low);
  scale.high = std::max(scale.high, figure.estimate.high);
}

// A table whose figures have one unit has one scale; else each row has its own.
Scale ScaleOf(const Report& report, const Section& section, const Figure& row) {
  const bool alike =
      std::ranges::count(section.figures, row.unit, &Figure::unit) ==
      std::ssize(section.figures);
  Scale scale{0, 1, 4, 132};
  for (const VariantReport& variant : report.variants) {
    const Section* own = variant.Find(section.key);
    if (own == nullptr) continue;
    for (const Figure& figure : own->figures) {
      if (alike || figure.key == row.key) Widen(scale, figure);
    }
  }
  return scale;
}

std::string TableRow(const std::string& label, const Scale& scale,
                     const std::vector<const Figure*>& figures) {
  std::string row =
      absl::StrCat("<tr><th scope=\"row\">", Escaped(label), "</th>");
  for (const Figure* figure : figures) {
    if (figure == nullptr) {
      row += "<td></td>";
      continue;
    }
    absl::StrAppendFormat(
        &row,
        R"(<td title="%d games">%s<svg width="140" height="10" aria-hidden="true"><line x1="4" x2="136" y1="5" y2="5"/>%s</svg></td>)",
        figure->games, Escaped(figure->Text()),
        figure->known() ? Interval(figure->estimate, scale, 5) : "");
  }
  return row + "</tr>\n";
}

std::string SideBySide(const Report& report, const Section& model) {
  std::string rows;
  std::vector<std::string> keys;
  for (const VariantReport& variant : report.variants) {
    const Section* section = variant.Find(model.key);
    if (section == nullptr) continue;
    for (const Figure& figure : section->figures) {
      if (std::ranges::count(keys, figure.key) > 0) continue;
      keys.push_back(figure.key);
      rows += TableRow(figure.label, ScaleOf(report, *section, figure),
                       Across(report, model.key, figure.key));
    }
  }
  if (rows.empty()) return "";
  std::string html =
      absl::StrCat("<h2>", Escaped(model.title),
                   "</h2><div class=\"wide\"><table><thead><tr><td></td>");
  for (const VariantReport& variant : report.variants)
    absl::StrAppend(&html, "<th scope=\"col\">", Escaped(variant.name),
                    "</th>");
  return absl::StrCat(html, "</tr></thead><tbody>\n", rows,
                      "</tbody></table></div>\n");
}

std::string Verdicts(const Report& report) {
  std::string html;
  for (const VariantReport& variant : report.variants) {
    absl::StrAppend(&html, "<h2>", Escaped(variant.name), "</h2><p>",
                    Escaped(absl::StrJoin(variant.verdict, " ")), "</p><ul>");
    for (const std::string& step : variant.next_steps)
      absl::StrAppend(&html, "<li>Next: ", Escaped(step), "</li>");
    html += "</ul>\n";
  }
  return html;
}

}  // namespace

std::string ReportAsHtml(const Report& report) {
  std::string html =
      absl::StrCat(kHead, Verdicts(report), "<p>", Escaped(report.settings),
                   " Intervals are 95%.</p>\n<div class=\"plots\">",
                   Plot(report, "white_score"), Plot(report, "draw_rate"),
                   "</div>\n<h2>Findings</h2>\n");
  for (const VariantReport& variant : report.variants) {
    absl::StrAppend(&html, "<h3>", Escaped(variant.name), "</h3><ul>");
    for (const std::string& finding : variant.findings)
      absl::StrAppend(&html, "<li>", Escaped(finding), "</li>");
    absl::StrAppend(&html, "<li>", variant.games, " games, ",
                    variant.distinct_games, " of them different.</li>");
    for (const std::string& net : variant.nets)
      absl::StrAppend(&html, "<li>Net: ", Escaped(net), "</li>");
    html += "</ul>\n";
  }
  // Later variants have all the sections of the first, and their differences
  // from it.
  for (const Section& section : report.variants.back().sections)
    html += SideBySide(report, section);
  return html + "</html>\n";
}

}  // namespace wildzero
