#include "engine/search/mcts/mcts.h"

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <utility>

#include "engine/search/mcts/draw_guards.h"
#include "engine/search/mcts/parallel_mcts.h"
#include "engine/search/mcts/policy_model.h"
#include "engine/search/mcts/selection.h"
#include "engine/util/stopwatch.h"

namespace wildzero {
namespace {

constexpr int64_t kSimulationsPerClockCheck = 64;
constexpr int64_t kPooledSimulationsPerClockCheck = 8;
constexpr int64_t kMostSimulations = int64_t{1} << 31;
// The lines that are shown have at least a quarter of an even share of visits.
constexpr size_t kVisitsPerLineVisit = 4;
constexpr int64_t kSimulationsPerTopUp = 4096;
// A cautious figure, for sizing a belief by the time that a move may take.
constexpr absl::Duration kTimePerSimulation = absl::Microseconds(100);
// Fewer are asked for where many games must be cheap, as in ratings.
constexpr int64_t kFewestPooledSimulations = 1000;
// That an enemy whom only the umpire sees has a piece ready to mate, if it can.
constexpr float kAmbushChance = 0.2F;

// `limits` in the two terms that this search has: simulations and time.
SearchLimits InOwnTerms(SearchLimits limits) {
  constexpr int64_t kDepthOne = 64;
  if (limits.depth != SearchLimits::kNone) {
    limits.simulations =
        std::min(limits.simulations,
                 kDepthOne << (std::clamp<int64_t>(limits.depth, 1, 20) - 1));
  }
  limits.time = limits.steady_time();
  return limits;
}

class Mcts final : public Search {
 public:
  Mcts(Evaluators evaluators, const PuctSettings& settings, int tree_megabytes)
      : evaluators_(evaluators), settings_(settings), tree_(tree_megabytes) {}

  SearchReport Think(const Playthrough& play, const SearchLimits& asked,
                     const Observer& observer) override;
  void Forget(uint64_t seed) override;

 private:
  void FollowGame(const Playthrough& play);
  std::unique_ptr<Simulator> NewSimulator(const Playthrough& play,
                                          const SearchLimits& limits);
  // Returns the simulations that it ran, which are at most `limit`.
  int64_t TopUpLines(Simulator& simulator, int lines, int64_t limit);
  void DecideOnPooling(const Rules& rules, const SearchLimits& limits);
  void KeepOnly(std::span<const Action> moves);
  SearchReport::Line LineFrom(const Node& move, float unvisited_value) const;
  // With its lines.
  SearchReport Described(SearchReport report) const;

  const Evaluators evaluators_;
  PuctSettings settings_;
  Tree tree_;
  PolicyModel opponent_{*evaluators_[0]};
  // The game that the tree's root stands for.
  std::string start_fen_;
  std::vector<Action> actions_;
  // By team, once there has been something hidden from it.
  std::array<std::unique_ptr<BeliefTracker>, 2> trackers_;
  VariantPtr tracked_variant_;
  uint64_t seed_ = 0;
  bool root_is_whole_ = true;
};

void Mcts::Forget(uint64_t seed) {
  seed_ = seed;
  start_fen_.clear();
  actions_.clear();
}

void Mcts::FollowGame(const Playthrough& play) {
  const auto [known, next] = std::ranges::mismatch(actions_, play.actions());
  if (play.start_fen() == start_fen_ && known == actions_.end()) {
    for (const Action action : std::span(next, play.actions().end())) {
      tree_.Advance(action);
      for (const auto& tracker : trackers_) {
        if (tracker != nullptr) tracker->Apply(action);
      }
    }
    // The search may have kept to a board that the game has left.
    const std::span<const Node> kept = tree_.Children(tree_.root());
    if (!kept.empty() && kept[0].action.board() != play.game().board())
      tree_.Clear();
    tree_.Compact();
  } else {
    tree_.Clear();
    trackers_ = {};
  }
  start_fen_ = play.start_fen();
  actions_ = play.actions();
}

std::unique_ptr<Simulator> Mcts::NewSimulator(const Playthrough& play,
                                              const SearchLimits& limits) {
  const Color team = play.game().chooser();
  if (!play.game().HidesFrom(team))
    return Simulator::Create(play.game(), tree_, *evaluators_[0], settings_);
  std::unique_ptr<BeliefTracker>& tracker = trackers_[team];
  if (tracker == nullptr) {
    const int64_t in_time = limits.time / kTimePerSimulation;
    tracked_variant_ = play.variant();
    tracker = BeliefTracker::Create(play.start(), team,
                                    std::min(limits.simulations, in_time),
                                    SubSeed(seed_, team), &opponent_);
    for (const Action action : play.actions()) tracker->Apply(action);
  }
  return Simulator::Create(tracker->belief(), tree_, *evaluators_[0], settings_,
                           HasUmpire(play.game().rules()) ? kAmbushChance : 0);
}

void Mcts::DecideOnPooling(const Rules& rules, const SearchLimits& limits) {
  const bool pools =
      !rules.dice.empty() && limits.simulations >= kFewestPooledSimulations;
  if (std::exchange(settings_.pools_rolls, pools) != pools) tree_.Clear();
}

void Mcts::KeepOnly(std::span<const Action> moves) {
  Node& root = tree_.root();
  const std::span<Node> children = tree_.Children(root);
  const auto others = std::ranges::partition(children, [&](const Node& child) {
    return std::ranges::count(moves, child.action) > 0;
  });
  if (others.size() < children.size()) root.child_count -= others.size();
  LineUpNext(tree_.Children(root), root);
}

int64_t Mcts::TopUpLines(Simulator& simulator, int lines, int64_t limit) {
  const Node& root = tree_.root();
  std::vector<Node*> moves;
  for (Node& move : tree_.Children(root)) moves.push_back(&move);
  std::ranges::sort(moves, [&](const Node* a, const Node* b) {
    return IsBetter(*a, *b, root.chooser);
  });
  moves.resize(std::min<size_t>(moves.size(), lines));
  const size_t least = root.visits / (kVisitsPerLineVisit * moves.size());
  int64_t simulations = 0;
  for (Node* move : moves) {
    for (; move->visits <= least && !move->proven() && simulations < limit;
         ++simulations)
      simulator.Simulate(move);
  }
  return simulations;
}

SearchReport Mcts::Think(const Playthrough& play, const SearchLimits& asked,
                         const Observer& observer) {
  const Stopwatch stopwatch;
  const SearchLimits limits = InOwnTerms(asked);
  FollowGame(play);
  const bool was_whole = std::exchange(root_is_whole_, limits.moves.empty());
  if (!was_whole || !root_is_whole_) tree_.Clear();
  DecideOnPooling(play.game().rules(), limits);
  const auto simulator = NewSimulator(play, limits);
  SearchReport report;
  report.net_opinion = simulator->PrepareRoot();
  if (!root_is_whole_) KeepOnly(limits.moves);
  const Node& root = tree_.root();
  const bool forced = root.child_count == 1 && limits.timed();
  const bool may_share =
      evaluators_.size() > 1 && !play.game().HidesFrom(play.game().chooser());
  const auto must_end = [&] {
    return forced || stopwatch.Elapsed() >= limits.time || limits.stopped();
  };
  const int64_t clock_period = settings_.pools_rolls
                                   ? kPooledSimulationsPerClockCheck
                                   : kSimulationsPerClockCheck;
  absl::Duration next_report = kFirstReport;
  std::optional<ParallelMcts> parallel;
  while (report.simulations < limits.simulations && !root.proven()) {
    const int64_t left = limits.simulations - report.simulations;
    if (may_share && root.visits > ParallelMcts::kSharedVisits) {
      if (!parallel)
        parallel.emplace(play.game(), tree_, evaluators_, settings_);
      report.simulations += parallel->Run(
          limits.lines > 1 ? std::min(left, kSimulationsPerTopUp) : left,
          [&] { return must_end() || stopwatch.Elapsed() >= next_report; });
    } else {
      simulator->Simulate(nullptr);
      if (++report.simulations % clock_period != 0) continue;
    }
    if (must_end() || root.visits >= kMostSimulations) break;
    if (limits.lines > 1) {
      report.simulations +=
          TopUpLines(*simulator, limits.lines,
                     std::min(limits.simulations - report.simulations,
                              kSimulationsPerTopUp));
    }
    report.elapsed = stopwatch.Elapsed();
    if (report.elapsed < next_report) continue;
    next_report += std::min(next_report, absl::Seconds(2));
    if (observer) observer(Described(report));
  }
  report = Described(std::move(report));
  if (play.game().rules().hides_enemies) ShunDraws(play, report.lines);
  report.elapsed = stopwatch.Elapsed();
  return report;
}

SearchReport::Line Mcts::LineFrom(const Node& move,
                                  float unvisited_value) const {
  const Color chooser = tree_.root().chooser;
  SearchReport::Line line{
      .actions = {move.action},
      .value_for_chooser =
          move.visits > 0 ? move.ValueTo(chooser) : unvisited_value,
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

SearchReport Mcts::Described(SearchReport report) const {
  const Node& root = tree_.root();
  std::vector<Node> moves(tree_.Children(root).begin(),
                          tree_.Children(root).end());
  std::ranges::stable_sort(moves, [&](const Node& a, const Node& b) {
    return IsBetter(a, b, root.chooser);
  });
  // A move that was never tried has no share in another's proof.
  const float unvisited_value = root.proven() ? 0 : root.ValueTo(root.chooser);
  for (const Node& move : moves)
    report.lines.push_back(LineFrom(move, unvisited_value));
  report.depth = static_cast<int>(report.lines[0].actions.size());
  return report;
}

}  // namespace

std::unique_ptr<Search> NewMcts(Evaluators evaluators,
                                const PuctSettings& settings,
                                int tree_megabytes) {
  return std::make_unique<Mcts>(evaluators, settings, tree_megabytes);
}

}  // namespace wildzero
