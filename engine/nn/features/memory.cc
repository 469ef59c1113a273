// What the chooser remembers where pieces are hidden: the umpire's calls,
// refused tries, what is left of the enemy, and where it may be.
#include <algorithm>

#include "engine/game/hidden/visibility.h"
#include "engine/nn/features/input_feature.h"

namespace wildzero {
namespace {

constexpr int kMostCounted = 15;
constexpr int kMostPawnTries = 3;
constexpr int kCheckCalls = 5;

class MemoryInputs {
 public:
  static bool AppliesTo(const Rules& rules) {
    return rules.hides() && !rules.fog;
  }

  MemoryInputs(const Rules& rules, FeatureSet& features) {
    using axis::Numbers;
    FeatureTable& inputs = features.inputs;
    note_rows_ =
        inputs.Add("memory", {{"king-may-be", "just-struck", "struck",
                               "refused-from", "refused-to", "vanished"},
                              axis::Squares(rules)});
    if (rules.hides_enemies) {
      const Axis counts = Numbers(kMostCounted + 1);
      king_slots_ = features.AddSlots(features.squares);
      check_call_rows_ = inputs.Add(
          "check-call", {{"received", "given"}, Numbers(kCheckCalls)});
      pawn_try_rows_ = inputs.Add("pawn-tries", {Numbers(kMostPawnTries + 1)});
      enemy_count_rows_ =
          inputs.Add("enemies-left", {{"pawns", "pieces"}, counts});
      king_doubt_rows_ = inputs.Add("king-doubt", {counts});
    } else {
      unseen_rows_ = inputs.Add(
          "unseen", {axis::Boards(), axis::Owners(), axis::Kinds(rules)});
    }
    features.UseLooseSlots();
  }

  template <typename Bits>
  void Write(const BoardView<Bits>& view, SlotWriter& slots) const {
    const GameState<Bits>& state = *view.state;
    WriteUnseen(view, slots);
    AddNotes(view, kVanished, state.boards[state.turn.board].vanished, slots);
    Bits origins = 0;
    Bits targets = 0;
    for (const Action tried : state.refused) {
      if (tried.type() <= Action::kQueenside)
        origins |= Bit<Bits>(tried.from());
      if (tried.is_move()) targets |= Bit<Bits>(tried.to());
    }
    AddNotes(view, kRefusedFrom, origins, slots);
    AddNotes(view, kRefusedTo, targets, slots);
    if (state.rules().hides_enemies) WriteCalls(view, slots);
  }

 private:
  // What a player remembers about a square.
  enum Note : uint8_t {
    kKingMayBe,
    kJustStruck,
    kStruck,
    kRefusedFrom,
    kRefusedTo,
    kVanished
  };

  template <typename Bits>
  int NoteRow(const BoardView<Bits>& view, Note note, Square square) const {
    return note_rows_ + note * view.features.squares + view.Seen(square);
  }

  template <typename Bits>
  void AddNotes(const BoardView<Bits>& view, Note note, Bits squares,
                SlotWriter& slots) const {
    for (const Square square : Each(squares))
      slots.AddLoose(NoteRow(view, note, square));
  }

  // The wearers of rings.
  template <typename Bits>
  void WriteUnseen(const BoardView<Bits>& view, SlotWriter& slots) const {
    const GameState<Bits>& state = *view.state;
    const int owner = state.chooser() == state.mover() ? 1 : 0;
    for (int board = 0; board < state.rules().boards(); ++board) {
      const int place = board == state.turn.board ? 0 : 1;
      for (const Piece& piece :
           Visibility<Bits>::Unseen(state, board, state.chooser())) {
        slots.AddLoose(unseen_rows_ +
                       (2 * place + owner) * view.features.kinds + piece.kind);
      }
    }
  }

  template <typename Bits>
  void WriteCalls(const BoardView<Bits>& view, SlotWriter& slots) const {
    const Calls& calls = view.state->umpire.calls;
    const Memory<Bits>& memory =
        view.state->umpire.memories[view.state->chooser()];
    slots.AddLoose(pawn_try_rows_ + std::min(calls.pawn_tries, kMostPawnTries));
    slots.AddLoose(enemy_count_rows_ +
                   std::clamp(memory.enemy_pawns, 0, kMostCounted));
    slots.AddLoose(enemy_count_rows_ + kMostCounted + 1 +
                   std::clamp(memory.enemy_pieces, 0, kMostCounted));
    const unsigned checks = calls.checks | memory.checks_given << kCheckCalls;
    for (const int check : Each(checks))
      slots.AddLoose(check_call_rows_ + check);
    if (calls.capture != kNoSquare)
      slots.AddLoose(NoteRow(view, kJustStruck, calls.capture));
    AddNotes(view, kStruck, memory.struck, slots);
    WriteKingSquares(view, memory.king_squares, slots);
  }

  // A king that could be almost anywhere is not worth a row for each square.
  template <typename Bits>
  void WriteKingSquares(const BoardView<Bits>& view, Bits squares,
                        SlotWriter& slots) const {
    const int all = view.features.squares;
    const int count = Count(squares);
    slots.AddLoose(king_doubt_rows_ + (kMostCounted * count + all - 1) / all);
    if (2 * count > all) return;
    for (const Square square : Each(squares))
      slots.Set(king_slots_ + square, NoteRow(view, kKingMayBe, square));
  }

  int note_rows_ = 0;
  int unseen_rows_ = 0;
  int king_slots_ = 0;
  int check_call_rows_ = 0;
  int pawn_try_rows_ = 0;
  int enemy_count_rows_ = 0;
  int king_doubt_rows_ = 0;
};

const RegisterInputFeature<MemoryInputs> kRegistration("memory");

}  // namespace
}  // namespace wildzero
