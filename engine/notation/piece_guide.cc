#include "engine/notation/piece_guide.h"

#include <algorithm>
#include <cstdlib>
#include <set>
#include <tuple>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace wildzero {
namespace {

constexpr size_t kMostSquaresNamed = 6;

// Strides that differ only in their direction.
struct Gait {
  bool rides() const { return model.range > 1; }
  bool oblique() const { return shorter != 0 && shorter != longer; }
  bool goes_everywhere() const {
    return directions.size() == (oblique() ? 8 : 4);
  }

  ZonedStride model;  // With no direction.
  int longer;
  int shorter;
  // To the owner's right, and ahead.
  std::vector<std::pair<int, int>> directions = {};
};

// Leaves only the lengths of its next leap, the longer first.
void ForgetNextDirection(Stride& stride) {
  std::tie(stride.next_ranks, stride.next_files) =
      std::minmax({std::abs(stride.next_files), std::abs(stride.next_ranks)});
}

std::vector<Gait> GaitsOf(const Rules& rules, Color color, Kind kind) {
  std::vector<Gait> gaits;
  const int turn = color == kWhite ? 1 : -1;
  for (ZonedStride stride : rules.sides[color].pieces[kind].strides) {
    // A hop over a neighbour is a leap of two squares.
    const int scale = stride.hurdle_is_adjacent ? 2 * turn : turn;
    const int files = scale * std::exchange(stride.files, 0);
    const int ranks = scale * std::exchange(stride.ranks, 0);
    if (stride.hurdle_is_adjacent) stride.range = 1;
    ForgetNextDirection(stride);
    const Gait gait{stride, std::max(std::abs(files), std::abs(ranks)),
                    std::min(std::abs(files), std::abs(ranks))};
    const auto known = std::ranges::find_if(gaits, [&](const Gait& other) {
      return other.model == stride && other.model.from == stride.from &&
             other.model.to == stride.to && other.longer == gait.longer &&
             other.shorter == gait.shorter;
    });
    auto& directions =
        (known == gaits.end() ? gaits.emplace_back(gait) : *known).directions;
    if (std::ranges::count(directions, std::pair(files, ranks)) == 0)
      directions.emplace_back(files, ranks);
  }
  return gaits;
}

// Betza's letter for the leap, or "" if it has none.
std::string_view Atom(const Gait& gait) {
  constexpr std::array<std::string_view, 4> kByLength = {"", "WF", "DNA",
                                                         "HCZG"};
  return gait.longer < std::ssize(kByLength)
             ? kByLength[gait.longer].substr(gait.shorter, 1)
             : "";
}

// Such as "F+ N": the leaps in order, with a '+' on those that repeat.
std::string Signature(const Geometry& board, const std::vector<Gait>& gaits) {
  std::set<std::string> leaps;
  for (const Gait& gait : gaits) {
    if (gait.model.initial || (board.All() & ~gait.model.to) != 0) continue;
    const bool usual = gait.goes_everywhere() &&
                       gait.model.way < Stride::kHopper &&
                       gait.model.course == Stride::kStraight;
    leaps.insert(absl::StrCat(Atom(gait).empty()
                                  ? absl::StrCat(gait.longer, ",", gait.shorter)
                                  : std::string(Atom(gait)),
                              gait.rides() ? "+" : "", usual ? "" : "?"));
  }
  return absl::StrJoin(leaps, " ");
}

// " from rank 2", or "" if `region` leaves nothing out.
std::string Within(const Geometry& board, std::string_view preposition,
                   SquareSet region) {
  region &= board.All();
  if (region == board.All() || region == 0) return "";
  return absl::StrCat(" ", preposition, " ", RegionText(board, region));
}

std::string Heading(const Gait& gait) {
  if (gait.goes_everywhere()) return "";
  std::set<std::string_view> ways;
  for (const auto& [right, ahead] : gait.directions)
    ways.insert(ahead > 0 ? "forwards" : ahead < 0 ? "backwards" : "sideways");
  return " " + absl::StrJoin(ways, " or ");
}

std::string Distance(const Gait& gait) {
  const int range = gait.model.range;
  const std::string_view line = gait.shorter == 0 ? "straight" : "diagonally";
  if (gait.longer == 1) {
    return absl::StrCat(range == Stride::kUnlimited ? "any distance "
                        : range == 1
                            ? "one square "
                            : absl::StrCat("up to ", range, " squares "),
                        line);
  }
  return absl::StrCat(gait.rides() ? "by repeated leaps of " : "by a leap of ",
                      gait.longer,
                      gait.oblique() ? absl::StrCat(" by ", gait.shorter)
                                     : absl::StrCat(" ", line));
}

// Of a gait whose later leaps turn.
std::string Course(const Gait& gait) {
  Gait first = gait;
  first.model.range = 1;
  const std::string start = Distance(first) + Heading(gait);
  if (gait.model.course == Stride::kCrooked)
    return start + ", and on in a zigzag";
  if (gait.model.course == Stride::kCircular)
    return start + ", and on in a circle";
  Gait rest{gait.model, gait.model.next_files, gait.model.next_ranks};
  if (rest.model.range != Stride::kUnlimited) --rest.model.range;
  return absl::StrCat(start, ", and may go on outwards ", Distance(rest));
}

std::vector<std::string> DoubleMoves(const PieceRules& piece) {
  const auto returns = [](const Stride& stride) {
    return stride.next_files == -stride.files &&
           stride.next_ranks == -stride.ranks;
  };
  std::vector<std::string> sentences;
  if (!std::ranges::all_of(piece.double_moves, returns))
    sentences.emplace_back("May capture a neighbour and take a second step.");
  if (std::ranges::any_of(piece.double_moves, returns))
    sentences.emplace_back("May capture a neighbour and step back.");
  return sentences;
}

std::string Explain(const Geometry& board, const Gait& gait) {
  constexpr std::array<std::string_view, 4> kWays = {
      "", ", unless it is blocked", ", after hopping over one piece",
      ", to land just beyond the first piece in its way"};
  const ZonedStride& stride = gait.model;
  const std::string where = stride.from == stride.to
                                ? Within(board, "among", stride.from)
                                : Within(board, "from", stride.from) +
                                      Within(board, "onto", stride.to);
  return absl::StrCat(
      stride.quiet ? "Moves " : "Captures ",
      stride.course == Stride::kStraight ? Distance(gait) + Heading(gait)
                                         : Course(gait),
      where,
      stride.hurdle_is_adjacent ? ", only over a piece" : kWays[stride.way],
      stride.capture ? "." : ", without capturing.");
}

std::string_view RoyalDuty(const SideRules& side) {
  if (!side.obeys_check)
    return "It may stand attacked, but losing the last one loses the game.";
  if (side.checkmated == Verdict::kWins)
    return "It must get out of check, but being checkmated wins.";
  if (side.checkmated != Verdict::kLoses) return "It must get out of check.";
  constexpr std::array kByGuarded = {
      "It must get out of check, and checkmate loses the game.",
      "Each one must get out of check, and checkmate loses the game.",
      "It may be captured, until only one is left; check applies to that one.",
      "Check applies only to the one nearest the a-file, and then rank 1; "
      "another may be captured.",
      "It is check only if all are attacked at once; until then, one may be "
      "captured.",
      "Check applies to it while it is the last of its kind; until then, it "
      "may be captured."};
  return kByGuarded[static_cast<int>(side.guarded)];
}

std::vector<std::string> Powers(const SideRules& side, Kind kind) {
  const std::pair<bool, std::string_view> powers[] = {
      {Has(side.royals, kind), RoyalDuty(side)},
      {side.pieces[kind].cylindrical, "It can cross the side edges."},
      {side.pieces[kind].reflective, "Its diagonals bounce off the edges."},
      {Has(side.petrifiers, kind), "It turns its victim to stone, from afar."},
      {Has(side.charmers, kind), "Its victim changes sides, and it stays put."},
      {Has(side.bombs, kind), "Dropped, it clears the squares around."},
      {Has(side.ownerless, kind), "It belongs to nobody, and never moves."},
      {Has(side.uncapturable, kind), "It cannot be captured."},
      {Has(side.living, kind), "It breeds and dies by Conway's Life."},
      {Has(side.blast_proof, kind), "It outlasts explosions."},
      {Has(side.intelligent, kind), "Its owner always picks its move."},
      {Has(side.rifles, kind), "It captures without leaving its square."},
  };
  std::vector<std::string> sentences;
  for (const auto& [holds, sentence] : powers) {
    if (holds) sentences.emplace_back(sentence);
  }
  return sentences;
}

// Of an oblique leap, the letter of the shorter leg comes first.
std::string BetzaDirection(int right, int ahead) {
  const std::string_view across = right > 0 ? "r" : right < 0 ? "l" : "";
  const std::string_view along = ahead > 0 ? "f" : ahead < 0 ? "b" : "";
  return std::abs(ahead) > std::abs(right) ? absl::StrCat(across, along)
                                           : absl::StrCat(along, across);
}

// What follows the direction. XBoard reads modifiers only in this order.
std::string BetzaMoves(const Rules& rules, const SideRules& side, Kind kind,
                       const Gait& gait) {
  const ZonedStride& stride = gait.model;
  const std::pair<bool, char> modifiers[] = {
      {!stride.capture, 'm'},
      {!stride.quiet, 'c'},
      {!stride.quiet && Has(side.pawns, kind), 'e'},
      {stride.way == Stride::kHopper && !stride.hurdle_is_adjacent, 'p'},
      {stride.way == Stride::kGrasshopper && !stride.hurdle_is_adjacent, 'g'},
      {rules.cylinder || side.pieces[kind].cylindrical, 'o'},
      {stride.way == Stride::kLame, 'n'},
      {stride.hurdle_is_adjacent, 'j'}};
  std::string text;
  for (const auto& [applies, letter] : modifiers) {
    if (applies) text += letter;
  }
  text += Atom(gait);
  if (gait.rides()) absl::StrAppend(&text, stride.range % Stride::kUnlimited);
  return text;
}

}  // namespace

Color OwnerOf(const Rules& rules, Kind kind) {
  return Has(rules.sides[kWhite].kinds, kind) ? kWhite : kBlack;
}

std::string RegionText(const Geometry& board, SquareSet region) {
  const int first = board.RankOf(First(region));
  const int last = board.RankOf(Last(region));
  if (region ==
      board.Box(board.At(0, first), board.At(board.files - 1, last))) {
    return first == last ? absl::StrCat("rank ", first + 1)
                         : absl::StrCat("ranks ", first + 1, " to ", last + 1);
  }
  std::vector<std::string> names;
  for (const Square square : Each(region)) names.push_back(board.Name(square));
  if (names.size() <= kMostSquaresNamed) return absl::StrJoin(names, ", ");
  return region == board.Box(First(region), Last(region))
             ? absl::StrCat("the squares ", names.front(), " to ", names.back())
             : absl::StrCat(names.size(), " of the squares");
}

std::string_view LookOf(const Rules& rules, Kind kind) {
  constexpr std::pair<std::string_view, std::string_view> kBySignature[] = {
      {"N", "knight"},        {"F+", "bishop"},      {"W+", "rook"},
      {"F+ W+", "queen"},     {"F W", "king"},       {"F", "fers"},
      {"W", "wazir"},         {"A", "alfil"},        {"F+ N", "archbishop"},
      {"N W+", "chancellor"}, {"F+ N W+", "amazon"}, {"C", "camel"},
      {"Z", "zebra"},         {"4,1", "giraffe"},    {"C N", "gnu"},
  };
  const SideRules& side = rules.sides[OwnerOf(rules, kind)];
  const std::pair<KindSet, std::string_view> by_role[] = {
      {side.royals, "king"},       {side.pawns, "pawn"},
      {side.bombs, "bomb"},        {side.living, "germ"},
      {side.ownerless, "pyramid"}, {side.petrifiers, "medusa"},
      {side.charmers, "mage"},
  };
  for (const auto& [kinds, look] : by_role) {
    if (Has(kinds, kind)) return look;
  }
  const std::string signature =
      Signature(rules.board, GaitsOf(rules, OwnerOf(rules, kind), kind));
  for (const auto& [known, look] : kBySignature) {
    // A king that is not royal must not be taken for one that is.
    if (known == signature && (look != "king" || side.royals == 0)) return look;
  }
  return "token";
}

std::vector<std::string> ExplainPiece(const Rules& rules, Kind kind) {
  const Color color = OwnerOf(rules, kind);
  const PieceRules& piece = rules.sides[color].pieces[kind];
  std::vector<std::string> sentences;
  for (const Gait& gait : GaitsOf(rules, color, kind))
    sentences.push_back(Explain(rules.board, gait));
  std::ranges::move(DoubleMoves(piece), std::back_inserter(sentences));
  if (piece.region != rules.board.All() && piece.region != 0) {
    sentences.push_back(
        absl::StrCat("Keeps to ", RegionText(rules.board, piece.region), "."));
  }
  std::vector<std::string_view> promotions;
  for (const Kind to : Each(piece.promotes_to))
    promotions.push_back(rules.kinds[to].name);
  if (!promotions.empty() && piece.promotion_region != 0) {
    sentences.push_back(absl::StrCat(
        "Promotes on ", RegionText(rules.board, piece.promotion_region), " to ",
        absl::StrJoin(promotions, " or "), "."));
  }
  std::ranges::move(Powers(rules.sides[color], kind),
                    std::back_inserter(sentences));
  return sentences;
}

std::string XboardBetza(const Variant& variant, Color color, Kind kind) {
  const Rules& rules = variant.rules();
  const SideRules& side = rules.sides[color];
  const SquareSet home = variant.model_start().Find(color, Bit<KindSet>(kind));
  std::string text;
  for (const Gait& gait : GaitsOf(rules, color, kind)) {
    if (Atom(gait).empty()) continue;
    const std::string_view initial = (gait.model.from & ~home) == 0 ? "i" : "";
    const std::string moves = BetzaMoves(rules, side, kind, gait);
    if (gait.goes_everywhere()) {
      absl::StrAppend(&text, initial, moves);
      continue;
    }
    for (const auto& [right, ahead] : gait.directions)
      absl::StrAppend(&text, initial, BetzaDirection(right, ahead), moves);
  }
  return text;
}

}  // namespace wildzero
