#include "engine/notation/move_entry.h"

#include "engine/game/null_move.h"
#include "engine/notation/move_text.h"
#include "engine/util/text.h"

namespace wildzero {
namespace {

bool NamesNullMove(std::string_view text) {
  return text == "--" || text == "Z0" || text == "0000" || text == "@@@@";
}

absl::Status PlayNullMove(Playthrough& play, std::string_view text) {
  if (!AllowsNullMove(play.game())) {
    return BadInput(
        "the null move ", Quote(text), " is not possible in ",
        FenOf(play.game()),
        "; it needs plain turns on one open board, a legal move and no check");
  }
  play.Apply(kNullMove);
  return absl::OkStatus();
}

}  // namespace

absl::Status PlayText(Playthrough& play, std::string_view text,
                      MoveOrder order) {
  if (NamesNullMove(text)) return PlayNullMove(play, text);
  const Game& game = play.game();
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
