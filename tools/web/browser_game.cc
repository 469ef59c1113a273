#include "tools/web/browser_game.h"

#include <nlohmann/json.hpp>
#include <utility>

#include "absl/time/clock.h"
#include "engine/game/game_state.h"
#include "engine/game/hidden/visibility.h"
#include "engine/notation/announcement.h"
#include "engine/notation/move_entry.h"
#include "engine/notation/move_text.h"
#include "engine/notation/pgn.h"
#include "engine/player/skill.h"
#include "engine/util/text.h"
#include "tools/web/board_json.h"

namespace wildzero {
namespace {

constexpr absl::Duration kLongestThought = absl::Milliseconds(1500);
constexpr absl::Duration kHintTime = absl::Milliseconds(500);
constexpr int64_t kHintSimulations = 50000;

proto::SearchConfig SearchWith(int threads) {
  proto::SearchConfig config;
  config.set_threads(threads);
  return config;
}

// Whether `team` is told of `action`, which is about to happen.
bool Shows(const Game& game, Action action, Color team) {
  const auto shows = [&]<typename Bits>(const GameState<Bits>* const* state) {
    return state == nullptr ||
           Visibility<Bits>::Shows(**state, action.OnBoard(0), team);
  };
  const StateRef state = game.state();
  return shows(std::get_if<const GameState<Bits64>*>(&state)) &&
         shows(std::get_if<const GameState<Bits128>*>(&state));
}

std::string_view TypeOf(Action action) {
  if (action.refused()) return "refused";
  if (action.is_chance()) return "chance";
  return action.is_move() ? "move" : "other";
}

}  // namespace

BrowserGame::BrowserGame(Playthrough start, Terms terms)
    : play_(std::move(start)),
      terms_(std::move(terms)),
      thinker_(terms_.net.chosen.net, SearchWith(terms_.threads)),
      random_(terms_.seed) {
  thinker_.Forget(terms_.seed);
  LetChanceAct();
}

Result BrowserGame::result() const {
  return resigned_ ? WinFor(Other(terms_.team)) : game().outcome().result;
}

void BrowserGame::LetChanceAct() {
  while (!over() && game().at_chance()) {
    Random luck(SubSeed(terms_.seed, play_.actions().size()));
    play_.Apply(game().RandomAction(luck));
  }
}

void BrowserGame::Apply(Action action) {
  play_.Apply(action);
  LetChanceAct();
}

// A blind player's text is matched against its tries alone, so that an error
// tells it nothing.
absl::Status BrowserGame::Move(std::string_view text) {
  if (!persons_turn()) return BadInput("It is not your turn.");

  std::optional<Action> choice;
  if (game().HidesFrom(terms_.team)) {
    for (const Action tried : game().Choices()) {
      if (FoldName(CoordinateText(game(), tried)) == FoldName(text))
        choice = tried;
    }
  } else if (const auto parsed = ParseAction(game(), text); parsed.ok()) {
    choice = *parsed;
  }
  if (!choice) return BadInput(Quote(text), " is not one of your moves.");
  const Action action = game().Attempt(*choice);
  if (play_.actions().empty() || !play_.actions().back().refused())
    undo_points_.push_back(play_.actions().size());
  Apply(action);
  return absl::OkStatus();
}

// Its refused tries are its own secret, and so is their number.
// A set-up board may be blank, and so have no move though nobody has won.
bool BrowserGame::HasMoveToChoose() const {
  return !over() && !game().Legal().empty();
}

void BrowserGame::Reply() {
  const Skill skill{(terms_.level - 1) * kFullSkill / (kLevels - 1)};
  absl::Duration time = kLongestThought;
  for (bool refused = true; refused && HasMoveToChoose() && !persons_turn();
       time /= 2) {
    const SearchReport report =
        thinker_.Think(play_, skill.Cap({.time = time}));
    const Action action =
        game().Attempt(skill.Pick(report, random_).actions[0]);
    refused = action.refused();
    Apply(action);
  }
}

absl::StatusOr<Json> BrowserGame::Hint() {
  if (!persons_turn()) return BadInput("It is not your turn.");
  if (!HasMoveToChoose()) return BadInput("There is no move to make.");
  const SearchReport report =
      thinker_.Think(play_, {kHintSimulations, kHintTime});
  return MoveJson(game(), report.best(), game().HidesFrom(terms_.team));
}

void BrowserGame::Undo() {
  if (std::exchange(resigned_, false) || undo_points_.empty()) return;
  play_ = Rewound(play_, undo_points_.back());
  undo_points_.pop_back();
}

void BrowserGame::AddStory(Json& state) const {
  std::vector<Json> log;
  LastMoves last;
  std::string numbered;
  const bool secrets = secret();
  const std::unique_ptr<Game> past = play_.start().Clone();
  for (const Action action : play_.actions()) {
    const bool shown = !secrets || Shows(*past, action, terms_.team);
    const std::string number = absl::StrCat(past->move_number(), ".");
    const std::string text = !shown ? (action.is_move() ? "?" : "unseen:?")
                             : secrets && past->HidesFrom(terms_.team)
                                 ? CoordinateText(*past, action)
                                 : SanText(*past, action);
    past->Apply(action);
    last.Note(action, shown);
    if (action.refused() && !shown) continue;
    log.push_back(Json{
        {"number", std::exchange(numbered, number) == number ? "" : number},
        {"text", text},
        {"type", TypeOf(action)},
        {"call", action.is_move() ? AnnouncementOf(*past) : ""}});
  }
  state["log"] = log;
  state["last"] = last.Places();
}

Json BrowserGame::State() const {
  const std::unique_ptr<Game> view =
      secret() ? game().ViewOf(terms_.team) : game().Clone();
  std::vector<Json> options;
  for (const Action action : persons_turn() ? game().Choices() : ActionList())
    options.push_back(MoveJson(game(), action, game().HidesFrom(terms_.team)));
  Json state = {
      {"rules", RulesJson(variant())},
      {"net", terms_.net.chosen.Name()},
      {"outplayed", terms_.net.outplayed},
      {"net_errors", terms_.net.errors},
      {"train", terms_.net.chosen.net == nullptr ? terms_.train_command : ""},
      {"team", int{terms_.team}},
      {"level", terms_.level},
      {"boards", BoardsJson(game(), *view)},
      {"board", game().board()},
      {"fen", FenOf(*view)},
      {"actor", over()           ? "none"
                : persons_turn() ? "you"
                                 : "engine"},
      {"picking", game().chooser() != game().mover()},
      {"secret", secret()},
      {"options", options},
      {"can_undo", resigned_ || !undo_points_.empty()},
      {"result", ResultText(result())},
      {"ending",
       resigned_ ? "resignation" : EndingText(game().outcome().ending)}};
  AddStory(state);
  return state;
}

absl::StatusOr<std::string> BrowserGame::Pgn() const {
  if (secret())
    return BadInput(
        "The record would show hidden pieces, so it waits for the game's end.");
  return WritePgn(play_, result(),
                  {{"Event", "Casual game"},
                   {"Date", absl::FormatTime("%Y.%m.%d", absl::Now(),
                                             absl::LocalTimeZone())},
                   {std::string(ColorName(terms_.team)), "You"},
                   {std::string(ColorName(Other(terms_.team))),
                    absl::StrCat("wildzero level ", terms_.level)}},
                  "");
}

}  // namespace wildzero
