#include "engine/search/thinker.h"

#include <algorithm>
#include <utility>

#include "engine/util/stopwatch.h"

namespace wildzero {
namespace {

constexpr int64_t kSimulationsPerClockCheck = 64;
constexpr int64_t kMostSimulations = int64_t{1} << 31;
constexpr int kUsualMovesToGo = 25;
constexpr absl::Duration kFirstReport = absl::Milliseconds(100);
// A cautious figure, for sizing a belief by the time that a move may take.
constexpr absl::Duration kTimePerSimulation = absl::Microseconds(100);

}  // namespace

absl::Duration TimeForMove(absl::Duration left, absl::Duration increment,
                           int moves_to_go) {
  const int moves = moves_to_go > 0 ? std::min(moves_to_go, kUsualMovesToGo)
                                    : kUsualMovesToGo;
  return std::max(std::min(left / moves + increment * 0.75, left / 2),
                  absl::ZeroDuration());
}

Thinker::Thinker(std::unique_ptr<Evaluator> evaluator,
                 const proto::SearchConfig& config)
    : evaluator_(std::move(evaluator)),
      settings_{config.exploration(), config.exploration_growth(),
                config.first_play_penalty(), config.policy_temperature()},
      tree_(config.tree_megabytes()) {}

void Thinker::Forget(uint64_t seed) {
  seed_ = seed;
  start_fen_.clear();
  actions_.clear();
}

void Thinker::FollowGame(const Playthrough& play) {
  const auto [known, next] = std::ranges::mismatch(actions_, play.actions());
  if (play.start_fen() == start_fen_ && known == actions_.end()) {
    for (const Action action : std::span(next, play.actions().end())) {
      tree_.Advance(action);
      for (const auto& witness : witnesses_) {
        if (witness != nullptr) witness->Apply(action);
      }
    }
    tree_.Compact();
  } else {
    tree_.Clear();
    witnesses_ = {};
  }
  start_fen_ = play.start_fen();
  actions_ = play.actions();
}

std::unique_ptr<Simulator> Thinker::NewSimulator(const Playthrough& play,
                                                 const SearchLimits& limits) {
  const Color team = play.game().chooser();
  if (!play.game().HidesFrom(team))
    return Simulator::Create(play.game(), tree_, *evaluator_, settings_);
  std::unique_ptr<Witness>& witness = witnesses_[team];
  if (witness == nullptr) {
    const int64_t in_time = limits.time / kTimePerSimulation;
    witnessed_variant_ = play.variant();
    witness = Witness::Create(play.start(), team,
                              std::min(limits.simulations, in_time),
                              SubSeed(seed_, team));
    for (const Action action : play.actions()) witness->Apply(action);
  }
  return Simulator::Create(witness->belief(), tree_, *evaluator_, settings_);
}

SearchReport Thinker::Think(const Playthrough& play, const SearchLimits& limits,
                            const Observer& observer) {
  const Stopwatch stopwatch;
  FollowGame(play);
  const auto simulator = NewSimulator(play, limits);
  SearchReport report;
  report.net_opinion = simulator->PrepareRoot();
  const Node& root = tree_.root();
  const bool forced =
      root.child_count == 1 && limits.time != absl::InfiniteDuration();
  absl::Duration next_report = kFirstReport;
  while (report.simulations < limits.simulations && !root.proven()) {
    simulator->Simulate(nullptr);
    if (++report.simulations % kSimulationsPerClockCheck != 0) continue;
    report.elapsed = stopwatch.Elapsed();
    if (forced || report.elapsed >= limits.time ||
        root.visits >= kMostSimulations ||
        (limits.stop != nullptr && *limits.stop)) {
      break;
    }
    if (observer && report.elapsed >= next_report) {
      next_report += std::min(next_report, absl::Seconds(2));
      Describe(report);
      observer(report);
    }
  }
  Describe(report);
  report.elapsed = stopwatch.Elapsed();
  return report;
}

SearchReport::Line Thinker::LineFrom(const Node& move) const {
  const Color chooser = tree_.root().chooser;
  SearchReport::Line line{
      .actions = {move.action},
      .value_for_chooser =
          (move.visits > 0 ? move : tree_.root()).ValueTo(chooser),
      .plies_to_win = static_cast<int>(ValueFor(chooser, move.proof)) *
                      (move.plies_to_end + 1),
      .visits = move.visits,
      .prior = move.prior};
  for (const Node* node = &move; node->child_count > 0 && !node->chance;) {
    node = &tree_.BestChild(*node);
    line.actions.push_back(node->action);
  }
  return line;
}

void Thinker::Describe(SearchReport& report) const {
  const Node& root = tree_.root();
  std::vector<Node> moves(tree_.Children(root).begin(),
                          tree_.Children(root).end());
  std::ranges::stable_sort(moves, [&](const Node& a, const Node& b) {
    return IsBetter(a, b, root.chooser);
  });
  report.lines.clear();
  for (const Node& move : moves) report.lines.push_back(LineFrom(move));
}

}  // namespace wildzero
