#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "engine/notation/fen.h"
#include "engine/notation/part_fen.h"
#include "engine/notation/piece_text.h"

namespace wildzero {
namespace {

std::string InCaseOf(Color color, std::string_view text) {
  return color == kWhite ? absl::AsciiStrToUpper(text)
                         : absl::AsciiStrToLower(text);
}

std::string WriteRank(const Rules& rules, const Setup& setup, int rank) {
  std::string text;
  int gap = 0;
  for (const Square square : Each(rules.board.Rank(rank))) {
    const Piece& piece = setup.board[square];
    if (piece.empty() && !Has(setup.walls, square)) {
      ++gap;
      continue;
    }
    if (gap > 0) absl::StrAppend(&text, std::exchange(gap, 0));
    text += piece.empty() ? "*" : FenPiece(rules, piece);
  }
  if (gap > 0) absl::StrAppend(&text, gap);
  return text;
}

std::string WriteHands(const Rules& rules, const Setup& setup) {
  std::string text = "[";
  for (const Color color : kColors) {
    for (Kind kind = rules.kind_count() - 1; kind >= 0; --kind) {
      int unmarked = setup.hands[color][kind];
      for (const Piece& piece : setup.marked_in_hand) {
        if (piece.kind != kind || piece.color != color) continue;
        text += FenPiece(rules, piece);
        --unmarked;
      }
      for (int i = 0; i < unmarked; ++i) text += FenPiece(rules, {kind, color});
    }
  }
  return text + "]";
}

// X-FEN: K or Q for the outermost rook of a wing, and otherwise its file.
std::string WriteCastling(const Rules& rules, const Setup& setup, Color color) {
  const CastlingRules& castling = rules.sides[color].castling;
  if (!castling.enabled()) return "";
  const SquareSet king =
      setup.Find(color, Bit<KindSet>(castling.king)) & setup.castling;
  const SquareSet rooks =
      setup.Find(color, castling.rooks) & castling.rank & ~king;
  const Square king_square = king == 0 ? kNoSquare : First(king);
  std::string text;
  for (const Square rook : Each(rooks & setup.castling)) {
    char letter = static_cast<char>('a' + rules.board.FileOf(rook));
    if (rook > king_square && rook == Last(rooks)) letter = 'k';
    if (rook < king_square && rook == First(rooks)) letter = 'q';
    text.insert(text.begin(), letter);
  }
  return InCaseOf(color, text);
}

// The castling rights, and then the gates that they do not imply.
std::string WriteRights(const Rules& rules, const Setup& setup, Color color) {
  std::string files;
  for (const Square gate :
       Each(setup.gates & ~setup.castling & GateRank(rules, color)))
    files += static_cast<char>('a' + rules.board.FileOf(gate));
  return WriteCastling(rules, setup, color) + InCaseOf(color, files);
}

std::string OrDash(const std::string& field) {
  return field.empty() ? "-" : field;
}

}  // namespace

std::string WriteFen(const Rules& rules, const Setup& setup) {
  std::string fen;
  for (int rank = rules.board.ranks - 1; rank >= 0; --rank) {
    absl::StrAppend(&fen, WriteRank(rules, setup, rank), rank > 0 ? "/" : "");
  }
  if (rules.has_hands()) fen += WriteHands(rules, setup);
  std::string en_passant;
  for (const Square square : Each(setup.en_passant)) {
    en_passant += rules.board.Name(square);
  }
  const PartMemory& memory = setup.memory;
  const bool counts = memory.count_limit > 0;
  if (counts) en_passant = absl::StrCat(memory.count_limit + 0);
  absl::StrAppend(&fen, setup.side == kWhite ? " w " : " b ",
                  OrDash(WriteRights(rules, setup, kWhite) +
                         WriteRights(rules, setup, kBlack)),
                  " ", OrDash(en_passant));
  if (rules.counts_checks()) {
    absl::StrAppend(&fen, " ", setup.checks_left[kWhite], "+",
                    setup.checks_left[kBlack]);
  }
  absl::StrAppend(&fen, " ", counts ? memory.count : setup.quiet_plies, " ",
                  setup.move_number, WritePartFields(rules, setup));
  for (const std::string& extra : setup.extras)
    absl::StrAppend(&fen, " ", extra);
  return fen;
}

}  // namespace wildzero
