#include "tools/web/browser_game.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "engine/game/hidden/visibility.h"
#include "engine/notation/action_text.h"
#include "engine/notation/move_entry.h"
#include "engine/notation/move_text.h"
#include "engine/notation/pgn.h"
#include "engine/player/plies.h"
#include "engine/player/skill.h"
#include "tools/web/board_json.h"
#include "tools/web/situation.h"
#include "tools/web/typed_move.h"

namespace wildzero {
namespace {

using proto::SavedGame;

constexpr absl::Duration kLongestThought = absl::Milliseconds(1500);
// For a position with only one move.
constexpr absl::Duration kGlance = absl::Milliseconds(10);
constexpr absl::Duration kHintTime = absl::Milliseconds(500);
constexpr int64_t kHintSimulations = 50000;

proto::SearchConfig SearchWith(int threads) {
  proto::SearchConfig config;
  config.set_threads(threads);
  return config;
}

}  // namespace

absl::StatusOr<std::unique_ptr<BrowserGame>> BrowserGame::Open(
    VariantPtr variant, SavedGame record, Opponent opponent) {
  ASSIGN_OR_RETURN(Playthrough play,
                   Playthrough::From(std::move(variant), record.start_fen()));
  for (const std::string& text : record.actions()) {
    ASSIGN_OR_RETURN(const Action action, ParseAction(play.game(), text));
    play.Apply(action);
  }
  return std::unique_ptr<BrowserGame>(
      new BrowserGame(std::move(play), std::move(record), std::move(opponent)));
}

BrowserGame::BrowserGame(Playthrough play, SavedGame record, Opponent opponent)
    : play_(std::move(play)),
      record_(std::move(record)),
      opponent_(std::move(opponent)),
      thinker_(opponent_.net.chosen.net, SearchWith(opponent_.threads)),
      random_(record_.seed()) {
  thinker_.Forget(record_.seed());
  Settle();
}

Viewer BrowserGame::viewer() const {
  Viewer viewer{.team = team(), .blind = secret()};
  if (record_.has_board()) viewer.board = record_.board();
  return viewer;
}

Result BrowserGame::result() const {
  if (record_.forfeit() == SavedGame::NO_FORFEIT)
    return game().outcome().result;
  return WinFor(record_.forfeit() == SavedGame::OPPONENT_OUT_OF_TIME
                    ? team()
                    : Other(team()));
}

absl::Duration BrowserGame::TimeLeft(Color side) const {
  const proto::GameClock& clock = record_.clock();
  return absl::Seconds(side == team() ? clock.person_seconds()
                                      : clock.opponent_seconds());
}

void BrowserGame::AddTime(Color side, absl::Duration time) {
  if (!clock_runs()) return;
  const double left =
      std::max(absl::ToDoubleSeconds(TimeLeft(side) + time), 0.0);
  if (side == team()) {
    record_.mutable_clock()->set_person_seconds(left);
  } else {
    record_.mutable_clock()->set_opponent_seconds(left);
  }
  if (left > 0) return;
  record_.set_forfeit(side == team() ? SavedGame::OUT_OF_TIME
                                     : SavedGame::OPPONENT_OUT_OF_TIME);
  Settle();
}

void BrowserGame::RunClock() {
  if (persons_turn()) AddTime(team(), -since_charged_.Elapsed());
  since_charged_.Restart();
}

void BrowserGame::Record(Action action) {
  record_.add_actions(CoordinateText(game(), action));
  play_.Apply(action);
}

void BrowserGame::Settle() {
  while (!over() && game().at_chance()) {
    Random luck(SubSeed(record_.seed(), play_.actions().size()));
    Record(game().RandomAction(luck));
  }
  record_.set_result(ResultText(result()));
  record_.set_plies(play_.plies());
}

void BrowserGame::Choose(Action choice) {
  const Action action = game().Attempt(choice);
  const std::unique_ptr<Game> after = game().Clone();
  after->Apply(action);
  if (EndsPly(*after, action)) {
    AddTime(game().chooser(),
            absl::Seconds(record_.clock().increment_seconds()));
  }
  Record(action);
  Settle();
}

absl::Status BrowserGame::Move(std::string_view text) {
  if (over()) return BadInput("The game is over.");
  if (!persons_turn()) return BadInput("It is not your turn.");
  ASSIGN_OR_RETURN(const Action choice, ReadTypedMove(game(), text));
  if (play_.actions().empty() ||
      !(play_.actions().back().refused() || game().memory().wall_due))
    record_.add_undo_points(record_.actions_size());
  Choose(choice);
  record_.set_begun(true);
  return absl::OkStatus();
}

// A set-up board may be blank, and so have no move though nobody has won.
bool BrowserGame::HasMoveToChoose() const {
  return !over() && !game().Legal().empty();
}

// Its refused tries are its own secret, and so is their number.
void BrowserGame::Reply() {
  const Skill skill{(record_.level() - 1) * kFullSkill / (kLevels - 1)};
  absl::Duration time = kLongestThought;
  for (bool refused = true; refused && HasMoveToChoose() && !persons_turn();
       time /= 2) {
    SearchLimits limits;
    if (record_.has_clock()) {
      limits.UseClock(TimeLeft(game().chooser()),
                      absl::Seconds(record_.clock().increment_seconds()), 0);
    }
    if (game().Choices().size() == 1)
      limits.time = std::min(limits.time, kGlance);
    const Stopwatch thinking;
    const Thinker::Choice chosen = thinker_.Choose(
        play_, skill.Cap({.time = std::min(time, limits.steady_time())}),
        [&](const SearchReport& report) -> const auto& {
          return skill.Pick(report, random_);
        });
    AddTime(game().chooser(), -thinking.Elapsed());
    if (over()) break;
    const std::vector<Action>& line = chosen.line().actions;
    refused = game().Attempt(line[0]).refused();
    if (std::ranges::count(record_.levels_played(), record_.level()) == 0)
      record_.add_levels_played(record_.level());
    Choose(line[0]);
    if (game().memory().wall_due && game().rules().plain) Choose(line[1]);
  }
  since_charged_.Restart();
}

absl::StatusOr<Json> BrowserGame::Hint() {
  if (!persons_turn()) return BadInput("It is not your turn.");
  if (!HasMoveToChoose()) return BadInput("There is no move to make.");
  const SearchReport report =
      thinker_.Think(play_, {kHintSimulations, kHintTime});
  return MoveJson(game(), report.best(), game().HidesFrom(team()));
}

std::string_view BrowserGame::UndoObstacle() const {
  if (over() && game().rules().hides())
    return "The hidden pieces have been shown, so the game cannot go on.";
  if (record_.forfeit() == SavedGame::RESIGNED) return "";
  if (record_.forfeit() != SavedGame::NO_FORFEIT)
    return "A clock has run out, so the game cannot go on.";
  return record_.undo_points().empty() ? "There is nothing to undo." : "";
}

absl::Status BrowserGame::Undo() {
  if (!UndoObstacle().empty()) return BadInput(UndoObstacle());
  if (record_.has_forfeit()) {
    record_.clear_forfeit();
  } else {
    const int kept = *record_.undo_points().rbegin();
    record_.mutable_undo_points()->RemoveLast();
    record_.mutable_actions()->DeleteSubrange(kept,
                                              record_.actions_size() - kept);
    play_ = Rewound(play_, kept);
  }
  Settle();
  return absl::OkStatus();
}

void BrowserGame::Resign() {
  if (over()) return;
  record_.set_forfeit(SavedGame::RESIGNED);
  record_.set_begun(true);
  Settle();
}

void BrowserGame::SetLevel(int level) {
  if (!over()) record_.set_level(level);
}

void BrowserGame::AddStory(Json& state) const {
  Chronicle chronicle(viewer());
  const std::unique_ptr<Game> past = play_.start().Clone();
  std::vector<Json> log = {chronicle.Open(*past)};
  for (const Action action : play_.actions())
    log.push_back(chronicle.Follow(*past, action));
  std::erase_if(log, [](const Json& event) {
    return event["type"].get<std::string>().empty();
  });
  state["log"] = log;
  state["last"] = chronicle.LastPlaces();
}

std::string BrowserGame::WhyOver() const {
  constexpr std::array kForfeits = {"", "You resigned.", "Your time ran out.",
                                    "Your opponent's time ran out."};
  return record_.has_forfeit() ? kForfeits[record_.forfeit()]
                               : EndingWords(play_, game().outcome());
}

Json BrowserGame::State() const {
  const std::unique_ptr<Game> view =
      secret() ? game().ViewOf(team()) : game().Clone();
  const NetChoice& net = opponent_.net;
  Json state = {
      {"rules", RulesJson(game().variant())},
      {"variant", record_.chosen_name()},
      {"net", net.chosen.Name()},
      {"run", record_.run()},
      {"net_number", record_.net()},
      {"outplayed", net.outplayed},
      {"net_errors", net.errors},
      {"lacks_net", net.chosen.net == nullptr || net.chosen.borrowed},
      {"team", int{team()}},
      {"seat", viewer().board.value_or(-1)},
      {"level", record_.level()},
      {"boards", BoardsJson(game(), *view)},
      {"board", game().board()},
      {"fen", FenOf(*view)},
      {"actor", over()                       ? "none"
                : persons_turn()             ? "you"
                : game().chooser() == team() ? "partner"
                                             : "engine"},
      {"picking", game().chooser() != game().mover()},
      {"secret", secret()},
      {"hiding", secret() && game().HidesFrom(team())},
      {"turn", TurnJson(game(), persons_turn(), game().HidesFrom(team()))},
      {"begun", record_.begun()},
      {"can_undo", UndoObstacle().empty()},
      {"result", ResultText(result())},
      {"ending", WhyOver()}};
  if (record_.has_clock()) {
    state["clock"] = {
        {"base", record_.clock().base_seconds()},
        {"increment", record_.clock().increment_seconds()},
        {"left", std::array{absl::ToDoubleSeconds(TimeLeft(kWhite)),
                            absl::ToDoubleSeconds(TimeLeft(kBlack))}},
        {"running", clock_runs() ? int{game().chooser()} : -1}};
  }
  if (secret()) {
    for (const Square square : Each(FogOver(*view, team())))
      state["boards"][0]["fog"].push_back(square);
  }
  AddStory(state);
  return state;
}

absl::StatusOr<const Playthrough*> BrowserGame::Revealed() const {
  if (!secret()) return &play_;
  return BadInput(
      "The record would show hidden pieces, so it waits for the game's end.");
}

std::string BrowserGame::NetName() const {
  const auto& levels = record_.levels_played();
  if (levels.empty()) return absl::StrCat("wildzero level ", record_.level());
  return absl::StrCat("wildzero level ", absl::StrJoin(levels, ", then "));
}

absl::StatusOr<std::string> BrowserGame::Pgn() const {
  RETURN_IF_ERROR(Revealed().status());
  const absl::Time began = absl::FromUnixSeconds(record_.unix_seconds());
  PgnTags tags = {
      {"Event", "Casual game"},
      {"Date", absl::FormatTime("%Y.%m.%d", began, absl::LocalTimeZone())},
      {std::string(ColorName(team())), "You"},
      {std::string(ColorName(Other(team()))), NetName()}};
  if (record_.has_clock()) {
    tags.emplace_back("TimeControl",
                      absl::StrCat(record_.clock().base_seconds(), "+",
                                   record_.clock().increment_seconds()));
  }
  std::string pgn = WritePgn(play_, result(), tags, WhyOver());
  if (!record_.has_board()) return pgn;
  // Both seats of a team have its name.
  const int board = 1 - record_.board();
  const std::string partner =
      absl::StrCat("[", ColorName(board == 0 ? team() : Other(team())),
                   std::string(1, BoardLetter(board)), " \"");
  return absl::StrReplaceAll(pgn, {{partner + "You", partner + NetName()}});
}

}  // namespace wildzero
