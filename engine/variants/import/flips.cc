// `flipEnclosedPieces`, as in reversi and Ataxx.
#include <algorithm>
#include <cstdlib>

#include "engine/variants/import/families.h"

namespace wildzero {
namespace {

using proto::Captures;

// Whether it can pass over enemies on a rank, file or diagonal.
bool JumpsAlongLines(const Form& form) {
  const auto jumps = [](const Stride& stride) {
    const auto [shorter, longer] =
        std::minmax({std::abs(stride.files), std::abs(stride.ranks)});
    return stride.way >= Stride::kHopper ||
           (stride.way == Stride::kFree && longer > 1 &&
            (shorter == 0 || shorter == longer));
  };
  return std::ranges::any_of(form.moves.always.strides, jumps) ||
         std::ranges::any_of(form.moves.initial.strides, jumps);
}

}  // namespace

void TranslateFlips(const SideView& side, proto::Variant& rules) {
  constexpr std::string_view kKey = "flipEnclosedPieces";
  Values& values = side.values;
  const auto flip = values.Choice<Captures::Flip>(
      kKey, {{"reversi", Captures::ENCLOSED},
             {"ataxx", Captures::ADJACENT},
             {"quadwrangle", Captures::ADJACENT_IF_SUPPORTED}});
  if (flip == Captures::NO_FLIP) return;
  rules.mutable_captures()->set_flip(flip);
  values.RefuseIf(AnyPiece(rules, &proto::Piece::royal), kKey,
                  "Fairy-Stockfish does not support it with royal pieces");
  const auto is_complex = [](const proto::Piece& piece) {
    return !piece.promotion().to().empty() || piece.turns_to_wall() ||
           std::ranges::any_of(piece.zone_moves(),
                               &proto::ZoneMoves::en_passant);
  };
  values.RefuseIf(AnyPiece(rules, is_complex) || rules.castling().enabled() ||
                      rules.captures().explode() || rules.drops().gating(),
                  kKey,
                  "wildzero has it without promotion, en passant, castling, "
                  "gating, blasts and petrifying");
  values.RefuseIf(flip == Captures::ENCLOSED &&
                      std::ranges::any_of(side.army.forms, JumpsAlongLines),
                  kKey,
                  "Fairy-Stockfish lets the square that a piece has left "
                  "enclose what it jumped");
}

}  // namespace wildzero
