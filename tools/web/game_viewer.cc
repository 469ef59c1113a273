#include "tools/web/game_viewer.h"

#include <algorithm>

#include "engine/notation/move_text.h"
#include "tools/web/board_json.h"
#include "trainer/learner/samples.h"
#include "trainer/store/game_store.h"

namespace wildzero {
namespace {

constexpr size_t kTopMoves = 5;

std::vector<JsonObject> TopMoves(const Game& game,
                                 std::span<const TrainingMove> moves) {
  const ActionList choices = game.Choices();
  std::vector<std::pair<float, Action>> weighted;
  float total = 0;
  for (size_t i = 0; i < moves.size(); ++i) {
    if (moves[i].weight > 0) weighted.emplace_back(moves[i].weight, choices[i]);
    total += moves[i].weight;
  }
  std::ranges::sort(weighted, std::greater<>());
  weighted.resize(std::min(weighted.size(), kTopMoves));
  std::vector<JsonObject> top;
  for (const auto& [weight, choice] : weighted) {
    top.push_back(JsonObject()
                      .Set("text", SanText(game, game.Attempt(choice)))
                      .Set("share", weight / total));
  }
  return top;
}

JsonObject FrameJson(const Game& game, const LastMoves& last,
                     const std::string& next,
                     std::span<const TrainingMove> moves) {
  return JsonObject()
      .Set("boards", BoardsJson(game, game))
      .Set("board", game.board())
      .Set("last", last.Places())
      .Set("next", next)
      .Set("top", TopMoves(game, moves));
}

}  // namespace

absl::StatusOr<JsonObject> ListGames(const StoredGames& stored, int64_t newest,
                                     int count) {
  ASSIGN_OR_RETURN(const proto::TrainingCounts counts,
                   GameStore::ReadCounts(stored.directory()));
  std::vector<JsonObject> games;
  for (int64_t number = std::min(newest, counts.games());
       number > 0 && std::ssize(games) < count;) {
    int64_t first = 0;
    const auto batch =
        GameStore::ReadBatchOf(stored.directory(), number, first);
    if (absl::IsNotFound(batch.status())) break;
    RETURN_IF_ERROR(batch.status());
    for (; number >= first && std::ssize(games) < count; --number) {
      const proto::GameRecord& game =
          batch->games(static_cast<int>(number - first));
      const auto plies = std::ranges::count_if(
          game.actions(), [](uint32_t bits) { return Action(bits).is_move(); });
      games.push_back(
          JsonObject()
              .Set("number", number)
              .Set("result", ResultText(static_cast<Result>(game.result())))
              .Set("plies", plies));
    }
  }
  return JsonObject().Set("total", counts.games()).Set("games", games);
}

absl::StatusOr<JsonObject> ViewGame(const StoredGames& stored, int64_t number) {
  int64_t first = 0;
  ASSIGN_OR_RETURN(const proto::GameBatch batch,
                   GameStore::ReadBatchOf(stored.directory(), number, first));
  const proto::GameRecord& record =
      batch.games(static_cast<int>(number - first));
  ASSIGN_OR_RETURN(const Samples samples,
                   DecodeGame(*stored.variant(), record, 0));
  ASSIGN_OR_RETURN(Playthrough play,
                   Playthrough::From(stored.variant(), record.start_fen()));
  const int opening = record.actions_size() - static_cast<int>(samples.size());
  std::vector<JsonObject> frames;
  LastMoves last;
  for (int i = 0, searches = 0; i < record.actions_size(); ++i) {
    const Action action(record.actions(i));
    const Sample sample = i < opening ? Sample() : samples[i - opening];
    frames.push_back(FrameJson(play.game(), last, SanText(play.game(), action),
                               sample.moves));
    if (!sample.moves.empty())
      frames.back().Set("value", record.values(searches++));
    last.Note(action);
    play.Apply(action);
  }
  const Outcome outcome = OutcomeOf(play);
  frames.push_back(FrameJson(play.game(), last, "", {})
                       .Set("value", ValueFor(kWhite, outcome.result)));
  return JsonObject()
      .Set("rules", RulesJson(*stored.variant()))
      .Set("result", ResultText(outcome.result))
      .Set("ending", EndingText(outcome.ending))
      .Set("frames", frames);
}

}  // namespace wildzero
