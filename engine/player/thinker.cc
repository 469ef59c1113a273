#include "engine/player/thinker.h"

#include <algorithm>
#include <utility>

#include "engine/notation/move_entry.h"
#include "engine/player/perfect_play.h"
#include "engine/search/alpha_beta/alpha_beta.h"
#include "engine/search/mcts/mcts.h"
#include "engine/search/series/series_search.h"
#include "engine/util/stopwatch.h"

namespace wildzero {
namespace {

// One part in so many of a move's limits is kept for its wall. MCTS goes on in
// the tree that it has. Alpha-beta's line has the wall unless it was cut short.
constexpr int kPartsForMcts = 4;
constexpr int kPartsForAlphaBeta = 16;
// For the wall of a move whose search had no limit.
constexpr int kWallDepth = 3;

SearchLimits WithoutWallsPart(SearchLimits limits, int parts) {
  if (limits.simulations != SearchLimits::kNone)
    limits.simulations -= limits.simulations / parts;
  for (absl::Duration* time : {&limits.time, &limits.usual_time})
    *time = *time * (parts - 1) / parts;
  return limits;
}

SearchLimits LeftForWall(const SearchLimits& limits, int parts,
                         int64_t simulations, absl::Duration elapsed) {
  if (limits.endless()) return {.depth = kWallDepth};
  SearchLimits left = limits;
  left.moves.clear();
  left.lines = 1;
  if (limits.simulations != SearchLimits::kNone) {
    left.simulations =
        std::max(limits.simulations - simulations, limits.simulations / parts);
  }
  left.time = std::max(limits.time - elapsed, absl::ZeroDuration());
  left.usual_time =
      std::max(limits.usual_time - elapsed, limits.usual_time / parts);
  return left;
}

std::unique_ptr<Search> MctsFor(Evaluators evaluators,
                                const proto::SearchConfig& config) {
  return NewMcts(evaluators,
                 {.exploration = config.exploration(),
                  .exploration_growth = config.exploration_growth(),
                  .first_play_penalty = config.first_play_penalty(),
                  .policy_temperature = config.policy_temperature()},
                 config.tree_megabytes());
}

std::unique_ptr<Search> AlphaBetaFor(Evaluators evaluators,
                                     const proto::SearchConfig& config) {
  return NewAlphaBeta(evaluators,
                      {.table_megabytes = config.tree_megabytes(),
                       .reverse_futility_margin = config.standing_margin(),
                       .futility_margin = config.futility_margin(),
                       .reduction = config.reduction(),
                       .policy_reduction = config.policy_reduction(),
                       .pruning_surprise = config.pruning_surprise()});
}

SearchLimits WithoutWaiting(const Game& game, SearchLimits limits) {
  ActionList moves = game.Legal();
  const size_t all = moves.size();
  moves.Prefer([](Action move) { return move.type() != Action::kPass; });
  if (moves.size() < all && limits.moves.empty())
    limits.moves.assign(moves.begin(), moves.end());
  return limits;
}

}  // namespace

bool HasAlphaBeta(const Rules& rules) {
  return rules.plain || (rules.progressive && rules.dice.empty() &&
                         !rules.magic && !rules.hides_enemies);
}

bool SuitsAlphaBeta(const NetPtr& net) {
  return net != nullptr && !net->architecture().batched;
}

proto::SearchConfig AsUnderClock(proto::SearchConfig config,
                                 const NetPtr& net) {
  if (config.algorithm() == proto::SearchConfig::AUTO && SuitsAlphaBeta(net))
    config.set_algorithm(proto::SearchConfig::ALPHABETA);
  return config;
}

int64_t NodesInEqualTime(int64_t nodes, const NetPtr& net) {
  // All but the net's own work in a node costs as much as this many units.
  constexpr int kOtherWork = 768;
  if (!SuitsAlphaBeta(net)) return nodes;
  const int usual_width = proto::NetConfig().width();
  return std::max<int64_t>(
      nodes * (kOtherWork + usual_width) / (kOtherWork + net->width()), 1);
}

Thinker::Thinker(const NetPtr& net, const proto::SearchConfig& config)
    : config_(config),
      has_net_(net != nullptr),
      has_fast_net_(SuitsAlphaBeta(net)) {
  // With all values equal, a penalty would only favour the move tried first.
  if (net == nullptr && !config.has_first_play_penalty())
    config_.set_first_play_penalty(0);
  while (std::ssize(evaluators_) < config.threads())
    evaluators_.push_back(NewEvaluator(net));
  mcts_ = MctsFor(evaluators_, config_);
}

Thinker::Thinker(std::unique_ptr<Evaluator> evaluator,
                 const proto::SearchConfig& config)
    : config_(config) {
  evaluators_.push_back(std::move(evaluator));
  mcts_ = MctsFor(evaluators_, config_);
}

bool Thinker::UsesAlphaBeta(const Rules& rules,
                            const SearchLimits& limits) const {
  if (!HasAlphaBeta(rules)) return false;
  if (config_.algorithm() != proto::SearchConfig::AUTO)
    return config_.algorithm() == proto::SearchConfig::ALPHABETA;
  return has_fast_net_ && limits.simulations == SearchLimits::kNone;
}

SearchReport Thinker::Dispatch(const Playthrough& play,
                               const SearchLimits& limits,
                               const Observer& observer) {
  const Rules& rules = play.game().rules();
  if (has_net_ && limits.uses_tables && limits.lines == 1 &&
      KingHunt::Suits(play.game()))
    return hunt_.Think(play.game(), limits);
  if (!UsesAlphaBeta(rules, limits) || (rules.progressive && limits.lines > 1))
    return mcts_->Think(play, limits, observer);
  if (rules.progressive) {
    if (series_ == nullptr) series_ = NewSeriesSearch(*evaluators_[0]);
    return series_->Think(play, limits, observer);
  }
  if (alpha_beta_ == nullptr) alpha_beta_ = AlphaBetaFor(evaluators_, config_);
  return alpha_beta_->Think(play, limits, observer);
}

SearchReport Thinker::Think(const Playthrough& play, const SearchLimits& limits,
                            const Observer& observer) {
  const auto search = [&](const SearchLimits& own) {
    return Dispatch(play,
                    config_.waits() ? own : WithoutWaiting(play.game(), own),
                    observer);
  };
  return has_net_ && limits.uses_tables && limits.simulations > 0
             ? ThinkWithTables(play, limits, search)
             : search(limits);
}

Thinker::Choice Thinker::Choose(const Playthrough& play,
                                const SearchLimits& limits, Picker pick,
                                const Observer& observer) {
  const Stopwatch stopwatch;
  const Game& game = play.game();
  const bool walled = game.rules().sides[game.side()].walls.follow_moves() &&
                      !game.memory().wall_due && !game.rules().hides();
  const bool by_alpha_beta = UsesAlphaBeta(game.rules(), limits);
  const int parts = by_alpha_beta ? kPartsForAlphaBeta : kPartsForMcts;
  Choice choice{
      Think(play, walled ? WithoutWallsPart(limits, parts) : limits, observer)};
  choice.rank = &pick(choice.report) - choice.report.lines.data();
  if (!walled) return choice;
  // A move that is forced has hardly been searched.
  const bool has_wall = by_alpha_beta && choice.line().actions.size() > 1 &&
                        limits.moves.size() != 1 && game.Legal().size() > 1;
  if (!has_wall) {
    AddWall(play,
            LeftForWall(limits, parts, choice.report.simulations,
                        stopwatch.Elapsed()),
            pick, choice);
  }
  return choice;
}

void Thinker::AddWall(const Playthrough& play, const SearchLimits& limits,
                      Picker pick, Choice& choice) {
  SearchReport::Line& line = choice.report.lines[choice.rank];
  Playthrough after = Rewound(play, play.actions().size());
  after.Apply(line.actions[0]);
  if (!after.game().memory().wall_due || after.game().Legal().empty()) return;
  const SearchReport report = Think(after, limits);
  const SearchReport::Line& wall = pick(report);
  line.actions.resize(1);
  std::ranges::copy(wall.actions, std::back_inserter(line.actions));
  if (wall.plies_to_win != 0 || line.plies_to_win != 0) {
    line.value_for_chooser = wall.value_for_chooser;
    line.plies_to_win =
        wall.plies_to_win + std::clamp(wall.plies_to_win, -1, 1);
  }
  choice.report.simulations += report.simulations;
  choice.report.elapsed += report.elapsed;
}

void Thinker::Forget(uint64_t seed) {
  mcts_->Forget(seed);
  if (alpha_beta_ != nullptr) alpha_beta_->Forget(seed);
  if (series_ != nullptr) series_->Forget(seed);
  hunt_.Forget();
}

}  // namespace wildzero
