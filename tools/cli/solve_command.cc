#include <iostream>
#include <nlohmann/json.hpp>

#include "absl/strings/str_format.h"
#include "engine/notation/move_text.h"
#include "engine/notation/playthrough.h"
#include "engine/player/folders.h"
#include "engine/solve/solver.h"
#include "engine/variants/start.h"
#include "tools/cli/commands.h"
#include "tools/cli/common_flags.h"
#include "tools/cli/console.h"
#include "tools/util/json_text.h"

namespace wildzero {
namespace {

// Between looks at the clock.
constexpr int64_t kPositionsPerCheck = 1 << 14;

class SolveCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    position_.Declare(flags);
    flags.Time(time_, "Gives up after this long, by default 10m");
    flags.Number("--memory MB", megabytes_, 16, 1 << 24,
                 "The most for tables, and four times the most for searches");
    flags.Json(json_);
  }

  absl::Status Run() override {
    ASSIGN_OR_RETURN(const PositionFlags::Choice choice, position_.Choose());
    if (!choice.variant->rules().plain) {
      return BadInput(choice.variant->name(),
                      " cannot be solved: that needs two sides that take turns "
                      "on one open board, without chance or magic");
    }
    if (!choice.given) RETURN_IF_ERROR(CheckPlayable(*choice.variant));
    ASSIGN_OR_RETURN(const Playthrough play,
                     Playthrough::From(choice.variant, choice.fen));
    const Solution solution = SolveInTime(play);
    std::cout << (json_ ? JsonText(AsJson(play.game(), solution))
                        : AsText(play.game(), solution))
              << "\n";
    return absl::OkStatus();
  }

 private:
  Solution SolveInTime(const Playthrough& play) {
    const SolverOptions options{{Tablebase::kLarge, megabytes_ << 20,
                                 UserCache(kTablesFolder), /*writes=*/true},
                                (megabytes_ << 20) / 4};
    ProgressLine progress;
    const StopSignal& stop = Interrupt();
    int64_t next_check = 0;
    bool goes_on = true;
    return Solve(play.variant(), play.game(), options, [&](int64_t positions) {
      positions_ += positions;
      if (positions > 0 && positions_ < next_check) return goes_on;
      next_check = positions_ + kPositionsPerCheck;
      if (progress.Due())
        progress.Show(absl::StrCat("solving: ", positions_, " positions"));
      return goes_on = !stop.requested() && clock_.Elapsed() < time_;
    });
  }

  Json AsJson(const Game& game, const Solution& solution) const {
    constexpr std::array kResults = {"unknown", "white", "black", "draw"};
    return Json{
        {"fen", FenOf(game)},
        {"result", kResults[static_cast<int>(solution.result)]},
        {"best", solution.move ? CoordinateText(game, *solution.move) : ""},
        {"method", solution.method},
        {"positions", positions_},
        {"seconds", clock_.Seconds()}};
  }

  std::string AsText(const Game& game, const Solution& solution) const {
    constexpr std::array kResults = {"Unknown: nothing was proven",
                                     "White wins", "Black wins", "A draw"};
    std::string text = absl::StrCat(
        FenOf(game), "\n", kResults[static_cast<int>(solution.result)]);
    if (solution.move)
      absl::StrAppend(&text, ", by ", SanText(game, *solution.move));
    if (solution.result != Result::kOngoing)
      absl::StrAppend(&text, ". Proven by ", solution.method);
    absl::StrAppendFormat(&text, ", in %d positions and %.1f s.", positions_,
                          clock_.Seconds());
    return text;
  }

  PositionFlags position_;
  absl::Duration time_ = absl::Minutes(10);
  int64_t megabytes_ = 4096;
  bool json_ = false;
  const Stopwatch clock_;
  int64_t positions_ = 0;
};

}  // namespace

CommandInfo SolveInfo() {
  return Describe<SolveCommand>(
      "solve", "Proves the result of a small start or position",
      "chess --fen '8/8/8/4k3/8/8/4P3/4K3 w - - 0 1'");
}

}  // namespace wildzero
