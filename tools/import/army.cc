#include "tools/import/army.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "engine/util/text.h"

namespace wildzero {
namespace {

std::vector<Form> ListForms(const Definition& definition) {
  std::vector<Form> forms;
  for (const Definition::Piece& piece : definition.pieces) {
    forms.push_back(
        {piece.type, {piece.letter}, piece.type, piece.moves, "", "", {}});
    const auto promoted = definition.promoted_types.find(piece.type);
    if (promoted == definition.promoted_types.end()) continue;
    const auto model = std::ranges::find(definition.pieces, promoted->second,
                                         &Definition::Piece::type);
    if (model == definition.pieces.end()) continue;
    const std::string name = "promoted " + piece.type;
    forms.back().promotes_to = name;
    forms.push_back({name,
                     {'+', piece.letter},
                     model->type,
                     model->moves,
                     "",
                     piece.type,
                     {}});
  }
  return forms;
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
                          bool has_hands, std::vector<Form>& forms) {
  const size_t open = std::min(text.find('['), text.size());
  std::string hands(text.substr(open));
  std::vector<std::string> ranks = absl::StrSplit(text.substr(0, open), '/');
  if (std::ssize(ranks) == board.ranks + 1 && hands.empty()) {
    hands = absl::StrCat("[", ranks.back(), "]");
    ranks.pop_back();
  }
  for (std::string& rank : ranks)
    rank = FitRank(rank, CountPieces(rank, forms) - board.files);
  if (!has_hands) hands.clear();
  CountPieces(hands, forms);
  return absl::StrJoin(ranks, "/") + hands;
}

void ReadStart(Values& values, const Geometry& board, Army& army) {
  const std::string text = values.Text("startFen");
  std::vector<std::string_view> fields = SplitWords(text);
  fields.resize(std::max<size_t>(fields.size(), 3), "-");
  if (absl::StrContains(fields[0], '*'))
    values.Refuse("startFen", "wildzero has no walls");
  const bool castles = values.Switch("castling") &&
                       std::ranges::all_of(fields[2], absl::ascii_isalpha);
  army.fen = absl::StrCat(
      TidyPlacement(fields[0], board, values.Switch("pieceDrops"), army.forms),
      fields[1] == "b" ? " b " : " w ", castles ? fields[2] : "-", " - 0 1");
  for (const std::string_view field : std::span(fields).subspan(2)) {
    const std::vector<std::string_view> counts = absl::StrSplit(field, '+');
    if (counts.size() == 2 &&
        !(absl::SimpleAtoi(counts[0], &army.checks[kWhite]) &&
          absl::SimpleAtoi(counts[1], &army.checks[kBlack]))) {
      values.Refuse("startFen", "write the check counter like 3+3");
    }
  }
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
  std::vector<Form> kept;
  for (const Form& form : army.forms) {
    const auto is_kin = [&](const Form& other) {
      return other.letter.back() == form.letter.back() && appears(other);
    };
    if (std::ranges::any_of(army.forms, is_kin)) kept.push_back(form);
  }
  army.forms = std::move(kept);
  return army;
}

}  // namespace wildzero
