#include "tools/web/game_viewer.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "tools/web/replay.h"
#include "tools/web/story.h"
#include "trainer/learner/samples.h"
#include "trainer/store/game_store.h"

namespace wildzero {
namespace {

constexpr size_t kTopMoves = 5;

std::vector<Json> TopMoves(const Game& game,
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
  std::vector<Json> top;
  for (const auto& [weight, choice] : weighted) {
    top.push_back(Json{{"text", ChoiceText(game, game.Attempt(choice), false)},
                       {"share", weight / total}});
  }
  return top;
}

}  // namespace

absl::StatusOr<Json> ListGames(const StoredGames& stored, int64_t newest,
                               int count) {
  ASSIGN_OR_RETURN(const proto::TrainingCounts counts,
                   GameStore::ReadCounts(stored.directory()));
  std::vector<Json> games;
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
          Json{{"number", number},
               {"result", ResultText(static_cast<Result>(game.result()))},
               {"plies", plies}});
    }
  }
  return Json{{"total", counts.games()}, {"games", games}};
}

absl::StatusOr<Json> ViewGame(const StoredGames& stored, int64_t number) {
  int64_t first = 0;
  ASSIGN_OR_RETURN(const proto::GameBatch batch,
                   GameStore::ReadBatchOf(stored.directory(), number, first));
  const proto::GameRecord& record =
      batch.games(static_cast<int>(number - first));
  ASSIGN_OR_RETURN(const Samples samples,
                   DecodeGame(*stored.variant(), Encoder(), record, {}));
  ASSIGN_OR_RETURN(const Playthrough play, stored.Replay(record));
  const int opening = record.actions_size() - static_cast<int>(samples.size());
  const Outcome outcome = OutcomeOf(play);
  Json replay = ReplayJson(play, outcome);
  const std::unique_ptr<Game> game = play.start().Clone();
  Json& frames = replay["frames"];
  for (int i = 0, searches = 0; i < record.actions_size(); ++i) {
    if (i >= opening && !samples[i - opening].moves.empty()) {
      frames[i]["top"] = TopMoves(*game, samples[i - opening].moves);
      frames[i]["value"] = record.values(searches++);
    }
    game->Apply(Action(record.actions(i)));
  }
  frames.back()["value"] = ValueFor(kWhite, outcome.result);
  return replay;
}

}  // namespace wildzero
