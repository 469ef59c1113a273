#include "engine/notation/betza_writer.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string_view>

#include "absl/strings/str_cat.h"

namespace wildzero {
namespace {

// From the widest to those of one leap.
constexpr auto kDirections = std::to_array<std::string_view>(
    {"", "v", "s", "f", "b", "l", "r", "fh", "bh", "fs", "bs", "fl", "fr", "bl",
     "br", "lf", "rf", "lb", "rb"});

std::string AtomAndRange(const Stride& stride) {
  // By the longer side of the leap, and then the shorter.
  constexpr auto kAtoms =
      std::to_array<std::string_view>({"", "WF", "DNA", "HCZG"});
  const auto [shorter, longer] =
      std::minmax({std::abs(stride.files), std::abs(stride.ranks)});
  const bool unlimited = stride.range == Stride::kUnlimited;
  if (unlimited && longer == 1) return shorter == 0 ? "R" : "B";
  std::string text = longer < std::ssize(kAtoms)
                         ? std::string(1, kAtoms[longer][shorter])
                         : absl::StrCat("(", longer, ",", shorter, ")");
  if (stride.range > 1) absl::StrAppend(&text, unlimited ? 0 : stride.range);
  return text;
}

std::string Atom(int files, int ranks, int range = 1) {
  return AtomAndRange({.files = files, .ranks = ranks, .range = range});
}

std::string WayAndAtom(const Stride& stride) {
  constexpr std::array kWays = {"", "n", "p", "g"};
  if (stride.hurdle_is_adjacent)
    return "j" + Atom(2 * stride.files, 2 * stride.ranks);
  if (stride.course == Stride::kStraight)
    return kWays[stride.way] + AtomAndRange(stride);
  const bool rides = stride.range == Stride::kUnlimited;
  const std::string first = Atom(stride.files, stride.ranks);
  if (stride.course == Stride::kBent) {
    return absl::StrCat("t[", first,
                        Atom(stride.next_files, stride.next_ranks,
                             stride.range - (rides ? 0 : 1)),
                        "]");
  }
  return absl::StrCat(
      stride.course == Stride::kCircular ? "q" : "z",
      first == Atom(stride.next_files, stride.next_ranks) ? first : "K",
      rides ? 0 : stride.range);
}

std::string WithoutDirection(const Stride& stride) {
  return absl::StrCat(stride.initial ? "i" : "", stride.capture ? "" : "m",
                      stride.quiet ? "" : "c", WayAndAtom(stride));
}

bool Holds(const std::vector<Stride>& strides, const Stride& stride) {
  return std::ranges::find(strides, stride) != strides.end();
}

}  // namespace

std::string WriteBetza(const std::vector<Stride>& strides) {
  const auto is_wanted = [&](const Stride& s) { return Holds(strides, s); };
  std::string text;
  std::vector<Stride> written;
  for (const Stride& stride : strides) {
    if (Holds(written, stride)) continue;
    for (const std::string_view direction : kDirections) {
      const std::string term =
          absl::StrCat(direction, WithoutDirection(stride));
      const std::vector<Stride> meant = ParseBetza(term).value();
      if (!Holds(meant, stride) || !std::ranges::all_of(meant, is_wanted)) {
        continue;
      }
      absl::StrAppend(&text, text.empty() ? "" : " ", term);
      written.insert(written.end(), meant.begin(), meant.end());
      break;
    }
  }
  return text;
}

}  // namespace wildzero
