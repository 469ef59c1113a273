#include "trainer/coordinator/journal.h"

#include <algorithm>
#include <utility>

#include "absl/time/clock.h"
#include "engine/arena/elo.h"
#include "engine/util/status.h"

namespace wildzero {
namespace {

// Events are this share of the run so far apart, within these bounds.
constexpr double kIntervalShare = 0.01;
constexpr double kShortestInterval = 2;
constexpr double kLongestInterval = 120;
constexpr int64_t kFewestResults = 20;

void Add(proto::Event& event, std::string_view tag, double value) {
  proto::Event::Scalar& scalar = *event.mutable_summary()->add_scalars();
  scalar.set_tag(tag);
  scalar.set_value(static_cast<float>(value));
}

// A figure of 0 has not been measured yet.
void AddMeasured(proto::Event& event, const proto::RunStatus& run,
                 const proto::VariantStatus& variant) {
  const proto::TrainingCounts& counts = variant.counts();
  const std::pair<std::string_view, double> figures[] = {
      {"loss/value", counts.value_loss()},
      {"loss/policy", counts.policy_loss()},
      {"loss/value_held_out", counts.held_out_value_loss()},
      {"loss/policy_held_out", counts.held_out_policy_loss()},
      {"speed/training_samples", counts.samples_per_second()},
      {"speed/simulations_per_core", run.evaluations_per_second()},
      {"self_play/simulations", variant.simulations()}};
  for (const auto& [tag, value] : figures) {
    if (value > 0) Add(event, tag, value);
  }
}

int64_t Results(const proto::TrainingCounts& counts) {
  return counts.white_wins() + counts.black_wins() + counts.draws();
}

void AddResults(proto::Event& event, const proto::TrainingCounts& now,
                const proto::TrainingCounts& before) {
  const auto share = [&](int64_t games) {
    return static_cast<double>(games) /
           static_cast<double>(Results(now) - Results(before));
  };
  Add(event, "results/white", share(now.white_wins() - before.white_wins()));
  Add(event, "results/black", share(now.black_wins() - before.black_wins()));
  Add(event, "results/draw", share(now.draws() - before.draws()));
}

}  // namespace

std::optional<proto::Event> Sampler::Sample(const proto::RunStatus& run,
                                            const proto::VariantStatus& variant,
                                            bool last) {
  const proto::TrainingCounts& counts = variant.counts();
  const double now = run.seconds_trained();
  if (!seconds_ || now < *seconds_) {
    seconds_ = now;
    counts_ = results_ = counts;
  }
  const double interval =
      std::clamp(kIntervalShare * now, kShortestInterval, kLongestInterval);
  const double elapsed = now - *seconds_;
  if (elapsed < interval && !last) return std::nullopt;

  proto::Event event;
  event.set_unix_seconds(
      absl::ToDoubleSeconds(absl::Now() - absl::UnixEpoch()));
  event.set_step(counts.positions());
  Add(event, kSecondsTag, now);
  Add(event, "progress/games", static_cast<double>(counts.games()));
  Add(event, "progress/training_steps", static_cast<double>(counts.steps()));
  Add(event, "workers", run.workers());
  AddMeasured(event, run, variant);
  const auto made =
      static_cast<double>(counts.positions() - counts_.positions());
  if (!last && made >= 0) Add(event, "speed/positions", made / elapsed);
  // A trainer that has restarted counts its results from 0.
  if (counts.white_wins() < results_.white_wins() ||
      counts.black_wins() < results_.black_wins() ||
      counts.draws() < results_.draws()) {
    results_.Clear();
  }
  if (Results(counts) - Results(results_) >= kFewestResults)
    AddResults(event, counts, std::exchange(results_, counts));
  const int best = variant.best();
  if (best > 0 && best <= variant.nets_size() &&
      variant.nets(best - 1).has_match() &&
      std::exchange(rated_net_, best) != best) {
    Add(event, "elo", ChainedElo(variant.nets(), best).elo);
  }
  seconds_ = now;
  counts_ = counts;
  return event;
}

absl::Status Journal::Note(const proto::RunStatus& status, bool last) {
  for (const proto::VariantStatus& variant : status.variants()) {
    Page& page = pages_[variant.name()];
    const std::optional<proto::Event> event =
        page.sampler.Sample(status, variant, last);
    if (!event) continue;
    if (!page.file) {
      ASSIGN_OR_RETURN(
          page.file,
          EventFile::Create(directory_.Events(variant.name()), start_));
    }
    const absl::Status written = page.file->Append(*event);
    // What follows a torn record could not be read, so it goes to a new file.
    if (!written.ok()) page.file.reset();
    RETURN_IF_ERROR(written);
  }
  return absl::OkStatus();
}

}  // namespace wildzero
