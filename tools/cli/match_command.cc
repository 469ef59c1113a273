#include <fcntl.h>

#include <iostream>
#include <nlohmann/json.hpp>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/time/clock.h"
#include "engine/arena/match.h"
#include "engine/notation/epd.h"
#include "engine/notation/pgn.h"
#include "engine/variants/opening_book.h"
#include "engine/variants/start.h"
#include "tools/cli/commands.h"
#include "tools/cli/common_flags.h"
#include "tools/cli/console.h"
#include "tools/cli/match_flags.h"
#include "tools/cli/output_guard.h"
#include "tools/cli/run_progress.h"
#include "tools/util/json_text.h"

namespace wildzero {
namespace {

constexpr int64_t kMostGames = 100000000;
constexpr int64_t kMostPlies = 10000;

std::string Summary(const proto::MatchTally& tally) {
  const EloEstimate estimate = EstimateElo(tally);
  return absl::StrFormat("+%d =%d -%d, %.1f%%, %+.0f Elo [%+.0f, %+.0f]",
                         tally.wins(), tally.draws(), tally.losses(),
                         100 * estimate.score, estimate.elo, estimate.low,
                         estimate.high);
}

std::string_view VerdictText(Sprt::Verdict verdict) {
  constexpr std::array kTexts = {"undecided", "low", "high"};
  return kTexts[verdict];
}

class MatchCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    position_.Declare(flags);
    flags.Text("PLAYER1", players_[0],
               "A net, a run directory, shipped, untrained, random, "
               "uci:COMMAND or xboard:COMMAND",
               Flags::kRequired);
    flags.Text("PLAYER2", players_[1], "The opponent", Flags::kRequired);
    flags.Number("--games N", games_, 1, kMostGames,
                 "Games; each opening is played twice", Flags::kRequired);
    flags.Text("--nodes N[,N]", nodes_,
               "New simulations a move, for both players or for each");
    flags.Text("--movetime MS[,MS]", move_time_, "Milliseconds a move");
    flags.Text("--tc S+S", clock_, "Seconds a game, plus seconds a move");
    flags.Text("--book FILE", book_,
               "Openings in EPD or PGN, in place of random ones");
    flags.Text("--pgn FILE", pgn_path_,
               "Adds the games to the end of this file");
    flags.Text("--sprt LOW,HIGH", sprt_text_,
               "Stops once the Elo gap is shown to be one of these");
    flags.List("--option1 NAME=VALUE", options_[0],
               "Sets an option of the first player");
    flags.List("--option2 NAME=VALUE", options_[1],
               "Sets an option of the second player");
    flags.Number("--max-plies N", max_plies_, 1, kMostPlies,
                 "Draws a game after this many plies on each board");
    flags.Threads(threads_);
    device_.Declare(flags);
    flags.Json(json_);
  }

  absl::Status Run() override {
    RETURN_IF_ERROR(OutputGuard()
                        .Reads(position_)
                        .Reads(book_)
                        .ReadsPlayer(players_[0], options_[0])
                        .ReadsPlayer(players_[1], options_[1])
                        .Writes("--pgn", pgn_path_)
                        .Check());
    RETURN_IF_ERROR(device_.Use(threads_));
    ASSIGN_OR_RETURN(const MatchPlan plan, Plan());
    if (!pgn_path_.empty()) {
      ASSIGN_OR_RETURN(pgn_,
                       File::Open(pgn_path_, O_WRONLY | O_CREAT | O_APPEND));
    }
    ASSIGN_OR_RETURN(const proto::MatchTally tally, Play(plan));
    if (json_) {
      PrintJson(tally);
    } else {
      Print(tally);
    }
    return pgn_status_;
  }

 private:
  absl::StatusOr<MatchPlan> Plan() {
    MatchPlan plan;
    ASSIGN_OR_RETURN(plan.allowances,
                     ParseAllowances(nodes_, move_time_, clock_));
    if (!sprt_text_.empty()) {
      ASSIGN_OR_RETURN(sprt_, ParseSprt(sprt_text_));
    }
    ASSIGN_OR_RETURN(const PositionFlags::Choice choice, position_.Choose());
    plan.variant = choice.variant;
    ASSIGN_OR_RETURN(plan.book, Book(choice));
    plan.threads = static_cast<int>(threads_);
    for (int i = 0; i < 2; ++i) {
      ASSIGN_OR_RETURN(const Entrant entrant,
                       ParsePlayer(players_[i], plan.variant, options_[i]));
      plan.players[i] = entrant.factory;
      if (entrant.batched && !nodes_.empty())
        plan.threads = GamesForBatching(static_cast<int>(threads_));
    }
    plan.games = games_;
    plan.max_plies = static_cast<int>(max_plies_);
    plan.seed = position_.seed.value_or(kDefaultSeed);
    if (!plan.book.empty() && !nodes_.empty())
      WarnIfOpeningsRepeat(plan.book.size(), games_);
    return plan;
  }

  absl::StatusOr<std::vector<std::string>> Book(
      const PositionFlags::Choice& choice) const {
    if (!book_.empty()) {
      if (choice.given)
        return BadUsage("give a position or --book, but not both");
      return ReadBook(choice.variant, book_);
    }
    if (!choice.given) {
      RETURN_IF_ERROR(CheckPlayable(*choice.variant));
      return std::vector<std::string>();
    }
    ASSIGN_OR_RETURN(std::string fen,
                     CheckOpening(*choice.variant, choice.fen));
    return std::vector{std::move(fen)};
  }

  absl::StatusOr<proto::MatchTally> Play(const MatchPlan& plan) {
    ProgressLine progress;
    const auto observe = [&](const std::vector<MatchGame>& games,
                             const proto::MatchTally& tally) {
      for (const MatchGame& game : games) Record(game);
      if (progress.Due()) {
        progress.Show(absl::StrCat(GamesIn(tally), " of ", games_,
                                   " games: ", Summary(tally)));
      }
      return pgn_status_.ok() &&
             (!sprt_ || sprt_->Decide(tally) == Sprt::kUndecided);
    };
    return PlayMatch(plan, Interrupt(), observe);
  }

  void Record(const MatchGame& game) {
    if (!game.forfeit.empty())
      Warn(absl::StrCat("game ", game.number + 1, ": ", game.forfeit));
    if (!pgn_) return;
    const PgnTags tags = {{"Event", "wildzero match"},
                          {"Date", absl::FormatTime("%Y.%m.%d", absl::Now(),
                                                    absl::LocalTimeZone())},
                          {"Round", absl::StrCat(game.number + 1)},
                          {"White", players_[game.white_player]},
                          {"Black", players_[1 - game.white_player]}};
    const std::string remark(
        game.forfeit.empty() ? EndingText(game.outcome.ending) : game.forfeit);
    pgn_status_.Update(
        pgn_->Write(WritePgn(game.play, game.outcome.result, tags, remark)));
  }

  void PrintJson(const proto::MatchTally& tally) const {
    const EloEstimate estimate = EstimateElo(tally);
    Json json = Json::object();
    json["wins"] = tally.wins();
    json["draws"] = tally.draws();
    json["losses"] = tally.losses();
    json["forfeits"] = tally.forfeits();
    json["capped"] = tally.capped();
    json["pairs"] = tally.pairs();
    json["points"] = std::array{tally.points_won(), tally.points_lost()};
    json["score"] = estimate.score;
    json["elo"] = estimate.elo;
    json["elo_low"] = estimate.low;
    json["elo_high"] = estimate.high;
    if (sprt_) {
      json["sprt"] = VerdictText(sprt_->Decide(tally));
      json["llr"] = sprt_->LogLikelihoodRatio(tally);
    }
    std::cout << JsonText(json) << "\n";
  }

  void Print(const proto::MatchTally& tally) const {
    std::cout << players_[0] << " against " << players_[1] << ": "
              << Summary(tally) << "\n"
              << "Pairs by points from 0 to 2: "
              << absl::StrJoin(tally.pairs(), " ") << "\n"
              << "Of " << GamesIn(tally) << " games, " << tally.forfeits()
              << " were forfeited and " << tally.capped()
              << Share(tally.capped(), GamesIn(tally))
              << " hit the move cap.\n";
    if (tally.points_won() + tally.points_lost() >
        tally.wins() + tally.losses()) {
      std::cout << "Points, with those for the manner of mate: "
                << tally.points_won() << " to " << tally.points_lost() << ".\n";
    }
    if (sprt_) {
      std::cout << absl::StrFormat(
          "SPRT between %g and %g Elo: %s (log-likelihood ratio %.2f)\n",
          sprt_->low, sprt_->high, VerdictText(sprt_->Decide(tally)),
          sprt_->LogLikelihoodRatio(tally));
    }
  }

  PositionFlags position_;
  DeviceFlag device_;
  std::array<std::string, 2> players_;
  std::array<std::vector<std::string>, 2> options_;
  int64_t games_ = 0;
  int64_t max_plies_ = MatchPlan().max_plies;
  int64_t threads_ = 1;
  std::string nodes_;
  std::string move_time_;
  std::string clock_;
  std::string book_;
  std::string pgn_path_;
  std::string sprt_text_;
  bool json_ = false;

  std::optional<Sprt> sprt_;
  std::optional<File> pgn_;
  absl::Status pgn_status_;
};

}  // namespace

CommandInfo MatchInfo() {
  return Describe<MatchCommand>(
      "match", "Plays two players against each other",
      "atomic runs/atomic untrained --games 200 --nodes 200");
}

}  // namespace wildzero
