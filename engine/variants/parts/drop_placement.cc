// `drops.placement` and `first_region`: where the board lets a piece be
// dropped.
#include <utility>

#include "engine/variants/parts/enclosure.h"
#include "engine/variants/rule_parts.h"

namespace wildzero {
namespace {

using Placement = proto::Drops::Placement;

template <typename Bits, typename Test>
Bits VacantWhere(const Position<Bits>& position, Test test) {
  Bits squares = 0;
  for (const Square square : Each(position.vacant())) {
    if (test(square)) squares |= Bit<Bits>(square);
  }
  return squares;
}

// Whether a piece that slides in from some edge comes to rest on `square`.
template <typename Bits>
bool EndsSlide(const Position<Bits>& position, Square square) {
  const Geometry& board = position.rules().board;
  const auto is_free = [&](int file, int rank) {
    return board.Holds(file, rank) &&
           Has(position.vacant(), board.At(file, rank));
  };
  for (const auto& [files, ranks] :
       {std::pair(1, 0), {-1, 0}, {0, 1}, {0, -1}}) {
    int file = board.FileOf(square);
    int rank = board.RankOf(square);
    if (is_free(file + files, rank + ranks)) continue;
    for (; is_free(file, rank); file -= files) rank -= ranks;
    if (!board.Holds(file, rank)) return true;
  }
  return false;
}

template <typename Bits>
Bits Allowed(const Position<Bits>& position, Placement placement) {
  const Tables<Bits>& tables = *position.tables;
  const Bits own = position.by_color[position.side];
  const Bits enemies = position.by_color[Other(position.side)];
  const int files = position.rules().board.files;
  return VacantWhere(position, [&](Square square) {
    switch (placement) {
      case proto::Drops::ENCLOSING:
        return (tables.neighbours[square] & enemies) != 0 &&
               Enclosed(position, square) != 0;
      case proto::Drops::BESIDE_OWN:
        return (tables.neighbours[square] & own) != 0;
      case proto::Drops::AWAY_FROM_ENEMIES:
        return (tables.lines.Straight(square, tables.all) & enemies) == 0;
      case proto::Drops::FALLING:
        return square < files || Has(position.occupied(), square - files);
      case proto::Drops::SLIDING:
        return EndsSlide(position, square);
      default:
        return true;
    }
  });
}

absl::Status Compile(const proto::Variant& spec, Color color, Rules& rules) {
  const Placement placement = spec.drops().placement();
  ASSIGN_OR_RETURN(const SquareSet first,
                   FindRegion(rules.board, spec.drops().first_region(), color));
  if (placement == proto::Drops::ANYWHERE && first == 0)
    return absl::OkStatus();
  NoteRegion(first, rules);
  // Down is down for both sides.
  if (placement == proto::Drops::FALLING &&
      rules.symmetry == Symmetry::kFlipped)
    rules.symmetry = Symmetry::kNone;
  rules.sides[color].drop_rules.emplace_back(
      [=]<typename Bits>(const Position<Bits>& position, Kind /*kind*/) {
        const Bits unfilled = static_cast<Bits>(first) & position.vacant();
        return unfilled != 0 ? unfilled : Allowed(position, placement);
      });
  return absl::OkStatus();
}

const RuleParts::Registration kRegistration("drop placement", Compile);

}  // namespace
}  // namespace wildzero
