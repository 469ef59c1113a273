#include "engine/net/pressure.h"

#include <algorithm>

#include "engine/rules/attacks.h"

namespace wildzero {
namespace {

// The lengths of the axes that FeatureSet::AddPressureInputs() names.
constexpr int kAttackerLevels = 2;
constexpr int kDefenderLevels = 3;
constexpr int kCheckLevels = 4;
constexpr int kReachLevels = 4;

template <typename Bits>
int Any(Bits set) {
  return set != 0 ? 1 : 0;
}

// Writes what one side does to the other.
template <typename Bits>
class PressureWriter {
 public:
  PressureWriter(const FeatureSet& features, const Position<Bits>& position,
                 const Controls<Bits>& controls, Color color)
      : layout_(features.pressure),
        kinds_(features.kinds),
        position_(position),
        color_(color),
        owner_(color == position.side ? 0 : 1),
        drops_(position.rules(color).drops),
        ours_(controls[color]),
        theirs_(controls[Other(color)]),
        enemies_(position.by_color[Other(color)]) {}

  void Write(Row* slots) const {
    for (Bits left = ours_.attacked & enemies_; left != 0; left &= left - 1)
      slots[layout_.threat_slots + First(left)] = ThreatRow(left & -left);
    const Bits kings = position_.Royals(Other(color_));
    if (kings == 0) return;
    const Bits ring = position_.tables->neighbours[First(kings)];
    slots[layout_.ring_slots + owner_] = RingRow(ring);
    for (const Kind kind : Each(AimingKinds(ring)))
      slots[layout_.aim_slots + owner_ * kinds_ + kind] = AimRow(kind, ring);
  }

 private:
  // `victim` has one square.
  Row ThreatRow(Bits victim) const {
    Kind weakest = 0;
    for (const Kind kind : layout_.strongest_first[color_])
      weakest = (ours_.by_kind[kind] & victim) != 0 ? kind : weakest;
    const int pair =
        (owner_ * kinds_ + weakest) * kinds_ + position_.kind_on[First(victim)];
    const int attackers = Any(ours_.twice & victim);
    const int defenders =
        Any(theirs_.attacked & victim) + Any(theirs_.twice & victim);
    return layout_.threat_rows +
           (pair * kAttackerLevels + attackers) * kDefenderLevels + defenders;
  }

  Row RingRow(Bits ring) const {
    constexpr int kCounts = PressureFeatures::kRingCounts;
    return layout_.ring_rows +
           (owner_ * kCounts + Count(ring & ours_.attacked)) * kCounts +
           Count(ring & ~ours_.attacked & ~enemies_);
  }

  // Where a piece could not be taken, if `supported` keeps the king off.
  Bits Safe(Bits supported) const {
    return ~theirs_.attacked | (supported & ~theirs_.guarded);
  }

  // Most kinds have no aim, and this finds the rest without branches.
  KindSet AimingKinds(Bits ring) const {
    KindSet kinds = 0;
    for (Kind kind = 0; kind < kinds_; ++kind) {
      const Bits aims = ours_.by_kind[kind] & (ours_.checking[kind] | ring);
      kinds |= (Any(aims) | Any(position_.hands[color_][kind])) << kind;
    }
    return kinds;
  }

  // The empty row if this kind has no aim at the enemy king.
  Row AimRow(Kind kind, Bits ring) const {
    const Bits checks = ours_.checking[kind] & ours_.by_kind[kind] &
                        ~position_.by_color[color_];
    const Bits safe_checks = checks & Safe(ours_.twice);
    const int check = Any(checks) + Any(safe_checks) + Any(safe_checks & ring);
    const Bits near = ours_.by_kind[kind] & ring;
    const int reach = (near & enemies_) != 0
                          ? kReachLevels - 1
                          : Any(near) + static_cast<int>(HasSeveral(near));
    int drop = 0;
    if (drops_ && position_.hands[color_][kind] > 0) {
      const Bits drops = ours_.checking[kind] & ~position_.occupied();
      drop = Any(drops) + Any(drops & Safe(ours_.attacked));
    }
    const int aim = (drop * kCheckLevels + check) * kReachLevels + reach;
    const int first =
        layout_.aim_rows + (owner_ * kinds_ + kind) * layout_.aims;
    return aim == 0 ? 0 : first + aim;
  }

  const PressureFeatures& layout_;
  const int kinds_;
  const Position<Bits>& position_;
  const Color color_;
  const int owner_;
  const bool drops_;
  const Control<Bits>& ours_;
  const Control<Bits>& theirs_;
  const Bits enemies_;
};

template <typename Bits>
void FindCheckingSquares(const Position<Bits>& position, Color color,
                         typename Control<Bits>::ByKind& squares) {
  const int kinds = position.rules().kind_count();
  const Bits kings = position.Royals(Other(color));
  if (kings == 0) {
    std::fill_n(squares.begin(), kinds, 0);
    return;
  }
  const Square king = First(kings);
  const Tables<Bits>& tables = *position.tables;
  const Bits straight = tables.lines.Straight(king, position.occupied());
  const Bits diagonal = tables.lines.Diagonal(king, position.occupied());
  for (Kind kind = 0; kind < kinds; ++kind) {
    const PieceTable<Bits>& piece = tables.piece(color, kind);
    squares[kind] = piece.leapers[king] | (piece.straight ? straight : 0) |
                    (piece.diagonal ? diagonal : 0);
  }
}

}  // namespace

template <typename Bits>
Control<Bits>::Control(const Position<Bits>& position, Color color) {
  const Tables<Bits>& tables = *position.tables;
  const SideRules& rules = position.rules(color);
  const Bits occupied = position.occupied();
  const Bits army =
      position.by_color[color] & ~position.PiecesOf(color, rules.charmers);
  const int kinds = position.rules().kind_count();
  Bits once = 0;
  Bits again = 0;
  for (Kind kind = 0; kind < kinds; ++kind) {
    const PieceTable<Bits>& piece = tables.piece(color, kind);
    Bits reached = 0;
    for (const Square from : Each(position.by_kind[kind] & army)) {
      const Bits squares = ReachOf(tables, piece, from, occupied).capture;
      again |= once & squares;
      once |= squares;
      reached |= squares;
    }
    by_kind[kind] = reached;
    guarded |= Has(rules.royals, kind) ? 0 : reached;
  }
  attacked = once;
  twice = again;
  FindCheckingSquares(position, color, checking);
}

template <typename Bits>
void WritePressure(const FeatureSet& features, const Position<Bits>& position,
                   const Controls<Bits>& controls, Row* slots) {
  for (const Color color : kColors)
    PressureWriter<Bits>(features, position, controls, color).Write(slots);
}

template struct Control<Bits64>;
template struct Control<Bits128>;
template void WritePressure(const FeatureSet&, const Position<Bits64>&,
                            const Controls<Bits64>&, Row*);
template void WritePressure(const FeatureSet&, const Position<Bits128>&,
                            const Controls<Bits128>&, Row*);

}  // namespace wildzero
