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
constexpr int kDeepestStanding = 8;
constexpr int kDeepestFutility = 7;
constexpr int kShallowestPass = 2;
constexpr int kShallowestVerifiedPass = 10;
constexpr int kShallowestUnknown = 4;
constexpr int kShallowestSingular = 6;
constexpr int kDeepestQuiescence = 12;

constexpr int kPliesForAPass = 4;
constexpr Score kLeadPerPlyOfPass = 200;
constexpr Score kSingularMarginPerPly = 3;
// A check is followed a ply further if it is among this many first moves.
constexpr int kExtendedMoves = 3;
constexpr int kLeastMovesTried = 7;
// Near a draw by quiet moves, a score depends on how the position came about.
constexpr int kPliesNearQuietLimit = 16;

// A likelier move is never pruned.
constexpr float kLikelySurprise = 2;
constexpr float kGreatestSurprise = 9;
// What a full measure of merit takes off a move's surprise.
constexpr float kMeritWeight = 3.5F;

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
Score Estimate(Score standing, const Finding& known) {
  return !IsProven(known.score) &&
                 (known.IsAtLeast(standing) || known.IsAtMost(standing))
             ? known.score
             : standing;
}

}  // namespace

template <typename Bits>
Negamax<Bits>::Negamax(const Variant& variant, const Position<Bits>& any,
                       Evaluator& evaluator, SharedWork<Bits>& shared)
    : shared_(shared),
      config_(shared.config),
      tempo_helps_(TempoHelps(variant.rules())),
      line_(variant.features(), evaluator, any) {}

template <typename Bits>
void Negamax<Bits>::Begin(const PlainState<Bits>& root) {
  line_.Begin(root);
  uncounted_nodes_ = 0;
  ended_ = false;
}

template <typename Bits>
Score Negamax<Bits>::SearchRoot(std::span<const Action> moves, int depth,
                                Score alpha, Score beta, ScoredLine& best) {
  root_depth_ = depth;
  Node node{depth, alpha, beta};
  Guess(node);
  Ply<Bits>& root = line_.here();
  OrderMoves(line_.Moves(), kNoMove);
  std::erase_if(root.candidates, [&](const Candidate& candidate) {
    return std::ranges::count(moves, candidate.move) == 0;
  });
  std::ranges::find(root.candidates, moves[0], &Candidate::move)->order =
      kInfinity;
  for (int i = 0; i < std::ssize(moves) && node.alpha < beta && !ended_; ++i) {
    const Candidate candidate = TakeNext(root.candidates, i);
    TryMove(node, candidate.move, depth - 1, Reduction(node, candidate));
  }
  if (node.best_move != kNoMove) best = {node.best, root.best_line};
  return node.best;
}

// The score of the position just reached, for the side that has moved.
template <typename Bits>
Score Negamax<Bits>::Reply(int depth, Score alpha, Score beta,
                           bool expects_cut) {
  return -Search({std::clamp(depth, 0, kMaxPly), -beta, -alpha, expects_cut});
}

template <typename Bits>
Score Negamax<Bits>::Search(Node node) {
  if (node.depth <= 0) return Quiesce(node);
  if (const Score score = Enter(node); score != kNoScore) return score;
  Guess(node);
  if (const Score score = Shortcut(node); score != kNoScore) return score;
  // A position that no search has met is unlikely to matter.
  if (node.known.move == kNoMove && node.depth >= kShallowestUnknown &&
      (node.principal || node.expects_cut))
    --node.depth;
  TryMoves(node, SingularExtension(node));
  if (ended_) return 0;
  if (node.tried == 0)
    return node.excluded == kNoMove ? line_.ScoreWithoutMoves() : node.alpha;
  Learn(node);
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
  Ply<Bits>& here = line_.here();
  const int ply = line_.ply();
  here.best_line.clear();
  if (const Score end = line_.Ending(); end != kNoScore) return end;
  if (ply == kMaxPly) return ScoreOf(line_.Opinion());
  // Nothing here can match a quicker win or loss that has been found.
  if (node.alpha >= kWin - ply) return node.alpha;
  if (node.beta <= -kWin + ply) return node.beta;

  node.known = shared_.table.Find(here.key, ply);
  const bool settled =
      !node.principal && node.excluded == kNoMove &&
      node.known.depth >= node.depth &&
      (node.known.IsAtLeast(node.beta) || node.known.IsAtMost(node.alpha));
  if (settled && !NearsQuietLimit(here.position)) return node.known.score;
  node.forced = IsForced(line_);
  return kNoScore;
}

template <typename Bits>
void Negamax<Bits>::Guess(Node& node) {
  if (node.forced) return;
  Ply<Bits>& here = line_.here();
  if (node.known.guess == kNoScore) node.known.guess = ScoreOf(line_.Opinion());
  here.standing =
      std::clamp(node.known.guess + experience_.Correction(here.context),
                 -kLargestGuess, kLargestGuess);
  const Score before =
      line_.ply() < 2 ? kNoScore : line_.at(line_.ply() - 2).standing;
  node.improving = before == kNoScore || here.standing > before;
}

// A score for a position that is too good or too bad to search, or kNoScore.
template <typename Bits>
Score Negamax<Bits>::Shortcut(Node& node) {
  if (node.principal || node.forced || node.excluded != kNoMove ||
      IsProven(node.beta))
    return kNoScore;
  const Score estimate = Estimate(line_.here().standing, node.known);
  const Score margin = config_.standing_margin() *
                       (2 * node.depth - (node.improving ? 1 : 0)) / 2;
  if (node.depth <= kDeepestStanding && estimate - margin >= node.beta)
    return (estimate + node.beta) / 2;
  return estimate >= node.beta ? TryPassing(node, estimate) : kNoScore;
}

template <typename Bits>
Score Negamax<Bits>::TryPassing(const Node& node, Score estimate) {
  const Ply<Bits>& here = line_.here();
  if (!tempo_helps_ || node.depth < kShallowestPass ||
      here.context.last_move == kNoMove || line_.ply() < no_pass_before_ply_ ||
      !HasSpareMoves(here.position))
    return kNoScore;
  const int depth = node.depth - kPliesForAPass - node.depth / 4 -
                    std::min((estimate - node.beta) / kLeadPerPlyOfPass, 3);
  line_.Play(kNoMove);
  const Score score = Reply(depth, node.alpha, node.beta, false);
  line_.TakeBack();
  if (score < node.beta) return kNoScore;
  if (node.depth >= kShallowestVerifiedPass && no_pass_before_ply_ == 0) {
    // Against zugzwang, real moves must do as well.
    no_pass_before_ply_ = line_.ply() + depth + 1;
    const Score real = Search({std::max(depth, 1), node.alpha, node.beta});
    no_pass_before_ply_ = 0;
    if (real < node.beta) return kNoScore;
  }
  return IsWin(score) ? node.beta : score;
}

// The known best move is searched deeper if no other comes near it, and less
// deep if another is good enough too.
template <typename Bits>
int Negamax<Bits>::SingularExtension(const Node& node) {
  const Finding& known = node.known;
  if (node.depth < kShallowestSingular || node.excluded != kNoMove ||
      known.move == kNoMove || (known.bound & Finding::kAtLeast) == 0 ||
      known.depth < node.depth - 3 || IsProven(known.score) ||
      line_.ply() >= 2 * root_depth_)
    return 0;
  const Score near = known.score - kSingularMarginPerPly * node.depth;
  const Score others = Search(
      {(node.depth - 1) / 2, near - 1, near, node.expects_cut, known.move});
  if (others < near) return 1;
  return known.score >= node.beta ? -2 : 0;
}

template <typename Bits>
void Negamax<Bits>::OrderMoves(const ActionList& moves, Action skipped) {
  Ply<Bits>& here = line_.here();
  line_.AskPolicy(moves);
  std::erase_if(here.candidates, [&](const Candidate& candidate) {
    return candidate.move == skipped;
  });
  for (Candidate& candidate : here.candidates)
    candidate.order +=
        kMeritWeight * experience_.Merit(here.context, candidate.move);
}

// The known move goes first, since it often spares the policy.
template <typename Bits>
void Negamax<Bits>::TryMoves(Node& node, int first_extension) {
  line_.here().candidates.clear();
  const ActionList* moves = &line_.Moves();
  Action skipped = node.excluded;
  if (skipped == kNoMove && moves->contains(node.known.move)) {
    skipped = node.known.move;
    TryMove(node, skipped, node.depth - 1 + first_extension, 0);
    if (node.alpha >= node.beta || ended_) return;
    moves = &line_.Moves();
  }
  OrderMoves(*moves, skipped);
  TryCandidates(node);
}

// Leaves only the candidates that it has tried.
template <typename Bits>
void Negamax<Bits>::TryCandidates(Node& node) {
  std::vector<Candidate>& candidates = line_.here().candidates;
  Tactics<Bits> tactics(line_, shared_.exchange);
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

// In plies.
template <typename Bits>
float Negamax<Bits>::Reduction(const Node& node,
                               const Candidate& candidate) const {
  if (node.tried == 0 || node.depth < 2) return 0;
  const float surprise = std::min(-candidate.order, kGreatestSurprise);
  return config_.reduction() * Log(node.depth) * Log(node.tried + 1) +
         config_.policy_reduction() * surprise + (node.expects_cut ? 0.5F : 0) -
         (node.principal ? 1.0F : 0) - (node.improving ? 0.3F : -0.2F);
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
          config_.pruning_surprise() + static_cast<float>(node.depth))
    return true;
  const int depth = std::max(node.depth - static_cast<int>(reduction), 1);
  return !node.forced && depth <= kDeepestFutility &&
         line_.here().standing + config_.futility_margin() * depth <=
             node.alpha;
}

// A later move must first beat alpha in a narrow search of reduced depth.
template <typename Bits>
void Negamax<Bits>::TryMove(Node& node, Action move, int depth,
                            float reduction) {
  line_.Play(move);
  shared_.table.Prefetch(line_.here().key);
  if (line_.here().in_check && node.tried < kExtendedMoves &&
      line_.ply() < 2 * root_depth_)
    depth = std::min(depth + 1, node.depth);
  const int reduced = std::max(depth - static_cast<int>(reduction), 1);
  Score score = kInfinity;
  if (reduced < depth) score = Reply(reduced, node.alpha, node.alpha + 1, true);
  if (score > node.alpha && (node.tried > 0 || !node.principal))
    score = Reply(depth, node.alpha, node.alpha + 1, !node.expects_cut);
  if (score > node.alpha && node.principal)
    score = Reply(depth, node.alpha, node.beta, false);
  line_.TakeBack();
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
  if (!node.principal) return;
  const std::vector<Action>& rest = line_.at(line_.ply() + 1).best_line;
  std::vector<Action>& best_line = line_.here().best_line;
  best_line = {move};
  best_line.insert(best_line.end(), rest.begin(), rest.end());
}

// The position's candidates are those that were tried.
template <typename Bits>
void Negamax<Bits>::Learn(const Node& node) {
  const Ply<Bits>& here = line_.here();
  const bool raised = node.best_move != kNoMove;
  if (raised) {
    experience_.NoteMove(here.context, node.best_move, node.depth, true);
    for (const Candidate& other : here.candidates) {
      if (other.move != node.best_move)
        experience_.NoteMove(here.context, other.move, node.depth, false);
    }
  }
  if (here.standing == kNoScore || node.excluded != kNoMove ||
      IsProven(node.best) || (raised && node.best_move.captures()))
    return;
  const Score error = node.best - here.standing;
  if (error > 0 ? raised : node.best < node.beta)
    experience_.NoteError(here.context, error, node.depth);
}

template <typename Bits>
void Negamax<Bits>::Store(const Node& node) {
  if (node.excluded != kNoMove) return;
  Finding finding{node.best_move, node.best, node.known.guess,
                  std::max(node.depth, 0), Finding::kAtLeast};
  if (node.best < node.beta)
    finding.bound =
        node.best_move == kNoMove ? Finding::kAtMost : Finding::kExact;
  // Nor may such a score serve where the draw is far off.
  if (NearsQuietLimit(line_.here().position)) finding.bound = Finding::kNothing;
  shared_.table.Store(line_.here().key, line_.ply(), finding);
}

// Follows forced and sharp moves until the net's guess can stand. The depth
// counts down from 0.
template <typename Bits>
Score Negamax<Bits>::Quiesce(Node node) {
  if (const Score score = Enter(node); score != kNoScore) return score;
  if (node.depth <= -kDeepestQuiescence) return ScoreOf(line_.Opinion());
  Ply<Bits>& here = line_.here();
  if (node.forced) {
    line_.AskPolicy(line_.Moves());
    if (here.candidates.empty()) return line_.ScoreWithoutMoves();
  } else {
    Guess(node);
    node.best = Estimate(here.standing, node.known);
    node.alpha = std::max(node.alpha, node.best);
    if (node.alpha < node.beta) ListTactics();
  }
  for (int i = 0; node.alpha < node.beta && i < std::ssize(here.candidates);
       ++i) {
    const Candidate candidate = TakeNext(here.candidates, i);
    if (node.forced && !IsLoss(node.best) &&
        candidate.surprise() > kLikelySurprise)
      break;
    line_.Play(candidate.move);
    shared_.table.Prefetch(line_.here().key);
    const Score score = -Quiesce({node.depth - 1, -node.beta, -node.alpha});
    line_.TakeBack();
    if (ended_) return 0;
    TakeScore(node, candidate.move, score);
  }
  Store(node);
  return node.best;
}

template <typename Bits>
void Negamax<Bits>::ListTactics() {
  std::vector<Candidate>& candidates = line_.here().candidates;
  candidates.clear();
  Tactics<Bits> tactics(line_, shared_.exchange);
  for (const Action move : line_.Moves()) {
    if (const std::optional<Score> stake = tactics.Stake(move))
      candidates.push_back({move, 0, static_cast<float>(*stake)});
  }
}

template class Negamax<Bits64>;
template class Negamax<Bits128>;

}  // namespace wildzero
