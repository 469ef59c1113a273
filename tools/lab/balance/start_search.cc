#include "tools/lab/balance/start_search.h"

#include <cmath>

#include "engine/notation/move_text.h"
#include "engine/player/folders.h"
#include "engine/player/thinker.h"
#include "engine/solve/solver.h"

namespace wildzero {
namespace {

// For each node that a move of the games has.
constexpr int64_t kSolverPositions = 20000;
constexpr int64_t kSimulations = 2000;
constexpr int kMegabytes = 256;
constexpr float kNearlyWon = 0.9F;

Solution SolveBriefly(const Lab& lab, const Playthrough& play, int64_t nodes,
                      absl::Duration time) {
  const Stopwatch clock;
  int64_t left = nodes * kSolverPositions;
  return Solve(
      play.variant(), play.game(),
      {{.folder = UserCache(kTablesFolder)}, int64_t{kMegabytes} << 20},
      [&](int64_t positions) {
        left -= positions;
        return left > 0 && clock.Elapsed() < time && !lab.stop().requested();
      });
}

// Unlike alpha-beta's, its wins are proofs.
SearchReport SearchByMcts(const Lab& lab, const Playthrough& play,
                          const proto::JobPlayer& player, absl::Duration time) {
  proto::SearchConfig search = player.search();
  search.set_algorithm(proto::SearchConfig::MCTS);
  search.set_tree_megabytes(kMegabytes);
  return Thinker(lab.NetOf(player.net()), search)
      .Think(play, {.simulations = player.nodes() * kSimulations,
                    .time = time,
                    .uses_tables = false});
}

std::string ProofText(const Playthrough& play, const Solution& solution) {
  const std::string where = play.variant()->FixedStart().empty()
                                ? "the start " + play.start_fen()
                                : "the start";
  if (solution.result == Result::kDraw)
    return absl::StrCat("Best play from ", where, " is a draw.");
  return absl::StrCat(
      ColorName(solution.result == Result::kWhiteWins ? kWhite : kBlack),
      " wins by force from ", where,
      solution.move ? ", beginning " + SanText(play.game(), *solution.move)
                    : "",
      ".");
}

}  // namespace

absl::Status SearchStart(const Lab& lab, const VariantPtr& variant,
                         const proto::JobPlayer& player, uint64_t seed,
                         absl::Duration time, VariantReport& report) {
  ASSIGN_OR_RETURN(
      const Playthrough play,
      Playthrough::From(variant, DrawStarts(*variant, 1, seed)[0]));
  const Game& game = play.game();
  if (game.at_chance() || game.rules().hides()) {
    report.findings.emplace_back(
        "The start was not searched for a forced win, since it depends on "
        "chance or hidden pieces.");
    return absl::OkStatus();
  }
  lab.Report("searching the start of " + variant->name(), 0);
  Solution solution;
  if (game.rules().plain)
    solution = SolveBriefly(lab, play, player.nodes(), time / 2);
  if (solution.result == Result::kOngoing) {
    const SearchReport found = SearchByMcts(lab, play, player, time / 2);
    const SearchReport::Line& line = found.lines[0];
    if (line.plies_to_win == 0) {
      report.findings.push_back(
          absl::StrCat("A brief search of the start proves no result",
                       std::abs(line.value_for_chooser) > kNearlyWon
                           ? ", but suspects a forced win."
                           : "."));
      return absl::OkStatus();
    }
    solution.result = WinFor(Other(game.chooser()));
    if (line.plies_to_win > 0)
      solution = {WinFor(game.chooser()), found.best()};
  }
  report.result = solution.result;
  report.proof = ProofText(play, solution);
  report.findings.push_back(absl::StrCat(
      solution.result == Result::kDraw ? "SOLVED: " : "FORCED WIN: ",
      report.proof));
  return absl::OkStatus();
}

}  // namespace wildzero
