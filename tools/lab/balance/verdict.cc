#include "tools/lab/balance/verdict.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "engine/util/text.h"

namespace wildzero {
namespace {

constexpr double kWidestShareMargin = 0.1;
constexpr double kWidestValueMargin = 1.0 / 3;  // As a part of the value.
constexpr double kSlightEdge = 0.06;
constexpr double kClearEdge = 0.15;
constexpr double kFewDraws = 0.15;
constexpr double kManyDraws = 0.5;
constexpr double kDominantShare = 0.7;
constexpr double kMoreEffort = 4;

// The widest margin that is of use, if the figure is held to one. A piece that
// is worth next to nothing is known once that is clear.
std::optional<double> WidestMargin(const Section& section,
                                   const Figure& figure) {
  const double own = kWidestValueMargin * std::abs(figure.estimate.value);
  if (section.key == "summary" && figure.unit == Figure::kShare)
    return kWidestShareMargin;
  if (section.key == "piece_values" || section.key == "hand_values")
    return std::max(own, 0.2);
  if (section.key.starts_with("army_shares")) return std::max(own, 0.01);
  return std::nullopt;
}

std::string Percent(const Estimate& share) {
  return absl::StrFormat("%.0f%% (between %.0f and %.0f)", 100 * share.value,
                         100 * share.low, 100 * share.high);
}

std::string Favourite(const Figure& score) {
  if (!score.known())
    return absl::StrCat("Who is favoured is unknown; that needs ", score.remedy,
                        ".");
  const Estimate& white = score.estimate;
  if (!white.Excludes(0.5)) {
    return absl::StrCat("Neither side is measurably favoured: White scores ",
                        Percent(white), ".");
  }
  const double edge = std::abs(white.value - 0.5);
  return absl::StrCat(white.value > 0.5 ? "White" : "Black", " is ",
                      edge < kSlightEdge  ? "slightly"
                      : edge < kClearEdge ? "clearly"
                                          : "heavily",
                      " favoured: White scores ", Percent(white), ".");
}

// Such as "from 51% at 32 nodes to 58% at 512 nodes".
std::string Span(const Section& by_strength) {
  const Figure& low = *by_strength.Find("low");
  const Figure& full = *by_strength.Find("full");
  return absl::StrFormat("from %.0f%% at %s to %.0f%% at %s",
                         100 * low.estimate.value, low.label,
                         100 * full.estimate.value, full.label);
}

std::string EdgeTrend(const VariantReport& report) {
  const Section& scores = *report.Find("white_score_by_strength");
  const Trend trend = report.trends.at("white_score");
  if (trend == Trend::kUnclear)
    return "Stronger play does not measurably change that.";
  const double low = scores.Find("low")->estimate.value - 0.5;
  const double full = scores.Find("full")->estimate.value - 0.5;
  const bool grows = std::abs(full) > std::abs(low);
  return absl::StrCat((grows ? full : low) > 0 ? "White's" : "Black's",
                      " edge ", grows ? "grows" : "fades",
                      " as play gets stronger: White's score goes ",
                      Span(scores), ".");
}

std::string Drawishness(const VariantReport& report) {
  const Figure& draws = *report.sections[0].Find("draw_rate");
  if (!draws.known())
    return absl::StrCat("How drawish it is is unknown; that needs ",
                        draws.remedy, ".");
  const double rate = draws.estimate.value;
  std::string text =
      absl::StrCat(rate < kFewDraws    ? "Draws are rare"
                   : rate < kManyDraws ? "Draws are fairly common"
                                       : "It is drawish",
                   ": ", Percent(draws.estimate), " of games are drawn.");
  if (const Trend trend = report.trends.at("draw_rate");
      trend != Trend::kUnclear) {
    absl::StrAppend(&text, " That ",
                    trend == Trend::kRising ? "rises" : "falls",
                    " as play gets stronger, ",
                    Span(*report.Find("draw_rate_by_strength")), ".");
  }
  return text;
}

std::string FirstMove(const VariantReport& report) {
  const std::vector<Figure>& moves = report.Find("first_moves")->figures;
  const double share = moves.empty() ? 0
                                     : static_cast<double>(moves[0].games) /
                                           static_cast<double>(report.games);
  if (share < kDominantShare) return "No first move dominates.";
  return absl::StrFormat("One first move dominates: %s, in %.0f%% of games.",
                         moves[0].label, 100 * share);
}

// "" if nothing clearly differs.
std::string Comparison(const Section& difference) {
  std::vector<std::string> gaps;
  for (const auto& [key, name] :
       {std::pair{"white_score_overall", "White's score"},
        {"draw_rate_overall", "the share of draws"}}) {
    const Estimate& gap = difference.Find(key)->estimate;
    if (!gap.Excludes(0)) continue;
    gaps.push_back(absl::StrFormat("%s is %.0f points %s (give or take %.0f)",
                                   name, 100 * std::abs(gap.value),
                                   gap.value > 0 ? "higher" : "lower",
                                   100 * gap.margin()));
  }
  if (gaps.empty()) return "";
  return absl::StrCat(difference.title, ", over all strengths of play: ",
                      absl::StrJoin(gaps, ", and "), ".");
}

std::string Sureness(const Spending& spent, const VariantReport& report) {
  return absl::StrCat(
      "This rests on ", report.games, " games of ", report.nets.size(),
      report.nets.size() == 1 ? " net" : " nets", " at ", spent.nodes,
      " nodes a move. ",
      report.settled ? "Weaker play gave the same figures"
                     : "Stronger players may get other figures",
      report.engine_disagrees ? ", and the second opinion disagrees." : ".");
}

// Quoted only where a shell needs that.
std::string AsArgument(const std::string& text) {
  const auto is_plain = [](char c) {
    return absl::ascii_isalnum(c) || absl::StrContains("-_./", c);
  };
  return std::ranges::all_of(text, is_plain) ? text : ShellWord(text);
}

void AddNextSteps(const Spending& spent, const std::string& argument,
                  VariantReport& report) {
  const Figure& score = *report.sections[0].Find("white_score");
  const Figure& draws = *report.sections[0].Find("draw_rate");
  const bool is_won =
      report.result != Result::kOngoing && report.result != Result::kDraw;
  const bool uneven = score.known() && score.estimate.Excludes(0.5) &&
                      std::abs(score.estimate.value - 0.5) >= kSlightEdge;
  std::vector<std::string>& steps = report.next_steps;
  if (is_won || uneven || (draws.known() && draws.estimate.low > kManyDraws)) {
    steps.push_back(absl::StrCat("`wildzero tune rules ", AsArgument(argument),
                                 "` looks for a better version."));
  }
  if (!score.known()) {
    steps.push_back(absl::StrCat("Run this again with ", score.remedy, "."));
  } else if (!report.settled && !is_won) {
    steps.push_back(absl::StrCat(
        "Run this again with ",
        spent.time == absl::InfiniteDuration()
            ? absl::StrCat("--nodes ",
                           kMoreEffort * static_cast<double>(spent.nodes))
            : spent.Times(kMoreEffort),
        ", to see where stronger play leads."));
  }
  steps.emplace_back("--pgn FILE saves the games, to see how they are won.");
}

}  // namespace

std::string Spending::Times(double times) const {
  if (time == absl::InfiniteDuration()) {
    return absl::StrCat("--games ",
                        std::llround(times * static_cast<double>(games)));
  }
  return absl::StrCat(
      "--time ", std::llround(std::ceil(absl::ToDoubleMinutes(time * times))),
      "m");
}

void MarkUnknown(const Spending& spent, VariantReport& report) {
  // Enough to get well within the margin, and not just to its edge.
  constexpr double kSafety = 1.5;
  for (Section& section : report.sections) {
    for (Figure& figure : section.figures) {
      const std::optional<double> widest = WidestMargin(section, figure);
      const double excess = widest ? figure.estimate.margin() / *widest : 0;
      if (excess > 1) figure.remedy = spent.Times(kSafety * excess * excess);
    }
  }
}

void AddVerdict(const Spending& spent, const std::string& argument,
                VariantReport& report) {
  const Figure& score = *report.sections[0].Find("white_score");
  if (!report.proof.empty()) report.verdict.push_back(report.proof);
  report.verdict.push_back(Favourite(score));
  if (score.known()) report.verdict.push_back(EdgeTrend(report));
  report.verdict.push_back(Drawishness(report));
  if (const Section* difference = report.Find("difference")) {
    if (std::string text = Comparison(*difference); !text.empty())
      report.verdict.push_back(std::move(text));
  }
  report.verdict.push_back(FirstMove(report));
  report.verdict.push_back(Sureness(spent, report));
  AddNextSteps(spent, argument, report);
}

}  // namespace wildzero
