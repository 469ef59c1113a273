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

struct KeptWall {
  std::string fen;  // Where it is due.
  Action wall;
};

// The second action of `line`, if it is the wall that follows the first.
std::optional<KeptWall> WallAfter(const Game& game,
                                  std::span<const Action> line) {
  const bool follows = line.size() > 1 && line[0].is_move() &&
                       line[1].type() == Action::kWall &&
                       !game.rules().hides() &&
                       game.rules().sides[game.side()].walls.follow_moves();
  if (!follows) return std::nullopt;
  const std::unique_ptr<Game> next = game.Clone();
  next->Apply(line[0]);
  if (!next->memory().wall_due) return std::nullopt;
  return KeptWall{FenOf(*next), line[1]};
}

class SearchingPlayer final : public Player {
 public:
  SearchingPlayer(const NetPtr& net, const proto::SearchConfig& config,
                  int sampled_plies)
      : thinker_(net, config),
        sampled_plies_(sampled_plies),
        by_alpha_beta_(config.algorithm() == proto::SearchConfig::ALPHABETA) {}

  absl::Status NewGame(uint64_t seed) override {
    thinker_.Forget(seed);
    wall_.reset();
    random_.seed(seed);
    return absl::OkStatus();
  }

  absl::StatusOr<Action> Choose(const Playthrough& play,
                                const Allowance& allowance) override {
    const std::optional<KeptWall> kept = std::exchange(wall_, std::nullopt);
    if (kept && kept->fen == FenOf(play.game())) return kept->wall;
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
    const auto pick = [&](const SearchReport& report) -> const auto& {
      return samples && report.lines[0].plies_to_win == 0
                 ? OneOfTheGood(report)
                 : AnyOfTheBest(report);
    };
    const Thinker::Choice choice = thinker_.Choose(play, limits, pick);
    const float value = choice.report.lines[0].value_for_chooser;
    last_value_ = play.game().chooser() == kWhite ? value : -value;
    wall_ = WallAfter(play.game(), choice.line().actions);
    return choice.line().actions[0];
  }

  std::optional<float> LastValue() const override { return last_value_; }

 private:
  // By their visits, or with equal odds where the search counts none.
  const SearchReport::Line& OneOfTheGood(const SearchReport& report) {
    const bool by_visits = report.lines[0].visits > 0;
    const SearchReport::Line* chosen = report.lines.data();
    int64_t total = 0;
    for (const SearchReport::Line& line : report.lines) {
      const int64_t weight = by_visits ? line.visits : 1;
      if (weight == 0 || line.value_for_chooser <
                             report.lines[0].value_for_chooser - kNearlyBest)
        continue;
      total += weight;
      if (absl::Uniform<int64_t>(random_, 0, total) < weight) chosen = &line;
    }
    return *chosen;
  }

  // Without this, the untrained player would always push its first pawn.
  const SearchReport::Line& AnyOfTheBest(const SearchReport& report) {
    const SearchReport::Line& best = report.lines[0];
    const auto worse =
        std::ranges::find_if(report.lines, [&](const auto& line) {
          return line.visits != best.visits || line.prior != best.prior ||
                 line.value_for_chooser != best.value_for_chooser ||
                 line.plies_to_win != best.plies_to_win;
        });
    return report.lines[RandomIndex(random_, worse - report.lines.begin())];
  }

  Thinker thinker_;
  const int sampled_plies_;
  const bool by_alpha_beta_;
  Random random_;
  float last_value_ = 0;
  std::optional<KeptWall> wall_;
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
