// Lets several threads grow one tree. Under a lock, a thread walks down the
// well-visited top of the tree and borrows the node that it comes to. It runs a
// few simulations below that node alone, and then hands it back.
#pragma once

#include <atomic>
#include <memory>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/synchronization/mutex.h"
#include "engine/search/mcts/simulator.h"
#include "engine/search/mcts/tree_policy.h"

namespace wildzero {

class ParallelMcts {
 public:
  // A node with more visits is shared, and never borrowed.
  static constexpr uint32_t kSharedVisits = 256;

  // There is a thread for each evaluator. The arguments must outlive it, the
  // tree's root must be shared, and nothing may be hidden in `game`.
  ParallelMcts(const Game& game, Tree& tree,
               std::span<const std::unique_ptr<Evaluator>> evaluators,
               const PuctSettings& settings);

  // Returns the simulations that it ran: at most `limit`, and fewer once the
  // root is proven or `pause`, which is called on this thread, returns true.
  int64_t Run(int64_t limit, absl::FunctionRef<bool()> pause);

 private:
  struct Searcher {
    Tree plot;
    std::unique_ptr<Simulator> simulator = nullptr;
    // From the root to the borrowed node, and the actions between them.
    std::vector<Node*> path = {};
    std::vector<Action> way = {};
    Node borrowed = {};
    int planned = 0;
    int64_t due = 0;  // The loan is overdue once fewer simulations are left.
    Simulator::Totals totals = {};
  };

  // Plans nothing if the way leads to a node that is out on loan.
  void Borrow(Searcher& searcher) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void HandBack(Searcher& searcher) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  // Returns false when the run is over.
  bool Exchange(Searcher& searcher);

  Tree& tree_;
  const TreePolicy</*MayRoll=*/true> policy_;
  std::vector<std::unique_ptr<Searcher>> searchers_;
  absl::Mutex mutex_;
  int64_t left_ = 0;
  std::atomic<bool> paused_ = false;
};

}  // namespace wildzero
