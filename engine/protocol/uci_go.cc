#include "engine/protocol/uci_go.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <map>
#include <optional>

#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "engine/notation/epd.h"
#include "engine/notation/move_text.h"
#include "engine/player/plies.h"
#include "engine/util/text.h"

namespace wildzero {
namespace {

constexpr std::string_view kNumberKeys[] = {
    "wtime",    "btime", "winc",  "binc", "movestogo",
    "movetime", "nodes", "depth", "mate", "perft"};
constexpr double kLargestNumber = 1e15;

using Numbers = std::map<std::string_view, int64_t>;

absl::StatusOr<Numbers> ReadNumbers(Words words) {
  Numbers numbers;
  for (size_t i = 0; i < words.size(); ++i) {
    if (std::ranges::count(kNumberKeys, words[i]) == 0) continue;
    double number = 0;
    if (i + 1 == words.size() || !absl::SimpleAtod(words[i + 1], &number) ||
        std::isnan(number))
      return BadInput("write a number after ", Quote(words[i]));
    numbers[words[i]] =
        static_cast<int64_t>(std::clamp(number, 0.0, kLargestNumber));
  }
  return numbers;
}

SearchLimits LimitsOf(Numbers numbers, const Game& game,
                      absl::Duration move_overhead) {
  const Color side = game.chooser();
  SearchLimits limits;
  if (numbers.contains("wtime") || numbers.contains("btime")) {
    // One clock alone stands for both.
    const bool white = numbers.contains("wtime") &&
                       (side == kWhite || !numbers.contains("btime"));
    limits.UseClock(
        absl::Milliseconds(numbers[white ? "wtime" : "btime"]) - move_overhead,
        absl::Milliseconds(numbers[white ? "winc" : "binc"]),
        static_cast<int>(std::min<int64_t>(numbers["movestogo"], 1000)));
  }
  if (numbers.contains("movetime"))
    limits.time =
        std::min(limits.time, absl::Milliseconds(numbers["movetime"]));
  if (numbers.contains("nodes")) limits.simulations = numbers["nodes"];
  if (numbers.contains("depth")) limits.depth = numbers["depth"];
  // Reductions make a search shallower than its depth.
  if (numbers.contains("mate")) {
    limits.depth = std::min(limits.depth,
                            2 * numbers["mate"] * game.rules().most_steps + 6);
  }
  return limits;
}

// One word for each ply. A last move whose wall is not known is left out,
// unless it is the only one.
std::vector<std::string> PlyTexts(const Game& game,
                                  std::span<const Action> line) {
  std::vector<std::string> texts;
  const std::unique_ptr<Game> future = game.Clone();
  for (const Action action : line) {
    texts.push_back(CoordinateText(*future, action));
    future->Apply(future->Attempt(action));
  }
  if (!game.rules().places_walls() || game.rules().hides()) return texts;
  texts = TurnTexts(game, line);
  if (future->memory().wall_due && texts.size() > 1) texts.pop_back();
  return texts;
}

// Whether the side to move is to move again after the first two plies of
// `line`, but not after the first.
bool HasOneReply(const Game& game, std::span<const Action> line) {
  if (!game.rules().plain) return false;
  const std::unique_ptr<Game> future = game.Clone();
  std::vector<Color> sides;
  for (const Action action : line) {
    future->Apply(action);
    if (EndsPly(*future, action)) sides.push_back(future->side());
  }
  return sides.size() > 1 && sides[0] != game.side() && sides[1] == game.side();
}

// Calls `visit` with the actions of each legal ply, and the game after it.
void ForEachPly(
    const Game& game, std::vector<Action> begun,
    const std::function<void(std::span<const Action>, const Game&)>& visit) {
  for (const Action action : game.Legal()) {
    const std::unique_ptr<Game> next = game.Clone();
    next->Apply(action);
    begun.push_back(action);
    if (next->rules().plain && next->memory().wall_due) {
      ForEachPly(*next, begun, visit);
    } else {
      visit(begun, *next);
    }
    begun.pop_back();
  }
}

// Of a move with its wall, the move.
absl::StatusOr<Action> ParseSearchMove(const Game& game,
                                       std::string_view word) {
  absl::StatusOr<Action> move = ParseChoice(game, word);
  if (move.ok() || !game.rules().places_walls()) return move;
  ForEachPly(game, {}, [&](std::span<const Action> ply, const Game& /*next*/) {
    if (!move.ok() && TurnTexts(game, ply)[0] == word) move = ply[0];
  });
  return move;
}

std::string Score(const Game& game, const SearchReport::Line& line) {
  return line.plies_to_win != 0 ? absl::StrCat("mate ", MovesToMate(game, line))
                                : absl::StrCat("cp ", Centipawns(line));
}

std::string WdlText(const Wdl& chances) {
  const int64_t win = std::lround(1000 * chances.win);
  const int64_t loss = std::min(std::lround(1000 * chances.loss), 1000 - win);
  return absl::StrCat(" wdl ", win, " ", 1000 - win - loss, " ", loss);
}

// The moves run up to the next word of the protocol.
absl::StatusOr<std::vector<Action>> SearchMoves(Words words, const Game& game) {
  std::vector<Action> moves;
  const auto first = std::ranges::find(words, "searchmoves");
  if (first == words.end()) return moves;
  const bool tries = game.HidesFrom(game.chooser());
  absl::Status error;
  for (const std::string_view word : Words(first + 1, words.end())) {
    if (word == "infinite" || word == "ponder" ||
        std::ranges::count(kNumberKeys, word) > 0)
      break;
    const absl::StatusOr<Action> move = ParseSearchMove(game, word);
    if (move.ok()) moves.push_back(tries ? move->AsTry() : *move);
    error.Update(move.status());
  }
  if (moves.empty()) RETURN_IF_ERROR(error);
  return moves;
}

}  // namespace

absl::StatusOr<GoCommand> ParseGo(Words words, const Game& game,
                                  absl::Duration move_overhead) {
  ASSIGN_OR_RETURN(Numbers numbers, ReadNumbers(words));
  GoCommand go;
  if (numbers.contains("perft")) {
    if (numbers["perft"] < 1 || numbers["perft"] > kDeepestPerft)
      return BadInput("perft takes a depth from 1 to ", kDeepestPerft);
    go.perft = static_cast<int>(numbers["perft"]);
  }
  go.limits = LimitsOf(numbers, game, move_overhead);
  ASSIGN_OR_RETURN(go.limits.moves, SearchMoves(words, game));
  go.infinite = std::ranges::count(words, "infinite") > 0;
  go.ponder = std::ranges::count(words, "ponder") > 0;
  // The proof heeds neither a clock nor a count of nodes.
  if (!go.limits.timed() && !numbers.contains("nodes"))
    go.mate_moves = numbers["mate"];
  return go;
}

void SayPerft(const Game& game, int depth,
              const std::function<void(std::string_view)>& say) {
  uint64_t total = 0;
  ForEachPly(game, {}, [&](std::span<const Action> ply, const Game& next) {
    const uint64_t paths = next.Perft(depth - 1);
    say(absl::StrCat(PlyTexts(game, ply)[0], ": ", paths));
    total += paths;
  });
  say(absl::StrCat("\nNodes searched: ", total, "\n"));
}

std::string InfoLine(const Game& game, const SearchReport& report, int rank,
                     bool with_wdl) {
  const SearchReport::Line& line = report.lines[rank];
  const double seconds = std::max(absl::ToDoubleSeconds(report.elapsed), 1e-6);
  return absl::StrCat(
      "info depth ", report.depth, " multipv ", rank + 1, " score ",
      Score(game, line), with_wdl ? WdlText(ChancesOf(report, line)) : "",
      " nodes ", report.simulations, " nps ",
      std::llround(static_cast<double>(report.simulations) / seconds), " time ",
      absl::ToInt64Milliseconds(report.elapsed), " pv ",
      absl::StrJoin(PlyTexts(game, line.actions), " "));
}

std::string BestMoveLine(const Game& game, const SearchReport::Line& line) {
  const std::vector<std::string> plies = PlyTexts(game, line.actions);
  return absl::StrCat(
      "bestmove ", plies[0],
      HasOneReply(game, line.actions) ? " ponder " + plies[1] : "");
}

}  // namespace wildzero
