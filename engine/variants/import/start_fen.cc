// Reads `startFen` as Fairy-Stockfish does, and tidies it.
#include <algorithm>
#include <span>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "engine/util/text.h"
#include "engine/variants/import/army.h"
#include "engine/variants/import/keys.h"

namespace wildzero {
namespace {

constexpr int kInHand = -1;

// Notes the pieces and walls of a rank or a hand, and returns the squares that
// it covers.
int ReadRow(std::string_view text, const Geometry& board, int rank,
            Army& army) {
  int file = 0;
  int gap = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    if (absl::ascii_isdigit(text[i])) {
      gap = std::min(gap * 10 + (text[i] - '0'), kMaxSquares);
      continue;
    }
    file += std::exchange(gap, 0);
    if (!absl::ascii_isalpha(text[i]) && text[i] != '*') continue;
    const SquareSet square =
        board.Holds(file, rank) ? Bit(board.At(file, rank)) : 0;
    ++file;
    if (text[i] == '*') army.walls |= square;
    const size_t first = i > 0 && text[i - 1] == '+' ? i - 1 : i;
    const auto form = std::ranges::find(
        army.forms, absl::AsciiStrToUpper(text.substr(first, i + 1 - first)),
        &Form::letter);
    if (form == army.forms.end()) continue;
    const Color color = absl::ascii_isupper(text[i]) ? kWhite : kBlack;
    ++form->at_start[color];
    form->squares[color] |= square;
  }
  return file + gap;
}

// Definitions often leave out a rank's last empty squares, or count too many.
std::string FitRank(std::string_view rank, int surplus) {
  const size_t digits = rank.find_last_not_of("0123456789") + 1;
  int gap = 0;
  if (!absl::SimpleAtoi(rank.substr(digits), &gap)) gap = 0;
  if (gap > kMaxSquares || gap < surplus) return std::string(rank);
  gap -= surplus;
  return absl::StrCat(rank.substr(0, digits), gap > 0 ? absl::StrCat(gap) : "");
}

// On the board, the built-in horses are H too, and their elephants E.
void ReplaceSynonyms(const Definition& definition, std::string& ranks) {
  for (const Definition::Piece& piece : definition.pieces) {
    const bool is_elephant = absl::EndsWithIgnoreCase(piece.type, "elephant");
    const char synonym = is_elephant ? 'E' : 'H';
    if (!IsBuiltIn(piece.where) || (!is_elephant && piece.type != "horse") ||
        std::ranges::count(definition.pieces, synonym,
                           &Definition::Piece::letter) > 0) {
      continue;
    }
    std::ranges::replace(ranks, synonym, piece.letter);
    std::ranges::replace(ranks, absl::ascii_tolower(synonym),
                         absl::ascii_tolower(piece.letter));
  }
}

std::string ReadHands(Values& values, const Geometry& board, std::string hands,
                      Army& army) {
  if (values.Switch("freeDrops")) return "";
  // Fairy-Stockfish reads only the letters in a hand.
  std::erase_if(hands,
                [](char c) { return absl::ascii_isdigit(c) || c == '+'; });
  if (!values.Switch("pieceDrops") && !HasGates(values)) {
    army.has_idle_hands = std::ranges::any_of(hands, absl::ascii_isalpha);
    return "";
  }
  ReadRow(hands, board, kInHand, army);
  return hands;
}

std::string ReadPlacement(Values& values, std::string_view text,
                          const Geometry& board, Army& army) {
  const size_t open = std::min(text.find('['), text.size());
  std::string hands(text.substr(open));
  std::string squares(text.substr(0, open));
  ReplaceSynonyms(values.definition(), squares);
  std::vector<std::string> rows = absl::StrSplit(squares, '/');
  // Our boards have two ranks or more.
  if (values.Number("maxRank") == 1)
    rows.insert(rows.begin(), std::string(board.files, '*'));
  if (std::ssize(rows) == board.ranks + 1 && hands.empty()) {
    hands = absl::StrCat("[", rows.back(), "]");
    rows.pop_back();
  }
  int rank = board.ranks;
  for (std::string& row : rows)
    row = FitRank(row, ReadRow(row, board, --rank, army) - board.files);
  return absl::StrJoin(rows, "/") + ReadHands(values, board, hands, army);
}

// "3+3" counts the checks left, and "+0+0" those given out of three.
void ReadChecks(Values& values, std::string_view field, Army& army) {
  const bool given = absl::ConsumePrefix(&field, "+");
  if (!values.Switch("checkCounting")) {
    values.Refuse("startFen", "its check counter needs checkCounting = true");
  }
  for (const Color color : kColors) {
    const bool valid = field.size() == 3 && field[1] == '+' &&
                       absl::ascii_isdigit(field[color == kWhite ? 0 : 2]);
    const int count = valid ? field[color == kWhite ? 0 : 2] - '0' : 0;
    army.checks[color] = given ? 3 - count : count;
    if (!valid || army.checks[color] < 1) {
      values.Refuse("startFen", "write the checks left, from 1 to 9, like 3+3");
    }
  }
}

}  // namespace

void ReadStart(Values& values, const Geometry& board, Army& army) {
  const std::string text = values.Text("startFen");
  std::vector<std::string_view> fields = SplitWords(text);
  fields.resize(std::max<size_t>(fields.size(), 2), "-");
  // Castling and en passant may be left out.
  if (fields.size() > 2 && absl::ascii_isdigit(fields[2][0])) {
    fields.insert(fields.begin() + 2, 2, "-");
  }
  fields.resize(std::max<size_t>(fields.size(), 4), "-");
  std::ranges::copy_if(fields[2], std::back_inserter(army.castling),
                       absl::ascii_isalpha);
  std::vector<std::string_view> counters;
  for (const std::string_view field : std::span(fields).subspan(4)) {
    if (absl::StrContains(field, '+')) {
      ReadChecks(values, field, army);
    } else if (absl::ascii_isdigit(field[0])) {
      counters.push_back(field);
    }
  }
  values.RefuseIf(absl::StrContains(fields[3], '+'), "startFen",
                  "write en passant, or -, before the checks");
  counters.resize(2, "0");
  const bool is_counting = !values.Word("countingRule").empty() &&
                           absl::ascii_isdigit(fields[3][0]) &&
                           fields[3] != "0";
  army.fen_head = absl::StrCat(ReadPlacement(values, fields[0], board, army),
                               fields[1] == "b" ? " b " : " w ");
  army.fen_tail = absl::StrCat(
      " ", absl::ascii_islower(fields[3][0]) || is_counting ? fields[3] : "-",
      " ", counters[0], " ", counters[1] == "0" ? "1" : counters[1]);
}

}  // namespace wildzero
