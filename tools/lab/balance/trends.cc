#include "tools/lab/balance/trends.h"

#include <cmath>
#include <utility>

#include "tools/lab/balance/game_figures.h"
#include "tools/lab/balance/panel.h"

namespace wildzero {
namespace {

constexpr double kLargeDifference = 0.03;
// Agreement shows nothing if a difference is known less well than this.
constexpr double kWidestMargin = 0.07;

using Measure = Figure (*)(const Games&);

Trend TrendFrom(const Figure& weaker, const Figure& stronger) {
  const Estimate gain = Difference(stronger.estimate, weaker.estimate);
  if (!gain.Excludes(0)) return Trend::kUnclear;
  return gain.value > 0 ? Trend::kRising : Trend::kFalling;
}

// It has the most games, so it is the best for comparing variants.
Level Together(const std::vector<const Level*>& levels) {
  Level all{"all", "all of these together"};
  all.by_net.resize(levels[0]->by_net.size());
  for (const Level* level : levels) {
    for (size_t net = 0; net < all.by_net.size(); ++net)
      all.by_net[net] = Joined<Games>({all.by_net[net], level->by_net[net]});
  }
  return all;
}

struct Agreement {
  bool moves = false;
  bool is_vague = false;
};

// The same nets play at each level, so their spread is no part of a difference.
Agreement Compare(const Levels& levels, Measure measure,
                  VariantReport& report) {
  const auto at = [&](const Level& level) {
    return measure(Joined(level.by_net));
  };
  const Figure full = at(levels.full);
  std::vector<const Level*> shown = {&levels.low, &levels.middle, &levels.full};
  std::vector<std::pair<Figure, Figure>> pairs = {{at(levels.low), full},
                                                  {at(levels.middle), full}};
  if (!levels.half_time.by_net.empty()) {
    shown.push_back(&levels.half_time);
    pairs.emplace_back(at(levels.half_time), at(levels.middle));
  }
  const Level all = Together(shown);
  shown.push_back(&all);
  report.trends[full.key] = TrendFrom(at(levels.low), full);
  Section section{full.key + "_by_strength",
                  full.label + ", by strength of play"};
  for (const Level* level : shown) {
    Figure& figure =
        section.figures.emplace_back(OverPanel(level->by_net, measure));
    figure.key = level->key;
    figure.label = level->label;
  }
  report.sections.push_back(section);
  Agreement agreement;
  for (const auto& [weaker, stronger] : pairs) {
    agreement.moves |= Differ(weaker, stronger);
    agreement.is_vague |=
        Difference(weaker.estimate, stronger.estimate).margin() > kWidestMargin;
  }
  return agreement;
}

// "" if there is none.
std::string Doubt(const Levels& levels, Agreement score, Agreement draws) {
  if (score.moves || draws.moves) {
    return absl::StrCat(!score.moves   ? "the draw rate"
                        : !draws.moves ? "White's score"
                                       : "White's score, like the draw rate,",
                        " still moves with more search or training");
  }
  if (levels.half_time.by_net.empty())
    return "training was too short to keep a net from half-way to compare with";
  if (levels.middle.label == levels.low.label)
    return "--nodes is too few to compare with a sixteenth of it";
  if (score.is_vague || draws.is_vague) {
    return "there were too few different games to tell whether more search or "
           "training moves the figures";
  }
  return "";
}

}  // namespace

bool Differ(const Figure& a, const Figure& b) {
  const Estimate gap = Difference(a.estimate, b.estimate);
  return gap.Excludes(0) && std::abs(gap.value) > kLargeDifference;
}

void AddTrends(const Levels& levels, VariantReport& report) {
  const Agreement score = Compare(levels, WhiteScoreOf, report);
  const Agreement draws = Compare(levels, DrawRateOf, report);
  const std::string doubt = Doubt(levels, score, draws);
  report.settled = doubt.empty();
  report.findings.push_back(
      report.settled
          ? "Settled, within these intervals: less search, or half the "
            "training, gives the same figures."
          : absl::StrCat("NOT SETTLED: ", doubt, "."));
}

void AddPieceTrends(Section weaker, VariantReport& report) {
  const Section& stronger = *report.Find(weaker.key);
  for (const Figure& figure : weaker.figures) {
    const Figure* other = stronger.Find(figure.key);
    if (other == nullptr) continue;
    const Trend trend = report.trends[figure.key] = TrendFrom(figure, *other);
    if (trend == Trend::kUnclear) continue;
    report.findings.push_back(absl::StrCat(
        "The ", figure.label, trend == Trend::kRising ? " gains" : " loses",
        " value as play gets stronger."));
  }
  weaker.key += "_low";
  weaker.title += ", with a quarter of that search";
  report.sections.push_back(std::move(weaker));
}

}  // namespace wildzero
