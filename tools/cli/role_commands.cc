// The three roles, each as a process of its own.
#include <malloc.h>

#include <cstdlib>
#include <thread>

#include "engine/player/folders.h"
#include "engine/util/disk_errors.h"
#include "engine/util/status.h"
#include "selfplay/worker/worker.h"
#include "tools/cli/commands.h"
#include "tools/cli/common_flags.h"
#include "tools/cli/metrics_flag.h"
#include "tools/cli/output_guard.h"
#include "tools/cli/run_progress.h"
#include "tools/cli/run_start.h"
#include "trainer/coordinator/coordinator.h"
#include "trainer/trainer.h"

namespace wildzero {
namespace {

constexpr absl::Duration kTick = absl::Milliseconds(100);
// How often a worker asks whether the run has ended, and how long the
// coordinator stays to say so.
constexpr absl::Duration kAskingInterval = absl::Seconds(1);
constexpr absl::Duration kFarewell = absl::Milliseconds(2500);
constexpr int kMostSpools = 1024;
constexpr int64_t kMostSeconds = 1000000000;

// Requests the interrupt after a time, or when it goes out of scope.
class TimeLimit {
 public:
  explicit TimeLimit(absl::Duration time)
      : stop_(Interrupt()), timer_([&stop = stop_, time] {
          stop.Sleep(time);
          stop.Request();
        }) {}
  TimeLimit(const TimeLimit&) = delete;
  TimeLimit& operator=(const TimeLimit&) = delete;
  ~TimeLimit() { stop_.Request(); }

  const StopSignal& stop() const { return stop_; }

 private:
  StopSignal& stop_;
  std::jthread timer_;
};

// Requests the interrupt once the run has ended. A worker may be too long at
// one lease to hear of that itself.
class EndWatch {
 public:
  explicit EndWatch(std::unique_ptr<CoordinatorApi> coordinator)
      : coordinator_(std::move(coordinator)), watcher_([this] { Watch(); }) {}
  EndWatch(const EndWatch&) = delete;
  EndWatch& operator=(const EndWatch&) = delete;
  ~EndWatch() { stop_.Request(); }

 private:
  void Watch() const {
    proto::LeaseRequest request;
    request.set_only_asking(true);
    for (stop_.Sleep(kAskingInterval); !stop_.requested();
         stop_.Sleep(kAskingInterval)) {
      const absl::StatusOr<proto::Lease> lease =
          coordinator_->GetLease(request);
      if (!lease.ok() || !lease->run_ended()) continue;
      Warn("the run has ended");
      stop_.Request();
    }
  }

  StopSignal& stop_ = Interrupt();
  const std::unique_ptr<CoordinatorApi> coordinator_;
  std::jthread watcher_;
};

// Watches a run until it is done, `stop` is requested, or it cannot be saved.
absl::Status Supervise(Coordinator& coordinator, MetricsFlag& metrics,
                       const StopSignal& stop) {
  for (RunProgress progress; !stop.requested() && !coordinator.Done();
       stop.Sleep(kTick)) {
    const absl::Status saved = coordinator.Tick();
    if (IsLastingWriteError(saved)) return saved;
    if (!saved.ok()) ConsoleNotices().Say("save", saved.message());
    const proto::RunStatus status = coordinator.GetStatus({}).value();
    metrics.Update(status);
    if (const std::string roles = coordinator.AwaitedRoles(); roles.empty()) {
      progress.Update(status, coordinator.ShareSpent());
    } else {
      ConsoleNotices().Say(
          roles, "waiting for " + roles + "; the run's clock is stopped");
    }
  }
  return absl::OkStatus();
}

absl::Status CheckTrained(const proto::RunStatus& before,
                          const proto::RunStatus& after, const RunPlan& plan) {
  // A total of time or positions may have been reached in an earlier call.
  const bool must_gain =
      plan.time != absl::InfiniteDuration() && plan.positions == 0;
  for (int i = 0; i < after.variants_size(); ++i) {
    const int64_t steps = after.variants(i).counts().steps();
    if (steps == 0 ||
        (must_gain && steps == before.variants(i).counts().steps())) {
      return absl::FailedPreconditionError(
          absl::StrCat("the budget is spent, but ", after.variants(i).name(),
                       " was not trained; raise it, or see what its trainer "
                       "and workers said"));
    }
  }
  return absl::OkStatus();
}

class CoordinatorCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    run_.Declare(flags, Flags::kRequired);
    run_.DeclareStart(flags);
    flags.Threads(threads_);
    device_.Declare(flags);
    flags.Text("--listen HOST:PORT", listen_,
               "Where trainers and workers reach it", Flags::kRequired);
    flags.Text("--address-file FILE", address_file_,
               "Gets its address, for clients given --coordinator @FILE");
    flags.Text("--advertise HOST:PORT", advertise_,
               "The address to write there; port 0 stands for its own");
    flags.Number("--total-seconds N", total_seconds_, 1, kMostSeconds,
                 "Stops when the run has trained this long over all calls");
    metrics_.Declare(flags);
    security_.Declare(flags);
  }

  absl::Status Run() override {
    const StopSignal& stop = Interrupt();
    RETURN_IF_ERROR(OutputGuard()
                        .Reads(run_)
                        .Reads(security_)
                        .Writes("--address-file", address_file_)
                        .Check());
    RETURN_IF_ERROR(device_.Use(threads_));
    ASSIGN_OR_RETURN(RunPlan plan, run_.Plan());
    if (total_seconds_ > 0) plan.total_time = absl::Seconds(total_seconds_);
    if (!advertise_.empty()) RETURN_IF_ERROR(CheckAddress(advertise_));
    ASSIGN_OR_RETURN(const Security security, security_.Read());
    // A port that cannot be had should leave the directory untouched.
    RETURN_IF_ERROR(CheckCanListen(listen_, security));
    RETURN_IF_ERROR(metrics_.Serve(security.insecure));
    if (!run_.games.empty()) {
      RETURN_IF_ERROR(
          LearnFromGames(run_.games, static_cast<int>(threads_), stop, plan));
    }
    ASSIGN_OR_RETURN(
        const std::unique_ptr<Coordinator> coordinator,
        Coordinator::Open(plan, Coordinator::Timing::kWhileTraining,
                          &ConsoleNotices()));
    const proto::RunStatus before = coordinator->GetStatus({}).value();
    ASSIGN_OR_RETURN(std::unique_ptr<Server> server,
                     ServeCoordinator(listen_, security, *coordinator));
    if (!address_file_.empty()) {
      RETURN_IF_ERROR(WriteFileAtomically(
          address_file_, PublicAddress(server->address(), advertise_) + "\n"));
    }
    Warn("coordinator listening on " + server->address());
    absl::Status status = Supervise(*coordinator, metrics_, stop);
    const bool ended = status.ok() && !stop.requested();
    if (ended) {
      coordinator->AnnounceEnd();
      stop.Sleep(kFarewell);
    }
    server.reset();
    status.Update(coordinator->Close());
    if (!status.ok() || !ended) return status;
    return CheckTrained(before, coordinator->GetStatus({}).value(), plan);
  }

 private:
  RunFlags run_;
  std::string listen_;
  std::string address_file_;
  std::string advertise_;
  int64_t total_seconds_ = 0;
  int64_t threads_ = 1;  // These two are for --games.
  DeviceFlag device_;
  MetricsFlag metrics_;
  SecurityFlags security_;
};

// What trainers and workers share.
struct ClientFlags {
  void Declare(Flags& flags) {
    flags.Text("--coordinator HOST:PORT", coordinator,
               "The coordinator's address, or @FILE for a file that holds it",
               Flags::kRequired);
    flags.Time(time, "Stops after this long");
    flags.Switch("--stay", stays,
                 "Waits for the coordinator's next start when its run ends");
    flags.Threads(threads);
    flags.Seed(seed);
    device.Declare(flags);
    security.Declare(flags);
  }

  void NoteSeed() const {
    if (seed)
      Warn(
          "--seed is ignored here: the coordinator's seed serves the whole "
          "run");
  }

  std::string coordinator;
  absl::Duration time = absl::InfiniteDuration();
  bool stays = false;
  int64_t threads = 1;
  std::optional<uint64_t> seed;
  DeviceFlag device;
  SecurityFlags security;
};

class TrainerCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Text("--run DIR", directory_, "Where its games and checkpoints go",
               Flags::kRequired);
    flags.Text("--listen HOST:PORT", options_.listen, "Where workers reach it",
               Flags::kRequired);
    flags.Text("--advertise HOST:PORT", options_.advertise,
               "The address that workers are told; port 0 stands for its own");
    flags.Text(
        "--variant V", options_.variant,
        "By default the directory's variant, else one that has no trainer");
    client_.Declare(flags);
  }

  absl::Status Run() override {
    RETURN_IF_ERROR(client_.device.Use(client_.threads));
    const TimeLimit limit(client_.time);
    client_.NoteSeed();
    // Each upload has a thread, and an arena for each would hoard freed games.
    mallopt(M_ARENA_MAX, static_cast<int>(client_.threads) + 1);
    options_.run = directory_;
    options_.threads = static_cast<int>(client_.threads);
    options_.coordinator = client_.coordinator;
    options_.stays = client_.stays;
    ASSIGN_OR_RETURN(options_.security, client_.security.Read());
    const auto trainer =
        Trainer::Start(options_, limit.stop(), ConsoleNotices());
    if (!trainer.ok())
      return limit.stop().requested() ? absl::OkStatus() : trainer.status();
    Warn(absl::StrCat("trainer of ", (*trainer)->variant_name(),
                      " listening on ", (*trainer)->address()));
    return (*trainer)->Run();
  }

 private:
  TrainerOptions options_;
  std::string directory_;
  ClientFlags client_;
};

class WorkerCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Text("--spool DIR", spool_,
               "Holds undelivered games; by default in the user's cache");
    flags.Text("--receipts FILE", receipts_,
               "Gets the id of each game that a trainer acknowledges");
    client_.Declare(flags);
  }

  absl::Status Run() override {
    RETURN_IF_ERROR(client_.device.Use(client_.threads));
    const TimeLimit limit(client_.time);
    client_.NoteSeed();
    RETURN_IF_ERROR(OutputGuard()
                        .ReadsAddress(client_.coordinator)
                        .Reads(client_.security)
                        .UsesRun(spool_)
                        .Writes("--receipts", receipts_)
                        .Check());
    WorkerOptions options{client_.coordinator,
                          {},
                          spool_,
                          static_cast<int>(client_.threads),
                          receipts_};
    ASSIGN_OR_RETURN(options.security, client_.security.Read());
    options.process = ThisProcess("worker", options.threads);
    // Workers on one machine each take the first spool that is free.
    for (int number = 1;; ++number) {
      if (spool_.empty())
        options.spool = CacheDirectory() / absl::StrCat("spool-", number);
      const auto worker =
          Worker::Create(options, limit.stop(), ConsoleNotices());
      if (worker.ok()) return Work(**worker, options);
      if (!spool_.empty() || !absl::IsFailedPrecondition(worker.status()) ||
          number == kMostSpools) {
        return worker.status();
      }
    }
  }

 private:
  absl::Status Work(Worker& worker, const WorkerOptions& options) const {
    std::optional<EndWatch> watch;
    if (!client_.stays)
      watch.emplace(
          ConnectToCoordinator(options.coordinator, options.security));
    return worker.Run();
  }

  static Path CacheDirectory() {
    const Path cache = UserCache("");
    return cache.empty() ? ".wildzero" : cache;
  }

  std::string spool_;
  std::string receipts_;
  ClientFlags client_;
};

}  // namespace

CommandInfo CoordinatorInfo() {
  return Describe<CoordinatorCommand>(
      "coordinator", "One role: hands out work and nets",
      "atomic --run runs/atomic --listen 127.0.0.1:7400");
}

CommandInfo TrainerInfo() {
  return Describe<TrainerCommand>(
      "trainer", "One role: stores one variant's games, and learns from them",
      "--run runs/atomic --coordinator 127.0.0.1:7400 --listen 127.0.0.1:7401");
}

CommandInfo WorkerInfo() {
  return Describe<WorkerCommand>("worker",
                                 "One role: plays self-play games and matches",
                                 "--coordinator 127.0.0.1:7400");
}

}  // namespace wildzero
