#include "engine/notation/action_text.h"

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "engine/notation/piece_text.h"
#include "engine/rules/with_parts.h"

namespace wildzero {
namespace {

std::string CardText(Action card) {
  constexpr std::string_view kRanks = "A23456789TJQK";
  constexpr std::string_view kSuits = "hdsc";
  return absl::StrCat("card:", kRanks.substr(card.to(), 1),
                      kSuits.substr(card.from(), 1));
}

std::string SeedingText(const Geometry& board, Action seeding) {
  std::string squares;
  for (const Square square : Each(seeding.seeded()))
    squares += board.Name(square);
  return "bacteria:" + (squares.empty() ? "none" : squares);
}

std::string PickText(const Rules& rules, Action pick) {
  if (pick.whereabouts() == Action::kOnBoard)
    return "pick:" + rules.board.Name(pick.to());
  return absl::StrCat(
      "pick:", PieceLetter(rules, kWhite, pick.piece(), pick.marks()),
      pick.whereabouts() == Action::kInHand ? "@" : "");
}

std::string Suffix(const Rules& rules, Color side, Action move) {
  if (move.gates()) return PieceLetter(rules, kBlack, move.extra_value());
  if (!move.promotes()) return move.castles() ? "c" : "";
  const PieceRules& piece = rules.sides[side].pieces[move.piece()];
  const std::string letter = PieceLetter(rules, kBlack, move.arriving());
  if (piece.turns_back && rules.kinds[move.piece()].letter.starts_with('+'))
    return "-";
  return letter.starts_with('+') && !HasSeveral(piece.promotes_to) ? "+"
                                                                   : letter;
}

std::string MoveText(const Rules& rules, Color side, Action move) {
  std::string way;
  if (move.captures_on_the_way()) {
    const std::string victim =
        rules.board.Name(VictimOnTheWay(rules.board, move));
    way = absl::StrCat(victim, ",", victim);
  }
  return absl::StrCat(rules.board.Name(move.from()), way,
                      rules.board.Name(move.to()), Suffix(rules, side, move));
}

}  // namespace

std::string ActionText(const Rules& rules, Color side, Action action) {
  switch (action.type()) {
    case Action::kDrop:
      return absl::StrCat(
          PieceLetter(rules, kWhite, action.arriving(), action.marks()), "@",
          rules.board.Name(action.to()));
    case Action::kRoll:
      return absl::StrCat("roll:", action.to() + 1,
                          action.from() == 1 ? "-worst" : "");
    case Action::kCard:
      return CardText(action);
    case Action::kGift:
      return "gift:" + rules.gifts[action.to()].name;
    case Action::kBearer:
      return "bearer:" + rules.board.Name(action.to());
    case Action::kSeeding:
      return SeedingText(rules.board, action);
    case Action::kPromotion:
      return absl::StrCat("promote:", rules.board.Name(action.to()),
                          PieceLetter(rules, kBlack, action.piece()));
    case Action::kPass:
      return "pass";
    case Action::kWall:
      return "wall:" + rules.board.Name(action.to());
    case Action::kPick:
      return PickText(rules, action);
    default:
      return MoveText(rules, side, action);
  }
}

}  // namespace wildzero
