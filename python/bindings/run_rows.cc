// A run's games as training rows, which are decoded when they are asked for.
#include <nanobind/stl/array.h>

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "absl/strings/str_join.h"
#include "engine/nn/features/feature_set.h"
#include "engine/nn/net_config.h"
#include "engine/util/text.h"
#include "python/bindings/bindings.h"
#include "trainer/learner/position_samples.h"
#include "trainer/store/stored_games.h"

namespace wildzero {
namespace {

// `name` may be left out if the run has one variant.
absl::StatusOr<StoredGames> OpenGames(const RunDirectory& run,
                                      const std::optional<std::string>& name) {
  ASSIGN_OR_RETURN(const proto::RunStatus status, run.ReadStatus());
  std::vector<std::string> names;
  for (const proto::VariantStatus& variant : status.variants()) {
    if (name ? FoldName(*name) == FoldName(variant.name())
             : status.variants_size() == 1)
      return StoredGames::Open(run, variant.name());
    names.push_back(variant.name());
  }
  return BadInput("name one of the variants of ", run.root().string(), ": ",
                  absl::StrJoin(names, ", "));
}

class RunRows {
 public:
  RunRows(const Path& directory, const std::optional<std::string>& name,
          int64_t games) {
    if (games < 0) throw nb::value_error("games cannot be negative");
    const RunDirectory run(directory);
    const StoredGames stored = Checked(OpenGames(run, name));
    variant_ = stored.variant();
    // A trainer's directory on its own has no settings.
    config_ = run.ReadRecord().value_or(proto::RunRecord()).config();
    encoder_ = Checked(EncoderFor(variant_->rules(), config_.net()));
    Check(stored.ForNewest(games, [&](const proto::GameRecord& game) {
      games_.push_back(game.SerializeAsString());
      ends_.push_back(size() + game.actions_size() - game.opening_actions());
      return absl::OkStatus();
    }));
  }

  int64_t size() const { return ends_.empty() ? 0 : ends_.back(); }
  PyVariant variant() const { return PyVariant(variant_); }
  std::vector<std::string> InputNames() const {
    return encoder_.features().inputs.Names();
  }

  nb::tuple Row(int64_t index) {
    if (index < 0 || index >= size()) throw nb::index_error("no such row");
    const auto end = std::ranges::upper_bound(ends_, index);
    Decode(end - ends_.begin());
    const Sample& sample = rows_[rows_.size() - (*end - index)];
    std::vector<std::array<int, 3>> moves;
    std::vector<int> weights;
    for (const auto [rows, weight] : sample.moves) {
      moves.push_back({rows.from, rows.to, rows.feature});
      weights.push_back(weight);
    }
    const Wdl& wdl = sample.target;
    return nb::make_tuple(
        std::vector(sample.inputs.begin(), sample.inputs.end()), moves, weights,
        nb::make_tuple(wdl.win, wdl.draw, wdl.loss));
  }

 private:
  void Decode(int64_t game) {
    if (game == decoded_) return;
    proto::GameRecord record;
    if (!record.ParseFromString(games_[game]))
      Check(absl::DataLossError("a game is damaged"));
    samples_ = Checked(DecodeGame(*variant_, encoder_, record,
                                  TargetMix::Of(config_.training())));
    rows_ = PositionSamples(samples_, encoder_.features());
    decoded_ = game;
  }

  VariantPtr variant_;
  proto::RunConfig config_;
  Encoder encoder_;
  std::vector<std::string> games_;  // Serialised, which is smallest.
  std::vector<int64_t> ends_;       // The rows up to each game's end.
  int64_t decoded_ = -1;
  Samples samples_;
  std::vector<Sample> rows_;
};

}  // namespace

void BindRunRows(nb::module_& module) {
  using nb::literals::operator""_a;
  nb::class_<RunRows>(module, "RunRows")
      .def(nb::init<const Path&, const std::optional<std::string>&, int64_t>(),
           "run"_a, "variant"_a.none(), "games"_a)
      .def("__len__", &RunRows::size)
      .def("variant", &RunRows::variant)
      .def("input_names", &RunRows::InputNames)
      .def("row", &RunRows::Row, "index"_a);
}

}  // namespace wildzero
