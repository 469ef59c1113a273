#include "tools/export/game_export.h"

#include <ranges>

#include "engine/nn/features/feature_set.h"
#include "engine/notation/move_text.h"
#include "engine/notation/pgn.h"
#include "engine/util/checksum.h"
#include "tools/export/npz.h"
#include "trainer/learner/position_samples.h"
#include "trainer/learner/run_encoder.h"
#include "trainer/store/checkpoints.h"

namespace wildzero {
namespace {

absl::Status CheckGoing(const StopSignal& stop) {
  return stop.requested() ? absl::CancelledError("stopped; nothing was written")
                          : absl::OkStatus();
}

// Damaged ones are passed over, and left to the trainer.
std::optional<proto::Checkpoint> NewestCheckpoint(const StoredGames& stored) {
  const std::vector<Path> paths = ListCheckpoints(stored.directory());
  for (const Path& path : std::views::reverse(paths)) {
    if (absl::StatusOr<proto::Checkpoint> read = ReadCheckpoint(path);
        read.ok())
      return *std::move(read);
  }
  return std::nullopt;
}

class RowWriter {
 public:
  RowWriter(const Path& path, const FeatureSet& features)
      : npz_(path), wide_(features.inputs.size() > UINT16_MAX) {
    input_offsets_.Add(int64_t{0});
    move_offsets_.Add(int64_t{0});
    AddNames("input_names", features.inputs);
    AddNames("policy_names", features.policy);
    AddNames("fact_names", features.move_features);
  }

  // The sample's moves are in the order of the game's choices.
  void Add(uint64_t id, const Game& game, const Sample& sample) {
    games_.Add(id);
    fens_.AddText(FenOf(game));
    wdl_.Add(sample.target);
    for (const FeatureIndex row : sample.inputs)
      wide_ ? inputs_.Add(row) : inputs_.Add(static_cast<uint16_t>(row));
    input_offsets_.Add(inputs_.rows());
    float total = 0;
    for (const TrainingMove& move : sample.moves) total += move.weight;
    const ActionList choices = game.Choices();
    for (size_t i = 0; i < sample.moves.size(); ++i) {
      moves_.Add(sample.moves[i].rows);
      policy_.Add(static_cast<float>(sample.moves[i].weight) / total);
      move_names_.AddText(CoordinateText(game, choices[i]));
    }
    move_offsets_.Add(moves_.rows());
  }

  absl::StatusOr<int64_t> Publish() && {
    const int64_t rows = games_.rows();
    RETURN_IF_ERROR(npz_.Publish());
    return rows;
  }

 private:
  static_assert(sizeof(Wdl) == 3 * sizeof(float) &&
                sizeof(MoveFeatures) == 3 * sizeof(uint16_t));

  void AddNames(const std::string& array, const FeatureTable& table) {
    NpyArray& names = npz_.NewArray(array, "|S");
    for (const std::string& name : table.Names()) names.AddText(name);
  }

  NpzWriter npz_;
  const bool wide_;  // Whether inputs need more than 16 bits.
  NpyArray& games_ = npz_.NewArray("game", "<u8");
  NpyArray& fens_ = npz_.NewArray("fen", "|S");
  NpyArray& wdl_ = npz_.NewArray("wdl", "<f4", 3);
  NpyArray& inputs_ = npz_.NewArray("inputs", wide_ ? "<u4" : "<u2");
  NpyArray& input_offsets_ = npz_.NewArray("input_offsets", "<i8");
  NpyArray& moves_ = npz_.NewArray("moves", "<u2", 3);
  NpyArray& move_names_ = npz_.NewArray("move_names", "|S");
  NpyArray& policy_ = npz_.NewArray("policy", "<f4");
  NpyArray& move_offsets_ = npz_.NewArray("move_offsets", "<i8");
};

}  // namespace

absl::StatusOr<int64_t> ExportPgn(const StoredGames& stored, int64_t games,
                                  const Path& path, const StopSignal& stop) {
  StagedFile file(path);
  int64_t written = 0;
  RETURN_IF_ERROR(stored.ForNewest(games, [&](const proto::GameRecord& game) {
    RETURN_IF_ERROR(CheckGoing(stop));
    ASSIGN_OR_RETURN(const Playthrough play, stored.Replay(game));
    const std::string player = "wildzero " + game.net().substr(0, kHashShown);
    const Outcome outcome = OutcomeOf(play);
    file.Write(WritePgn(play, outcome.result,
                        {{"Event", "Self-play"},
                         {"Round", absl::StrCat(++written)},
                         {"White", player},
                         {"Black", player},
                         {"GameId", absl::StrCat(game.id())}},
                        EndingText(outcome.ending)));
    return file.status();
  }));
  RETURN_IF_ERROR(file.Publish());
  return written;
}

absl::StatusOr<int64_t> ExportRows(const StoredGames& stored, int64_t games,
                                   const proto::RunConfig& config,
                                   const Path& path, const StopSignal& stop) {
  if (IsPipeOrDevice(path))
    return BadInput("an .npz needs a file, which ", path.string(), " is not");
  const Variant& variant = *stored.variant();
  ASSIGN_OR_RETURN(
      const Encoder encoder,
      EncoderOfRun(variant.rules(), config.net(), NewestCheckpoint(stored)));
  RowWriter rows(path, encoder.features());
  RETURN_IF_ERROR(stored.ForNewest(games, [&](const proto::GameRecord& record) {
    RETURN_IF_ERROR(CheckGoing(stop));
    ASSIGN_OR_RETURN(
        const Samples decoded,
        DecodeGame(variant, encoder, record, TargetMix::Of(config.training())));
    const std::vector<Sample> samples =
        PositionSamples(decoded, encoder.features());
    ASSIGN_OR_RETURN(const auto game, NewGame(variant, record.start_fen()));
    const int first = record.actions_size() - static_cast<int>(samples.size());
    for (int i = 0; i < record.actions_size(); ++i) {
      if (i >= first) rows.Add(record.id(), *game, samples[i - first]);
      game->Apply(Action(record.actions(i)));
    }
    return absl::OkStatus();
  }));
  return std::move(rows).Publish();
}

}  // namespace wildzero
