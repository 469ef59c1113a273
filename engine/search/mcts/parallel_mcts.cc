#include "engine/search/mcts/parallel_mcts.h"

#include <algorithm>
#include <thread>
#include <utility>

#include "engine/util/threads.h"

namespace wildzero {
namespace {

// A loan adds at most this share to a node's visits.
constexpr uint32_t kVisitsPerSimulation = 4;
constexpr uint32_t kLongestLoan = 48;
// A loan is overdue once each thread could have had eight more.
constexpr int64_t kOverdueSimulations = int64_t{8} * kLongestLoan;
// A borrowed node looks this bad to its chooser, so that others pass it by. A
// pooled parent needs the true value, and looks at `lent` instead.
constexpr float kBorrowedValue = 1e6F;

bool IsShared(const Node& node) {
  return !node.lent && node.visits > ParallelMcts::kSharedVisits &&
         node.child_count > 0;
}

}  // namespace

ParallelMcts::ParallelMcts(
    const Game& game, Tree& tree,
    std::span<const std::unique_ptr<Evaluator>> evaluators,
    const PuctSettings& settings)
    : tree_(tree), policy_(tree, game.rules(), settings) {
  for (const std::unique_ptr<Evaluator>& evaluator : evaluators) {
    Searcher& searcher =
        *searchers_.emplace_back(std::make_unique<Searcher>(tree.NewPlot()));
    searcher.simulator =
        Simulator::Create(game, searcher.plot, *evaluator, settings);
  }
}

// The planned visits are counted at once, which steers other threads elsewhere.
void ParallelMcts::Borrow(Searcher& searcher) {
  searcher.path.assign(1, &tree_.root());
  searcher.way.clear();
  Node* node = &tree_.root();
  while (IsShared(*node) && !node->proven()) {
    node = &policy_.Select(*node);
    searcher.path.push_back(node);
    searcher.way.push_back(node->action);
  }
  if (node->lent) return;
  searcher.borrowed = *node;
  const uint32_t wanted =
      node->proven() ? 1 : node->visits / kVisitsPerSimulation;
  searcher.planned = static_cast<int>(
      std::min<int64_t>(std::clamp(wanted, 1U, kLongestLoan), left_));
  left_ -= searcher.planned;
  searcher.due = left_ - kOverdueSimulations * std::ssize(searchers_);
  for (Node* above : searcher.path) above->visits += searcher.planned;
  if (!node->proven()) {
    const Node& parent = **(searcher.path.end() - 2);
    node->lent = true;
    if (!parent.pooled)
      node->value = FlipForBlack(parent.chooser, -kBorrowedValue);
  }
  tree_.Enlarge(searcher.plot, static_cast<int>(searchers_.size()));
}

// A node that was proven already may be out on several loans, and is unchanged.
void ParallelMcts::HandBack(Searcher& searcher) {
  Simulator::Totals found = searcher.totals;
  const int unused = std::exchange(searcher.planned, 0) - found.simulations;
  left_ += unused;
  const std::vector<Node*>& path = searcher.path;
  if (path.back()->lent) *path.back() = searcher.borrowed;
  for (size_t i = path.size() - 1; i-- > 0;) {
    path[i]->visits -= unused;
    found = policy_.BackUp(*path[i], *path[i + 1], found);
  }
}

bool ParallelMcts::Exchange(Searcher& searcher) {
  const absl::MutexLock lock(mutex_);
  if (searcher.planned > 0) HandBack(searcher);
  if (paused_ || left_ == 0 || tree_.root().proven()) return false;
  // A thread that has lost its core may hold the best move, so the others wait
  // rather than spend the search on worse ones.
  const bool overdue = std::ranges::any_of(searchers_, [&](const auto& other) {
    return other->planned > 0 && left_ < other->due;
  });
  if (!overdue) Borrow(searcher);
  return true;
}

int64_t ParallelMcts::Run(int64_t limit, absl::FunctionRef<bool()> pause) {
  left_ = limit;
  paused_ = false;
  RunOnThreads(static_cast<int>(searchers_.size()), [&](int thread) {
    for (Searcher& searcher = *searchers_[thread]; Exchange(searcher);) {
      if (searcher.planned > 0) {
        searcher.totals = searcher.simulator->Explore(
            searcher.way, searcher.borrowed, searcher.planned);
      } else {
        std::this_thread::yield();  // The one awaited may need this core.
      }
      if (thread == 0 && pause()) paused_ = true;
    }
  });
  return limit - left_;
}

}  // namespace wildzero
