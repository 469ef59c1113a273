// Betza's `a`: a capture, and then a second step, as of the lion in chu shogi.
#include "engine/rules/make_move.h"
#include "engine/variants/rule_parts.h"

namespace wildzero {
namespace {

// Calls `use` with each way in which the piece on `from` can capture and go on:
// the stride, and where it ends.
template <typename Bits, typename Use>
void ForEachDoubleMove(const Position<Bits>& position, Square from, Use use) {
  const Geometry& board = position.rules().board;
  const Color owner = position.ColorOn(from);
  const PieceRules& piece =
      position.rules(owner).pieces[position.kind_on[from]];
  for (const ZonedStride& stride : piece.double_moves) {
    const int file = board.FileOf(from) + stride.files;
    const int rank = board.RankOf(from) + stride.ranks;
    if (!Has(stride.from, from) || !board.Holds(file, rank) ||
        !Has(position.by_color[Other(owner)], board.At(file, rank)) ||
        !board.Holds(file + stride.next_files, rank + stride.next_ranks))
      continue;
    const Square to =
        board.At(file + stride.next_files, rank + stride.next_ranks);
    if (Has(piece.region & stride.to, to)) use(stride, to);
  }
}

template <typename Bits>
void ListDoubleMoves(const Position<Bits>& position, KindSet kinds,
                     ActionList& moves) {
  const Bits enemies = position.by_color[Other(position.side)];
  for (const Square from : Each(position.PiecesOf(position.side, kinds))) {
    ForEachDoubleMove(position, from, [&](const Stride& stride, Square to) {
      const bool captures = Has(enemies, to);
      if (captures
              ? !stride.capture
              : !stride.quiet || (to != from && Has(position.occupied(), to)))
        return;
      const Action move = Action(captures ? Action::kCapture : Action::kQuiet,
                                 position.kind_on[from], from, to)
                              .With(Action::kVictimOnTheWay,
                                    3 * (stride.ranks + 1) + stride.files + 1);
      if (!moves.contains(move) && LeavesLegalPosition(position, move))
        moves.push_back(move);
    });
  }
}

template <typename Bits>
void TakeOnTheWay(Position<Bits>& after, Action move) {
  const Square victim = VictimOnTheWay(after.rules().board, move);
  internal::Capture(after, victim);
  after.castling &= ~Bit<Bits>(victim);
  internal::TidyCastling(after);
}

template <typename Bits>
Bits CheckersByDoubleMove(const Position<Bits>& position, Square king,
                          Bits candidates) {
  Bits checkers = 0;
  for (const Square from : Each(candidates)) {
    ForEachDoubleMove(position, from, [&](const Stride& stride, Square to) {
      const Square victim =
          from + stride.ranks * position.rules().board.files + stride.files;
      if (victim == king || (to == king && stride.capture))
        checkers |= Bit<Bits>(from);
    });
  }
  return checkers;
}

absl::Status Compile(const proto::Variant& /*spec*/, Color color,
                     Rules& rules) {
  SideRules& side = rules.sides[color];
  KindSet kinds = 0;
  for (const Kind kind : Each(side.kinds)) {
    const PieceRules& piece = side.pieces[kind];
    if (piece.double_moves.empty()) continue;
    kinds |= Bit<KindSet>(kind);
    RETURN_IF_ERROR(Refuse(
        {{side.captures_explode || Has(side.rifles, kind) || rules.alice ||
              piece.cylindrical || piece.promotes_to != 0 ||
              (side.captures_to_hand && !rules.plain),
          rules.kinds[kind].name,
          "a piece that captures and goes on cannot promote, shoot or explode, "
          "and needs one flat board"}}));
  }
  if (kinds == 0) return absl::OkStatus();
  side.list_rules.emplace_back(
      [kinds](const auto& position, ActionList& moves) {
        ListDoubleMoves(position, kinds, moves);
      });
  side.effects.emplace_back(
      [](const auto& /*before*/, auto& after, Action move) {
        if (move.captures_on_the_way()) TakeOnTheWay(after, move);
      });
  rules.sides[Other(color)].check_rules.emplace_back(
      [=](const auto& position, Square king, auto /*occupied*/, auto checkers) {
        return checkers | CheckersByDoubleMove(position, king,
                                               position.PiecesOf(color, kinds));
      });
  return absl::OkStatus();
}

const RuleParts::Registration kRegistration("double moves", Compile);

}  // namespace
}  // namespace wildzero
