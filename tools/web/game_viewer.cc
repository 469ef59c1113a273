#include "tools/web/game_viewer.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "engine/notation/move_text.h"
#include "tools/web/board_json.h"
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
    top.push_back(Json{{"text", SanText(game, game.Attempt(choice))},
                       {"share", weight / total}});
  }
  return top;
}

Json FrameJson(const Game& game, const LastMoves& last, const std::string& next,
               std::span<const TrainingMove> moves) {
  return Json{{"boards", BoardsJson(game, game)},
              {"board", game.board()},
              {"last", last.Places()},
              {"next", next},
              {"top", TopMoves(game, moves)}};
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
                   DecodeGame(*stored.variant(), Encoder(), record, 0));
  ASSIGN_OR_RETURN(Playthrough play,
                   Playthrough::From(stored.variant(), record.start_fen()));
  const int opening = record.actions_size() - static_cast<int>(samples.size());
  std::vector<Json> frames;
  LastMoves last;
  for (int i = 0, searches = 0; i < record.actions_size(); ++i) {
    const Action action(record.actions(i));
    const Sample sample = i < opening ? Sample() : samples[i - opening];
    frames.push_back(FrameJson(play.game(), last, SanText(play.game(), action),
                               sample.moves));
    if (!sample.moves.empty())
      frames.back()["value"] = record.values(searches++);
    last.Note(action);
    play.Apply(action);
  }
  const Outcome outcome = OutcomeOf(play);
  frames.push_back(FrameJson(play.game(), last, "", {}));
  frames.back()["value"] = ValueFor(kWhite, outcome.result);
  return Json{{"rules", RulesJson(*stored.variant())},
              {"result", ResultText(outcome.result)},
              {"ending", EndingText(outcome.ending)},
              {"frames", frames}};
}

}  // namespace wildzero
