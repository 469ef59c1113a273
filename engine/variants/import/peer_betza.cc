#include "engine/variants/import/peer_betza.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <set>
#include <tuple>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "engine/notation/betza_writer.h"
#include "engine/util/status.h"
#include "engine/util/text.h"

namespace wildzero {
namespace {

using Leap = std::pair<int, int>;  // Files and ranks.
using Strides = std::vector<Stride>;

constexpr int kUnlimited = Stride::kUnlimited;
// A hopper of this range must jump its neighbour.
constexpr int kJumpRange = 2;
constexpr std::string_view kAtoms = "WFDNAHLCJZGKRBQ";
constexpr std::string_view kModifiers = "mcenpgi";
constexpr std::string_view kVertical = "fbvh";
constexpr std::string_view kHorizontal = "lrsh";

struct Term {
  bool Has(char letter) const { return absl::StrContains(modifiers, letter); }

  std::string text;
  std::string modifiers;
  std::vector<std::string> directions;  // Of two letters each.
  char atom = 0;
  bool rides = false;
  int range = kUnlimited;
};

bool FormPair(char first, char second) {
  using absl::StrContains;
  return first == second ||
         (StrContains(kVertical, first) && StrContains(kHorizontal, second)) ||
         (StrContains(kHorizontal, first) && StrContains(kVertical, second));
}

// Takes a term off the front of `rest`.
absl::StatusOr<Term> ConsumeTerm(std::string_view& rest) {
  Term term;
  size_t at = 0;
  const auto next = [&] { return at + 1 < rest.size() ? rest[at + 1] : ' '; };
  for (; at < rest.size() && !absl::StrContains(kAtoms, rest[at]); ++at) {
    const char letter = rest[at];
    if (absl::StrContains(kModifiers, letter)) {
      term.modifiers += letter;
    } else if (absl::StrContains(kVertical, letter) ||
               absl::StrContains(kHorizontal, letter)) {
      if (FormPair(letter, next())) ++at;
      term.directions.push_back({letter, rest[at]});
    } else if (letter != ' ') {
      return BadInput("Fairy-Stockfish skips the ", Quote({&letter, 1}),
                      " in its moves; remove it");
    }
  }
  if (at == rest.size()) return BadInput("end its moves with an atom");
  term.atom = rest[at];
  term.rides = absl::StrContains("RBQ", term.atom);
  if (next() == term.atom || absl::ascii_isdigit(next())) {
    term.rides = true;
    ++at;
    if (rest[at] > '0' && rest[at] <= '9') term.range = rest[at] - '0';
  }
  if (term.Has('g') && !absl::ascii_isdigit(rest[at])) term.range = 1;
  term.text = rest.substr(0, at + 1);
  rest = absl::StripLeadingAsciiWhitespace(rest.substr(at + 1));
  return term;
}

// Each leap is seen as leaning forward or back and to one side, and as steep or
// flat. A straight one is seen in two ways, so `fhK` steps sideways too.
bool Chooses(const std::string& pair, bool steep, bool forward, bool right) {
  const char along = forward ? 'f' : 'b';
  const char across = right ? 'r' : 'l';
  const char main = steep ? along : across;
  const char side = steep ? across : along;
  const char axis = steep ? 'v' : 's';
  const char twist = (forward == right) == steep ? 'r' : 'l';
  const auto is = [&](char a, char b) { return pair[0] == a && pair[1] == b; };
  return is(main, main) || is(axis, axis) || is(side, main) || is(side, axis) ||
         is(along, 'h') || is(across, 'h') || is('h', twist);
}

std::set<Leap> LeapsOf(const Term& term) {
  std::vector<std::string> directions = term.directions;
  if (absl::StrContains("WDHR", term.atom)) {
    directions.clear();
    for (const std::string& pair : term.directions) {
      for (const char letter : pair) directions.emplace_back(2, letter);
    }
  }
  std::set<Leap> leaps;
  const Strides atom = ParseBetza({&term.atom, 1}).value();
  for (const Stride& s : atom) {
    const int excess = std::abs(s.ranks) - std::abs(s.files);
    for (int view = 0; view < 8; ++view) {
      const bool steep = (view & 1) != 0;
      const bool forward = (view & 2) != 0;
      const bool right = (view & 4) != 0;
      const auto chooses = [&](const std::string& pair) {
        return Chooses(pair, steep, forward, right);
      };
      if ((steep ? excess : -excess) >= 0 &&
          (forward ? s.ranks : -s.ranks) >= 0 &&
          (right ? s.files : -s.files) >= 0 &&
          (directions.empty() || std::ranges::any_of(directions, chooses))) {
        leaps.emplace(s.files, s.ranks);
      }
    }
  }
  return leaps;
}

// Leaps that differ only in their signs share a line, and so do a knight's.
Leap LineOf(Leap leap) {
  const int files = std::abs(leap.first);
  const int ranks = std::abs(leap.second);
  return files * ranks == 2 ? Leap(1, 2) : Leap(files, ranks);
}

// The quiet moves of a piece, or its captures, or its initial moves. A later
// term replaces an earlier one in the same direction.
class MoveSet {
 public:
  absl::Status Add(const Term& term) {
    const bool hops = term.Has('p') || term.Has('g');
    const bool lame = term.Has('n') && !term.rides;
    const bool on_line = absl::StrContains("WFKRBQ", term.atom);
    if ((hops && (lame || !on_line)) ||
        (term.rides && !on_line && term.atom != 'N') ||
        (lame && !absl::StrContains("DNAZJ", term.atom))) {
      return BadInput("Fairy-Stockfish does not support ", Quote(term.text));
    }
    for (const Leap& leap : LeapsOf(term)) {
      if (hops || term.rides) {
        (hops ? hops_ : rides_)[leap] = term.range;
      } else {
        steps_[leap] = lame ? Stride::kLame : Stride::kFree;
      }
    }
    return absl::OkStatus();
  }

  absl::StatusOr<Strides> ToStrides() const {
    Strides strides;
    for (const auto& [leap, way] : steps_) {
      const Leap line = LineOf(leap);
      const Leap half = {line.first / 2, line.second / 2};
      if (way == Stride::kLame &&
          (Uses(rides_, line, 1, kUnlimited) ||
           (line.first % 2 == 0 && line.second % 2 == 0 && !hops_.empty() &&
            (Uses(hops_, half, 1, kUnlimited) ||
             Uses(hops_, {half.second, half.first}, 1, kUnlimited))))) {
        return BadInput(
            "Fairy-Stockfish confuses its lame leaps with its "
            "hops or rides in the same directions");
      }
      strides.push_back({leap.first, leap.second, 1, way});
    }
    for (const auto& [leap, reach] : Reaches()) {
      RETURN_IF_ERROR(AddLine(leap, reach, strides));
    }
    return strides;
  }

 private:
  using Ranges = std::map<Leap, int>;

  static bool Uses(const Ranges& ranges, Leap line, int least, int most) {
    return std::ranges::any_of(ranges, [&](const auto& entry) {
      return LineOf(entry.first) == line && entry.second >= least &&
             entry.second <= most;
    });
  }

  // A hopper's range of 1 marks a grasshopper, which goes any distance.
  Ranges Reaches() const {
    Ranges reaches = rides_;
    for (const auto& [leap, range] : hops_) {
      reaches[leap] = std::max(reaches[leap], range == 1 ? kUnlimited : range);
    }
    return reaches;
  }

  // Every way in which the piece moves along a line holds in both directions,
  // as far as any of them goes there.
  absl::Status AddLine(Leap leap, int reach, Strides& strides) const {
    const Leap line = LineOf(leap);
    const auto add = [&](Stride::Way way) {
      strides.push_back({leap.first, leap.second, reach, way});
    };
    if (Uses(rides_, line, 1, kUnlimited)) add(Stride::kFree);
    if (reach == 1 || !Uses(hops_, line, 1, kUnlimited)) {
      return absl::OkStatus();
    }
    if (reach != kUnlimited && reach != kJumpRange) {
      return BadInput(
          "wildzero counts a hopper's range from its hurdle, and has only a "
          "range of 2 from its own square");
    }
    add(Uses(hops_, line, 2, kUnlimited) ? Stride::kHopper
                                         : Stride::kGrasshopper);
    return absl::OkStatus();
  }

  std::map<Leap, Stride::Way> steps_;
  Ranges rides_;
  Ranges hops_;
};

Strides Merged(Strides quiet, const Strides& captures) {
  for (Stride& stride : quiet) {
    stride.capture = std::ranges::count(captures, stride) > 0;
  }
  Strides merged = quiet;
  for (Stride stride : captures) {
    if (std::ranges::count(quiet, stride) > 0) continue;
    stride.quiet = false;
    merged.push_back(stride);
  }
  return merged;
}

// Equal for lists that differ only in order, or in how they pair the quiet
// moves with the captures.
auto Essence(const Strides& strides) {
  std::set<std::tuple<int, int, int, Stride::Way, bool>> essence;
  for (const Stride& s : strides) {
    if (s.quiet) essence.emplace(s.files, s.ranks, s.range, s.way, false);
    if (s.capture) essence.emplace(s.files, s.ranks, s.range, s.way, true);
  }
  return essence;
}

bool IsJump(const Stride& stride) {
  return stride.way >= Stride::kHopper && stride.range == kJumpRange;
}

// A jump is spelt as the lame leap over the same square, with j for n.
std::string Written(const Strides& strides) {
  Strides usual;
  Strides lame;
  for (const Stride& stride : strides) {
    if (!IsJump(stride)) {
      usual.push_back(stride);
      continue;
    }
    lame.push_back({kJumpRange * stride.files, kJumpRange * stride.ranks, 1,
                    Stride::kLame, stride.quiet, stride.capture});
  }
  std::string jumps = WriteBetza(lame);
  std::ranges::replace(jumps, 'n', 'j');
  return absl::StrCat(WriteBetza(usual),
                      usual.empty() || lame.empty() ? "" : " ", jumps);
}

// Keeps the author's own text where it means the same to us.
Moves Spelled(const Strides& strides, const std::string& original) {
  const absl::StatusOr<Strides> read = ParseBetza(original);
  const bool same = read.ok() && Essence(*read) == Essence(strides) &&
                    std::ranges::none_of(strides, IsJump);
  return {same ? original : Written(strides), strides};
}

void AppendTerm(std::string term, std::string& text) {
  std::erase(term, 'i');
  std::erase(term, 'e');  // It is in `enPassantTypes` by now.
  // The space keeps two atoms from reading as one doubled.
  absl::StrAppend(&text, !text.empty() && text.back() == term[0] ? " " : "",
                  term);
}

}  // namespace

absl::StatusOr<PieceMoves> TranslateBetza(std::string_view betza) {
  MoveSet quiet;
  MoveSet captures;
  MoveSet initial;
  std::string always_text;
  std::string initial_text;
  while (!betza.empty()) {
    ASSIGN_OR_RETURN(const Term term, ConsumeTerm(betza));
    AppendTerm(term.text, term.Has('i') ? initial_text : always_text);
    if (term.Has('m') || !term.Has('c')) {
      RETURN_IF_ERROR((term.Has('i') ? initial : quiet).Add(term));
    }
    if ((term.Has('c') || !term.Has('m')) && !term.Has('i')) {
      RETURN_IF_ERROR(captures.Add(term));
    }
  }
  ASSIGN_OR_RETURN(const Strides quiet_strides, quiet.ToStrides());
  ASSIGN_OR_RETURN(const Strides capture_strides, captures.ToStrides());
  ASSIGN_OR_RETURN(const Strides initial_strides, initial.ToStrides());
  return PieceMoves{
      Spelled(Merged(quiet_strides, capture_strides), always_text),
      Spelled(Merged(initial_strides, {}), initial_text)};
}

}  // namespace wildzero
