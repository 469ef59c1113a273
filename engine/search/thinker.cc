#include "engine/search/thinker.h"

#include <utility>

#include "engine/search/alpha_beta/alpha_beta.h"
#include "engine/search/tree_search.h"

namespace wildzero {

Thinker::Thinker(const NetPtr& net, const proto::SearchConfig& config)
    : config_(config), has_sparse_net_(net != nullptr && !net->batched()) {
  // With all values equal, a penalty would only favour the move tried first.
  if (net == nullptr && !config.has_first_play_penalty())
    config_.set_first_play_penalty(0);
  while (std::ssize(evaluators_) < config.threads())
    evaluators_.push_back(NewEvaluator(net));
  tree_search_ = NewTreeSearch(evaluators_, config_);
}

Thinker::Thinker(std::unique_ptr<Evaluator> evaluator,
                 const proto::SearchConfig& config)
    : config_(config) {
  evaluators_.push_back(std::move(evaluator));
  tree_search_ = NewTreeSearch(evaluators_, config_);
}

bool Thinker::UsesAlphaBeta(const Rules& rules,
                            const SearchLimits& limits) const {
  if (!rules.plain) return false;
  if (config_.algorithm() != proto::SearchConfig::AUTO)
    return config_.algorithm() == proto::SearchConfig::ALPHABETA;
  return has_sparse_net_ && limits.simulations == SearchLimits::kNone;
}

SearchReport Thinker::Think(const Playthrough& play, const SearchLimits& limits,
                            const Observer& observer) {
  if (!UsesAlphaBeta(play.game().rules(), limits))
    return tree_search_->Think(play, limits, observer);
  if (alpha_beta_ == nullptr) alpha_beta_ = NewAlphaBeta(evaluators_, config_);
  return alpha_beta_->Think(play, limits, observer);
}

void Thinker::Forget(uint64_t seed) {
  tree_search_->Forget(seed);
  if (alpha_beta_ != nullptr) alpha_beta_->Forget(seed);
}

}  // namespace wildzero
