#include "engine/notation/betza_directions.h"

#include <cstdlib>
#include <utility>

#include "absl/strings/match.h"

namespace wildzero {
namespace {

bool IsVertical(char letter) { return absl::StrContains("fbvh", letter); }
bool IsHorizontal(char letter) { return absl::StrContains("lrsh", letter); }

// Whether a leap has any part in the direction `letter`.
bool Leans(char letter, int files, int ranks) {
  switch (letter) {
    case 'f':
      return ranks > 0;
    case 'b':
      return ranks < 0;
    case 'r':
      return files > 0;
    case 'l':
      return files < 0;
    case 'v':
      return ranks != 0;
    default:
      return files != 0;
  }
}

// Whether `letter` is the main direction of a leap.
bool Heads(char letter, int files, int ranks) {
  const int excess = std::abs(ranks) - std::abs(files);
  return Leans(letter, files, ranks) &&
         (IsVertical(letter) ? excess >= 0 : excess <= 0);
}

bool MatchesPair(char first, char second, int files, int ranks) {
  if (second == 'h') return Leans(first, files, ranks);
  if (first == 'h') {
    const int twist = files * ranks * (std::abs(ranks) - std::abs(files));
    return second == 'r' ? twist >= 0 : twist <= 0;
  }
  if (files == 0 || ranks == 0) {
    return Heads(first, files, ranks) || Heads(second, files, ranks);
  }
  if (first == 's' || first == 'v') std::swap(first, second);
  return Leans(first, files, ranks) && Heads(second, files, ranks);
}

bool FormPair(char first, char second) {
  return first == second || (IsVertical(first) && IsHorizontal(second)) ||
         (IsHorizontal(first) && IsVertical(second));
}

}  // namespace

bool IsDirectionLetter(char letter) {
  return IsVertical(letter) || IsHorizontal(letter);
}

bool MatchesDirections(std::string_view letters, int files, int ranks) {
  if (letters.empty()) return true;
  while (!letters.empty()) {
    const size_t length =
        letters.size() > 1 && FormPair(letters[0], letters[1]) ? 2 : 1;
    if (MatchesPair(letters[0], letters[length - 1], files, ranks)) return true;
    letters.remove_prefix(length);
  }
  return false;
}

}  // namespace wildzero
