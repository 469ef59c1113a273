// The partner's board, as the partner sees it but without threats.
#include <algorithm>

#include "engine/game/magic/magic_moves.h"
#include "engine/nn/features/common.h"

namespace wildzero {
namespace {

class OtherBoard {
 public:
  static bool AppliesTo(const Rules& rules) { return rules.teams.enabled; }

  OtherBoard(const Rules& rules, FeatureSet& features)
      : piece_rows_(features.inputs.Add(
            "other-piece", {axis::Movers(rules), axis::Owners(),
                            axis::Kinds(rules), axis::Squares(rules)})),
        piece_slots_(features.AddSlots(features.squares)),
        hands_("other-hand", rules, features),
        status_rows_(features.inputs.Add(
            "other-status",
            {axis::Owners(), {"safe", "check"}, {"plain", "en-passant"}})),
        castling_rows_(features.inputs.Add("other-castling",
                                           {axis::Owners(), axis::Numbers(4)})),
        seat_rows_(features.inputs.Add(
            "seat",
            {{"A", "B"}, {"white", "black"}, axis::Numbers(kClockLevels)})) {
    features.UseLooseSlots();
  }

  template <typename Bits>
  void Write(const BoardView<Bits>& view, SlotWriter& slots) const {
    const MagicPosition<Bits>& other = *view.other_board;
    const Color partner = Other(view.us());
    const int plies = view.position.ply() + other.ply();
    const int cap = std::max(other.rules().max_plies, plies + 1);
    slots.AddLoose(seat_rows_ +
                   (2 * view.state->turn.board + view.us()) * kClockLevels +
                   plies * kClockLevels / cap);
    slots.AddLoose(status_rows_ + (other.side == partner ? 0 : 4) +
                   (Magic<Bits>::InCheck(other, other.side) ? 2 : 0) +
                   (other.en_passant != 0 ? 1 : 0));
    slots.AddLoose(castling_rows_ + CastlingRights<Bits>(other, partner));
    slots.AddLoose(castling_rows_ + 4 +
                   CastlingRights<Bits>(other, Other(partner)));
    WritePieces(view, partner, slots.At(piece_slots_));
    hands_.Write<Bits>(other, partner, view.Mover(partner), slots);
  }

 private:
  template <typename Bits>
  void WritePieces(const BoardView<Bits>& view, Color partner,
                   FeatureIndex* __restrict slots) const {
    const Position<Bits>& other = *view.other_board;
    const FeatureSet& features = view.features;
    const auto& seen = features.Seen(
        other.rules().shape)[OrientationOf(features, other, partner)];
    const int mover = view.Mover(partner);
    const Bits own = other.Army(partner);
    for (const Square square : Each(other.pieces())) {
      const int piece =
          (2 * mover + (Has(own, square) ? 0 : 1)) * features.kinds +
          other.kind_on[square];
      slots[square] = piece_rows_ + piece * features.squares + seen[square];
    }
  }

  const int piece_rows_;
  const int piece_slots_;
  const HandInputs hands_;
  const int status_rows_;
  const int castling_rows_;
  const int seat_rows_;
};

const RegisterInputFeature<OtherBoard> kRegistration("other-board");

}  // namespace
}  // namespace wildzero
