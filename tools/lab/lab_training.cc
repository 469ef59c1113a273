#include <algorithm>
#include <cmath>

#include "absl/strings/str_format.h"
#include "engine/rules/compiler.h"
#include "engine/util/textproto.h"
#include "tools/lab/lab.h"
#include "tools/lab/remote_self_play.h"
#include "trainer/local_run.h"

namespace wildzero {
namespace {

// A run that lacks less than this share of its time has had it.
constexpr double kLeastShareLeft = 0.15;

// Empty unless the run has trained this variant from its own start positions.
proto::VariantRecord StoredVariant(const RunDirectory& run,
                                   const Variant& variant) {
  const proto::RunRecord record = run.ReadRecord().value_or(proto::RunRecord());
  for (const proto::VariantRecord& stored : record.variants()) {
    if (stored.variant().name() == variant.name() &&
        Fingerprint(stored.variant()) == variant.fingerprint() &&
        CanonicalText(stored.variant().start()) ==
            CanonicalText(variant.spec().start())) {
      return stored;
    }
  }
  return {};
}

int HalfTimeNet(const proto::VariantRecord& stored) {
  const double half = stored.nets(stored.best() - 1).seconds_trained() / 2;
  const auto nearest = std::ranges::min_element(
      stored.nets(), {}, [&](const proto::KeptNet& net) {
        return std::abs(net.seconds_trained() - half);
      });
  return static_cast<int>(nearest - stored.nets().begin()) + 1;
}

}  // namespace

absl::Status Lab::RunTraining(const RunPlan& plan, const NetPtr& initial) {
  LocalRunOptions run{plan, initial, options_.threads, nullptr};
  std::string what = "training " + plan.variants[0]->name();
  std::optional<RemoteSelfPlay> remote;
  if (options_.coordinator != nullptr) {
    ASSIGN_OR_RETURN(run.deputy_leases,
                     remote.emplace(*options_.coordinator).LeasesAtOnce());
    run.deputy = std::bind_front(&RemoteSelfPlay::Play, &*remote);
    what += ", on workers";
  }
  run.observer = [&](const proto::RunStatus&, double share) {
    Report(what, share);
  };
  RETURN_IF_ERROR(RunLocally(run, stop_, notices_).status());
  return stop_.requested() ? Stopped() : absl::OkStatus();
}

absl::StatusOr<TrainedNets> Lab::Train(RunPlan plan, Training training,
                                       const NetPtr& initial) {
  const RunDirectory run(plan.directory);
  const VariantPtr variant = plan.variants[0];
  const Path unfinished =
      run.root() / "lab" / (variant->name() + ".unfinished");
  proto::VariantRecord stored = StoredVariant(run, *variant);
  const absl::Duration left = plan.time - absl::Seconds(SecondsOf(stored));
  const bool has_time_left = plan.time == absl::InfiniteDuration() ||
                             left > plan.time * kLeastShareLeft;
  if (stored.best() == 0 ||
      (has_time_left &&
       (training == Training::kUpToTime || Exists(unfinished)))) {
    plan.time = has_time_left ? left : plan.time;
    plan.own_schedule = true;
    RETURN_IF_ERROR(PlanRecord(plan).status());
    RETURN_IF_ERROR(MakeDirectories(unfinished.parent_path()));
    RETURN_IF_ERROR(WriteFileAtomically(unfinished, ""));
    RETURN_IF_ERROR(RunTraining(plan, initial));
    stored = StoredVariant(run, *variant);
  }
  RemoveFile(unfinished);
  if (stored.best() == 0)
    return BadInput("there was no time to train a net for ", variant->name(),
                    "; give a longer --time");
  TrainedNets nets;
  const Path best = run.NetFile(variant->name(), stored.best());
  ASSIGN_OR_RETURN(nets.best, AddNet(best));
  ASSIGN_OR_RETURN(nets.half_time,
                   AddNet(run.NetFile(variant->name(), HalfTimeNet(stored))));
  const proto::KeptNet& kept = stored.nets(stored.best() - 1);
  nets.seconds = kept.seconds_trained();
  nets.origin =
      absl::StrFormat("%s (%s), after %.0f s and %d positions", best.string(),
                      nets.best.substr(0, 12), nets.seconds, kept.positions());
  return nets;
}

}  // namespace wildzero
