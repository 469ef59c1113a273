#include "tools/web/replay.h"

#include <nlohmann/json.hpp>

#include "engine/notation/move_text.h"
#include "tools/web/board_json.h"
#include "tools/web/situation.h"

namespace wildzero {

Json ReplayJson(const Playthrough& play, Outcome outcome) {
  const std::unique_ptr<Game> game = play.start().Clone();
  Chronicle chronicle;
  std::vector<Json> frames;
  const auto add_frame = [&](const Json& event) {
    frames.push_back(Json{{"boards", BoardsJson(*game, *game)},
                          {"board", game->board()},
                          {"last", chronicle.LastPlaces()},
                          {"event", event}});
  };
  add_frame(chronicle.Open(*game));
  std::vector<std::string> moves;
  for (const Action action : play.actions()) {
    game->TurnTo(action.board());
    moves.push_back(CoordinateText(*game, action));
    add_frame(chronicle.Follow(*game, action));
  }
  return Json{{"rules", RulesJson(*play.variant())},
              {"fen", play.start_fen()},
              {"moves", moves},
              {"frames", frames},
              {"result", ResultText(outcome.result)},
              {"ending", EndingWords(play, outcome)}};
}

}  // namespace wildzero
