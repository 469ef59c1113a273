#include <iostream>

#include "absl/strings/str_format.h"
#include "engine/util/status.h"
#include "engine/util/text.h"
#include "tools/cli/best_net_text.h"
#include "tools/cli/commands.h"
#include "tools/cli/common_flags.h"
#include "tools/cli/metrics_flag.h"
#include "tools/cli/run_progress.h"
#include "tools/cli/run_start.h"
#include "tools/engine/net_finder.h"
#include "trainer/local_run.h"

namespace wildzero {
namespace {

// What loading the libraries and exiting take, out of --time.
constexpr absl::Duration kProcessOverhead = absl::Milliseconds(500);

void PrintVariant(const RunDirectory& run, const proto::VariantStatus& variant,
                  const std::string& argument) {
  const proto::TrainingCounts& counts = variant.counts();
  const auto games = static_cast<double>(std::max<int64_t>(counts.games(), 1));
  std::cout << absl::StrFormat(
      "%s: %d games (%.1f%% hit the move cap), %d positions, %d steps",
      variant.name(), counts.games(),
      100 * static_cast<double>(counts.capped_games()) / games,
      counts.positions(), counts.steps());
  if (counts.has_samples_per_second()) {
    std::cout << " at " << ShortCount(counts.samples_per_second())
              << " samples a second";
  }
  if (variant.best() == 0) {
    std::cout << ".\nNo net yet; run the same command again to go on.\n";
    return;
  }
  const std::string net = run.NetFile(variant.name(), variant.best()).string();
  const proto::KeptNet& kept = variant.nets(variant.best() - 1);
  if (IsWeakerThanUntrained(kept)) {
    std::cout << ".\nNo net beats untrained play yet: " << net << " is "
              << StrengthText(kept)
              << ".\nRun the same command again to go on.\n";
    return;
  }
  std::cout << (DeservesTitle(kept) ? ".\nThe best net is "
                                    : ".\nThe newest net is ")
            << net << "\n"
            << "  Strength:      " << StrengthText(kept) << "\n"
            << AgainstShipped(net, kept)
            << "  Play it:       ./wildzero web --run "
            << ShellWord(run.root().string()) << "\n"
            << "  Test it:       ./wildzero match " << ShellWord(argument)
            << " " << ShellWord(run.root().string())
            << " untrained --games 100 --nodes 200\n"
            << "  Play in a GUI: ./wildzero uci --net " << ShellWord(net)
            << "\n";
}

class TrainCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    run_.Declare(flags, Flags::kOptional);
    flags.Switch("--lockstep", lockstep_,
                 "Makes the roles take turns, so that a seed and --positions "
                 "give one net");
    run_.DeclareStart(flags);
    metrics_.Declare(flags);
    flags.Switch("--insecure", insecure_, "Lets --metrics face the network");
    flags.Threads(threads_);
    device_.Declare(flags);
  }

  absl::Status Run() override {
    const StopSignal& stop = Interrupt();
    RETURN_IF_ERROR(device_.Use(threads_));
    LocalRunOptions options;
    ASSIGN_OR_RETURN(options.plan, run_.Plan());
    options.plan.lockstep = lockstep_;
    absl::Duration reserve = kProcessOverhead;
    for (const VariantPtr& variant : options.plan.variants)
      reserve += TimeAgainstShipped(*variant);
    options.plan.time = std::max(run_.time - reserve, run_.time * 0.75);
    options.threads = static_cast<int>(threads_);
    RETURN_IF_ERROR(metrics_.Serve(insecure_));
    if (!run_.games.empty()) {
      RETURN_IF_ERROR(
          LearnFromGames(run_.games, options.threads, stop, options.plan));
    }
    ASSIGN_OR_RETURN(const proto::RunStatus status, Train(options, stop));
    Summarise(options.plan, status);
    if (stop.requested()) Warn("stopped; the same command resumes");
    return absl::OkStatus();
  }

 private:
  absl::StatusOr<proto::RunStatus> Train(LocalRunOptions options,
                                         const StopSignal& stop) {
    const RunPlan& plan = options.plan;
    const bool resuming = RunDirectory(plan.directory).HasRecord();
    const bool open_ended =
        plan.time == absl::InfiniteDuration() && plan.positions == 0;
    RunProgress progress;
    bool announced = false;
    options.observer = [&](const proto::RunStatus& status, double share_spent) {
      if (!std::exchange(announced, true)) {
        Warn(absl::StrCat(resuming ? "resuming " : "training in ",
                          plan.directory.string(),
                          open_ended ? ", until you press Ctrl-C" : ""));
      }
      metrics_.Update(status);
      progress.Update(status, share_spent);
    };
    return RunLocally(options, stop, ConsoleNotices());
  }

  void Summarise(const RunPlan& plan, const proto::RunStatus& status) const {
    if (status.has_evaluations_per_second()) {
      std::cout << "Self-play ran at "
                << ShortCount(status.evaluations_per_second())
                << " simulations a second on each core.\n";
    }
    for (const proto::VariantStatus& variant : status.variants()) {
      const auto planned =
          std::ranges::find(plan.variants, variant.name(), &Variant::name);
      const std::string& typed = run_.variants[planned - plan.variants.begin()];
      const bool is_file = Exists(typed) && !IsDirectory(typed);
      PrintVariant(RunDirectory(plan.directory), variant,
                   is_file ? typed : variant.name());
    }
  }

  RunFlags run_;
  DeviceFlag device_;
  bool lockstep_ = false;
  MetricsFlag metrics_;
  bool insecure_ = false;
  int64_t threads_ = 1;
};

}  // namespace

CommandInfo TrainInfo() {
  return Describe<TrainCommand>("train",
                                "Learns variants by self-play on this machine",
                                "three-check --time 5m");
}

}  // namespace wildzero
