#include "selfplay/arena/player.h"

#include <algorithm>
#include <utility>

#include "engine/search/thinker.h"

namespace wildzero {
namespace {

constexpr absl::Duration kClockReserve = absl::Milliseconds(10);

class SearchingPlayer final : public Player {
 public:
  SearchingPlayer(const NetPtr& net, const proto::SearchConfig& config)
      : thinker_(NewEvaluator(net), config) {}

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
      limits.time = TimeForMove(clock.left - kClockReserve, clock.increment, 0);
    }
    return AnyOfTheBest(thinker_.Think(play, limits));
  }

 private:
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
  Random random_;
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

PlayerFactory NetPlayer(NetPtr net, proto::SearchConfig config) {
  // With all values equal, a penalty would only favour the move tried first.
  if (net == nullptr && !config.has_first_play_penalty())
    config.set_first_play_penalty(0);
  return [net = std::move(net), config] {
    return std::make_unique<SearchingPlayer>(net, config);
  };
}

PlayerFactory RandomPlayer() {
  return [] { return std::make_unique<RandomMover>(); };
}

}  // namespace wildzero
