#include "tools/words/absent_pieces.h"

#include <array>
#include <utility>

#include "absl/strings/str_cat.h"
#include "engine/notation/game_fen.h"
#include "proto/variant.pb.h"

namespace wildzero {
namespace {

// By colour.
using Armies = std::array<KindSet, 2>;

KindSet Only(Kind kind) { return kind == kNoKind ? 0 : Bit<KindSet>(kind); }

void AddSetup(const Rules& rules, const Setup& setup, Armies& armies) {
  for (const Piece& piece : setup.board) {
    if (piece.empty()) continue;
    armies[piece.color] |= Only(piece.kind);
    if (piece.promoted && rules.sides[Other(piece.color)].captures_to_hand) {
      armies[Other(piece.color)] |=
          Only(rules.sides[piece.color].pieces[piece.kind].promoted_from);
    }
  }
  for (const Color color : kColors) {
    for (Kind kind = 0; kind < rules.kind_count(); ++kind) {
      if (setup.hands[color][kind] > 0) armies[color] |= Only(kind);
    }
  }
}

Armies AtStarts(const Variant& variant) {
  const proto::Start& start = variant.spec().start();
  Sentences fens(start.library().begin(), start.library().end());
  if (fens.empty()) fens.push_back(start.fen());
  Armies armies = {};
  for (const std::string& fen : fens) {
    const std::unique_ptr<Game> game = NewGame(variant, fen).value();
    for (int board = 0; board < variant.rules().boards(); ++board)
      AddSetup(variant.rules(), game->Snapshot(board), armies);
  }
  return armies;
}

// What gifts and unlimited drops bring.
KindSet FromOutside(const Rules& rules, const SideRules& side) {
  KindSet kinds = 0;
  for (const Gift& gift : rules.gifts) {
    for (const Kind kind : gift.pieces) kinds |= Only(kind);
    if (gift.effect == Gift::kBacteria) kinds |= side.living;
  }
  for (const Kind kind : Each(side.unlimited_drops ? side.kinds : 0)) {
    if (side.pieces[kind].drop_region != 0) kinds |= Only(kind);
  }
  return kinds;
}

// What `color` can get in one step.
KindSet Offspring(const Rules& rules, const Armies& armies, Color color) {
  const SideRules& side = rules.sides[color];
  const SideRules& enemy = rules.sides[Other(color)];
  KindSet kinds = FromOutside(rules, side);
  for (const Kind kind : Each(armies[color])) {
    const PieceRules& piece = side.pieces[kind];
    const bool out_of_reach = piece.promotion_region != 0 &&
                              (piece.promotion_region & piece.region) == 0;
    kinds |= (out_of_reach ? 0 : piece.promotes_to) |
             Only(piece.also_drops_as) | Only(piece.petrifies_to);
  }
  for (const Kind kind : Each(armies[Other(color)])) {
    if (side.captures_to_hand) kinds |= Only(enemy.pieces[kind].captured_as);
    if (side.flips || (side.charmers & armies[color]) != 0) kinds |= Only(kind);
  }
  return kinds;
}

}  // namespace

Sentences AbsentPieceWarnings(const Variant& variant) {
  const Rules& rules = variant.rules();
  Armies armies = AtStarts(variant);
  for (Armies known = {~KindSet{0}}; std::exchange(known, armies) != armies;) {
    for (const Color color : kColors)
      armies[color] |= Offspring(rules, armies, color);
  }
  const KindSet present = armies[kWhite] | armies[kBlack];
  if (present == 0 || !variant.spec().start().one_of().empty()) return {};
  const KindSet defined = rules.sides[kWhite].kinds | rules.sides[kBlack].kinds;
  Sentences warnings;
  for (const Kind kind : Each(defined & ~present)) {
    warnings.push_back(absl::StrCat(
        "the ", rules.kinds[kind].name, " (", rules.kinds[kind].letter,
        ") can never appear: it is not in the start, and no promotion, "
        "capture, drop, gift or spell makes one"));
  }
  return warnings;
}

}  // namespace wildzero
