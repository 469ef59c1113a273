#include "engine/variants/pgn_variant.h"

#include <algorithm>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "engine/util/text.h"
#include "engine/variants/catalog.h"

namespace wildzero {
namespace {

constexpr std::string_view kBeforeName[] = {"rated", "unrated", "casual"};
constexpr std::string_view kAfterName[] = {"game", "match"};

bool IsWildNumber(std::string_view word) {
  return word.size() > 1 && word[0] == 'w' && absl::ascii_isdigit(word[1]);
}

}  // namespace

std::string_view WithoutShuffle(std::string_view tag) {
  std::string_view rules = tag;
  absl::ConsumeSuffix(&rules, "960");
  const std::string folded = FoldName(rules);
  // Chess960 is a variant of its own.
  return folded.empty() || folded == kDefaultVariant ? tag : rules;
}

std::string VariantOfServerEvent(std::string_view event) {
  const std::vector<std::string> words =
      absl::StrSplit(absl::AsciiStrToLower(event), absl::ByAnyChar(" \t()"),
                     absl::SkipEmpty());
  if (!words.empty() && words[0] == "icc") {
    const auto wild = std::ranges::find_if(words, IsWildNumber);
    if (wild != words.end()) return VariantNamedIn(*wild);
  }
  const auto first = std::ranges::find_first_of(words, kBeforeName);
  const auto last = std::find_first_of(
      first, words.end(), std::begin(kAfterName), std::end(kAfterName));
  if (last == words.end()) return std::string(kDefaultVariant);
  return VariantNamedIn(absl::StrJoin(first, last, " "));
}

}  // namespace wildzero
