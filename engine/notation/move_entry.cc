#include "engine/notation/move_entry.h"

#include <vector>

#include "absl/strings/str_cat.h"
#include "engine/game/null_move.h"
#include "engine/notation/move_text.h"
#include "engine/util/text.h"

namespace wildzero {
namespace {

bool NamesNullMove(std::string_view text) {
  return text == "--" || text == "Z0" || text == "0000" || text == "@@@@";
}

absl::Status PlayNullMove(Playthrough& play, std::string_view text) {
  for (const Action action : play.game().Legal()) {
    if (action.type() != Action::kRest) continue;
    play.Apply(action);
    return absl::OkStatus();
  }
  if (!AllowsNullMove(play.game())) {
    return BadInput(
        "the null move ", Quote(text), " is not possible in ",
        FenOf(play.game()),
        "; it needs plain turns on one open board, a legal move and no check");
  }
  play.Apply(kNullMove);
  return absl::OkStatus();
}

// A move, a comma and a wall, which is its square after any other: "e2e4,e4d5"
// or "e4,d5". A wall in place of a move follows one that goes nowhere. Plays
// nothing unless both are legal.
absl::Status PlayWithWall(Playthrough& play, std::string_view move,
                          std::string_view wall) {
  const std::unique_ptr<Game> game = play.game().Clone();
  const Rules& rules = game->rules();
  std::vector<Action> actions;
  if (!rules.sides[game->side()].walls.instead_of_move) {
    ASSIGN_OR_RETURN(actions.emplace_back(), ParseAction(*game, move));
    game->Apply(actions.back());
  }
  std::string_view rest = wall;
  if (rules.board.ConsumeSquare(rest) != kNoSquare && !rest.empty())
    wall = rest;
  ASSIGN_OR_RETURN(actions.emplace_back(),
                   ParseAction(*game, absl::StrCat("wall:", wall)));
  for (const Action action : actions) play.Apply(action);
  return absl::OkStatus();
}

}  // namespace

absl::Status PlayText(Playthrough& play, std::string_view text,
                      MoveOrder order) {
  if (NamesNullMove(text)) return PlayNullMove(play, text);
  const Game& game = play.game();
  if (const size_t comma = text.rfind(','); comma != std::string_view::npos &&
                                            game.rules().places_walls() &&
                                            !ParseAction(game, text).ok())
    return PlayWithWall(play, text.substr(0, comma), text.substr(comma + 1));
  std::string_view rest = text;
  const int board = ConsumeBoard(game, rest);
  std::unique_ptr<Game> turned;
  if (board != game.board() && game.rules().teams.waiting) {
    const Action pass = Action::Pass().OnBoard(game.board());
    if (game.Legal().contains(pass)) {
      play.Apply(pass);
    } else if (order == MoveOrder::kAny && game.rules().dice.empty()) {
      turned = game.Clone();
      turned->TurnTo(board);
    }
  }
  ASSIGN_OR_RETURN(const Action action,
                   ParseAction(turned ? *turned : game, text));
  play.Apply(action);
  return absl::OkStatus();
}

Playthrough Rewound(const Playthrough& play, size_t actions) {
  Playthrough earlier =
      Playthrough::From(play.variant(), play.start_fen()).value();
  for (const Action action : std::span(play.actions()).first(actions))
    earlier.Apply(action);
  return earlier;
}

}  // namespace wildzero
