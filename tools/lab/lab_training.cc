#include <algorithm>
#include <cmath>
#include <initializer_list>

#include "absl/strings/str_format.h"
#include "engine/messages/textproto.h"
#include "engine/nn/net_config.h"
#include "engine/util/checksum.h"
#include "tools/lab/lab.h"
#include "tools/lab/provenance.h"
#include "tools/lab/remote_self_play.h"
#include "trainer/coordinator/budget.h"
#include "trainer/coordinator/scale.h"
#include "trainer/local_run.h"

namespace wildzero {
namespace {

// A run that has had this share of its time has had it.
constexpr double kEnoughOfTime = 0.98;
// How far from a half of the best net's training a half-time net's may be.
constexpr double kHalfTimeTolerance = 0.2;
// Begins the name of a run that takes the place of one that does not fit.
constexpr std::string_view kStandIn = "net-";

// Empty unless the run has begun a variant of that name.
proto::VariantRecord StoredVariant(const Path& run, const Variant& variant) {
  const proto::RunRecord record =
      RunDirectory(run).ReadRecord().value_or(proto::RunRecord());
  for (const proto::VariantRecord& stored : record.variants()) {
    if (stored.variant().name() == variant.name()) return stored;
  }
  return {};
}

// The newest net, in the run or in one of its stand-ins, of a variant with this
// name but other rules or another start. May be null.
NetPtr NetBeforeEdit(const Path& run, const Variant& variant) {
  std::vector<Path> runs = ListDirectory(run / "lab");
  std::erase_if(runs, [](const Path& path) {
    return !path.filename().string().starts_with(kStandIn);
  });
  runs.push_back(run);
  std::map<std::filesystem::file_time_type, Path> nets;
  for (const Path& earlier : runs) {
    const proto::VariantRecord stored = StoredVariant(earlier, variant);
    if (stored.best() == 0 || IsSameGame(stored.variant(), variant)) continue;
    const Path net =
        RunDirectory(earlier).NetFile(variant.name(), stored.best());
    std::error_code ignored;
    nets[std::filesystem::last_write_time(net, ignored)] = net;
  }
  return nets.empty() ? nullptr
                      : Net::Read(nets.rbegin()->second).value_or(nullptr);
}

// Only a sparse net's weights carry over to other rules.
bool CanBeginFrom(const NetPtr& net, const RunPlan& plan) {
  if (net == nullptr || net->architecture_name() != kSparse) return false;
  proto::NetConfig shape = RunDirectory(plan.directory)
                               .ReadRecord()
                               .value_or(proto::RunRecord())
                               .config()
                               .net();
  shape.MergeFrom(plan.changes.net());
  return ArchitectureName(shape) == kSparse &&
         (!shape.has_width() || shape.width() == net->width());
}

// The first of `nets` that the run can begin from, whose width it then takes.
NetPtr TakeFirstNet(std::initializer_list<NetPtr> nets, RunPlan& plan) {
  const NetPtr* first = std::ranges::find_if(
      nets, [&](const NetPtr& net) { return CanBeginFrom(net, plan); });
  if (first == nets.end()) return nullptr;
  proto::NetConfig& shape = *plan.changes.mutable_net();
  if (!shape.has_width() && !RunDirectory(plan.directory).HasRecord()) {
    shape.set_width((*first)->width());
    LetGrowWithBudget(shape);
  }
  return *first;
}

// It exists while training that the lab began has yet to end.
Path UnfinishedMark(const RunPlan& plan) {
  return plan.directory / "lab" / (plan.variants[0]->name() + ".unfinished");
}

bool HasTimeLeft(const RunPlan& plan, const proto::VariantRecord& stored) {
  Budget budget;
  budget.time = plan.time;
  return absl::Seconds(SecondsOf(stored)) <
         budget.TrainingTime() * kEnoughOfTime;
}

bool NeedsTraining(const RunPlan& plan, const proto::VariantRecord& stored,
                   Lab::Training training) {
  if (stored.best() == 0) return true;
  const bool has_positions_left =
      plan.positions == 0 || stored.counts().positions() < plan.positions;
  return HasTimeLeft(plan, stored) &&
         (Exists(UnfinishedMark(plan)) ||
          (training == Lab::Training::kUpToBudget && has_positions_left));
}

// Its number, or 0 if there is none.
int HalfTimeNet(const proto::VariantRecord& stored) {
  const double whole = stored.nets(stored.best() - 1).seconds_trained();
  const auto miss = [&](const proto::KeptNet& net) {
    return std::abs(net.seconds_trained() - whole / 2);
  };
  const auto nearest = std::ranges::min_element(stored.nets(), {}, miss);
  return miss(*nearest) < kHalfTimeTolerance * whole
             ? static_cast<int>(nearest - stored.nets().begin()) + 1
             : 0;
}

}  // namespace

absl::Status Lab::RunTraining(const RunPlan& plan, const NetPtr& initial) {
  LocalRunOptions run{plan, options_.threads, nullptr};
  run.plan.initial_net = initial;
  std::string what = "training " + plan.variants[0]->name();
  std::optional<RemoteSelfPlay> remote;
  if (options_.coordinator != nullptr) {
    ASSIGN_OR_RETURN(run.remote_leases,
                     remote.emplace(*options_.coordinator).LeasesAtOnce());
    run.remote_games = std::bind_front(&RemoteSelfPlay::Play, &*remote);
    what += ", on workers";
  }
  run.observer = [&](const proto::RunStatus&, double share) {
    Report(what, share);
  };
  RETURN_IF_ERROR(RunLocally(run, stop_, notices_).status());
  return stop_.requested() ? Stopped() : absl::OkStatus();
}

absl::Status Lab::TrainOn(RunPlan plan, const proto::VariantRecord& stored,
                          const NetPtr& initial) {
  if (HasTimeLeft(plan, stored)) plan.time -= absl::Seconds(SecondsOf(stored));
  plan.own_schedule = true;
  // The search that is being measured is not for an older run's rating matches.
  if (RunDirectory(plan.directory).HasRecord()) plan.changes.clear_search();
  RETURN_IF_ERROR(PlanRecord(plan).status());
  RETURN_IF_ERROR(MakeDirectories(plan.directory / "lab"));
  if (!stored.has_variant()) {
    RETURN_IF_ERROR(
        WriteInitialNet(plan, initial == nullptr ? "" : AddNet(initial)));
  }
  RETURN_IF_ERROR(WriteFileAtomically(UnfinishedMark(plan), ""));
  return RunTraining(plan, initial);
}

absl::StatusOr<TrainedNets> Lab::NetsOf(const RunPlan& plan) {
  const RunDirectory run(plan.directory);
  const std::string& name = plan.variants[0]->name();
  const proto::VariantRecord stored =
      StoredVariant(plan.directory, *plan.variants[0]);
  if (stored.best() == 0)
    return BadInput("there was no time to train a net for ", name,
                    "; give a longer --time");
  TrainedNets nets;
  ASSIGN_OR_RETURN(const proto::RunRecord record, run.ReadRecord());
  nets.config = record.config();
  const Path best = run.NetFile(name, stored.best());
  ASSIGN_OR_RETURN(nets.best, AddNet(best));
  const proto::KeptNet& kept = stored.nets(stored.best() - 1);
  nets.seconds = kept.seconds_trained();
  nets.origin = absl::StrFormat("%s (%s), after %.0f s and %d positions",
                                best.string(), nets.best.substr(0, kHashShown),
                                kept.seconds_trained(), kept.positions());
  if (const std::string initial = ReadInitialNet(plan); !initial.empty())
    absl::StrAppend(&nets.origin, ", from net ", initial.substr(0, kHashShown));
  if (const int half = HalfTimeNet(stored); half > 0) {
    ASSIGN_OR_RETURN(nets.half_time, AddNet(run.NetFile(name, half)));
    absl::StrAppendFormat(&nets.origin, "; its half-time net had %.0f s",
                          stored.nets(half - 1).seconds_trained());
  }
  absl::StrAppend(&nets.origin, "; its run's settings: ",
                  SettingsText(TrainingSettings(nets.config)));
  return nets;
}

absl::StatusOr<TrainedNets> Lab::Train(RunPlan plan, Training training,
                                       const NetPtr& initial,
                                       const NetPtr& founder) {
  const Path run = plan.directory;
  const Variant& variant = *plan.variants[0];
  const std::string first_net = initial == nullptr ? "" : AddNet(initial);
  ASSIGN_OR_RETURN(const std::string mismatch, MismatchOf(plan, first_net));
  if (!mismatch.empty()) {
    plan.directory /=
        absl::StrCat("lab/", kStandIn,
                     Sha256(RecipeOf(plan, first_net)).substr(0, kHashShown));
    notices_.Say(plan.directory.string(),
                 absl::StrCat(run.string(), " was made with ", mismatch,
                              ", so the net for ", plan.variants[0]->name(),
                              " is trained in ", plan.directory.string()));
  }
  const proto::VariantRecord stored = StoredVariant(plan.directory, variant);
  if (NeedsTraining(plan, stored, training)) {
    const NetPtr first =
        initial != nullptr
            ? initial
            : TakeFirstNet({NetBeforeEdit(run, variant), founder}, plan);
    RETURN_IF_ERROR(TrainOn(plan, stored, first));
  }
  RemoveFile(UnfinishedMark(plan));
  return NetsOf(plan);
}

Path Lab::TrialDirectory(std::string_view kind, const RunPlan& plan,
                         std::string_view detail) const {
  const std::string key = absl::StrCat(
      Circumstances(options_.coordinator != nullptr, /*timed=*/true),
      RecipeOf(plan, ""), "\n", CanonicalText(plan.changes), "\n",
      absl::FormatDuration(plan.time), " ", plan.positions, " ", detail);
  return options_.directory / "lab" /
         absl::StrCat(kind, "-", Sha256(key).substr(0, kHashShown));
}

}  // namespace wildzero
