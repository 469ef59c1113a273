#include "engine/arena/player.h"

#include <algorithm>
#include <utility>

#include "engine/player/thinker.h"

namespace wildzero {
namespace {

constexpr absl::Duration kClockReserve = absl::Milliseconds(10);
// In value, which runs from -1 to 1. With less, a few openings would decide a
// whole measurement; with much more, sampling would wash out the first move.
constexpr float kNearlyBest = 0.08F;
// Alpha-beta knows the worth only of the moves that it is asked for, and needs
// more nodes to search them as deeply.
constexpr int kSampledLines = 3;
constexpr int kNodesForSampledLines = 2;

class SearchingPlayer final : public Player {
 public:
  SearchingPlayer(const NetPtr& net, const proto::SearchConfig& config,
                  int sampled_plies)
      : thinker_(net, config),
        sampled_plies_(sampled_plies),
        by_alpha_beta_(config.algorithm() == proto::SearchConfig::ALPHABETA) {}

  absl::Status NewGame(uint64_t seed) override {
    thinker_.Forget(seed);
    random_.seed(seed);
    return absl::OkStatus();
  }

  absl::StatusOr<Action> Choose(const Playthrough& play,
                                const Allowance& allowance) override {
    SearchLimits limits;
    limits.simulations = allowance.nodes.value_or(limits.simulations);
    limits.time = allowance.move_time.value_or(limits.time);
    if (allowance.clocks) {
      const Clock& clock = (*allowance.clocks)[play.game().chooser()];
      limits.UseClock(clock.left - kClockReserve, clock.increment, 0);
    }
    const bool samples = sampled_plies_ > 0 && play.plies() < sampled_plies_;
    if (samples && by_alpha_beta_ && HasAlphaBeta(play.game().rules())) {
      limits.lines = kSampledLines;
      if (allowance.nodes) limits.simulations *= kNodesForSampledLines;
    }
    const SearchReport report = thinker_.Think(play, limits);
    const float value = report.lines[0].value_for_chooser;
    last_value_ = play.game().chooser() == kWhite ? value : -value;
    return samples && report.lines[0].plies_to_win == 0 ? OneOfTheGood(report)
                                                        : AnyOfTheBest(report);
  }

  std::optional<float> LastValue() const override { return last_value_; }

 private:
  // By their visits, or with equal odds where the search counts none.
  Action OneOfTheGood(const SearchReport& report) {
    const bool by_visits = report.lines[0].visits > 0;
    Action chosen = report.best();
    int64_t total = 0;
    for (const SearchReport::Line& line : report.lines) {
      const int64_t weight = by_visits ? line.visits : 1;
      if (weight == 0 || line.value_for_chooser <
                             report.lines[0].value_for_chooser - kNearlyBest)
        continue;
      total += weight;
      if (absl::Uniform<int64_t>(random_, 0, total) < weight)
        chosen = line.actions[0];
    }
    return chosen;
  }

  // Without this, the untrained player would always push its first pawn.
  Action AnyOfTheBest(const SearchReport& report) {
    const SearchReport::Line& best = report.lines[0];
    const auto worse =
        std::ranges::find_if(report.lines, [&](const auto& line) {
          return line.visits != best.visits || line.prior != best.prior ||
                 line.value_for_chooser != best.value_for_chooser ||
                 line.plies_to_win != best.plies_to_win;
        });
    return report.lines[RandomIndex(random_, worse - report.lines.begin())]
        .actions[0];
  }

  Thinker thinker_;
  const int sampled_plies_;
  const bool by_alpha_beta_;
  Random random_;
  float last_value_ = 0;
};

class RandomMover final : public Player {
 public:
  absl::Status NewGame(uint64_t seed) override {
    random_.seed(seed);
    return absl::OkStatus();
  }
  absl::StatusOr<Action> Choose(const Playthrough& play,
                                const Allowance& /*allowance*/) override {
    return play.game().RandomAction(random_);
  }

 private:
  Random random_;
};

}  // namespace

PlayerFactory NetPlayer(NetPtr net, proto::SearchConfig config,
                        int sampled_plies) {
  return [net = std::move(net), config = std::move(config), sampled_plies] {
    return std::make_unique<SearchingPlayer>(net, config, sampled_plies);
  };
}

PlayerFactory RandomPlayer() {
  return [] { return std::make_unique<RandomMover>(); };
}

}  // namespace wildzero
