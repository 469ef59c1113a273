// `nMoveRule`, and the moves that restart its count. A move of one of the
// `nMoveRuleTypes` does, unless a move that is not initial can undo it.
#include <algorithm>

#include "absl/strings/str_cat.h"
#include "engine/variants/import/en_passant.h"
#include "engine/variants/import/families.h"

namespace wildzero {
namespace {

using Displacements = std::set<Displacement>;

Displacement Reversed(const Displacement& move) {
  return {-move.first, -move.second};
}

// Whether some of these moves can bring a piece back to where it was.
bool CanReturn(const Displacements& moves) {
  const auto any = [&](auto test) { return std::ranges::any_of(moves, test); };
  return (any([](auto move) { return move.second > 0; }) &&
          any([](auto move) { return move.second < 0; })) ||
         any([&](auto move) {
           return move.second == 0 && !moves.contains(Reversed(move)) &&
                  any([&](auto other) {
                    return other.second == 0 && other.first * move.first < 0;
                  });
         });
}

// Whether our rules, which look for the way back on an empty board, find it
// wherever its strides lead.
bool MovesFreely(const Form& form, const proto::Piece& piece) {
  const auto hops = [](const Stride& stride) {
    return stride.quiet && stride.way >= Stride::kHopper;
  };
  return piece.region().empty() && form.type != "soldier" &&
         std::ranges::none_of(form.moves.always.strides, hops);
}

// Returns whether a position can recur after the count has restarted.
bool TranslatePiece(const SideView& side, const Form& form,
                    proto::Piece& piece) {
  const Displacements usual =
      side.Reach(form.moves.always.strides, &Stride::quiet);
  Displacements moves = usual;
  for (const LongSteps& steps : LongStepsOf(side, form)) {
    if (steps.from != 0)
      moves.merge(side.Reach(steps.moves.strides, &Stride::quiet));
  }
  const auto restarts = [&](const Displacement& move) {
    return !usual.contains(Reversed(move));
  };
  const auto follows_rank = [&](const Displacement& move) {
    return restarts(move) == (move.second != 0);
  };
  const auto is_one_way = [&](const Displacement& move) {
    return restarts(move) != moves.contains(Reversed(move));
  };
  const bool any_restarts = std::ranges::any_of(moves, restarts);
  bool expressible = form.type != "king";
  if (std::ranges::all_of(moves, restarts)) {
    piece.set_progress(proto::Piece::EVERY_MOVE);
  } else if (std::ranges::all_of(moves, follows_rank)) {
    piece.set_progress(proto::Piece::CHANGE_OF_RANK);
  } else if (any_restarts) {
    piece.set_progress(proto::Piece::ONE_WAY_MOVE);
    expressible &=
        MovesFreely(form, piece) && std::ranges::all_of(moves, is_one_way);
  }
  // Without `capturesToHand`, repetitions are sought only since the restart.
  const bool hides_repetitions = any_restarts && CanReturn(moves) &&
                                 side.values.Number("nFoldRule") > 0 &&
                                 !side.values.Switch("capturesToHand");
  side.values.RefuseIf(
      !expressible &&
          (hides_repetitions || side.values.Number("nMoveRule") > 0),
      side.Key("nMoveRuleTypes"),
      absl::StrCat("wildzero cannot restart the clock on just those moves of "
                   "the ",
                   form.type, " that cannot be undone"));
  return hides_repetitions;
}

bool TranslatePieces(const SideView& side, proto::Variant& rules) {
  bool hides_repetitions = false;
  ForEachPiece(side, rules, [&](const Form& form, proto::Piece& piece) {
    if (side.Lists("nMoveRuleTypes", form))
      hides_repetitions |= TranslatePiece(side, form, piece);
  });
  return hides_repetitions;
}

}  // namespace

void TranslateProgress(const SideView& side, proto::Variant& rules) {
  const int quiet_moves = side.values.Number("nMoveRule");
  rules.mutable_draw()->set_quiet_moves(quiet_moves);
  rules.mutable_drops()->set_progress(side.values.Switch("pieceDrops") &&
                                      quiet_moves > 0);
  proto::Variant enemy_rules = rules;
  const bool by_enemy = TranslatePieces(side.Enemy(), enemy_rules);
  rules.mutable_draw()->set_repetitions_since_progress(
      TranslatePieces(side, rules) || by_enemy);
}

}  // namespace wildzero
