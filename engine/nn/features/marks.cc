// The marks that pieces bear on either board, the boards' shapes, and how far a
// gift has come. A mark adds one row, so marks do not multiply the kinds.
#include "engine/nn/features/input_feature.h"

namespace wildzero {
namespace {

constexpr int kPromotedMark = kMarkCount;
// The last is for a move whose piece the opponent has picked.
constexpr int kStages = static_cast<int>(Stage::kMove) + 2;

class MarkInputs {
 public:
  static bool AppliesTo(const Rules& rules) {
    return !rules.gifts.empty() || rules.teams.enabled;
  }

  MarkInputs(const Rules& rules, FeatureSet& features)
      : kinds_(features.kinds),
        gifts_(!rules.gifts.empty()),
        mark_rows_(features.inputs.Add(
            "mark", {{"here", "in-hand-here", "there", "in-hand-there"},
                     axis::Owners(),
                     {"intelligent", "ring", "cloak", "jumper", "promoted"},
                     axis::Kinds(rules)})) {
    features.UseLooseSlots();
    if (!gifts_) return;
    shape_rows_ =
        features.inputs.Add("shape", {axis::Boards(), axis::Numbers(kShapes)});
    stage_rows_ = features.inputs.Add("stage", {axis::Numbers(kStages)});
  }

  template <typename Bits>
  void Write(const BoardView<Bits>& view, SlotWriter& slots) const {
    if (const MagicPosition<Bits>* other = view.other_board) {
      if (gifts_) slots.AddLoose(shape_rows_ + kShapes + other->rules().shape);
      WriteBoard(*other, kThere, Other(view.us()), slots);
    }
    if (!gifts_) return;
    const Turn& turn = view.state->turn;
    slots.AddLoose(shape_rows_ + view.position.rules().shape);
    slots.AddLoose(stage_rows_ + static_cast<int>(turn.stage) +
                   (turn.picked ? 1 : 0));
    WriteBoard(*view.marked, kHere, view.us(), slots);
  }

 private:
  // A board's hands come just after it.
  enum Place : uint8_t { kHere = 0, kThere = 2 };

  template <typename Bits>
  void WriteBoard(const MagicPosition<Bits>& position, Place place, Color own,
                  SlotWriter& slots) const {
    const auto add = [&](int where, const Piece& piece, unsigned marks) {
      const int first =
          (2 * where + (piece.color == own ? 0 : 1)) * (kMarkCount + 1);
      for (const int mark : Each(marks))
        slots.AddLoose(mark_rows_ + (first + mark) * kinds_ + piece.kind);
    };
    // The feature "pieces" has the promotions of the board in play.
    const Bits promoted = place == kHere ? 0 : position.promoted;
    for (const Square square : Each(position.AnyMarked() | promoted)) {
      const Piece piece = position.At(square);
      add(place, piece,
          piece.marks | (Has(promoted, square) ? MarkBit(kPromotedMark) : 0));
    }
    for (const Piece& piece : position.marked_in_hand)
      add(place + 1, piece, piece.marks);
  }

  const int kinds_;
  const bool gifts_;
  const int mark_rows_;
  int shape_rows_ = 0;
  int stage_rows_ = 0;
};

const RegisterInputFeature<MarkInputs> kRegistration("marks");

}  // namespace
}  // namespace wildzero
