#include "tools/lab/balance/panel.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/player/thinker.h"

namespace wildzero {
namespace {

constexpr int kSampledPlies = 20;
// A net that has had this many times the others' training is theirs to begin
// from.
constexpr double kFarLonger = 2;

// The usual standard deviation between nets: for a share, as a part of that
// between single games; and for a number, as a part of itself.
constexpr double kUsualShareSpread = 0.04;
constexpr double kUsualNumberSpread = 0.05;

double UsualSpread(const Figure& figure) {
  const double value = std::abs(figure.estimate.value);
  if (figure.estimate.margin() == 0) return 0;
  return figure.unit == Figure::kShare
             ? kUsualShareSpread * std::sqrt(std::abs(value * (1 - value)))
             : kUsualNumberSpread * value;
}

std::vector<double> ValuesOf(const std::vector<std::vector<Section>>& by_net,
                             const Section& section, const Figure& figure) {
  std::vector<double> values;
  for (const std::vector<Section>& sections : by_net) {
    const auto own = std::ranges::find(sections, section.key, &Section::key);
    const Figure* found =
        own == sections.end() ? nullptr : own->Find(figure.key);
    if (found != nullptr) values.push_back(found->estimate.value);
  }
  return values;
}

}  // namespace

int SeedsFor(absl::Duration time) {
  // In a sharp game, White's score differs by five points from net to net.
  constexpr int64_t kUsualSeeds = 6;
  constexpr absl::Duration kLeastTraining = absl::Seconds(5);
  return static_cast<int>(
      std::clamp<int64_t>(time / kLeastTraining, 1, kUsualSeeds));
}

absl::StatusOr<std::vector<TrainedNets>> TrainPanel(Lab& lab,
                                                    const PanelPlan& plan) {
  RunPlan run = plan.run;
  run.time /= plan.seeds;
  const auto& nearest_net = lab.options().nearest_net;
  NetPtr founder = nearest_net ? nearest_net(*run.variants[0]) : nullptr;
  std::vector<TrainedNets> nets;
  ASSIGN_OR_RETURN(nets.emplace_back(),
                   lab.Train(run, plan.training, plan.initial, founder));
  run.changes = nets[0].config;  // The nets differ only in their seeds.
  if (absl::Seconds(nets[0].seconds) > run.time * kFarLonger) {
    founder = lab.NetOf(nets[0].best);
    // It may have grown.
    run.changes.mutable_net()->set_width(founder->width());
  }
  for (int seed = 1; seed < plan.seeds; ++seed) {
    run.directory = plan.run.directory / absl::StrCat("lab/seed-", seed + 1);
    run.changes.set_seed(SubSeed(plan.run.changes.seed(), seed));
    ASSIGN_OR_RETURN(nets.emplace_back(),
                     lab.Train(run, plan.training, plan.initial, founder));
  }
  return nets;
}

int64_t NodesFor(absl::Duration time, int threads) {
  constexpr int64_t kWithoutLimit = 1024;
  constexpr double kPerRootOfSeconds = 27;
  constexpr int64_t kStep = 256;  // So that a sixteenth is a round number.
  if (time == absl::InfiniteDuration()) return kWithoutLimit;
  const double nodes =
      kPerRootOfSeconds * std::sqrt(absl::ToDoubleSeconds(time) * threads);
  return kStep * std::max<int64_t>(std::llround(nodes / kStep), 1);
}

proto::JobPlayer MeasuringPlayer(const Lab& lab, const std::string& net,
                                 const proto::SearchConfig& search,
                                 int64_t nodes) {
  proto::JobPlayer player;
  player.set_net(net);
  *player.mutable_search() = AsUnderClock(search, lab.NetOf(net));
  player.set_nodes(nodes);
  return player;
}

Series SelfPlaySeries(const VariantPtr& variant, proto::JobPlayer player,
                      int64_t games, uint64_t seed) {
  player.set_sampled_plies(kSampledPlies);
  return {variant,
          {std::move(player)},
          games,
          seed,
          DrawStarts(*variant, games, seed)};
}

Figure OverPanel(const std::vector<Games>& by_net,
                 Figure (*measure)(const Games&)) {
  const auto describe = [&](const Games& games) {
    return std::vector<Section>{{"", "", {measure(games)}}};
  };
  return AcrossNets(by_net, describe)[0].figures[0];
}

void AddSpreadOfNets(std::vector<Section>& pooled,
                     const std::vector<std::vector<Section>>& by_net) {
  for (Section& section : pooled) {
    for (Figure& figure : section.figures) {
      const bool bounded =
          figure.unit == Figure::kShare && figure.estimate.low >= 0;
      figure.estimate =
          WithSpread(figure.estimate, ValuesOf(by_net, section, figure),
                     UsualSpread(figure));
      if (bounded && figure.estimate.value <= 1)
        figure.estimate = AsShare(figure.estimate);
    }
  }
}

}  // namespace wildzero
