// `turns_to_wall`: a piece that is petrified by its own capture.
#include "engine/rules/make_move.h"
#include "engine/variants/rule_parts.h"

namespace wildzero {
namespace {

template <typename Bits>
void Petrify(Position<Bits>& after, Action capture) {
  const Square square =
      Shoots(after.rules(after.side), capture) ? capture.from() : capture.to();
  if (Has(after.pieces(), square)) {
    if (after.rules(after.side).captures_explode) return;  // It is blast-proof.
    after.Remove(after.side, after.kind_on[square], square);
  }
  after.promoted &= ~Bit<Bits>(square);
  after.walls |= Bit<Bits>(square);
}

// After a blast, the new wall does not yet shelter its side's king.
template <typename Bits>
bool NeedsShelter(Position<Bits> after, Bits old_walls) {
  if (after.walls == old_walls || HasLostKing(after, Other(after.side)))
    return false;
  after.walls = old_walls;
  return InCheck(after, after.side);
}

absl::Status Compile(const proto::Variant& spec, Color color, Rules& rules) {
  const KindSet kinds = KindsWhere(rules, spec, &proto::Piece::turns_to_wall);
  if (kinds == 0) return absl::OkStatus();
  RETURN_IF_ERROR(
      Refuse({{spec.walls().placement() == proto::Walls::DUCK, "turns_to_wall",
               "a duck cannot be told from other walls; remove it, or "
               "`turns_to_wall`"}}));
  rules.has_walls = true;
  SideRules& side = rules.sides[color];
  side.effects_bear_on_check = true;
  side.effects.emplace_back(
      [kinds](const auto& /*before*/, auto& after, Action move) {
        if (move.captures() && Has(kinds, move.piece())) Petrify(after, move);
      });
  if (side.captures_explode) {
    side.move_rules.emplace_back(
        [](const auto& before, const auto& after, Action move) {
          return !move.captures() || !NeedsShelter(after, before.walls);
        });
  }
  const KindSet harmless = kinds & side.royals;
  if (harmless == 0) return absl::OkStatus();
  side.move_rules.emplace_back(
      [harmless](const auto& /*before*/, const auto& /*after*/, Action move) {
        return !move.captures() || !Has(harmless, move.piece());
      });
  rules.sides[Other(color)].check_rules.emplace_back(
      [harmless, color](const auto& position, Square /*king*/,
                        auto /*occupied*/, auto checkers) {
        return checkers & ~position.PiecesOf(color, harmless);
      });
  return absl::OkStatus();
}

const RuleParts::Registration kRegistration("turning to walls", Compile);

}  // namespace
}  // namespace wildzero
