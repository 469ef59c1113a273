#include "engine/board/geometry.h"

#include <algorithm>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/strip.h"
#include "engine/util/status.h"
#include "engine/util/text.h"

namespace wildzero {
namespace {

// The index of a rank written from 1 or from -1, or -1 if there is none.
int ParseRank(const Geometry& board, std::string_view text) {
  int number = 0;
  if (!absl::SimpleAtoi(text, &number)) return -1;
  const int rank = number < 0 ? board.ranks + number : number - 1;
  return board.Holds(0, rank) ? rank : -1;
}

// These return an empty set for bad text.
SquareSet ParseRanks(const Geometry& board, std::string_view first,
                     std::string_view last) {
  const int low = ParseRank(board, first);
  const int high = ParseRank(board, last);
  if (low < 0 || high < 0) return 0;
  return board.Box(board.At(0, low), board.At(board.files - 1, high));
}

SquareSet ParseBox(const Geometry& board, std::string_view text) {
  const Square corner = board.ConsumeSquare(text);
  const Square opposite =
      absl::ConsumePrefix(&text, "-") ? board.ConsumeSquare(text) : corner;
  if (corner == kNoSquare || opposite == kNoSquare || !text.empty()) return 0;
  return board.Box(corner, opposite);
}

SquareSet ParseWords(const Geometry& board,
                     const std::vector<std::string_view>& words) {
  if (words.size() == 1) {
    return words[0] == "all" ? board.All() : ParseBox(board, words[0]);
  }
  if (words.size() == 2 && words[0] == "rank") {
    return ParseRanks(board, words[1], words[1]);
  }
  if (words.size() == 4 && words[0] == "ranks" && words[2] == "to") {
    return ParseRanks(board, words[1], words[3]);
  }
  if (words.size() == 2 && words[0] == "file" && words[1].size() == 1) {
    const int file = words[1][0] - 'a';
    return board.Holds(file, 0) ? board.File(file) : 0;
  }
  return 0;
}

}  // namespace

SquareSet Geometry::FlipSet(SquareSet set) const {
  SquareSet flipped = 0;
  for (const Square square : Each(set)) flipped |= Bit(Flip(square));
  return flipped;
}

SquareSet Geometry::MirrorSet(SquareSet set) const {
  SquareSet mirrored = 0;
  for (const Square square : Each(set)) mirrored |= Bit(Mirror(square));
  return mirrored;
}

SquareSet Geometry::Box(Square corner, Square opposite) const {
  const auto [left, right] = std::minmax({FileOf(corner), FileOf(opposite)});
  const auto [low, high] = std::minmax({RankOf(corner), RankOf(opposite)});
  SquareSet box = 0;
  for (int rank = low; rank <= high; ++rank) {
    for (int file = left; file <= right; ++file) box |= Bit(At(file, rank));
  }
  return box;
}

std::string Geometry::Name(Square square) const {
  return static_cast<char>('a' + FileOf(square)) +
         std::to_string(RankOf(square) + 1);
}

Square Geometry::ConsumeSquare(std::string_view& text) const {
  if (text.empty()) return kNoSquare;
  size_t end = 1;
  int number = 0;
  while (end < text.size() && end <= 3 && absl::ascii_isdigit(text[end])) {
    number = number * 10 + (text[end++] - '0');
  }
  const int file = text[0] - 'a';
  if (!Holds(file, number - 1)) return kNoSquare;
  text.remove_prefix(end);
  return At(file, number - 1);
}

absl::StatusOr<SquareSet> Geometry::ParseRegion(std::string_view text) const {
  const std::string lower = absl::AsciiStrToLower(text);
  const SquareSet region = ParseWords(*this, SplitWords(lower));
  if (region != 0 || lower == "none") return region;
  return BadInput(Quote(text), " is not a region of the ", files, "x", ranks,
                  " board; write it like \"b2\", \"a1-c3\", \"file c\", "
                  "\"rank -1\", \"ranks 2 to 3\" or \"all\"");
}

}  // namespace wildzero
