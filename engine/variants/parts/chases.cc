// `win.perpetual_chase_loses`, after the Asian rules of xiangqi.
#include <array>
#include <span>

#include "engine/messages/error_location.h"
#include "engine/rules/make_move.h"
#include "engine/variants/rule_parts.h"

namespace wildzero {
namespace {

struct ChaseRules {
  std::array<int, kMaxKinds> ranks{};
  KindSet chase_freely = 0;
  std::array<SquareSet, kMaxKinds> chased_freely_in{};
};

// Whether the piece on `from` could capture on `to`, were it its turn.
template <typename Bits>
bool CanTake(Position<Bits> position, Square from, Square to) {
  position.side = position.ColorOn(from);
  return Has(Attackers(position, to, position.side, position.occupied()),
             from) &&
         LeavesLegalPosition(
             position, {Action::kCapture, position.kind_on[from], from, to});
}

template <typename Bits>
bool CanBeAvenged(Position<Bits> position, Square attacker, Square victim) {
  position.side = position.ColorOn(attacker);
  MovePieces(position,
             {Action::kCapture, position.kind_on[attacker], attacker, victim});
  if (!Has(position.by_color[position.side], victim)) return false;
  for (const Square avenger : Each(position.by_color[Other(position.side)])) {
    if (CanTake(position, avenger, victim)) return true;
  }
  return false;
}

template <typename Bits>
bool IsChase(const Position<Bits>& position, Square attacker, Square victim,
             const ChaseRules& rules) {
  const Kind hunter = position.kind_on[attacker];
  const Kind prey = position.kind_on[victim];
  if (!CanTake(position, attacker, victim)) return false;
  if (rules.ranks[hunter] > 0 && rules.ranks[prey] > rules.ranks[hunter])
    return true;
  const bool offers_trade =
      hunter == prey && CanTake(position, victim, attacker);
  return !offers_trade && !CanBeAvenged(position, attacker, victim);
}

// The pieces of the side to move in `after` that `move` has newly chased.
template <typename Bits>
Bits Chased(const Position<Bits>& before, const Position<Bits>& after,
            Action move, const ChaseRules& rules) {
  const Color mover = before.side;
  const Bits hunters = after.by_color[mover] & ~after.Royals(mover) &
                       ~after.PiecesOf(mover, rules.chase_freely);
  Bits chased = 0;
  for (const Square victim :
       Each(after.by_color[after.side] & ~after.Royals(after.side))) {
    if (Has(rules.chased_freely_in[after.kind_on[victim]], victim)) continue;
    for (const Square attacker :
         Each(hunters & Attackers(after, victim, mover, after.occupied()))) {
      const Square was_on = attacker == move.to() ? move.from() : attacker;
      const bool is_old = Has(before.by_color[mover], was_on) &&
                          IsChase(before, was_on, victim, rules);
      if (!is_old && IsChase(after, attacker, victim, rules))
        chased |= Bit<Bits>(victim);
    }
  }
  return chased;
}

// Whether `hunter` chases one piece with each of its moves in the cycle.
template <typename Bits>
bool ChasesThroughout(Position<Bits> position, std::span<const Action> cycle,
                      Color hunter, const ChaseRules& rules) {
  Bits prey = position.by_color[Other(hunter)];
  for (const Action move : cycle) {
    // A search's null move leaves no proof of anything.
    if (move.type() != Action::kQuiet) return false;
    const Position<Bits> before = position;
    MakeMove(position, move);
    if (before.side == hunter) {
      prey &= Chased(before, position, move, rules);
    } else if (Has(prey, move.from())) {
      prey ^= Bit<Bits>(move.from()) ^ Bit<Bits>(move.to());
    }
    if (prey == 0) return false;
  }
  return true;
}

template <typename Bits>
Outcome JudgeCycle(const Position<Bits>& position,
                   std::span<const Action> cycle,
                   const std::array<ChaseRules, 2>& by_hunter) {
  const bool white =
      ChasesThroughout(position, cycle, kWhite, by_hunter[kWhite]);
  const bool black =
      ChasesThroughout(position, cycle, kBlack, by_hunter[kBlack]);
  if (white == black) return {};
  return {WinFor(white ? kBlack : kWhite), Ending::kPerpetualChase};
}

absl::Status Compile(const proto::Variant& spec, Color color, Rules& rules) {
  if (!spec.win().perpetual_chase_loses()) return absl::OkStatus();
  std::array<ChaseRules, 2> by_hunter;
  for (const proto::Piece& piece : spec.pieces()) {
    if (piece.remove()) continue;
    ASSIGN_OR_RETURN(const Kind kind, FindKind(rules, piece.name()));
    for (const Color hunter : kColors) {
      ChaseRules& chase = by_hunter[hunter];
      chase.ranks[kind] = piece.chase().rank();
      if (piece.chase().chases_freely())
        chase.chase_freely |= Bit<KindSet>(kind);
      ASSIGN_OR_RETURN(
          chase.chased_freely_in[kind],
          AtField({"pieces", piece.name()},
                  FindRegion(rules.board, piece.chase().chased_freely_in(),
                             Other(hunter))));
      NoteRegion(chase.chased_freely_in[kind], rules);
    }
  }
  rules.sides[color].cycle_rules.emplace_back(
      [by_hunter](const auto& position, std::span<const Action> cycle) {
        return JudgeCycle(position, cycle, by_hunter);
      });
  return absl::OkStatus();
}

const RuleParts::Registration kRegistration("chases", Compile);

}  // namespace
}  // namespace wildzero
