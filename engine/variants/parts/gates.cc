// `drops.gating` and `first_moves`: what a piece may do before it has moved.
#include <algorithm>
#include <utility>
#include <vector>

#include "engine/messages/error_location.h"
#include "engine/notation/betza.h"
#include "engine/rules/make_move.h"
#include "engine/variants/rule_parts.h"

namespace wildzero {
namespace {

template <typename Bits>
void AddGatings(const Position<Bits>& position, Action move,
                Action::Extra where, ActionList& moves) {
  const Color us = position.side;
  const SideRules& rules = position.rules(us);
  const Square gate = GateOf(position, move.With(where, 0));
  const bool filled =
      gate == move.to() || (move.castles() && gate == RookLanding(move));
  if (!Has(position.gates, gate) || filled) return;
  const bool is_legal = position.tables->sides[us].masks_suffice;
  for (const Kind kind : Each(rules.kinds)) {
    const Action gating = move.With(where, kind);
    if (position.hands[us][kind] > 0 &&
        Has(rules.pieces[kind].drop_region, gate) &&
        (is_legal || LeavesLegalPosition(position, gating)))
      moves.push_back(gating);
  }
}

template <typename Bits>
void ListGatings(const Position<Bits>& position, ActionList& moves) {
  if ((position.gates & position.by_color[position.side]) == 0) return;
  for (size_t i = 0, usual = moves.size(); i < usual; ++i) {
    const Action move = moves[i];
    if (move.type() >= Action::kDrop || move.has_extra() ||
        Shoots(position.rules(position.side), move))
      continue;
    AddGatings(position, move, Action::kGateAtOrigin, moves);
    if (move.castles()) AddGatings(position, move, Action::kGateAtRook, moves);
  }
}

// Brings in any piece, and closes the gates whose pieces have left or gone.
template <typename Bits>
void PassGates(const Position<Bits>& before, Position<Bits>& after,
               Action move) {
  if (before.gates == 0) return;
  const Color us = before.side;
  after.gates &= (before.by_color[kWhite] & after.by_color[kWhite]) |
                 (before.by_color[kBlack] & after.by_color[kBlack]);
  if (move.type() < Action::kDrop) after.gates &= ~Bit<Bits>(move.to());
  if (move.castles()) after.gates &= ~Bit<Bits>(RookLanding(move));
  if (!move.gates()) return;
  after.AddToHand(us, move.extra_value(), -1);
  after.Put(us, move.extra_value(), GateOf(before, move));
  if (!before.rules(us).captures_to_hand &&
      std::ranges::all_of(after.hands[us], [](int held) { return held == 0; }))
    after.gates &= ~after.by_color[us];
}

template <typename Bits>
void ListFirstMoves(const Position<Bits>& position, Kind kind,
                    const std::vector<Stride>& leaps, ActionList& moves) {
  const Color us = position.side;
  const Geometry& board = position.rules().board;
  const Bits unmoved = position.gates & position.Pieces(us, kind);
  if (unmoved == 0 ||
      (Has(position.rules(us).royals, kind) && InCheck(position, us)))
    return;
  const Bits free = position.vacant() & position.tables->piece(us, kind).region;
  for (const Square from : Each(unmoved)) {
    for (const Stride& leap : leaps) {
      const int file = board.FileOf(from) + leap.files;
      const int rank = board.RankOf(from) + leap.ranks;
      if (!board.Holds(file, rank) || !Has(free, board.At(file, rank)))
        continue;
      const Action move(Action::kQuiet, kind, from, board.At(file, rank));
      if (!moves.contains(move) && LeavesLegalPosition(position, move))
        moves.push_back(move);
    }
  }
}

// The enemies of `kind` lose their first moves if the piece now aims at them.
template <typename Bits>
void Aim(Position<Bits>& after, Action move, Kind kind) {
  const auto& piece = after.tables->piece(after.side, move.piece());
  after.gates &= ~(ReachOf(*after.tables, piece, move.to(), Bits{0}).capture &
                   after.Pieces(Other(after.side), kind));
}

absl::Status CompileFirstMoves(const proto::Piece& spec, Color color,
                               Rules& rules) {
  ASSIGN_OR_RETURN(const Kind kind, FindKind(rules, spec.name()));
  ASSIGN_OR_RETURN(std::vector<Stride> leaps,
                   AtField({"first_moves"}, ParseBetza(spec.first_moves())));
  ASSIGN_OR_RETURN(const KindSet foes,
                   FindKinds(rules, spec.first_moves_lost_to()));
  for (Stride& leap : leaps) {
    RETURN_IF_ERROR(Refuse(
        {{leap.range > 1 || leap.way != Stride::kFree ||
              leap.course != Stride::kStraight || !leap.quiet,
          "first_moves",
          "`first_moves` are plain leaps that do not capture, such as fD"}}));
    if (color == kBlack) leap.Reflect(-1, -1);
  }
  rules.mirrors = false;
  rules.sides[color].list_rules.emplace_back(
      [=](const auto& position, ActionList& moves) {
        ListFirstMoves(position, kind, leaps, moves);
      });
  rules.sides[Other(color)].effects.emplace_back(
      [=](const auto& /*before*/, auto& after, Action move) {
        if (move.type() <= Action::kEnPassant && Has(foes, move.piece()))
          Aim(after, move, kind);
      });
  return absl::OkStatus();
}

absl::Status Compile(const proto::Variant& spec, Color color, Rules& rules) {
  SideRules& side = rules.sides[color];
  bool has_first_moves = false;
  for (const proto::Piece& piece : spec.pieces()) {
    if (piece.remove() || piece.first_moves().empty()) continue;
    RETURN_IF_ERROR(AtField({"pieces", piece.name()},
                            CompileFirstMoves(piece, color, rules)));
    has_first_moves = true;
  }
  if (side.gating) {
    RETURN_IF_ERROR(Refuse(
        {{side.captures_explode || has_first_moves, "gating",
          "`gating` does not combine with `explode` or `first_moves`"}}));
    side.list_rules.emplace_back([](const auto& position, ActionList& moves) {
      ListGatings(position, moves);
    });
  }
  if ((!side.gating && !has_first_moves) ||
      std::exchange(rules.has_gates, true))
    return absl::OkStatus();
  for (SideRules& each : rules.sides) {
    each.effects.emplace_back([](const auto& before, auto& after, Action move) {
      PassGates(before, after, move);
    });
  }
  return absl::OkStatus();
}

const RuleParts::Registration kRegistration("gates", Compile);

}  // namespace
}  // namespace wildzero
