#include "engine/notation/action_text.h"

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "engine/notation/piece_text.h"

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

std::string MoveText(const Rules& rules, Color side, Action move) {
  std::string suffix = move.castles() ? "c" : "";
  if (move.promotes()) suffix = PieceLetter(rules, kBlack, move.arriving());
  if (suffix.starts_with('+') &&
      !HasSeveral(rules.sides[side].pieces[move.piece()].promotes_to)) {
    suffix = "+";
  }
  return absl::StrCat(rules.board.Name(move.from()),
                      rules.board.Name(move.to()), suffix);
}

}  // namespace

std::string ActionText(const Rules& rules, Color side, Action action) {
  switch (action.type()) {
    case Action::kDrop:
      return absl::StrCat(
          PieceLetter(rules, kWhite, action.piece(), action.marks()), "@",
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
    case Action::kPick:
      return PickText(rules, action);
    default:
      return MoveText(rules, side, action);
  }
}

}  // namespace wildzero
