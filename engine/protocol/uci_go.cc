#include "engine/protocol/uci_go.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <map>
#include <optional>

#include "absl/strings/numbers.h"
#include "engine/notation/epd.h"
#include "engine/notation/move_text.h"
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

SearchLimits LimitsOf(Numbers numbers, Color side,
                      absl::Duration move_overhead) {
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
  if (numbers.contains("mate"))
    limits.depth = std::min(limits.depth, 2 * numbers["mate"] + 6);
  return limits;
}

std::string Score(const SearchReport::Line& line) {
  return line.plies_to_win != 0 ? absl::StrCat("mate ", MovesToMate(line))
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
    const absl::StatusOr<Action> move = ParseChoice(game, word);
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
  go.limits = LimitsOf(numbers, game.chooser(), move_overhead);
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
  for (const Action action : game.Legal()) {
    const std::unique_ptr<Game> next = game.Clone();
    next->Apply(action);
    const uint64_t paths = next->Perft(depth - 1);
    say(absl::StrCat(CoordinateText(game, action), ": ", paths));
    total += paths;
  }
  say(absl::StrCat("\nNodes searched: ", total, "\n"));
}

std::string InfoLine(const Game& game, const SearchReport& report, int rank,
                     bool with_wdl) {
  const SearchReport::Line& line = report.lines[rank];
  const double seconds = std::max(absl::ToDoubleSeconds(report.elapsed), 1e-6);
  std::string text = absl::StrCat(
      "info depth ", report.depth, " multipv ", rank + 1, " score ",
      Score(line), with_wdl ? WdlText(ChancesOf(report, line)) : "", " nodes ",
      report.simulations, " nps ",
      std::llround(static_cast<double>(report.simulations) / seconds), " time ",
      absl::ToInt64Milliseconds(report.elapsed), " pv");
  const std::unique_ptr<Game> future = game.Clone();
  for (const Action action : line.actions) {
    absl::StrAppend(&text, " ", CoordinateText(*future, action));
    future->Apply(future->Attempt(action));
  }
  return text;
}

std::string BestMoveLine(const Game& game, const SearchReport::Line& line) {
  std::string text = "bestmove " + CoordinateText(game, line.actions[0]);
  if (!game.rules().plain || line.actions.size() < 2) return text;
  const std::unique_ptr<Game> next = game.Clone();
  next->Apply(line.actions[0]);
  return absl::StrCat(text, " ponder ", CoordinateText(*next, line.actions[1]));
}

}  // namespace wildzero
