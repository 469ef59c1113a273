// Gumbel root search (Danihelka et al., 2022), which improves the policy even
// with few simulations. Self-play uses it.
#pragma once

#include <vector>

#include "engine/search/decision.h"
#include "engine/search/mcts/policy_model.h"
#include "engine/search/mcts/simulator.h"

namespace wildzero {

// SelfPlayConfig in proto/config.proto explains these.
struct GumbelSettings {
  int simulations;
  int candidates;
  float visit_offset;
  float value_scale;
  PuctSettings puct;  // Below the root.
};

// Follows one game from its start: it searches whatever position that has come
// to.
class GumbelSearch {
 public:
  // `game` and `evaluator` must outlive it.
  GumbelSearch(const Game& game, Evaluator& evaluator,
               const GumbelSettings& settings, uint64_t seed = 0);

  // It must hear of each of the game's actions. Under plain rules it keeps what
  // it has found below that one.
  void Observe(Action action);

  // A player must be to move. The result lasts until the next call.
  const Decision& Run(Random& random);

  int64_t evaluations() const { return evaluations_; }

 private:
  struct Candidate {
    Node* node;
    float noisy_logit;
    float score = 0;  // When it was last ranked.
  };

  void SampleCandidates(Random& random);
  void HalveSequentially();
  void RankCandidates();
  // Of a child of the root, to the root's chooser.
  float ValueOf(const Node& move) const;
  float ValueScale() const;
  void CompleteValues(float net_value);
  void ImprovePolicy();

  const Game& game_;
  const GumbelSettings settings_;
  Tree tree_;
  PolicyModel opponent_;
  std::unique_ptr<Simulator> open_simulator_;
  // By team, if the rules hide anything.
  std::vector<std::unique_ptr<BeliefTracker>> trackers_;
  std::vector<std::unique_ptr<Simulator>> blind_simulators_;
  Simulator* simulator_ = nullptr;  // Of the search in progress.
  int64_t evaluations_ = 0;
  std::vector<Candidate> candidates_;
  std::vector<float> values_;  // ValueOf() each child of the root, completed.
  Decision result_;
};

}  // namespace wildzero
