#include "engine/player/thinker.h"

#include <utility>

#include "engine/player/perfect_play.h"
#include "engine/search/alpha_beta/alpha_beta.h"
#include "engine/search/mcts/mcts.h"
#include "engine/search/series/series_search.h"

namespace wildzero {
namespace {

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

void Thinker::Forget(uint64_t seed) {
  mcts_->Forget(seed);
  if (alpha_beta_ != nullptr) alpha_beta_->Forget(seed);
  if (series_ != nullptr) series_->Forget(seed);
  hunt_.Forget();
}

}  // namespace wildzero
