#include "tools/words/rule_sheet.h"

#include <array>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "engine/notation/piece_guide.h"
#include "engine/util/text.h"
#include "proto/variant.pb.h"
#include "tools/words/rule_words.h"

namespace wildzero {
namespace {

constexpr size_t kLineWidth = 80;

Sentences SetUpWords(const Rules& rules, const proto::Variant& spec) {
  constexpr std::array kShuffles = {
      "",
      "The back rank is shuffled for each game, with bishops on opposite "
      "colours and the king between the rooks.",
      "The back rank is shuffled for each game.",
      "The back rank is drawn at random for each game.",
      "The back rank is drawn at random for each game, and shuffled for each "
      "side.",
      "The pieces start on random squares."};
  const proto::Start& start = spec.start();
  return ThoseThatHold({
      {!spec.summary().empty(), spec.summary()},
      {true, absl::StrCat("The board has ", rules.board.files, " files and ",
                          rules.board.ranks, " ranks.")},
      {start.shuffle() != proto::Start::FIXED, kShuffles[start.shuffle()]},
      {!start.library().empty(),
       absl::StrCat("A game starts from one of ", start.library_size(),
                    " positions.")},
  });
}

std::string CastlingWords(const Rules& rules, const CastlingRules& castling) {
  if (!castling.enabled()) return "There is no castling.";
  Sentences files;
  for (const Square square : Each(castling.queenside | castling.kingside))
    files.push_back(rules.board.Name(square).substr(0, 1));
  return absl::StrCat("The ", rules.kinds[castling.king].name, " castles with ",
                      WithArticle(KindNames(rules, castling.rooks)),
                      ", and lands on file ", Listed(files, "or"), ".");
}

// Where the sides are alike, White's piece stands for both.
std::string PieceEntry(const Rules& rules, const proto::Variant& spec,
                       Kind kind) {
  const bool shared =
      Has(rules.sides[kWhite].kinds & rules.sides[kBlack].kinds, kind);
  const Color owner = OwnerOf(rules, kind);
  const auto explain = [&](Color color, const proto::Variant& /*own*/) {
    return ExplainKind(rules, spec, color, kind);
  };
  const Sentences sentences = shared && rules.symmetry == Symmetry::kNone
                                  ? BySide(spec, explain)
                                  : explain(owner, spec);
  return absl::StrCat(
      rules.kinds[kind].name, " (", rules.kinds[kind].letter,
      shared ? "" : absl::StrCat(", ", ColorName(owner), "'s"), "): ",
      sentences.empty() ? "It does not move." : absl::StrJoin(sentences, " "));
}

Sentences PieceEntries(const Rules& rules, const proto::Variant& spec) {
  Sentences entries;
  for (const Kind kind :
       Each(rules.sides[kWhite].kinds | rules.sides[kBlack].kinds))
    entries.push_back(PieceEntry(rules, spec, kind));
  if (rules.symmetry == Symmetry::kFlipped)
    entries.emplace_back(
        "Those ranks are White's. Black's count from its own side.");
  return entries;
}

// As an item of a list.
std::string Wrapped(std::string_view entry) {
  std::string text = "-";
  size_t column = 1;
  for (const std::string_view word : SplitWords(entry)) {
    const bool fits = column == 1 || column + 1 + word.size() <= kLineWidth;
    absl::StrAppend(&text, fits ? " " : "\n  ", word);
    column = (fits ? column : 1) + 1 + word.size();
  }
  return text + "\n";
}

}  // namespace

std::vector<RuleSection> RuleSections(const Variant& variant) {
  const Rules& rules = variant.rules();
  const proto::Variant& spec = variant.spec();
  Sentences play =
      BySide(spec, [&](Color color, const proto::Variant& /*own*/) {
        return Sentences{CastlingWords(rules, rules.sides[color].castling)};
      });
  Append(play, ExplainPlay(rules, spec));
  return {{"Setting up", SetUpWords(rules, spec)},
          {"Pieces", PieceEntries(rules, spec)},
          {"Playing", play},
          {"Winning and drawing", ExplainGoals(rules, spec)}};
}

std::string RuleSheet(const Variant& variant) {
  std::string text;
  for (const auto& [title, entries] : RuleSections(variant)) {
    absl::StrAppend(&text, text.empty() ? "" : "\n", title, "\n");
    for (const std::string& entry : entries) text += Wrapped(entry);
  }
  return text;
}

}  // namespace wildzero
