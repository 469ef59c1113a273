#include "engine/notation/betza.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <string>
#include <tuple>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/strip.h"
#include "engine/notation/betza_directions.h"
#include "engine/util/status.h"
#include "engine/util/text.h"

namespace wildzero {
namespace {

constexpr size_t kMaxLength = 200;
constexpr std::string_view kModifiers = "mcenpgijqza";

struct Atom {
  char letter;
  int longer;
  int shorter;
  int range;
};

// K and Q have two rows each.
constexpr int kRides = Stride::kUnlimited;
constexpr std::array<Atom, 17> kAtoms = {{
    {'W', 1, 0, 1},
    {'F', 1, 1, 1},
    {'D', 2, 0, 1},
    {'N', 2, 1, 1},
    {'A', 2, 2, 1},
    {'H', 3, 0, 1},
    {'C', 3, 1, 1},
    {'L', 3, 1, 1},
    {'Z', 3, 2, 1},
    {'J', 3, 2, 1},
    {'G', 3, 3, 1},
    {'K', 1, 0, 1},
    {'K', 1, 1, 1},
    {'R', 1, 0, kRides},
    {'B', 1, 1, kRides},
    {'Q', 1, 0, kRides},
    {'Q', 1, 1, kRides},
}};

using Leap = std::pair<int, int>;

// The directions of these atoms, in order round the circle.
std::vector<Leap> Ring(const std::vector<Atom>& atoms) {
  std::vector<Leap> ring;
  for (const Atom& atom : atoms) {
    for (int symmetry = 0; symmetry < 8; ++symmetry) {
      Leap leap((symmetry & 1) != 0 ? -atom.longer : atom.longer,
                (symmetry & 2) != 0 ? -atom.shorter : atom.shorter);
      if ((symmetry & 4) != 0) std::swap(leap.first, leap.second);
      if (std::ranges::count(ring, leap) == 0) ring.push_back(leap);
    }
  }
  std::ranges::sort(
      ring, {}, [](Leap leap) { return std::atan2(leap.second, leap.first); });
  return ring;
}

// Those of `ring` that lead furthest on from `first`.
std::vector<Leap> Outward(Leap first, std::vector<Leap> ring) {
  const auto gain = [&](Leap leap) {
    return (first.first * leap.first + first.second * leap.second) /
           std::hypot(leap.first, leap.second);
  };
  const double most = gain(std::ranges::max(ring, {}, gain));
  std::erase_if(ring, [&](Leap leap) { return gain(leap) < most - 1e-9; });
  return ring;
}

std::vector<Leap> Neighbours(Leap leap, const std::vector<Leap>& ring) {
  const size_t index = std::ranges::find(ring, leap) - ring.begin();
  return {ring[(index + 1) % ring.size()],
          ring[(index + ring.size() - 1) % ring.size()]};
}

// Reads terms, each of which is modifiers, an atom and a range.
class Parser {
 public:
  explicit Parser(std::string_view text) : rest_(text) {}

  absl::StatusOr<std::vector<Stride>> Parse() {
    while (true) {
      rest_ = absl::StripLeadingAsciiWhitespace(rest_);
      if (rest_.empty()) break;
      RETURN_IF_ERROR(ParseTerm());
    }
    return strides_;
  }

 private:
  absl::Status ParseTerm() {
    RETURN_IF_ERROR(ParseModifiers());
    const auto special = std::ranges::count_if(
        modifiers_, [](char c) { return absl::StrContains("jqza", c); });
    const bool bent = rest_.starts_with("t[");
    if (special + (bent ? 1 : 0) > 1 ||
        ((special > 0 || bent) &&
         modifiers_.find_first_of("npg") != std::string::npos))
      return BadInput(
          "j, q, z, a and t[] do not combine with each other, or with n, p or "
          "g");
    if (bent) return ParseBentTerm();
    ASSIGN_OR_RETURN(const std::vector<Atom> atoms, ParseAtoms());
    if (absl::StrContains(modifiers_, 'q') ||
        absl::StrContains(modifiers_, 'z'))
      return AddCurves(atoms);
    const int range = ParseRange(atoms.front());
    if (absl::StrContains(modifiers_, 'a')) return AddDoubleMoves(atoms, range);
    if (absl::StrContains(modifiers_, 'j'))
      return AddJumps(atoms.front(), range);
    for (const Atom& atom : atoms) AddStrides(Modified(range), atom);
    return absl::OkStatus();
  }

  // t[FR] leaps as F, and may then go on outward as R.
  absl::Status ParseBentTerm() {
    const absl::Status malformed =
        BadInput("write a bent move as one leap and then an atom, like t[FR]");
    rest_.remove_prefix(2);
    if (rest_.empty()) return malformed;
    ASSIGN_OR_RETURN(const std::vector<Atom> first, ParseAtoms());
    if (rest_.empty() || first.front().range > 1) return malformed;
    ASSIGN_OR_RETURN(const std::vector<Atom> second, ParseAtoms());
    const int range = std::min(ParseRange(second.front()) + 1, kRides);
    if (!absl::ConsumePrefix(&rest_, "]")) return malformed;
    AddCourses(Modified(range), Stride::kBent, first,
               [&](Leap leap) { return Outward(leap, Ring(second)); });
    return absl::OkStatus();
  }

  // These ride, unless they have a range.
  absl::Status AddCurves(const std::vector<Atom>& atoms) {
    const bool limited = !rest_.empty() && absl::ascii_isdigit(rest_[0]);
    const int range = ParseRange(atoms.front());
    AddCourses(Modified(limited ? range : kRides),
               absl::StrContains(modifiers_, 'q') ? Stride::kCircular
                                                  : Stride::kCrooked,
               atoms, [&](Leap leap) { return Neighbours(leap, Ring(atoms)); });
    return absl::OkStatus();
  }

  // What follows the a is about the second step: f is straight on, b is back,
  // and otherwise it goes any way but back.
  absl::Status AddDoubleMoves(const std::vector<Atom>& atoms, int range) {
    if (!modifiers_.starts_with("ca") || range > 1 ||
        atoms.front().longer > 1 ||
        second_directions_.find_first_not_of("fb") != std::string::npos) {
      return BadInput(
          "a is for a step that captures and goes on, as in caK, cafF and "
          "cabK; write a bent move like t[FR]");
    }
    modifiers_.erase(0, 2);
    AddCourses(Modified(2), Stride::kAgain, atoms, [&](Leap first) {
      std::vector<Leap> next = Ring(atoms);
      std::erase_if(next, [&](Leap leap) {
        if (leap == Leap(-first.first, -first.second))
          return !absl::StrContains(second_directions_, 'b');
        return !second_directions_.empty() &&
               !(leap == first && absl::StrContains(second_directions_, 'f'));
      });
      return next;
    });
    return absl::OkStatus();
  }

  absl::Status AddJumps(const Atom& atom, int range) {
    if (range > 1 || atom.longer != 2 || atom.shorter == 1)
      return BadInput("j is for a leap over one square: jD or jA");
    Stride stride = Modified(1);
    stride.way = Stride::kGrasshopper;
    stride.hurdle_is_adjacent = true;
    AddStrides(stride, {'\0', 1, atom.shorter / 2, 1});
    return absl::OkStatus();
  }

  absl::Status ParseModifiers() {
    modifiers_.clear();
    directions_.clear();
    second_directions_.clear();
    for (; !rest_.empty() && absl::ascii_islower(rest_[0]) &&
           !rest_.starts_with("t[");
         rest_.remove_prefix(1)) {
      if (absl::StrContains(kModifiers, rest_[0])) {
        modifiers_ += rest_[0];
      } else if (IsDirectionLetter(rest_[0])) {
        (absl::StrContains(modifiers_, 'a') ? second_directions_
                                            : directions_) += rest_[0];
      } else {
        return BadInput(
            "unknown modifier ", Quote(rest_.substr(0, 1)),
            "; use m c e n p g i j q z a t[], or the directions f b l r v s h");
      }
    }
    if (rest_.empty()) return BadInput("end it with an atom, such as W or N");
    return absl::OkStatus();
  }

  absl::StatusOr<std::vector<Atom>> ParseAtoms() {
    if (rest_[0] == '(') return ParseLeap();
    std::vector<Atom> atoms;
    for (const Atom& atom : kAtoms) {
      if (atom.letter == rest_[0]) atoms.push_back(atom);
    }
    if (atoms.empty()) {
      return BadInput("unknown atom ", Quote(rest_.substr(0, 1)),
                      "; use W F D N A H C Z G K R B Q, or a leap like (4,1)");
    }
    rest_.remove_prefix(1);
    return atoms;
  }

  absl::StatusOr<std::vector<Atom>> ParseLeap() {
    if (rest_.size() < 5 || !absl::ascii_isdigit(rest_[1]) || rest_[2] != ',' ||
        !absl::ascii_isdigit(rest_[3]) || rest_[4] != ')' ||
        rest_.starts_with("(0,0)")) {
      return BadInput("write a leap as two digits, like (4,1)");
    }
    const auto [shorter, longer] =
        std::minmax({rest_[1] - '0', rest_[3] - '0'});
    rest_.remove_prefix(5);
    return std::vector<Atom>{{'\0', longer, shorter, 1}};
  }

  // A doubled atom, or a range of 0, rides without limit.
  int ParseRange(const Atom& atom) {
    if (rest_.empty()) return atom.range;
    if (atom.letter != '\0' && rest_[0] == atom.letter) {
      rest_.remove_prefix(1);
      if (rest_.empty() || !absl::ascii_isdigit(rest_[0])) return kRides;
    }
    if (!absl::ascii_isdigit(rest_[0])) return atom.range;
    int range = 0;
    for (; !rest_.empty() && absl::ascii_isdigit(rest_[0]);
         rest_.remove_prefix(1)) {
      range = std::min(range * 10 + (rest_[0] - '0'), kRides);
    }
    return range == 0 ? kRides : range;
  }

  Stride Modified(int range) const {
    const bool quiet = absl::StrContains(modifiers_, 'm');
    const bool capture = absl::StrContains(modifiers_, 'c') ||
                         absl::StrContains(modifiers_, 'e');
    Stride stride{.range = range,
                  .quiet = quiet || !capture,
                  .capture = capture || !quiet,
                  .initial = absl::StrContains(modifiers_, 'i')};
    if (absl::StrContains(modifiers_, 'n')) stride.way = Stride::kLame;
    if (absl::StrContains(modifiers_, 'p')) stride.way = Stride::kHopper;
    if (absl::StrContains(modifiers_, 'g')) stride.way = Stride::kGrasshopper;
    return stride;
  }

  void Add(const Stride& stride) {
    if (MatchesDirections(directions_, stride.files, stride.ranks) &&
        std::ranges::find(strides_, stride) == strides_.end())
      strides_.push_back(stride);
  }

  // `next_leaps` gives those that may follow a first leap.
  template <typename NextLeaps>
  void AddCourses(Stride stride, Stride::Course course,
                  const std::vector<Atom>& atoms, NextLeaps next_leaps) {
    stride.course = course;
    for (const Leap& first : Ring(atoms)) {
      std::tie(stride.files, stride.ranks) = first;
      for (const Leap& next : next_leaps(first)) {
        std::tie(stride.next_files, stride.next_ranks) = next;
        Add(stride);
      }
    }
  }

  void AddStrides(Stride stride, const Atom& atom) {
    for (int symmetry = 0; symmetry < 8; ++symmetry) {
      stride.files = (symmetry & 1) != 0 ? -atom.longer : atom.longer;
      stride.ranks = (symmetry & 2) != 0 ? -atom.shorter : atom.shorter;
      if ((symmetry & 4) != 0) std::swap(stride.files, stride.ranks);
      Add(stride);
    }
  }

  std::string_view rest_;
  std::string modifiers_;
  std::string directions_;
  std::string second_directions_;  // After an a.
  std::vector<Stride> strides_;
};

}  // namespace

absl::StatusOr<std::vector<Stride>> ParseBetza(std::string_view text) {
  if (text.size() > kMaxLength) {
    return BadInput("the moves ", Quote(text), " are longer than the limit of ",
                    kMaxLength, " characters");
  }

  return In(absl::StrCat("moves ", Quote(text)), Parser(text).Parse());
}

}  // namespace wildzero
