#include "engine/notation/piece_text.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/strip.h"
#include "engine/util/status.h"
#include "engine/util/text.h"

namespace wildzero {
namespace {

constexpr std::string_view kMarkSigns = "i?^*";  // In the order of Mark.

absl::Status UnknownPiece(const Rules& rules, std::string_view text) {
  std::string known;
  for (const Color color : kColors) {
    for (const Kind kind : Each(rules.sides[color].kinds))
      known += FenPiece(rules, {kind, color});
  }
  return BadInput(Quote(text), " is not a piece here; use one of ", known);
}

// Reads "Q", or "T=Q" for a promoted piece that was not the usual pawn.
std::optional<Piece> ParseWithOrigin(const Rules& rules,
                                     std::string_view text) {
  const size_t equals = text.find('=');
  if (equals == std::string_view::npos) return ParsePieceLetter(rules, text);
  const std::optional<Piece> pawn =
      ParsePieceLetter(rules, text.substr(0, equals));
  std::optional<Piece> piece = ParsePieceLetter(rules, text.substr(equals + 1));
  if (!pawn || !piece ||
      !Has(rules.sides[piece->color].pieces[pawn->kind].promotes_to,
           piece->kind)) {
    return std::nullopt;
  }
  piece->promoted = true;
  piece->born_as = pawn->kind;
  return piece;
}

}  // namespace

std::string PieceLetter(const Rules& rules, Color color, Kind kind,
                        Marks marks) {
  std::string text = rules.kinds[kind].letter;
  if (color == kBlack) absl::AsciiStrToLower(&text);
  for (const int mark : Each(marks)) text += kMarkSigns[mark];
  return text;
}

std::optional<Piece> ParsePieceLetter(const Rules& rules,
                                      std::string_view text) {
  const size_t first = text.starts_with('+') ? 1 : 0;
  Marks marks = 0;
  for (; text.size() > first + 1; text.remove_suffix(1)) {
    const size_t mark = kMarkSigns.find(absl::ascii_tolower(text.back()));
    if (mark == std::string_view::npos) break;
    marks |= MarkBit(static_cast<int>(mark));
  }
  for (Kind kind = 0; kind < rules.kind_count(); ++kind) {
    if (absl::EqualsIgnoreCase(rules.kinds[kind].letter, text)) {
      return Piece{kind, absl::ascii_isupper(text[first]) ? kWhite : kBlack,
                   false, marks};
    }
  }
  return std::nullopt;
}

std::string FenPiece(const Rules& rules, const Piece& piece) {
  std::string text = PieceLetter(rules, piece.color, piece.kind, piece.marks);
  if (piece.born_as != kNoKind)
    text = PieceLetter(rules, piece.color, piece.born_as) + "=" + text;
  if (rules.kinds[piece.kind].parenthesised || piece.marks != 0 ||
      piece.born_as != kNoKind) {
    text = "(" + text + ")";
  }
  return piece.promoted ? text + "~" : text;
}

absl::StatusOr<Piece> ConsumeFenPiece(const Rules& rules,
                                      std::string_view& text) {
  const bool parenthesised = absl::ConsumePrefix(&text, "(");
  const std::string_view name = text.substr(0, parenthesised ? text.find(')')
                                               : text.starts_with('+') ? 2
                                                                       : 1);
  text.remove_prefix(name.size());
  if (parenthesised && !absl::ConsumePrefix(&text, ")"))
    return BadInput("'(' lacks its ')'");
  std::optional<Piece> piece = ParseWithOrigin(rules, name);
  if (!piece || !Has(rules.sides[piece->color].kinds, piece->kind))
    return UnknownPiece(rules, name);
  if ((piece->marks & ~rules.marks) != 0) {
    return BadInput(Quote(name),
                    " bears a mark that no gift of this variant brings");
  }
  piece->promoted |= absl::ConsumePrefix(&text, "~");
  return *piece;
}

}  // namespace wildzero
