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

// Over those that have been visited.
float ExpectedValue(std::span<const Node> outcomes, float otherwise) {
  float total = 0;
  float weight = 0;
  for (const Node& outcome : outcomes) {
    if (outcome.visits == 0) continue;
    total += outcome.prior * outcome.value;
    weight += outcome.prior;
  }
  return weight > 0 ? total / weight : otherwise;
}

Square WidestOf(std::span<const KindSet> faces) {
  const auto widest = std::ranges::max_element(
      faces, {}, [](KindSet face) { return std::popcount(face); });
  return static_cast<Square>(widest - faces.begin());
}

bool IsKingCard(Action outcome) {
  return outcome.type() == Action::kCard && outcome.to() == Action::kKingCard;
}

}  // namespace

std::optional<DiceNodes> DiceNodes::For(const Rules& rules,
                                        const PuctSettings& settings) {
  if (!settings.pools_rolls || rules.dice.empty() || rules.has_steps())
    return std::nullopt;
  // After the opponent has picked a piece, the widest face must let it move.
  if (rules.magic && rules.dice[WidestOf(rules.dice)] != ~KindSet{0})
    return std::nullopt;
  return DiceNodes(rules.dice, settings);
}

DiceNodes::DiceNodes(std::span<const KindSet> faces,
                     const PuctSettings& settings)
    : faces_(faces),
      widest_face_(WidestOf(faces)),
      settings_{
          .exploration = kExplorationShare * settings.exploration,
          .exploration_growth = settings.exploration_growth,
          .first_play_penalty = 0,
          .policy_temperature = kFlattening * settings.policy_temperature} {}

void DiceNodes::KeepOneFace(ActionList& outcomes) const {
  outcomes.RemoveIf([&](Action outcome) {
    return outcome.to() != widest_face_ && !IsKingCard(outcome);
  });
}

void DiceNodes::PoolOutcomes(std::span<Node> outcomes, Node& parent) const {
  parent.pooled = true;
  for (Node& outcome : outcomes) {
    outcome.pooled = !IsKingCard(outcome.action);
    if (outcome.pooled) outcome.prior *= static_cast<float>(faces_.size());
  }
}

std::span<Node> DiceNodes::TryFavourites(std::span<Node> moves,
                                         Node& roll) const {
  const KindSet with_moves = KindsOf(moves);
  for (const KindSet face : faces_)
    Try(*PriorsOf(Movers(face, with_moves), moves).likeliest, moves, roll);
  return moves.first(roll.tried);
}

Node& DiceNodes::Select(std::span<Node> children, Node& parent) const {
  if (parent.chance || !parent.pooled)
    return SelectChild(children, parent, settings_);
  const TriedMoves tried(children, parent);
  // A thread's visits are counted several at a time, so they are hashed lest
  // their number favour some faces.
  const uint32_t phase = (parent.visits + parent.first_child) * 0x9E3779B9U;
  const size_t first = phase * uint64_t{faces_.size()} >> 32;
  for (size_t i = 0; i < faces_.size(); ++i) {
    const KindSet face = faces_[(first + i) % faces_.size()];
    const Summary summary = tried.Of(face);
    if (summary.plies_to_win != kNoWin) continue;
    if (Node* move = SelectAmong(tried.MoversOf(face), summary,
                                 settings_.exploration, children, parent))
      return Try(*move, children, parent);
  }
  return children[0];
}

void DiceNodes::BackUp(Tree& tree, Node& node) const {
  if (!node.chance) return BackUpRoll(tree.Children(node), node);
  node.value = ExpectedValue(tree.Children(node), node.value);
  tree.TryToProve(node);
}

void DiceNodes::BackUpRoll(std::span<const Node> moves, Node& roll) const {
  const TriedMoves tried(moves, roll);
  float total = 0;
  int slowest_win = 0;
  for (const KindSet face : faces_) {
    const Summary summary = tried.Of(face);
    total += summary.value();
    slowest_win = std::max(slowest_win, summary.plies_to_win);
  }
  roll.value =
      FlipForBlack(roll.chooser, total / static_cast<float>(faces_.size()));
  const Result lost = WinFor(Other(roll.chooser));
  if (slowest_win != kNoWin) {
    roll.Prove(WinFor(roll.chooser), slowest_win + 1);
  } else if (std::ranges::all_of(
                 moves, [&](const Node& move) { return move.proof == lost; })) {
    roll.Prove(
        lost,
        std::ranges::max(moves, {}, &Node::plies_to_end).plies_to_end + 1);
  }
}

}  // namespace wildzero
