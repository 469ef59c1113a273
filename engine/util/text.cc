#include "engine/util/text.h"

#include <algorithm>
#include <numeric>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"

namespace wildzero {
namespace {

constexpr size_t kLongestQuote = 120;

size_t EditDistance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j <= b.size(); ++j) {
      const size_t replace = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replace, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string FoldName(std::string_view name) {
  std::string folded = absl::AsciiStrToLower(name);
  std::erase_if(folded,
                [](char c) { return c == ' ' || c == '-' || c == '_'; });
  return folded;
}

std::string SuggestName(std::string_view typed,
                        std::span<const std::string> names) {
  const std::string folded = FoldName(typed.substr(0, kLongestQuote));
  size_t best_distance = folded.size() / 2 + 2;
  std::string suggestion;
  for (const std::string& name : names) {
    const size_t distance = EditDistance(folded, FoldName(name));
    if (distance < best_distance) {
      best_distance = distance;
      suggestion = absl::StrCat("; did you mean '", name, "'?");
    }
  }
  return suggestion;
}

std::string Quote(std::string_view text) {
  return absl::StrCat("'",
                      absl::Utf8SafeCHexEscape(text.substr(0, kLongestQuote)),
                      text.size() > kLongestQuote ? "...'" : "'");
}

std::string_view WithoutByteOrderMark(std::string_view text) {
  return absl::StripPrefix(text, "\xEF\xBB\xBF");
}

std::vector<std::string_view> SplitWords(std::string_view text) {
  return absl::StrSplit(text, absl::ByAsciiWhitespace(), absl::SkipEmpty());
}

std::string ShellWord(std::string_view text) {
  const bool plain = !text.empty() && std::ranges::all_of(text, [](char c) {
    return absl::ascii_isalnum(c) ||
           std::string_view("+,-./:=@_").find(c) != std::string_view::npos;
  });
  if (plain) return std::string(text);
  return absl::StrCat("'", absl::StrReplaceAll(text, {{"'", "'\\''"}}), "'");
}

}  // namespace wildzero
