// `win.connect`: rows, lines, blocks and chains of pieces.
#include <algorithm>
#include <utility>
#include <vector>

#include "engine/messages/error_location.h"
#include "engine/rules/endings.h"
#include "engine/variants/rule_parts.h"

namespace wildzero {
namespace {

using Direction = std::pair<int, int>;

struct Pattern {
  KindSet kinds = 0;
  Verdict verdict = Verdict::kWins;
  // It is made by `needed` pieces in one of these.
  std::vector<SquareSet> windows = {};
  int needed = 0;
  // Or by a chain between these, over each square's neighbours.
  SquareSet from = 0;
  SquareSet to = 0;
  std::vector<SquareSet> neighbours = {};
};

std::vector<Direction> DirectionsOf(const proto::Connection& spec) {
  std::vector<Direction> directions;
  if (spec.along_ranks()) directions.emplace_back(1, 0);
  if (spec.along_files()) directions.emplace_back(0, 1);
  if (spec.along_diagonals())
    directions.insert(directions.end(), {{1, 1}, {1, -1}});
  return directions;
}

// Up to `length` squares, from `start` on.
SquareSet Ray(const Geometry& board, Square start, Direction direction,
              int length) {
  SquareSet ray = 0;
  for (int i = 0; i < length; ++i) {
    const int file = board.FileOf(start) + i * direction.first;
    const int rank = board.RankOf(start) + i * direction.second;
    if (board.Holds(file, rank)) ray |= Bit(board.At(file, rank));
  }
  return ray;
}

void AddSquare(const Geometry& board, const proto::Connection& spec,
               Square start, Pattern& pattern) {
  SquareSet around = 0;
  std::vector<SquareSet> windows;
  for (const auto& [files, ranks] : DirectionsOf(spec)) {
    const SquareSet behind =
        Ray(board, start, {-files, -ranks}, 2) ^ Bit(start);
    around |= behind | (Ray(board, start, {files, ranks}, 2) ^ Bit(start));
    if (spec.row() > 0)
      windows.push_back(Ray(board, start, {files, ranks}, spec.row()));
    if (spec.line() > 0 && behind == 0)
      windows.push_back(Ray(board, start, {files, ranks}, kMaxSquares));
  }
  const int last_file = board.FileOf(start) + spec.square() - 1;
  const int last_rank = board.RankOf(start) + spec.square() - 1;
  if (spec.square() > 0 && board.Holds(last_file, last_rank))
    windows.push_back(board.Box(start, board.At(last_file, last_rank)));
  for (const SquareSet window : windows) {
    if (Count(window) >= pattern.needed) pattern.windows.push_back(window);
  }
  pattern.neighbours.push_back(around);
}

absl::StatusOr<Pattern> CompilePattern(const proto::Connection& spec,
                                       Color color, const Rules& rules) {
  for (const auto& [field, count] :
       {std::pair("row", spec.row()), std::pair("line", spec.line()),
        std::pair("square", spec.square())})
    RETURN_IF_ERROR(CheckRange(field, count, 0, kMaxSquares));
  Pattern pattern{.verdict = static_cast<Verdict>(spec.verdict())};
  ASSIGN_OR_RETURN(pattern.kinds, FindKinds(rules, spec.pieces()));
  if (pattern.kinds == 0)
    pattern.kinds = rules.sides[color].kinds & ~rules.ownerless();
  ASSIGN_OR_RETURN(pattern.from, FindRegion(rules.board, spec.from(), color));
  ASSIGN_OR_RETURN(pattern.to, FindRegion(rules.board, spec.to(), color));
  const bool given[] = {spec.row() > 0, spec.line() > 0, spec.square() > 0,
                        pattern.from != 0};
  RETURN_IF_ERROR(
      Refuse({{std::ranges::count(given, true) != 1 ||
                   (pattern.from == 0) != (pattern.to == 0),
               "connect",
               "give `connect` one of `row`, `line`, `square`, or both `from` "
               "and `to`"},
              {rules.cylinder, "connect",
               "`connect` does not go round a cylinder; remove one"}}));
  pattern.needed = spec.row() + spec.line() + spec.square() * spec.square();
  for (const Square square : Each(rules.board.All()))
    AddSquare(rules.board, spec, square, pattern);
  return pattern;
}

bool HasChain(const Pattern& pattern, SquareSet pieces) {
  SquareSet reached = pieces & pattern.from;
  for (SquareSet fresh = reached; fresh != 0; reached |= fresh) {
    SquareSet next = 0;
    for (const Square square : Each(fresh)) next |= pattern.neighbours[square];
    fresh = next & pieces & ~reached;
  }
  return (reached & pattern.to) != 0;
}

template <typename Bits>
Outcome Connection(const Position<Bits>& position, Color color,
                   const Pattern& pattern) {
  if (position.last_mover() != color) return {};
  const Bits pieces = position.PiecesOf(color, pattern.kinds);
  const auto is_filled = [&](SquareSet window) {
    return Count(pieces & static_cast<Bits>(window)) >= pattern.needed;
  };
  if (!std::ranges::any_of(pattern.windows, is_filled) &&
      !HasChain(pattern, pieces))
    return {};
  return {Judge(position, pattern.verdict, color), Ending::kConnection};
}

absl::Status Compile(const proto::Variant& spec, Color color, Rules& rules) {
  for (const proto::Connection& connection : spec.win().connect()) {
    ASSIGN_OR_RETURN(
        const Pattern pattern,
        AtField({"win"}, CompilePattern(connection, color, rules)));
    NoteRegion(pattern.from, rules);
    NoteRegion(pattern.to, rules);
    rules.sides[color].ending_rules.emplace_back([=](const auto& position) {
      return Connection(position, color, pattern);
    });
  }
  return absl::OkStatus();
}

const RuleParts::Registration kRegistration("connections", Compile);

}  // namespace
}  // namespace wildzero
