#include "trainer/store/stored_games.h"

#include <algorithm>

#include "engine/variants/variant_compiler.h"
#include "trainer/store/game_store.h"
#include "trainer/store/shard.h"

namespace wildzero {
namespace {

struct Place {
  Path shard;
  int64_t offset;
  int games;
};

// A batch that is being written may have sound ones after it a moment later.
absl::StatusOr<std::vector<Place>> PlacesIn(const Path& shard) {
  std::vector<Place> places;
  for (int64_t offset = 0, size = SizeOf(shard); offset < size;) {
    const absl::StatusOr<StoredBatch> stored = ReadBatch(shard, offset);
    if (!stored.ok()) {
      ASSIGN_OR_RETURN(const int64_t next, FindBatch(shard, offset));
      if (next <= offset) break;
      return absl::DataLossError(absl::StrCat(
          stored.status().message(), "; `wildzero verify` lists all damage"));
    }
    places.push_back({shard, offset, stored->batch.games_size()});
    offset += stored->bytes;
  }
  return places;
}

}  // namespace

absl::StatusOr<StoredGames> StoredGames::Open(const RunDirectory& run,
                                              const std::string& name) {
  const Path directory = run.Trainers() / name;
  if (!HasTrainerRecord(directory)) {
    return absl::NotFoundError(
        absl::StrCat(run.root().string(), " holds no games of ", name,
                     "; they are in its trainer's directory"));
  }
  ASSIGN_OR_RETURN(const proto::TrainerRecord record,
                   ReadTrainerRecord(directory));
  ASSIGN_OR_RETURN(VariantPtr variant, CompileVariant(record.variant()));
  return StoredGames(directory, std::move(variant));
}

absl::Status StoredGames::ForNewest(
    int64_t games,
    absl::FunctionRef<absl::Status(const proto::GameRecord&)> visit) const {
  const Path shards = GameStore::ShardsIn(directory_);
  std::vector<Place> places;
  int64_t found = 0;
  for (std::vector<int64_t> numbers = ListShards(shards);
       !numbers.empty() && (games == 0 || found < games); numbers.pop_back()) {
    ASSIGN_OR_RETURN(const std::vector<Place> older,
                     PlacesIn(ShardPath(shards, numbers.back())));
    for (const Place& place : older) found += place.games;
    places.insert(places.begin(), older.begin(), older.end());
  }
  int64_t surplus = games == 0 ? 0 : std::max<int64_t>(found - games, 0);
  for (const Place& place : places) {
    const auto skipped =
        static_cast<int>(std::min<int64_t>(surplus, place.games));
    surplus -= skipped;
    if (skipped == place.games) continue;
    ASSIGN_OR_RETURN(const StoredBatch stored,
                     ReadBatch(place.shard, place.offset));
    for (int i = skipped; i < stored.batch.games_size(); ++i)
      RETURN_IF_ERROR(visit(stored.batch.games(i)));
  }
  return absl::OkStatus();
}

absl::StatusOr<Playthrough> StoredGames::Replay(
    const proto::GameRecord& game) const {
  ASSIGN_OR_RETURN(Playthrough play,
                   Playthrough::From(variant_, game.start_fen()));
  for (const uint32_t bits : game.actions()) {
    const Action action(bits);
    if (!(action.refused() ? play.game().Choices().contains(action.AsTry())
                           : play.game().Legal().contains(action))) {
      return absl::DataLossError(
          absl::StrCat("game ", game.id(), " has an illegal action"));
    }
    play.Apply(action);
  }
  return play;
}

Outcome OutcomeOf(const Playthrough& play) {
  const Outcome outcome = play.game().outcome();
  return outcome.over() ? outcome : Outcome{Result::kDraw, Ending::kMoveCap};
}

}  // namespace wildzero
