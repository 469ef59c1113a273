#include "engine/player/thinker.h"

#include <utility>

#include "engine/search/alpha_beta/alpha_beta.h"
#include "engine/search/mcts/mcts.h"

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

}  // namespace

Thinker::Thinker(const NetPtr& net, const proto::SearchConfig& config)
    : config_(config),
      has_fast_net_(net != nullptr && !net->architecture().batched) {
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
  if (!rules.plain) return false;
  if (config_.algorithm() != proto::SearchConfig::AUTO)
    return config_.algorithm() == proto::SearchConfig::ALPHABETA;
  return has_fast_net_ && limits.simulations == SearchLimits::kNone;
}

SearchReport Thinker::Think(const Playthrough& play, const SearchLimits& limits,
                            const Observer& observer) {
  if (!UsesAlphaBeta(play.game().rules(), limits))
    return mcts_->Think(play, limits, observer);
  if (alpha_beta_ == nullptr) alpha_beta_ = AlphaBetaFor(evaluators_, config_);
  return alpha_beta_->Think(play, limits, observer);
}

void Thinker::Forget(uint64_t seed) {
  mcts_->Forget(seed);
  if (alpha_beta_ != nullptr) alpha_beta_->Forget(seed);
}

}  // namespace wildzero
