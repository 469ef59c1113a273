#include "engine/protocol/uci_go.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <optional>

#include "absl/strings/numbers.h"
#include "engine/notation/move_text.h"

namespace wildzero {
namespace {

std::optional<int64_t> NumberAfter(Words words, std::string_view key) {
  const auto found = std::ranges::find(words, key);
  int64_t number = 0;
  if (words.end() - found < 2 || !absl::SimpleAtoi(found[1], &number)) {
    return std::nullopt;
  }
  return std::max<int64_t>(number, 0);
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

// No other word of `go` can be read as a move.
std::vector<Action> SearchMoves(Words words, const Game& game) {
  std::vector<Action> moves;
  const bool tries = game.HidesFrom(game.chooser());
  for (const std::string_view word :
       Words(std::ranges::find(words, "searchmoves"), words.end())) {
    if (const absl::StatusOr<Action> move = ParseChoice(game, word); move.ok())
      moves.push_back(tries ? move->AsTry() : *move);
  }
  return moves;
}

}  // namespace

GoCommand ParseGo(Words words, const Game& game, absl::Duration move_overhead) {
  const Color side = game.chooser();
  const auto duration = [&](std::string_view key) {
    return absl::Milliseconds(NumberAfter(words, key).value_or(0));
  };
  GoCommand go;
  SearchLimits& limits = go.limits;
  const std::string_view clock = side == kWhite ? "wtime" : "btime";
  if (NumberAfter(words, clock)) {
    const int64_t moves =
        std::min<int64_t>(NumberAfter(words, "movestogo").value_or(0), 1000);
    limits.UseClock(duration(clock) - move_overhead,
                    duration(side == kWhite ? "winc" : "binc"),
                    static_cast<int>(moves));
  }
  if (NumberAfter(words, "movetime")) {
    limits.time = std::min(limits.time, duration("movetime"));
  }
  limits.simulations = NumberAfter(words, "nodes").value_or(limits.simulations);
  limits.depth = NumberAfter(words, "depth").value_or(limits.depth);
  limits.moves = SearchMoves(words, game);
  go.infinite = std::ranges::count(words, "infinite") > 0;
  go.ponder = std::ranges::count(words, "ponder") > 0;
  return go;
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
