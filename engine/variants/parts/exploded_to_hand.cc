// `captures.exploded_to_hand`.
#include "engine/rules/make_move.h"
#include "engine/variants/rule_parts.h"

namespace wildzero {
namespace {

// A piece of `owner` that stood on `square` goes to the opponent's hand.
template <typename Bits>
void HandOver(const Position<Bits>& before, Square square,
              Position<Bits>& after) {
  const Color owner = before.ColorOn(square);
  const Kind kind = before.kind_on[square];
  if (Has(before.rules(owner).royals, kind)) return;
  const PieceRules& piece = before.rules(owner).pieces[kind];
  const Kind gained =
      Has(before.promoted, square) ? piece.promoted_from : piece.captured_as;
  if (Has(before.rules(Other(owner)).kinds, gained) &&
      after.hands[Other(owner)][gained] < kMaxInHand)
    after.AddToHand(Other(owner), gained, 1);
}

template <typename Bits>
void Collect(const Position<Bits>& before, Position<Bits>& after,
             Action capture) {
  const Square victim = capture.type() == Action::kCapture
                            ? capture.to()
                            : Square{before.en_passant_victim};
  Bits exploded = before.pieces() & ~after.pieces() & ~Bit<Bits>(victim);
  if (Has(after.pieces(), capture.to())) exploded &= ~Bit<Bits>(capture.from());
  for (const Square square : Each(exploded)) HandOver(before, square, after);
}

absl::Status Compile(const proto::Variant& spec, Color color, Rules& rules) {
  if (!spec.captures().exploded_to_hand()) return absl::OkStatus();
  SideRules& side = rules.sides[color];
  RETURN_IF_ERROR(
      Refuse({{!side.captures_explode || !side.captures_to_hand || !rules.plain,
               "exploded_to_hand",
               "`exploded_to_hand` needs `explode`, `to_hand`, and plain turns "
               "on one open board"}}));
  side.effects.emplace_back([](const auto& before, auto& after, Action move) {
    if (move.captures()) Collect(before, after, move);
  });
  return absl::OkStatus();
}

const RuleParts::Registration kRegistration("exploded to hand", Compile);

}  // namespace
}  // namespace wildzero
