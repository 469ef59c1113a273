// One thread of alpha-beta: a principal-variation search to one depth.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "engine/search/alpha_beta/settings.h"
#include "engine/search/alpha_beta/tactics.h"

namespace wildzero {

class Doubt;

struct ScoredLine {
  Score score = -kInfinity;
  std::vector<Action> moves;
};

// What the threads of a search have in common.
template <typename Bits>
struct SharedWork {
  const AlphaBetaSettings& settings;
  TranspositionTable& table;
  const StaticExchange<Bits> exchange;
  std::atomic<int64_t> nodes = 0;
  // Each thread asks this every few nodes.
  std::function<bool()> must_end = nullptr;
};

template <typename Bits>
class Negamax {
 public:
  // The references must outlive it.
  Negamax(const Variant& variant, const Position<Bits>& any,
          Evaluator& evaluator, SharedWork<Bits>& shared);

  void Forget() { history_.Clear(); }
  void Begin(const PlainState<Bits>& root);
  SearchStack<Bits>& stack() { return stack_; }

  // Searches the root's `moves`, the first of them first. Whenever one scores
  // above `alpha`, `best` becomes its line, even if the search is cut short.
  Score SearchRoot(std::span<const Action> moves, int depth, Score alpha,
                   Score beta, ScoredLine& best);
  // Whether it was cut short, which makes its score meaningless.
  bool ended() const { return ended_; }

 private:
  // The search of one position.
  struct Node {
    int depth;
    Score alpha;
    Score beta;
    bool cut_node = false;
    Action excluded = kNoMove;

    bool pv_node = beta - alpha > 1;
    bool forced = false;
    bool improving = false;
    TableEntry entry = {};
    Score best = -kInfinity;
    Action best_move = kNoMove;  // Only one that has raised alpha.
    int tried = 0;
    bool lone_move = false;
  };

  void Play(Action move);
  Score Search(Node node);
  Score SearchChild(int depth, Score alpha, Score beta, bool cut_node);
  Score Enter(Node& node);
  Score RawEval();
  void StaticEval(Node& node);
  Score PruneNode(Node& node);
  Score NullMove(const Node& node, Score estimate);
  Score ProbCut(const Node& node);
  int SingularExtension(const Node& node);
  void OrderMoves(const ActionList& moves, Action skipped);
  void TryMoves(Node& node, int first_extension);
  void TryCandidates(Node& node);
  Doubt DoubtAt(const Node& node);
  static float DoubtOf(const Node& node, const Doubt& doubt,
                       const Candidate& candidate);
  static int Reduction(const Node& node, float doubt);
  bool IsExtended(const Node& node);
  void TryMove(Node& node, Action move, int depth, int reduction);
  void TakeScore(Node& node, Action move, Score score);
  void UpdateHistories(const Node& node);
  void CreditLastMove(const Node& node);
  void Store(const Node& node);

  Score Quiescence(Node node);
  void ListTactics();

  SharedWork<Bits>& shared_;
  const AlphaBetaSettings& settings_;
  const bool uses_null_move_;
  const bool pieces_are_tempi_;
  SearchStack<Bits> stack_;
  SearchHistory history_;
  int root_depth_ = 0;
  int uncounted_nodes_ = 0;
  int no_null_move_before_ply_ = 0;
  bool ended_ = false;
};

extern template class Negamax<Bits64>;
extern template class Negamax<Bits128>;
extern template class Negamax<Bits256>;

}  // namespace wildzero
