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

  Action move;
  float value_for_white;
  float draw;                  // The net's own estimate.
  std::vector<Target> policy;  // The improved policy, over all legal moves.
};

// Follows one game: it searches whatever position `game` has come to.
class GumbelSearch {
 public:
  // The arguments must outlive it. `config` must fix the simulations.
  GumbelSearch(const Game& game, Evaluator& evaluator,
               const proto::SelfPlayConfig& config);

  // A player must be to move. The result lasts until the next call.
  const GumbelResult& Run(Random& random);

  int64_t evaluations() const { return simulator_->evaluations(); }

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
  std::unique_ptr<Simulator> simulator_;
  std::vector<Candidate> candidates_;
  GumbelResult result_;
};

}  // namespace wildzero
