#include "engine/search/alpha_beta/negamax.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "engine/search/alpha_beta/doubt.h"

namespace wildzero {
namespace {

constexpr int kNodesPerCheck = 16;
// The depths at which each device applies.
constexpr int kDeepestReverseFutility = 8;
constexpr int kShallowestNullMove = 2;
constexpr int kShallowestVerifiedNullMove = 10;
constexpr int kShallowestInternalReduction = 4;
constexpr int kShallowestProbCut = 5;
constexpr int kShallowestSingular = 6;
constexpr int kDeepestQuiescence = 8;

constexpr int kNullMoveReduction = 4;
constexpr Score kLeadPerNullMovePly = 200;
constexpr Score kSingularMarginPerPly = 3;
// A check is followed a ply further if it is among this many first moves.
constexpr int kExtendedMoves = 3;
constexpr Score kProbCutMargin = 200;
constexpr int kProbCutReduction = 4;
constexpr int kProbCutMoves = 2;
// In one position of quiescence.
constexpr int kMostTactics = 2;
// Near a draw by quiet moves, a score depends on how the position came about.
constexpr int kPliesNearQuietLimit = 16;

// A likelier move is never pruned.
constexpr float kLikelySurprise = 2.4F;
// In quiescence, the same for an answer to check, and for a forced capture.
constexpr float kLikelyEvasion = 2.2F;
constexpr float kLikelyCapture = 1;
// What a full history score takes off a move's surprise, in ordering.
constexpr float kHistoryWeight = 1.6F;
constexpr float kPliesPerDoubt = 1.25F;
// The further doubt that a sharp move may have, and any move of a PV node.
constexpr float kSharpAllowance = 2.5F;
constexpr float kPvAllowance = 1.5F;

template <typename Bits>
bool NearsQuietLimit(const Position<Bits>& position) {
  const int limit = position.rules().quiet_plies;
  const PartMemory& memory = position.memory;
  return (limit > 0 && position.quiet_plies > limit - kPliesNearQuietLimit) ||
         (memory.count_limit > 0 &&
          memory.count > memory.count_limit - kPliesNearQuietLimit);
}

// The better estimate of a position, from the net's and a search's.
Score Estimate(Score static_eval, const TableEntry& entry) {
  return !IsProven(entry.score) &&
                 (entry.IsAtLeast(static_eval) || entry.IsAtMost(static_eval))
             ? entry.score
             : static_eval;
}

}  // namespace

template <typename Bits>
Negamax<Bits>::Negamax(const Variant& variant, const Position<Bits>& any,
                       Evaluator& evaluator, SharedWork<Bits>& shared)
    : shared_(shared),
      settings_(shared.settings),
      uses_null_move_(NullMoveIsSound(variant.rules())),
      pieces_are_tempi_(PiecesAreTempi(variant.rules())),
      stack_(evaluator, any) {}

template <typename Bits>
void Negamax<Bits>::Begin(const PlainState<Bits>& root) {
  stack_.Begin(root);
  uncounted_nodes_ = 0;
  ended_ = false;
}

template <typename Bits>
Score Negamax<Bits>::SearchRoot(std::span<const Action> moves, int depth,
                                Score alpha, Score beta, ScoredLine& best) {
  root_depth_ = depth;
  Node node{depth, alpha, beta};
  StaticEval(node);
  Frame<Bits>& root = stack_.here();
  OrderMoves(stack_.Moves(), kNoMove);
  std::erase_if(root.candidates, [&](const Candidate& candidate) {
    return std::ranges::count(moves, candidate.move) == 0;
  });
  std::ranges::find(root.candidates, moves[0], &Candidate::move)->order =
      kInfinity;
  const Doubt doubts = DoubtAt(node);
  for (int i = 0; i < std::ssize(moves) && node.alpha < beta && !ended_; ++i) {
    const Candidate candidate = TakeNext(root.candidates, i);
    TryMove(node, candidate.move, depth - 1,
            Reduction(node, DoubtOf(node, doubts, candidate)));
  }
  if (node.best_move != kNoMove) best = {node.best, root.pv};
  return node.best;
}

// Fetches what the new position will look up, since little of it is in cache.
template <typename Bits>
void Negamax<Bits>::Play(Action move) {
  stack_.Play(move);
  shared_.table.Prefetch(stack_.here().key);
  history_.PrefetchCorrection(stack_.here().context);
}

// The score of the position just reached, for the side that has moved.
template <typename Bits>
Score Negamax<Bits>::SearchChild(int depth, Score alpha, Score beta,
                                 bool cut_node) {
  depth = std::clamp(depth, 0, kMaxPly);
  if (stack_.TurnGoesOn())
    return Search({depth, alpha, beta, !cut_node && beta == alpha + 1});
  return -Search({depth, -beta, -alpha, cut_node});
}

template <typename Bits>
Score Negamax<Bits>::Search(Node node) {
  if (node.depth <= 0) return Quiescence(node);
  if (const Score score = Enter(node); score != kNoScore) return score;
  StaticEval(node);
  if (const Score score = PruneNode(node); score != kNoScore) return score;
  if (const Score score = ProbCut(node); score != kNoScore) return score;
  // Internal iterative reduction: a position that no search has met is unlikely
  // to matter.
  if (node.entry.move == kNoMove &&
      node.depth >= kShallowestInternalReduction &&
      (node.pv_node || node.cut_node))
    --node.depth;
  TryMoves(node, SingularExtension(node));
  if (ended_) return 0;
  if (node.tried == 0)
    return node.excluded == kNoMove ? stack_.ScoreWithoutMoves() : node.alpha;
  UpdateHistories(node);
  CreditLastMove(node);
  Store(node);
  return node.best;
}

// Returns the score if it needs no search, or else kNoScore.
template <typename Bits>
Score Negamax<Bits>::Enter(Node& node) {
  if (++uncounted_nodes_ == kNodesPerCheck) {
    shared_.nodes += std::exchange(uncounted_nodes_, 0);
    ended_ = ended_ || shared_.must_end();
  }
  if (ended_) return 0;
  Frame<Bits>& here = stack_.here();
  const int ply = stack_.ply();
  here.pv.clear();
  if (const Score end = stack_.Ending(); end != kNoScore) return end;
  if (ply == kMaxPly) return RawEval();
  // Nothing here can match a quicker win or loss that has been found.
  if (node.alpha >= kWin - ply) return node.alpha;
  if (node.beta <= -kWin + ply) return node.beta;

  node.entry = shared_.table.Find(here.key, ply);
  const bool settled =
      !node.pv_node && node.excluded == kNoMove &&
      node.entry.depth >= node.depth &&
      (node.entry.IsAtLeast(node.beta) || node.entry.IsAtMost(node.alpha));
  if (!settled || NearsQuietLimit(here.position)) {
    node.forced = IsForced(stack_);
    return kNoScore;
  }
  const Action move = node.entry.move;
  if (node.depth > 0 && move != kNoMove && node.entry.score >= node.beta)
    history_.UpdateMoveHistory(here.context, move, node.depth, 1);
  return node.entry.score;
}

// The net learns from shallow searches, in which the larger army often runs
// into a forced capture. A deep search avoids those and wins by zugzwang, so
// such an army is worth more than the net says.
template <typename Bits>
Score Negamax<Bits>::RawEval() {
  const Score score = ScoreOf(stack_.Opinion());
  if (!pieces_are_tempi_) return score;
  return score + TempoLead(stack_.here().position, stack_.attacks());
}

template <typename Bits>
void Negamax<Bits>::StaticEval(Node& node) {
  if (node.forced) return;
  Frame<Bits>& here = stack_.here();
  if (node.entry.raw_eval == kNoScore) node.entry.raw_eval = RawEval();
  here.static_eval =
      std::clamp(node.entry.raw_eval + history_.Correction(here.context),
                 -kLargestEval, kLargestEval);
  const Score before =
      stack_.ply() < 2 ? kNoScore : stack_.at(stack_.ply() - 2).static_eval;
  node.improving = before == kNoScore || here.static_eval > before;
}

// Reverse futility pruning, and then a null move. Returns the score of a
// position that is too good to search, or kNoScore.
template <typename Bits>
Score Negamax<Bits>::PruneNode(Node& node) {
  if (node.pv_node || node.forced || node.excluded != kNoMove ||
      IsProven(node.beta))
    return kNoScore;
  const Score estimate = Estimate(stack_.here().static_eval, node.entry);
  const Score margin = settings_.reverse_futility_margin *
                       (2 * node.depth - (node.improving ? 1 : 0)) / 2;
  if (node.depth <= kDeepestReverseFutility && estimate - margin >= node.beta)
    return (estimate + node.beta) / 2;
  return estimate >= node.beta ? NullMove(node, estimate) : kNoScore;
}

template <typename Bits>
Score Negamax<Bits>::NullMove(const Node& node, Score estimate) {
  const Frame<Bits>& here = stack_.here();
  if (!uses_null_move_ || node.depth < kShallowestNullMove ||
      here.context.last_move == kNoMove || stack_.TurnGoesOn() ||
      stack_.ply() < no_null_move_before_ply_ ||
      !HasNonPawnMaterial(here.position))
    return kNoScore;
  const int depth = node.depth - kNullMoveReduction - node.depth / 4 -
                    std::min((estimate - node.beta) / kLeadPerNullMovePly, 3);
  Play(kNoMove);
  const Score score = SearchChild(depth, node.alpha, node.beta, false);
  stack_.TakeBack();
  if (score < node.beta) return kNoScore;
  if (node.depth >= kShallowestVerifiedNullMove &&
      no_null_move_before_ply_ == 0) {
    // Against zugzwang, real moves must do as well.
    no_null_move_before_ply_ = stack_.ply() + depth + 1;
    const Score real = Search({std::max(depth, 1), node.alpha, node.beta});
    no_null_move_before_ply_ = 0;
    if (real < node.beta) return kNoScore;
  }
  return IsWin(score) ? node.beta : score;
}

// A likely move that is far above beta in a shallow search would be above it in
// a deep one. Returns its score less that margin, or kNoScore.
template <typename Bits>
Score Negamax<Bits>::ProbCut(const Node& node) {
  Frame<Bits>& here = stack_.here();
  const Score high = node.beta + kProbCutMargin;
  const int depth = node.depth - kProbCutReduction;
  if (node.pv_node || node.depth < kShallowestProbCut ||
      node.excluded != kNoMove || IsProven(node.beta) ||
      (node.entry.depth > depth && node.entry.score < high) ||
      (!node.forced && Estimate(here.static_eval, node.entry) < node.beta))
    return kNoScore;
  stack_.AskPolicy(stack_.Moves());
  for (int i = 0; i < kProbCutMoves && i < std::ssize(here.candidates); ++i) {
    const Candidate candidate = TakeNext(here.candidates, i);
    if (candidate.surprise() > kLikelySurprise) break;
    Play(candidate.move);
    Score score = SearchChild(0, high - 1, high, false);
    if (score >= high)
      score = SearchChild(depth, high - 1, high, !node.cut_node);
    stack_.TakeBack();
    if (ended_) return 0;
    if (score < high) continue;
    Node shallow{depth + 1, high - 1, high};
    shallow.entry = node.entry;
    TakeScore(shallow, candidate.move, score);
    Store(shallow);
    return IsProven(score) ? score : score - kProbCutMargin;
  }
  return kNoScore;
}

// The table's move is searched deeper if no other comes near it, and less
// deep if another is good enough too.
template <typename Bits>
int Negamax<Bits>::SingularExtension(const Node& node) {
  const TableEntry& entry = node.entry;
  if (node.depth < kShallowestSingular || node.excluded != kNoMove ||
      entry.move == kNoMove || (entry.bound & TableEntry::kLowerBound) == 0 ||
      entry.depth < node.depth - 3 || IsProven(entry.score) ||
      stack_.ply() >= 2 * root_depth_)
    return 0;
  const Score near = entry.score - kSingularMarginPerPly * node.depth;
  const Score others =
      Search({(node.depth - 1) / 2, near - 1, near, node.cut_node, entry.move});
  if (others < near) return 1;
  return entry.score >= node.beta ? -2 : 0;
}

template <typename Bits>
void Negamax<Bits>::OrderMoves(const ActionList& moves, Action skipped) {
  Frame<Bits>& here = stack_.here();
  for (const Action move : moves)
    history_.PrefetchMoveHistory(here.context, move);
  stack_.AskPolicy(moves);
  std::erase_if(here.candidates, [&](const Candidate& candidate) {
    return candidate.move == skipped;
  });
  for (Candidate& candidate : here.candidates) {
    candidate.history = history_.MoveHistory(here.context, candidate.move);
    candidate.order += kHistoryWeight * candidate.history;
  }
}

// The table's move goes first, since it often spares the policy.
template <typename Bits>
void Negamax<Bits>::TryMoves(Node& node, int first_extension) {
  stack_.here().candidates.clear();
  node.lone_move = node.forced && stack_.Moves().size() == 1;
  Action skipped = node.excluded;
  if (skipped == kNoMove && stack_.Moves().contains(node.entry.move)) {
    skipped = node.entry.move;
    TryMove(node, skipped, node.depth - 1 + first_extension, 0);
    if (node.alpha >= node.beta || ended_) return;
  }
  OrderMoves(stack_.Moves(), skipped);
  TryCandidates(node);
}

// Leaves only the candidates that it has tried.
template <typename Bits>
void Negamax<Bits>::TryCandidates(Node& node) {
  std::vector<Candidate>& candidates = stack_.here().candidates;
  Tactics<Bits> tactics(stack_, shared_.exchange);
  const auto is_dull = [&](const Candidate& candidate) {
    return candidate.surprise() > kLikelySurprise &&
           !tactics.IsSharp(candidate.move);
  };
  const Doubt doubts = DoubtAt(node);
  const float limit = doubts.limit() + (node.pv_node ? kPvAllowance : 0);
  bool sifted = false;
  ptrdiff_t tried = 0;
  while (tried < std::ssize(candidates) && node.alpha < node.beta && !ended_) {
    const Candidate candidate = TakeNext(candidates, tried);
    const auto rest = candidates.begin() + tried;
    const float doubt = DoubtOf(node, doubts, candidate);
    const float excess = IsLoss(node.best) ? 0 : doubt - limit;
    if (excess > 0 && !sifted && is_dull(candidate)) {
      // Those that follow are no better.
      candidates.erase(std::remove_if(rest, candidates.end(), is_dull),
                       candidates.end());
      sifted = true;
    } else if (excess > kSharpAllowance && !node.pv_node &&
               tactics.Stake(candidate.move) != Tactics<Bits>::kDecisive) {
      candidates.erase(rest);
    } else {
      TryMove(node, candidate.move, node.depth - 1, Reduction(node, doubt));
      ++tried;
    }
  }
  candidates.resize(tried);
}

template <typename Bits>
Doubt Negamax<Bits>::DoubtAt(const Node& node) {
  const Frame<Bits>& here = stack_.here();
  const Score lead = here.static_eval == kNoScore || IsProven(node.alpha)
                         ? 0
                         : Estimate(here.static_eval, node.entry) - node.alpha;
  return {settings_, node.depth, lead, node.improving,
          here.position.rules(here.position.side).must_capture};
}

template <typename Bits>
float Negamax<Bits>::DoubtOf(const Node& node, const Doubt& doubt,
                             const Candidate& candidate) {
  return doubt.Of(candidate.surprise(), candidate.history, node.tried,
                  IsLoss(node.best) ? 0 : node.alpha - node.best);
}

// The late move reduction.
template <typename Bits>
int Negamax<Bits>::Reduction(const Node& node, float doubt) {
  if (node.tried == 0) return 0;
  return static_cast<int>(kPliesPerDoubt * doubt + (node.cut_node ? 0.5F : 0) -
                          (node.pv_node ? 1.0F : 0));
}

// Whether the move just played costs no depth: an early check, or the only way
// to meet a check or a duty to capture.
template <typename Bits>
bool Negamax<Bits>::IsExtended(const Node& node) {
  if (node.lone_move && stack_.ply() < 3 * root_depth_ + 4) return true;
  return stack_.here().in_check && node.tried < kExtendedMoves &&
         stack_.ply() < 2 * root_depth_;
}

// A later move must first beat alpha in a narrow search of reduced depth.
template <typename Bits>
void Negamax<Bits>::TryMove(Node& node, Action move, int depth, int reduction) {
  Play(move);
  if (IsExtended(node)) depth = std::min(depth + 1, node.depth);
  Score score = kInfinity;
  if (reduction > 0 && node.depth > 1)
    score = SearchChild(depth - reduction, node.alpha, node.alpha + 1, true);
  if (score > node.alpha && (node.tried > 0 || !node.pv_node))
    score = SearchChild(depth, node.alpha, node.alpha + 1, !node.cut_node);
  if (score > node.alpha && node.pv_node)
    score = SearchChild(depth, node.alpha, node.beta, false);
  stack_.TakeBack();
  TakeScore(node, move, score);
}

template <typename Bits>
void Negamax<Bits>::TakeScore(Node& node, Action move, Score score) {
  if (ended_) return;
  ++node.tried;
  node.best = std::max(node.best, score);
  if (score <= node.alpha) return;
  node.alpha = score;
  node.best_move = move;
  if (!node.pv_node) return;
  const std::vector<Action>& rest = stack_.at(stack_.ply() + 1).pv;
  std::vector<Action>& pv = stack_.here().pv;
  pv = {move};
  pv.insert(pv.end(), rest.begin(), rest.end());
}

// The position's candidates are those that were tried.
template <typename Bits>
void Negamax<Bits>::UpdateHistories(const Node& node) {
  const Frame<Bits>& here = stack_.here();
  const bool raised = node.best_move != kNoMove;
  if (raised) {
    history_.UpdateMoveHistory(here.context, node.best_move, node.depth, 1);
    for (const Candidate& other : here.candidates) {
      if (other.move != node.best_move)
        history_.UpdateMoveHistory(here.context, other.move, node.depth, -1);
    }
  }
  if (here.static_eval == kNoScore || node.excluded != kNoMove ||
      IsProven(node.best) || (raised && node.best_move.captures()))
    return;
  const Score error = node.best - here.static_eval;
  if (error > 0 ? raised : node.best < node.beta)
    history_.UpdateCorrection(here.context, error, node.depth);
}

// A move to which there was no good answer has some merit.
template <typename Bits>
void Negamax<Bits>::CreditLastMove(const Node& node) {
  const Action last = stack_.here().context.last_move;
  if (node.best_move != kNoMove || node.excluded != kNoMove ||
      last == kNoMove || stack_.TurnGoesOn())
    return;
  history_.UpdateMoveHistory(stack_.at(stack_.ply() - 1).context, last,
                             node.depth, 0.25F);
}

template <typename Bits>
void Negamax<Bits>::Store(const Node& node) {
  if (node.excluded != kNoMove) return;
  TableEntry entry{node.best_move, node.best, node.entry.raw_eval,
                   std::max(node.depth, 0), TableEntry::kLowerBound};
  if (node.best < node.beta)
    entry.bound = node.best_move == kNoMove ? TableEntry::kUpperBound
                                            : TableEntry::kExact;
  // Nor may such a score serve where the draw is far off.
  if (NearsQuietLimit(stack_.here().position))
    entry.bound = TableEntry::kNoBound;
  shared_.table.Store(stack_.here().key, stack_.ply(), entry);
}

// Follows forced and sharp moves until the side to move can stand pat. The
// depth counts down from 0, for each move that was a choice.
template <typename Bits>
Score Negamax<Bits>::Quiescence(Node node) {
  if (const Score score = Enter(node); score != kNoScore) return score;
  if (node.depth <= -kDeepestQuiescence) return RawEval();
  Frame<Bits>& here = stack_.here();
  if (node.forced) {
    stack_.AskPolicy(stack_.Moves());
    if (here.candidates.empty()) return stack_.ScoreWithoutMoves();
  } else {
    StaticEval(node);
    node.best = Estimate(here.static_eval, node.entry);
    node.alpha = std::max(node.alpha, node.best);
    if (node.alpha < node.beta) ListTactics();
  }
  const bool lone_move = node.forced && here.candidates.size() == 1;
  const float likely = here.in_check ? kLikelyEvasion : kLikelyCapture;
  while (node.alpha < node.beta && node.tried < std::ssize(here.candidates)) {
    const Candidate candidate = TakeNext(here.candidates, node.tried);
    if (node.forced ? !IsLoss(node.best) && candidate.surprise() > likely
                    : node.tried == kMostTactics)
      break;
    Play(candidate.move);
    const int depth = node.depth - (lone_move ? 0 : 1);
    const Score score = stack_.TurnGoesOn()
                            ? Quiescence({depth, node.alpha, node.beta})
                            : -Quiescence({depth, -node.beta, -node.alpha});
    stack_.TakeBack();
    if (ended_) return 0;
    TakeScore(node, candidate.move, score);
  }
  Store(node);
  return node.best;
}

template <typename Bits>
void Negamax<Bits>::ListTactics() {
  std::vector<Candidate>& candidates = stack_.here().candidates;
  candidates.clear();
  Tactics<Bits> tactics(stack_, shared_.exchange);
  for (const Action move : stack_.Moves()) {
    if (const std::optional<Score> stake = tactics.Stake(move))
      candidates.push_back({move, 0, static_cast<float>(*stake)});
  }
}

template class Negamax<Bits64>;
template class Negamax<Bits128>;
template class Negamax<Bits256>;

}  // namespace wildzero
