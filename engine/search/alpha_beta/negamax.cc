#include "engine/search/alpha_beta/negamax.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <utility>

namespace wildzero {
namespace {

constexpr int kNodesPerCheck = 64;
// The depths at which each device applies.
constexpr int kDeepestReverseFutility = 8;
constexpr int kDeepestFutility = 7;
constexpr int kShallowestNullMove = 2;
constexpr int kShallowestVerifiedNullMove = 10;
constexpr int kShallowestInternalReduction = 4;
constexpr int kShallowestSingular = 6;
constexpr int kDeepestQuiescence = 12;

constexpr int kNullMoveReduction = 4;
constexpr Score kLeadPerNullMovePly = 200;
constexpr Score kSingularMarginPerPly = 3;
// A check is followed a ply further if it is among this many first moves.
constexpr int kExtendedMoves = 3;
constexpr int kLeastMovesTried = 7;
// Near a draw by quiet moves, a score depends on how the position came about.
constexpr int kPliesNearQuietLimit = 16;

// A likelier move is never pruned.
constexpr float kLikelySurprise = 2;
constexpr float kGreatestSurprise = 9;
// What a full history score takes off a move's surprise.
constexpr float kHistoryWeight = 3.5F;

float Log(int number) {
  static const auto kLogs = [] {
    std::array<float, 64> logs{};
    for (size_t i = 1; i < logs.size(); ++i)
      logs[i] = std::log(static_cast<float>(i));
    return logs;
  }();
  return kLogs[std::min<size_t>(number, kLogs.size() - 1)];
}

template <typename Bits>
bool NearsQuietLimit(const Position<Bits>& position) {
  const int limit = position.rules().quiet_plies;
  return limit > 0 && position.quiet_plies > limit - kPliesNearQuietLimit;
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
  for (int i = 0; i < std::ssize(moves) && node.alpha < beta && !ended_; ++i) {
    const Candidate candidate = TakeNext(root.candidates, i);
    TryMove(node, candidate.move, depth - 1, Reduction(node, candidate));
  }
  if (node.best_move != kNoMove) best = {node.best, root.pv};
  return node.best;
}

// The score of the position just reached, for the side that has moved.
template <typename Bits>
Score Negamax<Bits>::SearchChild(int depth, Score alpha, Score beta,
                                 bool cut_node) {
  return -Search({std::clamp(depth, 0, kMaxPly), -beta, -alpha, cut_node});
}

template <typename Bits>
Score Negamax<Bits>::Search(Node node) {
  if (node.depth <= 0) return Quiescence(node);
  if (const Score score = Enter(node); score != kNoScore) return score;
  StaticEval(node);
  if (const Score score = PruneNode(node); score != kNoScore) return score;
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
  if (ply == kMaxPly) return ScoreOf(stack_.Opinion());
  // Nothing here can match a quicker win or loss that has been found.
  if (node.alpha >= kWin - ply) return node.alpha;
  if (node.beta <= -kWin + ply) return node.beta;

  node.entry = shared_.table.Find(here.key, ply);
  const bool settled =
      !node.pv_node && node.excluded == kNoMove &&
      node.entry.depth >= node.depth &&
      (node.entry.IsAtLeast(node.beta) || node.entry.IsAtMost(node.alpha));
  if (settled && !NearsQuietLimit(here.position)) return node.entry.score;
  node.forced = IsForced(stack_);
  return kNoScore;
}

template <typename Bits>
void Negamax<Bits>::StaticEval(Node& node) {
  if (node.forced) return;
  Frame<Bits>& here = stack_.here();
  if (node.entry.raw_eval == kNoScore)
    node.entry.raw_eval = ScoreOf(stack_.Opinion());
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
      here.context.last_move == kNoMove ||
      stack_.ply() < no_null_move_before_ply_ ||
      !HasNonPawnMaterial(here.position))
    return kNoScore;
  const int depth = node.depth - kNullMoveReduction - node.depth / 4 -
                    std::min((estimate - node.beta) / kLeadPerNullMovePly, 3);
  stack_.Play(kNoMove);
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
  stack_.AskPolicy(moves);
  std::erase_if(here.candidates, [&](const Candidate& candidate) {
    return candidate.move == skipped;
  });
  for (Candidate& candidate : here.candidates)
    candidate.order +=
        kHistoryWeight * history_.MoveHistory(here.context, candidate.move);
}

// The table's move goes first, since it often spares the policy.
template <typename Bits>
void Negamax<Bits>::TryMoves(Node& node, int first_extension) {
  stack_.here().candidates.clear();
  const ActionList* moves = &stack_.Moves();
  Action skipped = node.excluded;
  if (skipped == kNoMove && moves->contains(node.entry.move)) {
    skipped = node.entry.move;
    TryMove(node, skipped, node.depth - 1 + first_extension, 0);
    if (node.alpha >= node.beta || ended_) return;
    moves = &stack_.Moves();
  }
  OrderMoves(*moves, skipped);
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
  bool sifted = false;
  ptrdiff_t tried = 0;
  while (tried < std::ssize(candidates) && node.alpha < node.beta && !ended_) {
    const Candidate candidate = TakeNext(candidates, tried);
    const float reduction = Reduction(node, candidate);
    if (!sifted && IsFutile(node, candidate, reduction) && is_dull(candidate)) {
      // Those that follow are no better.
      candidates.erase(
          std::remove_if(candidates.begin() + tried, candidates.end(), is_dull),
          candidates.end());
      sifted = true;
    } else {
      TryMove(node, candidate.move, node.depth - 1, reduction);
      ++tried;
    }
  }
  candidates.resize(tried);
}

// The late move reduction, in plies.
template <typename Bits>
float Negamax<Bits>::Reduction(const Node& node,
                               const Candidate& candidate) const {
  if (node.tried == 0 || node.depth < 2) return 0;
  const float surprise = std::min(-candidate.order, kGreatestSurprise);
  return settings_.reduction * Log(node.depth) * Log(node.tried + 1) +
         settings_.policy_reduction * surprise + (node.cut_node ? 0.5F : 0) -
         (node.pv_node ? 1.0F : 0) - (node.improving ? 0.3F : -0.2F);
}

// Whether a move may be skipped, if it is a dull one.
template <typename Bits>
bool Negamax<Bits>::IsFutile(const Node& node, const Candidate& candidate,
                             float reduction) {
  if (IsLoss(node.best)) return false;
  const int enough =
      (kLeastMovesTried + node.depth * node.depth) / (node.improving ? 1 : 2);
  if (node.tried >= enough ||
      -candidate.order >
          settings_.pruning_surprise + static_cast<float>(node.depth))
    return true;
  const int depth = std::max(node.depth - static_cast<int>(reduction), 1);
  return !node.forced && depth <= kDeepestFutility &&
         stack_.here().static_eval + settings_.futility_margin * depth <=
             node.alpha;
}

// A later move must first beat alpha in a narrow search of reduced depth.
template <typename Bits>
void Negamax<Bits>::TryMove(Node& node, Action move, int depth,
                            float reduction) {
  stack_.Play(move);
  shared_.table.Prefetch(stack_.here().key);
  if (stack_.here().in_check && node.tried < kExtendedMoves &&
      stack_.ply() < 2 * root_depth_)
    depth = std::min(depth + 1, node.depth);
  const int reduced = std::max(depth - static_cast<int>(reduction), 1);
  Score score = kInfinity;
  if (reduced < depth)
    score = SearchChild(reduced, node.alpha, node.alpha + 1, true);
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
    history_.UpdateMoveHistory(here.context, node.best_move, node.depth, true);
    for (const Candidate& other : here.candidates) {
      if (other.move != node.best_move)
        history_.UpdateMoveHistory(here.context, other.move, node.depth, false);
    }
  }
  if (here.static_eval == kNoScore || node.excluded != kNoMove ||
      IsProven(node.best) || (raised && node.best_move.captures()))
    return;
  const Score error = node.best - here.static_eval;
  if (error > 0 ? raised : node.best < node.beta)
    history_.UpdateCorrection(here.context, error, node.depth);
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
// depth counts down from 0.
template <typename Bits>
Score Negamax<Bits>::Quiescence(Node node) {
  if (const Score score = Enter(node); score != kNoScore) return score;
  if (node.depth <= -kDeepestQuiescence) return ScoreOf(stack_.Opinion());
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
  for (int i = 0; node.alpha < node.beta && i < std::ssize(here.candidates);
       ++i) {
    const Candidate candidate = TakeNext(here.candidates, i);
    if (node.forced && !IsLoss(node.best) &&
        candidate.surprise() > kLikelySurprise)
      break;
    stack_.Play(candidate.move);
    shared_.table.Prefetch(stack_.here().key);
    const Score score = -Quiescence({node.depth - 1, -node.beta, -node.alpha});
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

}  // namespace wildzero
