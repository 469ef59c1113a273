// What each side attacks and threatens. A net is told this outright, since one
// layer cannot work it out from where the pieces stand.
#include <algorithm>
#include <limits>
#include <vector>

#include "engine/nn/features/input_feature.h"

namespace wildzero {
namespace {

// The lengths of the axes that Pressure names.
constexpr int kAttackerLevels = 2;
constexpr int kDefenderLevels = 3;
constexpr int kCheckLevels = 4;
constexpr int kReachLevels = 4;
constexpr int kRingCounts = 9;

struct PressureLayout {
  // For each attacked piece: its weakest attacker, and the numbers on each
  // side.
  int threat_slots;
  int threat_rows;
  // For each king: the squares around it that are attacked, and that are free.
  int ring_slots;
  int ring_rows;
  // For each side and kind: its checks, and its reach into the enemy king's
  // ring.
  int aim_slots;
  int aim_rows;
  int aims;  // The rows of one side and kind.
  std::array<std::vector<Kind>, 2> strongest_first;  // By colour.
};

// Roughly the squares that a piece attacks on a crowded board. A royal piece
// counts as the strongest, since it is the last to be risked.
int Strength(const SideRules& side, Kind kind) {
  constexpr int kUsualRange = 3;
  if (Has(side.royals, kind)) return std::numeric_limits<int>::max();
  int squares = 0;
  for (const Stride& stride : side.pieces[kind].strides)
    squares += stride.capture ? std::min(stride.range, kUsualRange) : 0;
  return squares;
}

std::vector<Kind> StrongestFirst(const SideRules& side) {
  std::vector<Kind> kinds;
  for (const Kind kind : Each(side.kinds)) kinds.push_back(kind);
  std::ranges::stable_sort(kinds, std::greater(),
                           [&](Kind kind) { return Strength(side, kind); });
  return kinds;
}

template <typename Bits>
int Any(Bits set) {
  return set != 0 ? 1 : 0;
}

// Writes what one side does to the other.
template <typename Bits>
class PressureWriter {
 public:
  PressureWriter(const PressureLayout& layout, const BoardView<Bits>& view,
                 Color color)
      : layout_(layout),
        kinds_(view.features.kinds),
        position_(view.position),
        color_(color),
        owner_(view.Owner(color)),
        drops_(position_.rules(color).drops),
        ours_(view.attacks[color]),
        theirs_(view.attacks[Other(color)]),
        enemies_(position_.by_color[Other(color)]) {}

  void Write(FeatureIndex* __restrict slots) const {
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
  FeatureIndex ThreatRow(Bits victim) const {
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

  FeatureIndex RingRow(Bits ring) const {
    return layout_.ring_rows +
           (owner_ * kRingCounts + Count(ring & ours_.attacked)) * kRingCounts +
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
  FeatureIndex AimRow(Kind kind, Bits ring) const {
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

  const PressureLayout& layout_;
  const int kinds_;
  const Position<Bits>& position_;
  const Color color_;
  const int owner_;
  const bool drops_;
  const SideAttacks<Bits>& ours_;
  const SideAttacks<Bits>& theirs_;
  const Bits enemies_;
};

class Pressure {
 public:
  static bool AppliesTo(const Rules& rules) { return !HasUmpire(rules); }

  Pressure(const Rules& rules, FeatureSet& features) {
    const Axis owners = axis::Owners();
    const Axis kinds = axis::Kinds(rules);
    const Axis counts = axis::Numbers(kRingCounts);
    const Axis drops = rules.has_hands() ? Axis{"no-drop", "drop", "safe-drop"}
                                         : Axis{"no-drop"};
    const Axis checks = {"no-check", "check", "safe-check", "safe-contact"};
    const Axis reaches = {"far", "near", "nearer", "capture"};
    FeatureTable& inputs = features.inputs;
    layout_.threat_rows =
        inputs.Add("threat", {owners,
                              kinds,
                              kinds,
                              {"once", "twice"},
                              {"loose", "defended", "defended-twice"}});
    layout_.ring_rows = inputs.Add("ring", {owners, counts, counts});
    layout_.aim_rows =
        inputs.Add("aim", {owners, kinds, drops, checks, reaches});
    layout_.aims = (inputs.size() - layout_.aim_rows) / (2 * features.kinds);
    layout_.ring_slots = features.AddSlots(2);
    layout_.aim_slots = features.AddSlots(2 * features.kinds);
    layout_.threat_slots = features.AddSlots(features.squares);
    for (const Color color : kColors)
      layout_.strongest_first[color] = StrongestFirst(rules.sides[color]);
  }

  template <typename Bits>
  void Write(const BoardView<Bits>& view, SlotWriter& slots) const {
    for (const Color color : kColors)
      PressureWriter<Bits>(layout_, view, color).Write(slots.At(0));
  }

 private:
  PressureLayout layout_;
};

const RegisterInputFeature<Pressure> kRegistration("pressure");

}  // namespace
}  // namespace wildzero
