// One thread of alpha-beta: a principal-variation search to one depth.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "engine/search/alpha_beta/tactics.h"
#include "proto/config.pb.h"

namespace wildzero {

struct ScoredLine {
  Score score = -kInfinity;
  std::vector<Action> moves;
};

// What the threads of a search have in common.
template <typename Bits>
struct SharedWork {
  const proto::SearchConfig& config;
  Transpositions& table;
  const Exchange<Bits> exchange;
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

  void Forget() { experience_.Clear(); }
  void Begin(const PlainState<Bits>& root);
  Line<Bits>& line() { return line_; }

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
    bool expects_cut = false;
    Action excluded = kNoMove;

    bool principal = beta - alpha > 1;
    bool forced = false;
    bool improving = false;
    Finding known = {};
    Score best = -kInfinity;
    Action best_move = kNoMove;  // Only one that has raised alpha.
    int tried = 0;
  };

  Score Search(Node node);
  Score Reply(int depth, Score alpha, Score beta, bool expects_cut);
  Score Enter(Node& node);
  void Guess(Node& node);
  Score Shortcut(Node& node);
  Score TryPassing(const Node& node, Score estimate);
  int SingularExtension(const Node& node);
  void OrderMoves(const ActionList& moves, Action skipped);
  void TryMoves(Node& node, int first_extension);
  void TryCandidates(Node& node);
  float Reduction(const Node& node, const Candidate& candidate) const;
  bool IsFutile(const Node& node, const Candidate& candidate, float reduction);
  void TryMove(Node& node, Action move, int depth, float reduction);
  void TakeScore(Node& node, Action move, Score score);
  void Learn(const Node& node);
  void Store(const Node& node);

  Score Quiesce(Node node);
  void ListTactics();

  SharedWork<Bits>& shared_;
  const proto::SearchConfig& config_;
  const bool tempo_helps_;
  Line<Bits> line_;
  Experience experience_;
  int root_depth_ = 0;
  int uncounted_nodes_ = 0;
  int no_pass_before_ply_ = 0;
  bool ended_ = false;
};

extern template class Negamax<Bits64>;
extern template class Negamax<Bits128>;

}  // namespace wildzero
