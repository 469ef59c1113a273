#include "engine/game/fortune.h"

#include <cmath>

#include "engine/rules/magic_moves.h"
#include "engine/rules/upheavals.h"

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
int EmptyInStrip(const Table<Bits>& table) {
  const Bits empty =
      table.position().tables->all & ~table.position().occupied();
  return static_cast<uint8_t>(empty >>
                              table.turn.strip * Action::kSeedingSquares);
}

// The first piece that a rotation has left to promote, and its choices.
template <typename Bits>
std::pair<Square, KindSet> NextPromotion(const Position<Bits>& position) {
  const Square square = First(Upheavals<Bits>::AwaitingPromotion(position));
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
void Draw(Table<Bits>& table, Action draw) {
  const Rules& rules = table.rules();
  Turn& turn = table.turn;
  if (rules.deck && draw.to() == Action::kKingCard) {
    if (TotalWeight<Bits>(table.position()) > 0) turn.stage = Stage::kGift;
    return;
  }
  turn.stage = Stage::kMove;
  turn.roll = draw.to() % static_cast<int>(rules.dice.size());
  turn.worst =
      rules.worst_move && draw.from() >= (rules.deck ? kFirstBlackSuit : 1);
}

template <typename Bits>
void AwaitPromotions(Table<Bits>& table) {
  const bool due = Upheavals<Bits>::AwaitingPromotion(table.position()) != 0;
  table.turn.stage = due ? Stage::kPromotion : Stage::kDraw;
}

template <typename Bits>
void Build(Table<Bits>& table, Shape structure) {
  const Shape shape = table.position().rules().shape | structure;
  Upheavals<Bits>::Reshape(table.position(),
                           table.variant->template TablesOf<Bits>(shape));
  if (structure == kTallShape) table.boards[table.turn.board].vanished = 0;
}

template <typename Bits>
void Give(Table<Bits>& table, const Gift& gift) {
  MagicPosition<Bits>& position = table.position();
  Turn& turn = table.turn;
  turn.stage = Stage::kDraw;
  for (const Kind kind : gift.pieces)
    position.Receive(position.side, kind, gift.marks);
  if (gift.is_item()) {
    turn.stage = Stage::kBearer;
    turn.item = gift.item();
  } else if (gift.effect == Gift::kCylinder || gift.effect == Gift::kExtraRow) {
    Build(table, gift.effect == Gift::kCylinder ? kCylinderShape : kTallShape);
  } else if (gift.effect == Gift::kBacteria) {
    turn.stage = Stage::kSeeding;
    turn.strip = 0;
  } else if (gift.effect == Gift::kRotation) {
    Upheavals<Bits>::Rotate(position);
    table.boards[turn.board].vanished = 0;
    AwaitPromotions(table);
  }
}

template <typename Bits>
void Bestow(Table<Bits>& table, Square square) {
  BoardState<Bits>& board = table.boards[table.turn.board];
  const Bits bit = Bit<Bits>(square);
  if (table.turn.item == kRing)
    board.vanished |= bit & ~board.position.marked[kRing];
  board.position.marked[table.turn.item] |= bit;
  table.turn.stage = Stage::kDraw;
}

template <typename Bits>
void Seed(Table<Bits>& table, Action seeding) {
  Upheavals<Bits>::AddBacteria(table.position(),
                               static_cast<Bits>(seeding.seeded()));
  if (++table.turn.strip * Action::kSeedingSquares >=
      table.position().rules().board.squares()) {
    table.turn.stage = Stage::kDraw;
  }
}

template <typename Bits>
void Promote(Table<Bits>& table, Action promotion) {
  const Piece pawn = table.position().Lift(promotion.to());
  const Kind born_as = pawn.promoted ? pawn.born_as : pawn.kind;
  table.position().Place({promotion.piece(), pawn.color, true, pawn.marks,
                          static_cast<uint8_t>(born_as)},
                         promotion.to());
  AwaitPromotions(table);
}

// Makes `change` to a board. A check that it brings about is chance's doing.
template <typename Bits, typename Change>
void Befall(BoardState<Bits>& board, Change change) {
  const auto in_check = [&] {
    return Magic<Bits>::InCheck(board.position, board.position.side);
  };
  const bool was_in_check = in_check();
  change();
  if (!was_in_check) board.blow = {.foreign = in_check()};
  if (!in_check()) board.blow = {};
  Magic<Bits>::RevealCheckers(board.position);
  if (board.position.marked[kRing] == 0) board.vanished = 0;
}

}  // namespace

template <typename Bits>
void Fortune<Bits>::Outcomes(const Table<Bits>& table, ActionList& outcomes) {
  const Position<Bits>& position = table.position();
  const Stage stage = table.turn.stage;
  outcomes.clear();
  if (stage == Stage::kDraw) {
    ListDraws(table.rules(), outcomes);
  } else if (stage == Stage::kGift) {
    for (int i = 0; i < std::ssize(table.rules().gifts); ++i) {
      if (IsPossible(position, table.rules().gifts[i]))
        outcomes.push_back({Action::kGift, 0, 0, i});
    }
  } else if (stage == Stage::kBearer) {
    outcomes.AddTargets({Action::kBearer, 0, 0, 0},
                        position.Army(position.side));
  } else if (stage == Stage::kSeeding) {
    const int empty = EmptyInStrip(table);
    for (int squares = 0; squares <= empty; ++squares) {
      if ((squares & ~empty) == 0)
        outcomes.push_back(Action::Seeding(table.turn.strip, squares));
    }
  } else {
    const auto [square, choices] = NextPromotion(position);
    for (const Kind kind : Each(choices))
      outcomes.push_back({Action::kPromotion, kind, 0, square});
  }
}

template <typename Bits>
float Fortune<Bits>::Probability(const Table<Bits>& table, Action outcome) {
  const Rules& rules = table.rules();
  const Position<Bits>& position = table.position();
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
          Count(static_cast<Bits64>(EmptyInStrip(table))) - seeded;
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
void Fortune<Bits>::Branches(const Table<Bits>& table, ActionList& outcomes) {
  const Rules& rules = table.rules();
  if (!rules.deck || table.turn.stage != Stage::kDraw) {
    Outcomes(table, outcomes);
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
float Fortune<Bits>::BranchProbability(const Table<Bits>& table,
                                       Action outcome) {
  if (outcome.type() != Action::kCard) return Probability(table, outcome);
  constexpr float kKings = static_cast<float>(Action::kSuits) / kCards;
  if (outcome.to() == Action::kKingCard) return kKings;
  return (1 - kKings) * Probability(table, {Action::kRoll, 0, 0, 0});
}

template <typename Bits>
void Fortune<Bits>::Apply(Table<Bits>& table, Action outcome) {
  if (table.turn.stage == Stage::kDraw) {
    Draw(table, outcome);
    return;
  }
  Befall(table.boards[table.turn.board], [&] {
    if (outcome.type() == Action::kGift)
      Give(table, table.rules().gifts[outcome.to()]);
    if (outcome.type() == Action::kBearer) Bestow(table, outcome.to());
    if (outcome.type() == Action::kSeeding) Seed(table, outcome);
    if (outcome.type() == Action::kPromotion) Promote(table, outcome);
  });
}

template <typename Bits>
void Fortune<Bits>::EndRound(Table<Bits>& table) {
  for (int i = 0; i < table.rules().boards(); ++i) {
    MagicPosition<Bits>& position = table.boards[i].position;
    if (position.PiecesOf(kWhite, position.rules(kWhite).living) == 0) continue;
    Befall(table.boards[i], [&] { Upheavals<Bits>::Breed(position); });
  }
}

template struct Fortune<Bits64>;
template struct Fortune<Bits128>;

}  // namespace wildzero
