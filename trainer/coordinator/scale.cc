#include "trainer/coordinator/scale.h"

#include <algorithm>
#include <cmath>

#include "engine/nn/net_config.h"
#include "engine/variants/default_settings.h"

namespace wildzero {
namespace {

// Twice the width takes four times the positions.
constexpr int kPositionsPerDoubling = 4;
// A net of the default width is doubled if it has this many positions left to
// learn from. With fewer, its lower speed costs more than its knowledge gains.
constexpr double kPositionsToPayForWidth = 30e6;
// It first has this share of them at its old width, at which games are cheaper.
constexpr double kShareAtOldWidth = 0.125;

// Past `open_run_positions`, the simulations grow as this power of the run.
constexpr double kDeepening = 0.25;

// A rating match costs about this share of all the self-play before it.
constexpr double kRatingShare = 0.005;
// With more, a lease might not be played in its time.
constexpr double kMostRatingNodes = 4096;

// A published net is an average over far more of the run than this.
constexpr double kPublishShare = 0.001;

bool CanWiden(const proto::NetConfig& net) {
  const absl::StatusOr<const Architecture*> architecture = ArchitectureOf(net);
  return architecture.ok() && (*architecture)->can_widen;
}

int WidthAsAsked(const proto::NetConfig& net, int64_t positions) {
  int width = net.width();
  for (int64_t due = net.grow_positions();
       due > 0 && due <= positions && width < net.max_width();
       due *= kPositionsPerDoubling) {
    width = std::min(2 * width, net.max_width());
  }
  return width;
}

int WidthThatPays(const proto::NetConfig& net, int64_t positions,
                  double positions_left) {
  const double budget = std::min(
      positions_left, static_cast<double>(positions) / kShareAtOldWidth);
  const auto pays_to_double = [&](double width) {
    const double doublings = std::log2(width / proto::NetConfig().width());
    return budget >=
           kPositionsToPayForWidth * std::pow(kPositionsPerDoubling, doublings);
  };
  int width = net.width();
  while (width < net.max_width() && pays_to_double(width))
    width = std::min(2 * width, net.max_width());
  return width;
}

}  // namespace

int WidthFor(const proto::NetConfig& net, int64_t positions,
             double positions_left) {
  return GrowsWithBudget(net) ? WidthThatPays(net, positions, positions_left)
                              : WidthAsAsked(net, positions);
}

bool GrowsWithBudget(const proto::NetConfig& net) {
  return net.has_max_width() && !net.has_grow_positions() && CanWiden(net);
}

void LetGrowWithBudget(proto::NetConfig& net) {
  if (CanWiden(net) && !net.has_grow_positions())
    net.set_max_width(net.max_width());
}

// A short run gains more from many games than from deep searches.
double SimulationsFor(const proto::RunConfig& config,
                      const proto::VariantRecord& variant, double progress) {
  const proto::SelfPlayConfig self_play =
      WithVariantDefaults(config.self_play(), variant.variant());
  const double age =
      static_cast<double>(variant.counts().positions()) /
      static_cast<double>(config.training().open_run_positions());
  const double maturity = 2 * age / (age + 1);
  const double first = self_play.first_simulations();
  const double last = self_play.last_simulations();
  const double deepening = self_play.has_last_simulations()
                               ? 1
                               : std::pow(std::max(age, 1.0), kDeepening);
  return first * std::pow(last / first, std::min(progress, maturity)) *
         deepening;
}

// Its games are about as long as those of self-play, so their counts compare.
int RatingNodesFor(const proto::RatingConfig& rating, int64_t games,
                   int simulations) {
  if (rating.has_nodes()) return rating.nodes();
  const double affordable =
      kRatingShare * simulations * static_cast<double>(games) / rating.games();
  return static_cast<int>(
      std::clamp<double>(affordable, rating.nodes(), kMostRatingNodes));
}

double PublishSecondsFor(double seconds_trained) {
  return kPublishShare * seconds_trained;
}

}  // namespace wildzero
