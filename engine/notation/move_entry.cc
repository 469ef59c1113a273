#include "engine/notation/move_entry.h"

#include "engine/notation/move_text.h"

namespace wildzero {

absl::Status PlayText(Playthrough& play, std::string_view text,
                      MoveOrder order) {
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
