// Gumbel root search (Danihelka et al., 2022), which improves the policy even
// with few simulations. Self-play uses it.
#pragma once

#include <vector>

#include "engine/search/simulator.h"
#include "proto/config.pb.h"

namespace wildzero {

struct GumbelResult {
  struct Target {
    Action move;
    float probability;
  };

  Action move;  // One of the game's Choices().
  float value_for_white;
  float draw;                  // The net's own estimate.
  std::vector<Target> policy;  // The improved policy, over all choices.
};

// Follows one game from its start: it searches whatever position that has come
// to.
class GumbelSearch {
 public:
  // The arguments must outlive it. `config` must fix the simulations.
  GumbelSearch(const Game& game, Evaluator& evaluator,
               const proto::SelfPlayConfig& config, uint64_t seed = 0);

  // Where pieces can be hidden, it must hear of each of the game's actions.
  void Observe(Action action);

  // A player must be to move. The result lasts until the next call.
  const GumbelResult& Run(Random& random);

  int64_t evaluations() const { return evaluations_; }

 private:
  struct Candidate {
    Node* node;
    float noisy_logit;
  };

  void SampleCandidates(Random& random);
  void HalveSequentially();
  void RankCandidates();
  float ValueScale() const;
  float ValueOfUnvisited(float net_value) const;
  void ImprovePolicy(float net_value);

  const Game& game_;
  const proto::SelfPlayConfig& config_;
  Tree tree_;
  std::unique_ptr<Simulator> open_simulator_;
  // By team, if the rules hide anything.
  std::vector<std::unique_ptr<Witness>> witnesses_;
  std::vector<std::unique_ptr<Simulator>> blind_simulators_;
  Simulator* simulator_ = nullptr;  // Of the search in progress.
  int64_t evaluations_ = 0;
  std::vector<Candidate> candidates_;
  GumbelResult result_;
};

}  // namespace wildzero
