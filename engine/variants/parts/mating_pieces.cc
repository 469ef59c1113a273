// `may_not_mate` and `win.mate_needs_check_by`, as in shatar.
#include "engine/rules/attacks.h"
#include "engine/rules/endings.h"
#include "engine/variants/rule_parts.h"

namespace wildzero {
namespace {

// The pieces that check the side to move.
template <typename Bits>
Bits AllCheckers(const Position<Bits>& position) {
  Bits checkers = 0;
  for (const Square king : Each(GuardedKings(position, position.side)))
    checkers |= Checkers(position, king, position.side, position.occupied());
  return checkers;
}

template <typename Bits>
void NoteCheck(Position<Bits>& after, KindSet strong) {
  const Color mover = Other(after.side);
  const Bits checkers = AllCheckers(after);
  if (checkers == 0) after.memory.strong_checks &= ~(1 << mover);
  if ((checkers & after.PiecesOf(mover, strong)) != 0)
    after.memory.strong_checks |= 1 << mover;
}

template <typename Bits>
Outcome JudgeMate(const Position<Bits>& position, KindSet barred,
                  KindSet strong) {
  const Color mover = Other(position.side);
  const Bits checkers = AllCheckers(position);
  if ((checkers & ~position.PiecesOf(mover, barred)) == 0)
    return {WinFor(position.side), Ending::kCheckmate};
  const bool counts = strong == 0 ||
                      Has(position.memory.strong_checks, mover) ||
                      (checkers & position.PiecesOf(mover, strong)) != 0;
  return counts ? Outcome() : Tie(position, Ending::kCheckmate);
}

absl::Status Compile(const proto::Variant& spec, Color color, Rules& rules) {
  const KindSet barred = KindsWhere(rules, spec, &proto::Piece::may_not_mate);
  ASSIGN_OR_RETURN(const KindSet strong,
                   FindKinds(rules, spec.win().mate_needs_check_by()));
  if ((barred | strong) == 0) return absl::OkStatus();
  RETURN_IF_ERROR(Refuse(
      {{!rules.plain, barred != 0 ? "may_not_mate" : "mate_needs_check_by",
        "rules on which pieces mate need plain turns on one open board"}}));
  rules.has_strong_checks = true;
  rules.sides[color].notes.emplace_back(
      [strong](const auto& /*before*/, auto& after, Action /*move*/) {
        NoteCheck(after, strong);
      });
  rules.sides[Other(color)].mate_rules.emplace_back([=](const auto& position) {
    return JudgeMate(position, barred, strong);
  });
  return absl::OkStatus();
}

const RuleParts::Registration kRegistration("mating pieces", Compile);

}  // namespace
}  // namespace wildzero
