// `check.kings_may_face`, which is false in xiangqi, and janggi's
// `draw.facing_kings`.
#include "engine/rules/endings.h"
#include "engine/rules/make_move.h"
#include "engine/variants/rule_parts.h"

namespace wildzero {
namespace {

// Whether a king of `color` on `square` would face an enemy king.
template <typename Bits>
bool Faces(const Position<Bits>& position, Color color, Square square,
           Bits occupied) {
  return (position.tables->lines.Straight(square, occupied) &
          position.Royals(Other(color))) != 0;
}

template <typename Bits>
bool KingsFace(const Position<Bits>& position) {
  bool face = false;
  for (const Square king : Each(position.Royals(kWhite)))
    face |= Faces(position, kWhite, king, position.occupied());
  return face;
}

template <typename Bits>
bool CrossesFacingKing(const Position<Bits>& before, Action castling) {
  const Bits occupied = before.occupied() ^ Bit<Bits>(castling.from());
  bool faces = false;
  for (const Square square :
       Each(before.tables->lines.Between(castling.from(), castling.to())))
    faces |= Faces(before, before.side, square, occupied);
  return faces;
}

template <typename Bits>
void AnswerFacing(const Position<Bits>& position, ActionList& moves) {
  if (!KingsFace(position)) return;
  moves.RemoveIf([&](Action move) {
    Position<Bits> after = position;
    MovePieces(after, move);
    return KingsFace(after);
  });
  moves.push_back(WithParts<Bits>::Rest(position));
}

absl::Status Compile(const proto::Variant& spec, Color color, Rules& rules) {
  SideRules& side = rules.sides[color];
  if (!spec.check().kings_may_face()) {
    side.move_rules.emplace_back(
        [](const auto& /*before*/, const auto& after, Action /*move*/) {
          return !KingsFace(after);
        });
  }
  if (!spec.castling().may_cross_facing_king()) {
    side.move_rules.emplace_back(
        [](const auto& before, const auto& /*after*/, Action move) {
          return !move.castles() || !CrossesFacingKing(before, move);
        });
  }
  if (!spec.draw().facing_kings()) return absl::OkStatus();
  RETURN_IF_ERROR(
      Refuse({{!rules.plain, "facing_kings",
               "`facing_kings` needs plain turns on one open board"}}));
  side.list_rules.emplace_back([](const auto& position, ActionList& moves) {
    AnswerFacing(position, moves);
  });
  side.ending_rules.emplace_back([](const auto& position) {
    return position.memory.passes > 0 && KingsFace(position)
               ? Tie(position, Ending::kFacingKings)
               : Outcome();
  });
  return absl::OkStatus();
}

const RuleParts::Registration kRegistration("facing kings", Compile);

}  // namespace
}  // namespace wildzero
