#include "engine/variants/import/army.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "engine/util/text.h"

namespace wildzero {
namespace {

std::vector<Form> ListForms(const Definition& definition) {
  std::vector<Form> forms;
  for (const Definition::Piece& piece : definition.pieces) {
    forms.push_back({piece.type, {piece.letter}, piece.type, {}, "", "", {}});
    const auto promoted = definition.promoted_types.find(piece.type);
    // A king never promotes.
    if (promoted == definition.promoted_types.end() || piece.type == "king")
      continue;
    const std::string name = "promoted " + piece.type;
    forms.back().promotes_to = name;
    forms.push_back(
        {name, {'+', piece.letter}, promoted->second, {}, "", piece.type, {}});
  }
  return forms;
}

void ReadMoves(Values& values, Form& form) {
  const Definition& definition = values.definition();
  const auto piece =
      std::ranges::find(definition.pieces, form.type, &Definition::Piece::type);
  if (!form.promoted_from.empty() &&
      (piece == definition.pieces.end() || form.type == "king" ||
       form.type == "pawn" || definition.promoted_types.contains(form.type))) {
    values.Refuse("promotedPieceType",
                  absl::StrCat("the ", form.promoted_from,
                               " must turn into a piece of the game that is no "
                               "king, and that promotes no further"));
    return;
  }
  const absl::StatusOr<PieceMoves> moves = TranslateBetza(piece->moves);
  if (!moves.ok()) {
    values.Refuse(form.type, moves.status().message());
    return;
  }
  form.moves = *moves;
  // Other attacks are mutual, so that no king can give check with them.
  const auto is_one_way = [](const Stride& stride) {
    return stride.capture &&
           (stride.way == Stride::kLame || stride.way == Stride::kGrasshopper);
  };
  if (form.type == "king" &&
      std::ranges::any_of(moves->always.strides, is_one_way)) {
    values.Refuse("king",
                  "Fairy-Stockfish misses checks by a king that captures as a "
                  "grasshopper or a lame leaper");
  }
}

// Counts the pieces of a rank or a hand, and returns the squares that it
// covers.
int CountPieces(std::string_view text, std::vector<Form>& forms) {
  int squares = 0;
  int gap = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    if (absl::ascii_isdigit(text[i])) {
      gap = std::min(gap * 10 + (text[i] - '0'), kMaxSquares);
      continue;
    }
    squares += std::exchange(gap, 0);
    if (!absl::ascii_isalpha(text[i])) continue;
    ++squares;
    const size_t first = i > 0 && text[i - 1] == '+' ? i - 1 : i;
    const auto form = std::ranges::find(
        forms, absl::AsciiStrToUpper(text.substr(first, i + 1 - first)),
        &Form::letter);
    if (form != forms.end())
      ++form->at_start[absl::ascii_isupper(text[i]) ? kWhite : kBlack];
  }
  return squares + gap;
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

std::string TidyPlacement(std::string_view text, const Geometry& board,
                          bool has_hands, Army& army) {
  std::vector<Form>& forms = army.forms;
  const size_t open = std::min(text.find('['), text.size());
  std::string hands(text.substr(open));
  std::vector<std::string> ranks = absl::StrSplit(text.substr(0, open), '/');
  if (std::ssize(ranks) == board.ranks + 1 && hands.empty()) {
    hands = absl::StrCat("[", ranks.back(), "]");
    ranks.pop_back();
  }
  for (std::string& rank : ranks)
    rank = FitRank(rank, CountPieces(rank, forms) - board.files);
  // Fairy-Stockfish reads only the letters in a hand.
  std::erase_if(hands,
                [](char c) { return absl::ascii_isdigit(c) || c == '+'; });
  army.has_idle_hands =
      !has_hands && std::ranges::any_of(hands, absl::ascii_isalpha);
  if (!has_hands) hands.clear();
  CountPieces(hands, forms);
  return absl::StrJoin(ranks, "/") + hands;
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

void ReadStart(Values& values, const Geometry& board, Army& army) {
  const std::string text = values.Text("startFen");
  std::vector<std::string_view> fields = SplitWords(text);
  fields.resize(std::max<size_t>(fields.size(), 2), "-");
  if (absl::StrContains(fields[0], '*'))
    values.Refuse("startFen", "wildzero has no walls");
  // Castling and en passant may be left out.
  if (fields.size() > 2 && absl::ascii_isdigit(fields[2][0])) {
    fields.insert(fields.begin() + 2, 2, "-");
  }
  fields.resize(std::max<size_t>(fields.size(), 4), "-");
  if (values.Switch("castling")) {
    std::ranges::copy_if(fields[2], std::back_inserter(army.castling),
                         absl::ascii_isalpha);
  }
  std::vector<std::string_view> counters;
  for (const std::string_view field : std::span(fields).subspan(4)) {
    if (absl::StrContains(field, '+')) {
      ReadChecks(values, field, army);
    } else if (absl::ascii_isdigit(field[0])) {
      counters.push_back(field);
    }
  }
  if (absl::StrContains(fields[3], '+')) {
    values.Refuse("startFen", "write en passant, or -, before the checks");
  }
  counters.resize(2, "0");
  army.fen = absl::StrCat(
      TidyPlacement(fields[0], board, values.Switch("pieceDrops"), army),
      fields[1] == "b" ? " b " : " w ",
      army.castling.empty() ? "-" : army.castling, " ",
      absl::ascii_islower(fields[3][0]) ? fields[3] : "-", " ", counters[0],
      " ", counters[1] == "0" ? "1" : counters[1]);
}

}  // namespace

Army ReadArmy(Values& values, const Geometry& board) {
  values.Text("promotedPieceType");
  Army army;
  army.forms = ListForms(values.definition());
  ReadStart(values, board, army);
  // Pieces that can never appear would only make the net larger.
  const auto appears = [&](const Form& form) {
    return form.at_start[kWhite] + form.at_start[kBlack] > 0 ||
           values.Lists("promotionPieceTypesWhite", form.name) ||
           values.Lists("promotionPieceTypesBlack", form.name);
  };
  const auto has_kin_that_appears = [&](const Form& form) {
    return std::ranges::any_of(army.forms, [&](const Form& other) {
      return other.letter.back() == form.letter.back() && appears(other);
    });
  };
  // Under dropLoop, a second form goes to a hand as the piece of its type.
  const bool loops = values.Switch("dropLoop") &&
                     values.Switch("capturesToHand") &&
                     values.Switch("pieceDrops");
  std::vector<Form> kept;
  for (const Form& form : army.forms) {
    const auto yields_it = [&](const Form& other) {
      return loops && other.type == form.name && has_kin_that_appears(other);
    };
    if (has_kin_that_appears(form) ||
        std::ranges::any_of(army.forms, yields_it)) {
      ReadMoves(values, kept.emplace_back(form));
    }
  }
  army.forms = std::move(kept);
  return army;
}

}  // namespace wildzero
