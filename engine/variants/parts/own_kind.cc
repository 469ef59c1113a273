// `spares_own_kind` and `never_hops_own_kind`, as of janggi's cannon.
#include "engine/rules/position.h"
#include "engine/variants/rule_parts.h"

namespace wildzero {
namespace {

struct Kinds {
  KindSet sparing;
  KindSet not_hopping;
};

template <typename Bits>
bool Allows(const Position<Bits>& position, Kinds kinds, Square from,
            Square to) {
  const Kind kind = position.kind_on[from];
  if (Has(kinds.sparing, kind) && position.kind_on[to] == kind) return false;
  return !Has(kinds.not_hopping, kind) ||
         (position.tables->lines.Between(from, to) & position.by_kind[kind]) ==
             0;
}

absl::Status Compile(const proto::Variant& spec, Color color, Rules& rules) {
  const Kinds kinds{
      KindsWhere(rules, spec, &proto::Piece::spares_own_kind),
      KindsWhere(rules, spec, &proto::Piece::never_hops_own_kind)};
  if ((kinds.sparing | kinds.not_hopping) == 0) return absl::OkStatus();
  rules.sides[color].move_rules.emplace_back(
      [kinds](const auto& before, const auto& /*after*/, Action move) {
        return move.type() > Action::kEnPassant || move.from() == move.to() ||
               Allows(before, kinds, move.from(), move.to());
      });
  rules.sides[Other(color)].check_rules.emplace_back(
      [kinds]<typename Bits>(const Position<Bits>& position, Square king,
                             Bits /*occupied*/, Bits checkers) {
        for (const Square from : Each(checkers)) {
          if (!Allows(position, kinds, from, king)) checkers ^= Bit<Bits>(from);
        }
        return checkers;
      });
  return absl::OkStatus();
}

const RuleParts::Registration kRegistration("own kind", Compile);

}  // namespace
}  // namespace wildzero
