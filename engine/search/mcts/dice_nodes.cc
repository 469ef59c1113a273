#include "engine/search/mcts/dice_nodes.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <utility>

#include "engine/search/mcts/selection.h"

namespace wildzero {
namespace {

// The policy is sure of the best move of all, and says little of the best that
// a poor roll allows. So it is flattened, and the values count for more.
constexpr float kFlattening = 2;
constexpr float kExplorationShare = 1.0F / 3;
// A roll is worth this share of its best move, and the rest the mean by visits.
constexpr float kBestShare = 0.7F;
constexpr int kActionsInTurn = 2;
constexpr int kNoWin = std::numeric_limits<int>::max();

bool Allows(KindSet kinds, const Node& move) {
  return Has(kinds, move.action.piece());
}

KindSet KindsOf(std::span<const Node> moves) {
  KindSet kinds = 0;
  for (const Node& move : moves) kinds |= KindSet{1} << move.action.piece();
  return kinds;
}

// A face whose kinds have no move lets any piece move.
KindSet Movers(KindSet face, KindSet with_moves) {
  return (face & with_moves) != 0 ? face : ~KindSet{0};
}

// What is known of some moves, for their chooser.
struct Summary {
  void Add(const Summary& other) {
    visits += other.visits;
    total += other.total;
    best = std::max(best, other.best);
    plies_to_win = std::min(plies_to_win, other.plies_to_win);
  }
  float mean() const { return total / visits; }
  float value() const {
    return plies_to_win == kNoWin ? std::lerp(mean(), best, kBestShare) : 1;
  }

  float visits = 0;
  float total = 0;
  float best = -1;
  int plies_to_win = kNoWin;
};

// A face that has moves has a tried one, so this need not look at the untried.
class TriedMoves {
 public:
  TriedMoves(std::span<const Node> moves, const Node& parent) {
    for (const Node& move : moves.first(parent.tried)) {
      const auto visits = static_cast<float>(move.visits);
      const float value = move.ValueTo(parent.chooser);
      const bool wins = move.proof == WinFor(parent.chooser);
      by_kind_[move.action.piece()].Add(
          {visits, visits * value, value, wins ? move.plies_to_end : kNoWin});
      kinds_ |= KindSet{1} << move.action.piece();
    }
  }

  KindSet MoversOf(KindSet face) const { return Movers(face, kinds_); }
  Summary Of(KindSet face) const {
    Summary summary;
    for (const Kind kind : Each(Bits64{MoversOf(face) & kinds_}))
      summary.Add(by_kind_[kind]);
    return summary;
  }

 private:
  std::array<Summary, std::numeric_limits<KindSet>::digits> by_kind_;
  KindSet kinds_ = 0;
};

struct Priors {
  float total = 0;
  Node* likeliest = nullptr;
};

Priors PriorsOf(KindSet kinds, std::span<Node> moves) {
  Priors priors;
  for (Node& move : moves) {
    if (!Allows(kinds, move)) continue;
    priors.total += move.prior;
    if (priors.likeliest == nullptr || move.prior > priors.likeliest->prior)
      priors.likeliest = &move;
  }
  return priors;
}

// Returns `move` in its place among the tried ones.
Node& Try(Node& move, std::span<Node> moves, Node& parent) {
  if (&move < moves.data() + parent.tried) return move;
  std::swap(move, moves[parent.tried]);
  return moves[parent.tried++];
}

// Null if each move of `kinds` is lost or lent.
Node* SelectAmong(KindSet kinds, const Summary& roll, float exploration,
                  std::span<Node> moves, const Node& parent) {
  const std::span<Node> tried = moves.first(parent.tried);
  const Priors untried = PriorsOf(kinds, moves.subspan(parent.tried));
  const float scale = exploration * std::sqrt(roll.visits + 1) /
                      (PriorsOf(kinds, tried).total + untried.total + 1e-20F);
  Node* best = untried.likeliest;
  float best_score = best == nullptr ? -std::numeric_limits<float>::infinity()
                                     : roll.mean() + scale * best->prior;
  const Result lost = WinFor(Other(parent.chooser));
  for (Node& move : tried) {
    if (!Allows(kinds, move) || move.proof == lost || move.lent) continue;
    const float score =
        move.ValueTo(parent.chooser) +
        scale * move.prior / static_cast<float>(move.visits + 1);
    if (score > best_score) {
      best_score = score;
      best = &move;
    }
  }
  return best;
}

}  // namespace

std::optional<DiceNodes> DiceNodes::For(const Rules& rules,
                                        const PuctSettings& settings) {
  if (rules.dice.empty() || rules.worst_move || rules.deck || rules.magic ||
      rules.teams.enabled || rules.progressive || rules.hides() ||
      rules.has_steps())
    return std::nullopt;
  return DiceNodes(rules.dice, settings);
}

DiceNodes::DiceNodes(std::span<const KindSet> faces,
                     const PuctSettings& settings)
    : faces_(faces),
      settings_{
          .exploration = kExplorationShare * settings.exploration,
          .exploration_growth = settings.exploration_growth,
          .first_play_penalty = 0,
          .policy_temperature = kFlattening * settings.policy_temperature} {}

int DiceNodes::widest_face() const {
  const auto widest = std::ranges::max_element(
      faces_, {}, [](KindSet face) { return std::popcount(face); });
  return static_cast<int>(widest - faces_.begin());
}

std::span<Node> DiceNodes::TryFavourites(std::span<Node> moves,
                                         Node& parent) const {
  const KindSet with_moves = KindsOf(moves);
  for (const KindSet face : faces_)
    Try(*PriorsOf(Movers(face, with_moves), moves).likeliest, moves, parent);
  return moves.first(parent.tried);
}

Node& DiceNodes::Select(std::span<Node> moves, Node& parent) const {
  if (!parent.pooled) return SelectChild(moves, parent, settings_);
  const TriedMoves tried(moves, parent);
  // A thread's visits are counted several at a time, so they are hashed lest
  // their number favour some faces.
  const uint32_t phase = (parent.visits + parent.first_child) * 0x9E3779B9U;
  const size_t first = phase * uint64_t{faces_.size()} >> 32;
  for (size_t i = 0; i < faces_.size(); ++i) {
    const KindSet face = faces_[(first + i) % faces_.size()];
    const Summary roll = tried.Of(face);
    if (roll.plies_to_win != kNoWin) continue;
    if (Node* move = SelectAmong(tried.MoversOf(face), roll,
                                 settings_.exploration, moves, parent))
      return Try(*move, moves, parent);
  }
  return moves[0];
}

void DiceNodes::BackUp(std::span<const Node> moves, Node& parent) const {
  const TriedMoves tried(moves, parent);
  float total = 0;
  int slowest_win = 0;
  for (const KindSet face : faces_) {
    const Summary roll = tried.Of(face);
    total += roll.value();
    slowest_win = std::max(slowest_win, roll.plies_to_win);
  }
  parent.value =
      FlipForBlack(parent.chooser, total / static_cast<float>(faces_.size()));
  const auto loses = [&](const Node& move) {
    return move.proof == WinFor(Other(parent.chooser));
  };
  if (slowest_win != kNoWin) {
    parent.Prove(WinFor(parent.chooser), slowest_win + kActionsInTurn);
  } else if (std::ranges::all_of(moves, loses)) {
    const Node& slowest =
        *std::ranges::max_element(moves, {}, &Node::plies_to_end);
    parent.Prove(slowest.proof, slowest.plies_to_end + kActionsInTurn);
  }
}

}  // namespace wildzero
