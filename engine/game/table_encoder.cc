#include "engine/game/table_encoder.h"

#include <algorithm>
#include <bit>

#include "engine/game/secrecy.h"
#include "engine/net/encoder.h"
#include "engine/rules/magic_moves.h"

namespace wildzero {
namespace {

constexpr int kAbsent = TableFeatures::kAbsent;
constexpr int kPromotedMark = kMarkCount;
static_assert(static_cast<int>(Stage::kMove) + 2 == TableFeatures::kStages);

template <typename Bits>
class TableEncoder {
 public:
  // `seen` is the board in play, as the chooser sees it.
  TableEncoder(const Table<Bits>& table, const MagicPosition<Bits>& seen,
               Inputs& inputs)
      : table_(table),
        features_(table.variant->features()),
        rows_(features_.table),
        seen_(seen),
        observer_(table.chooser()),
        board_(features_, seen,
               {table.turn.roll, observer_ != table.mover(), table.turn.number,
                table.turn.moves_left}),
        slots_(inputs.slots.data()) {
    board_.WriteInputs(inputs);
    inputs.board = table.turn.board;
    if (rows_.loose_slots == kAbsent) return;
    if (table.rules().teams.enabled) WriteOtherBoard();
    if (rows_.stage_rows != kAbsent) WriteMagic();
    if (table.rules().hides()) WriteSecrets();
    if (table.rules().hides_enemies) WriteMemory();
  }

  void WriteMoves(std::span<const Action> moves, MoveRows* rows) const {
    board_.WriteMoves(moves, rows);
    const Square struck = table_.umpire.calls.capture;
    if (struck == kNoSquare) return;
    // An enemy of unknown kind stands where one has just captured.
    const MoveLayout layout = board_.Layout();
    for (size_t i = 0; i < moves.size(); ++i) {
      if (moves[i].to() != struck) continue;
      rows[i].fact = layout.Fact(moves[i].arriving(), 0,
                                 rows[i].fact % FeatureSet::kMoveFlags);
    }
  }

 private:
  void Add(int row) {
    if (loose_count_ < TableFeatures::kLooseSlots)
      slots_[rows_.loose_slots + loose_count_++] = row;
  }
  void Note(TableFeatures::Note note, Bits squares) {
    for (const Square square : Each(squares)) Add(NoteRow(note, square));
  }
  int NoteRow(TableFeatures::Note note, Square square) const {
    return rows_.note_rows + note * features_.squares + board_.Seen(square);
  }

  void AddMarks(TableFeatures::Place place, Color own, const Piece& piece,
                int marks) {
    const int first =
        (2 * place + (piece.color == own ? 0 : 1)) * (kMarkCount + 1);
    for (const int mark : Each(static_cast<unsigned>(marks))) {
      Add(rows_.mark_rows + (first + mark) * features_.kinds + piece.kind);
    }
  }

  void WriteMarks(const MagicPosition<Bits>& position, Color own, bool here) {
    const Bits promoted = here ? 0 : position.promoted;
    for (const Square square : Each(position.AnyMarked() | promoted)) {
      const Piece piece = position.At(square);
      AddMarks(
          here ? TableFeatures::kHere : TableFeatures::kThere, own, piece,
          piece.marks | (Has(promoted, square) ? MarkBit(kPromotedMark) : 0));
    }
    for (const Piece& piece : position.marked_in_hand) {
      AddMarks(here ? TableFeatures::kInHandHere : TableFeatures::kInHandThere,
               own, piece, piece.marks);
    }
  }

  void WriteOtherBoard() {
    const int board = 1 - table_.turn.board;
    if (Secrecy<Bits>::Hidden(table_, board, observer_) == 0) {
      WriteOtherBoard(table_.boards[board].position);
    } else {
      WriteOtherBoard(Secrecy<Bits>::SeenBoard(table_, board, observer_));
    }
  }

  void WriteOtherBoard(const MagicPosition<Bits>& other) {
    const Color partner = Other(seen_.side);
    const int mover = features_.movers == 2 ? partner : 0;
    const int plies = seen_.ply() + other.ply();
    const int cap = std::max(table_.rules().max_plies, plies + 1);
    Add(rows_.seat_rows +
        (2 * table_.turn.board + seen_.side) * FeatureSet::kClockLevels +
        plies * FeatureSet::kClockLevels / cap);
    Add(rows_.other_status_rows + (other.side == partner ? 0 : 4) +
        (Magic<Bits>::InCheck(other, other.side) ? 2 : 0) +
        (other.en_passant != 0 ? 1 : 0));
    Add(rows_.other_castling_rows + CastlingRights<Bits>(other, partner));
    Add(rows_.other_castling_rows + 4 +
        CastlingRights<Bits>(other, Other(partner)));

    const auto& squares =
        features_.Seen(other.rules().shape)[ViewOf<Bits>(other, partner)];
    const Bits own = other.Army(partner);
    for (const Square square : Each(other.occupied())) {
      const int piece =
          (2 * mover + (Has(own, square) ? 0 : 1)) * features_.kinds +
          other.kind_on[square];
      slots_[rows_.other_board_slots + square] =
          rows_.other_board_rows + piece * features_.squares + squares[square];
    }
    WriteHands<Bits>(
        other, partner, features_.kinds,
        rows_.other_hand_rows + mover * features_.HandRowsOfMover(),
        slots_ + rows_.other_hand_slots);
    if (rows_.shape_rows != kAbsent)
      Add(rows_.shape_rows + kShapes + other.rules().shape);
    WriteMarks(other, partner, /*here=*/false);
  }

  void WriteMagic() {
    Add(rows_.shape_rows + seen_.rules().shape);
    Add(rows_.stage_rows + static_cast<int>(table_.turn.stage) +
        (table_.turn.picked ? 1 : 0));
    WriteMarks(seen_, seen_.side, /*here=*/true);
  }

  void WriteSecrets() {
    const int owner = observer_ == table_.mover() ? 1 : 0;
    for (int board = 0; board < table_.rules().boards(); ++board) {
      const int place = board == table_.turn.board ? 0 : 1;
      for (const Piece& piece :
           Secrecy<Bits>::Unseen(table_, board, observer_)) {
        Add(rows_.unseen_rows + (2 * place + owner) * features_.kinds +
            piece.kind);
      }
    }
    Note(TableFeatures::kVanished, table_.boards[table_.turn.board].vanished);
    Bits origins = 0;
    Bits targets = 0;
    for (const Action tried : table_.refused) {
      if (tried.type() <= Action::kQueenside)
        origins |= Bit<Bits>(tried.from());
      if (tried.is_move()) targets |= Bit<Bits>(tried.to());
    }
    Note(TableFeatures::kRefusedFrom, origins);
    Note(TableFeatures::kRefusedTo, targets);
  }

  // A king that could be almost anywhere is not worth a row for each square.
  void WriteKingSquares(Bits squares) {
    const int count = Count(squares);
    Add(rows_.king_doubt_rows +
        (TableFeatures::kMostCounted * count + features_.squares - 1) /
            features_.squares);
    if (2 * count > features_.squares) return;
    for (const Square square : Each(squares)) {
      slots_[rows_.king_slots + square] =
          NoteRow(TableFeatures::kKingMayBe, square);
    }
  }

  void WriteMemory() {
    constexpr int kMost = TableFeatures::kMostCounted;
    const Calls& calls = table_.umpire.calls;
    const Memory<Bits>& memory = table_.umpire.memories[observer_];
    Add(rows_.pawn_try_rows +
        std::min(calls.pawn_tries, TableFeatures::kMostPawnTries));
    Add(rows_.enemy_count_rows + std::clamp(memory.enemy_pawns, 0, kMost));
    Add(rows_.enemy_count_rows + kMost + 1 +
        std::clamp(memory.enemy_pieces, 0, kMost));
    const unsigned checks = calls.checks | memory.checks_given
                                               << TableFeatures::kCheckCalls;
    for (const int check : Each(checks)) Add(rows_.check_call_rows + check);
    if (calls.capture != kNoSquare)
      Note(TableFeatures::kJustStruck, Bit<Bits>(calls.capture));
    Note(TableFeatures::kStruck, memory.struck);
    WriteKingSquares(memory.king_squares);
  }

  const Table<Bits>& table_;
  const FeatureSet& features_;
  const TableFeatures& rows_;
  const MagicPosition<Bits>& seen_;
  const Color observer_;
  const Encoder<Bits> board_;
  Row* const slots_;
  int loose_count_ = 0;
};

}  // namespace

template <typename Bits>
void EncodeTable(const Table<Bits>& table, Inputs& inputs,
                 std::span<const Action> moves, MoveRows* rows) {
  const auto encode = [&](const MagicPosition<Bits>& seen) {
    const TableEncoder<Bits> encoder(table, seen, inputs);
    if (!moves.empty()) encoder.WriteMoves(moves, rows);
  };
  if (Secrecy<Bits>::Hidden(table, table.turn.board, table.chooser()) == 0) {
    encode(table.position());
  } else {
    encode(Secrecy<Bits>::SeenBoard(table, table.turn.board, table.chooser()));
  }
}

template void EncodeTable(const Table<Bits64>&, Inputs&,
                          std::span<const Action>, MoveRows*);
template void EncodeTable(const Table<Bits128>&, Inputs&,
                          std::span<const Action>, MoveRows*);

}  // namespace wildzero
