#include "engine/game/chance/chance_rules.h"

#include <cmath>

#include "engine/game/magic/board_events.h"
#include "engine/game/magic/magic_moves.h"

namespace wildzero {
namespace {

constexpr int kCards = (Action::kKingCard + 1) * Action::kSuits;
constexpr int kFirstBlackSuit = 2;
constexpr float kSeedingChance = 0.25F;

template <typename Bits>
bool IsPossible(const Position<Bits>& position, const Gift& gift) {
  const Rules& rules = position.rules();
  if (gift.is_item()) return position.Army(position.side) != 0;
  if (gift.effect == Gift::kCylinder) return !rules.cylinder;
  const bool needs_usual_ranks =
      gift.effect == Gift::kExtraRow || gift.effect == Gift::kRotation;
  return !needs_usual_ranks || (rules.shape & kTallShape) == 0;
}

template <typename Bits>
int TotalWeight(const Position<Bits>& position) {
  int total = 0;
  for (const Gift& gift : position.rules().gifts)
    total += IsPossible(position, gift) ? gift.weight : 0;
  return total;
}

// One bit for each empty square of the strip that is being seeded.
template <typename Bits>
int EmptyInStrip(const GameState<Bits>& state) {
  const Bits empty =
      state.position().tables->all & ~state.position().occupied();
  const Bits strip = empty >> state.turn.strip * Action::kSeedingSquares;
  return static_cast<uint8_t>(static_cast<Bits64>(strip));
}

// The first piece that a rotation has left to promote, and its choices.
template <typename Bits>
std::pair<Square, KindSet> NextPromotion(const Position<Bits>& position) {
  const Square square = First(BoardEvents<Bits>::AwaitingPromotion(position));
  return {square, position.rules(position.ColorOn(square))
                      .pieces[position.kind_on[square]]
                      .promotes_to};
}

void ListDraws(const Rules& rules, ActionList& outcomes) {
  const int faces =
      rules.deck ? Action::kKingCard + 1 : static_cast<int>(rules.dice.size());
  const int suits = rules.deck ? Action::kSuits : rules.worst_move ? 2 : 1;
  for (int face = 0; face < faces; ++face) {
    for (int suit = 0; suit < suits; ++suit) {
      outcomes.push_back(
          {rules.deck ? Action::kCard : Action::kRoll, 0, suit, face});
    }
  }
}

template <typename Bits>
void Draw(GameState<Bits>& state, Action draw) {
  const Rules& rules = state.rules();
  Turn& turn = state.turn;
  if (rules.deck && draw.to() == Action::kKingCard) {
    if (TotalWeight<Bits>(state.position()) > 0) turn.stage = Stage::kGift;
    return;
  }
  turn.stage = Stage::kMove;
  turn.roll = draw.to() % static_cast<int>(rules.dice.size());
  turn.worst =
      rules.worst_move && draw.from() >= (rules.deck ? kFirstBlackSuit : 1);
}

template <typename Bits>
void AwaitPromotions(GameState<Bits>& state) {
  const bool due = BoardEvents<Bits>::AwaitingPromotion(state.position()) != 0;
  state.turn.stage = due ? Stage::kPromotion : Stage::kDraw;
}

template <typename Bits>
void Build(GameState<Bits>& state, Shape structure) {
  const Shape shape = state.position().rules().shape | structure;
  BoardEvents<Bits>::Reshape(state.position(),
                             state.variant->template TablesOf<Bits>(shape));
  if (structure == kTallShape) state.boards[state.turn.board].vanished = 0;
}

template <typename Bits>
void Give(GameState<Bits>& state, const Gift& gift) {
  MagicPosition<Bits>& position = state.position();
  Turn& turn = state.turn;
  turn.stage = Stage::kDraw;
  for (const Kind kind : gift.pieces)
    position.Receive(position.side, kind, gift.marks);
  if (gift.is_item()) {
    turn.stage = Stage::kBearer;
    turn.item = gift.item();
  } else if (gift.effect == Gift::kCylinder || gift.effect == Gift::kExtraRow) {
    Build(state, gift.effect == Gift::kCylinder ? kCylinderShape : kTallShape);
  } else if (gift.effect == Gift::kBacteria) {
    turn.stage = Stage::kSeeding;
    turn.strip = 0;
  } else if (gift.effect == Gift::kRotation) {
    BoardEvents<Bits>::Rotate(position);
    state.boards[turn.board].vanished = 0;
    AwaitPromotions(state);
  }
}

template <typename Bits>
void Bestow(GameState<Bits>& state, Square square) {
  BoardState<Bits>& board = state.boards[state.turn.board];
  const Bits bit = Bit<Bits>(square);
  if (state.turn.item == kRing)
    board.vanished |= bit & ~board.position.marked[kRing];
  board.position.marked[state.turn.item] |= bit;
  state.turn.stage = Stage::kDraw;
}

template <typename Bits>
void Seed(GameState<Bits>& state, Action seeding) {
  BoardEvents<Bits>::AddBacteria(state.position(),
                                 static_cast<Bits>(seeding.seeded()));
  if (++state.turn.strip * Action::kSeedingSquares >=
      state.position().rules().board.squares()) {
    state.turn.stage = Stage::kDraw;
  }
}

template <typename Bits>
void Promote(GameState<Bits>& state, Action promotion) {
  const Piece pawn = state.position().Lift(promotion.to());
  const Kind born_as = pawn.promoted ? pawn.born_as : pawn.kind;
  state.position().Place({promotion.piece(), pawn.color, true, pawn.marks,
                          static_cast<uint8_t>(born_as)},
                         promotion.to());
  AwaitPromotions(state);
}

// Makes `change` to a board. A check that it brings about is chance's doing.
template <typename Bits, typename Change>
void Befall(BoardState<Bits>& board, Change change) {
  const auto in_check = [&] {
    return Magic<Bits>::InCheck(board.position, board.position.side);
  };
  const bool was_in_check = in_check();
  change();
  if (!was_in_check && board.position.rules().teams.bonus_points)
    board.blow = {.foreign = in_check()};
  if (!in_check()) board.blow = {};
  Magic<Bits>::RevealCheckers(board.position);
  if (board.position.marked[kRing] == 0) board.vanished = 0;
}

}  // namespace

template <typename Bits>
void ChanceRules<Bits>::Outcomes(const GameState<Bits>& state,
                                 ActionList& outcomes) {
  const Position<Bits>& position = state.position();
  const Stage stage = state.turn.stage;
  outcomes.clear();
  if (stage == Stage::kDraw) {
    ListDraws(state.rules(), outcomes);
  } else if (stage == Stage::kGift) {
    for (int i = 0; i < std::ssize(state.rules().gifts); ++i) {
      if (IsPossible(position, state.rules().gifts[i]))
        outcomes.push_back({Action::kGift, 0, 0, i});
    }
  } else if (stage == Stage::kBearer) {
    outcomes.AddTargets({Action::kBearer, 0, 0, 0},
                        position.Army(position.side));
  } else if (stage == Stage::kSeeding) {
    const int empty = EmptyInStrip(state);
    for (int squares = 0; squares <= empty; ++squares) {
      if ((squares & ~empty) == 0)
        outcomes.push_back(Action::Seeding(state.turn.strip, squares));
    }
  } else {
    const auto [square, choices] = NextPromotion(position);
    for (const Kind kind : Each(choices))
      outcomes.push_back({Action::kPromotion, kind, 0, square});
  }
}

template <typename Bits>
float ChanceRules<Bits>::Probability(const GameState<Bits>& state,
                                     Action outcome) {
  const Rules& rules = state.rules();
  const Position<Bits>& position = state.position();
  const auto one_in = [](size_t count) {
    return 1 / static_cast<float>(count);
  };
  switch (outcome.type()) {
    case Action::kCard:
      return one_in(kCards);
    case Action::kGift:
      return static_cast<float>(rules.gifts[outcome.to()].weight) *
             one_in(TotalWeight(position));
    case Action::kBearer:
      return one_in(Count(position.Army(position.side)));
    case Action::kSeeding: {
      const int seeded = Count(outcome.seeded());
      const int spared =
          Count(static_cast<Bits64>(EmptyInStrip(state))) - seeded;
      return static_cast<float>(std::pow(kSeedingChance, seeded) *
                                std::pow(1 - kSeedingChance, spared));
    }
    case Action::kPromotion:
      return one_in(Count(Bits64{NextPromotion(position).second}));
    default:
      return one_in(rules.dice.size() * (rules.worst_move ? 2 : 1));
  }
}

template <typename Bits>
void ChanceRules<Bits>::Branches(const GameState<Bits>& state,
                                 ActionList& outcomes) {
  const Rules& rules = state.rules();
  if (!rules.deck || state.turn.stage != Stage::kDraw) {
    Outcomes(state, outcomes);
    return;
  }
  outcomes.clear();
  for (int face = 0; face < std::ssize(rules.dice); ++face) {
    outcomes.push_back({Action::kCard, 0, 0, face});
    if (rules.worst_move)
      outcomes.push_back({Action::kCard, 0, kFirstBlackSuit, face});
  }
  outcomes.push_back({Action::kCard, 0, 0, Action::kKingCard});
}

template <typename Bits>
float ChanceRules<Bits>::BranchProbability(const GameState<Bits>& state,
                                           Action outcome) {
  if (outcome.type() != Action::kCard) return Probability(state, outcome);
  constexpr float kKings = static_cast<float>(Action::kSuits) / kCards;
  if (outcome.to() == Action::kKingCard) return kKings;
  return (1 - kKings) * Probability(state, {Action::kRoll, 0, 0, 0});
}

template <typename Bits>
void ChanceRules<Bits>::Apply(GameState<Bits>& state, Action outcome) {
  if (state.turn.stage == Stage::kDraw) {
    Draw(state, outcome);
    return;
  }
  Befall(state.boards[state.turn.board], [&] {
    if (outcome.type() == Action::kGift)
      Give(state, state.rules().gifts[outcome.to()]);
    if (outcome.type() == Action::kBearer) Bestow(state, outcome.to());
    if (outcome.type() == Action::kSeeding) Seed(state, outcome);
    if (outcome.type() == Action::kPromotion) Promote(state, outcome);
  });
}

template <typename Bits>
void ChanceRules<Bits>::EndRound(GameState<Bits>& state) {
  for (int i = 0; i < state.rules().boards(); ++i) {
    MagicPosition<Bits>& position = state.boards[i].position;
    if (position.PiecesOf(kWhite, position.rules(kWhite).living) == 0) continue;
    Befall(state.boards[i], [&] { BoardEvents<Bits>::Breed(position); });
  }
}

template struct ChanceRules<Bits64>;
template struct ChanceRules<Bits128>;
template struct ChanceRules<Bits256>;

}  // namespace wildzero
