#include "engine/protocol/uci_go.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <optional>

#include "absl/strings/numbers.h"
#include "engine/notation/move_text.h"

namespace wildzero {
namespace {

// MCTS has no depth, so one "ply" stands for this many times the simulations.
constexpr double kSimulationsPerPly = 2;
constexpr int64_t kDepthOneSimulations = 64;

std::optional<int64_t> NumberAfter(std::span<const std::string_view> words,
                                   std::string_view key) {
  const auto found = std::ranges::find(words, key);
  int64_t number = 0;
  if (words.end() - found < 2 || !absl::SimpleAtoi(found[1], &number)) {
    return std::nullopt;
  }
  return std::max<int64_t>(number, 0);
}

std::string Score(const SearchReport::Line& line) {
  if (line.plies_to_win != 0) {
    const int moves = (std::abs(line.plies_to_win) + 1) / 2;
    return absl::StrCat("mate ", line.plies_to_win > 0 ? moves : -moves);
  }
  // 200 times the logit of the expected score.
  const float value = std::clamp(line.value_for_chooser, -0.999F, 0.999F);
  return absl::StrCat("cp ", std::lround(400 * std::atanh(value)));
}

}  // namespace

GoCommand ParseGo(std::span<const std::string_view> words, Color side,
                  absl::Duration move_overhead) {
  const auto duration = [&](std::string_view key) {
    return absl::Milliseconds(NumberAfter(words, key).value_or(0));
  };
  GoCommand go;
  SearchLimits& limits = go.limits;
  const std::string_view clock = side == kWhite ? "wtime" : "btime";
  if (NumberAfter(words, clock)) {
    const int64_t moves =
        std::min<int64_t>(NumberAfter(words, "movestogo").value_or(0), 1000);
    limits.time = TimeForMove(duration(clock) - move_overhead,
                              duration(side == kWhite ? "winc" : "binc"),
                              static_cast<int>(moves));
  }
  if (NumberAfter(words, "movetime")) {
    limits.time = std::min(limits.time, duration("movetime"));
  }
  limits.simulations = NumberAfter(words, "nodes").value_or(limits.simulations);
  if (const std::optional<int64_t> depth = NumberAfter(words, "depth")) {
    const int plies = static_cast<int>(std::clamp<int64_t>(*depth, 1, 20));
    limits.simulations = std::min<int64_t>(
        limits.simulations,
        kDepthOneSimulations *
            std::llround(std::pow(kSimulationsPerPly, plies - 1)));
  }
  go.infinite = std::ranges::count(words, "infinite") > 0;
  go.ponder = std::ranges::count(words, "ponder") > 0;
  return go;
}

std::string InfoLine(const Game& game, const SearchReport& report, int rank) {
  const SearchReport::Line& line = report.lines[rank];
  const double seconds = std::max(absl::ToDoubleSeconds(report.elapsed), 1e-6);
  std::string text = absl::StrCat(
      "info depth ", line.actions.size(), " multipv ", rank + 1, " score ",
      Score(line), " nodes ", report.simulations, " nps ",
      std::llround(static_cast<double>(report.simulations) / seconds), " time ",
      absl::ToInt64Milliseconds(report.elapsed), " pv");
  const std::unique_ptr<Game> future = game.Clone();
  for (const Action action : line.actions) {
    absl::StrAppend(&text, " ", CoordinateText(*future, action));
    future->Apply(future->Attempt(action));
  }
  return text;
}

}  // namespace wildzero
