#include "tools/words/phrases.h"

#include <algorithm>
#include <array>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "engine/notation/piece_guide.h"
#include "engine/variants/inheritance.h"

namespace wildzero {

std::string WithArticle(std::string_view noun) {
  const bool vowel = !noun.empty() && absl::StrContains("aeio", noun[0]);
  return absl::StrCat(vowel ? "an " : "a ", noun);
}

std::string Listed(const std::vector<std::string>& parts,
                   std::string_view conjunction) {
  if (parts.size() < 2) return absl::StrJoin(parts, "");
  return absl::StrCat(absl::StrJoin(parts.begin(), parts.end() - 1, ", "), " ",
                      conjunction, " ", parts.back());
}

std::string KindNames(const Rules& rules, KindSet kinds) {
  Sentences names;
  for (Kind kind = 0; kind < rules.kind_count(); ++kind) {
    if (Has(kinds, kind)) names.push_back(rules.kinds[kind].name);
  }
  return Listed(names, "or");
}

std::string OnRegion(const Rules& rules, SquareSet region) {
  if (region == 0 || region == rules.board.All()) return "";
  return " on " + RegionText(rules.board, region);
}

Sentences ThoseThatHold(
    std::initializer_list<std::pair<bool, std::string>> sentences) {
  Sentences holding;
  for (const auto& [holds, sentence] : sentences) {
    if (holds) holding.push_back(sentence);
  }
  return holding;
}

void Append(Sentences& sentences, const Sentences& more) {
  sentences.insert(sentences.end(), more.begin(), more.end());
}

Sentences BySide(
    const proto::Variant& spec,
    const std::function<Sentences(Color, const proto::Variant&)>& explain) {
  const std::array sides = {
      explain(kWhite, WithColorBlock(spec, spec.white())),
      explain(kBlack, WithColorBlock(spec, spec.black()))};
  Sentences sentences;
  for (const Color color : kColors) {
    for (const std::string& sentence : sides[color]) {
      if (std::ranges::count(sides[Other(color)], sentence) == 0) {
        sentences.push_back(
            absl::StrCat(ColorName(color), " only: ", sentence));
      } else if (color == kWhite) {
        sentences.push_back(sentence);
      }
    }
  }
  return sentences;
}

}  // namespace wildzero
