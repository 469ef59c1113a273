#include "trainer/local_run.h"

#include <memory>
#include <thread>
#include <vector>

#include "engine/util/status.h"
#include "trainer/trainer.h"

namespace wildzero {
namespace {

constexpr const char* kAnyLoopbackPort = "127.0.0.1:0";
constexpr absl::Duration kTick = absl::Milliseconds(50);
// About this share of the work is training.
constexpr int kThreadsPerTrainerThread = 4;

class LocalRun {
 public:
  LocalRun(const LocalRunOptions& options, const StopSignal& stop,
           Notices& notices)
      : options_(options), stop_(stop), notices_(notices) {}

  absl::StatusOr<proto::RunStatus> Run() {
    RETURN_IF_ERROR(StartRoles());
    absl::Status status = options_.plan.lockstep ? TakeTurns() : RunTogether();
    status.Update(coordinator_->Close());
    RETURN_IF_ERROR(status);
    return coordinator_->GetStatus({});
  }

 private:
  absl::Status StartRoles() {
    ASSIGN_OR_RETURN(
        coordinator_,
        Coordinator::Open(options_.plan, Coordinator::Timing::kWholeCall,
                          &notices_));
    ASSIGN_OR_RETURN(server_,
                     ServeCoordinator(kAnyLoopbackPort, {}, *coordinator_));
    for (const VariantPtr& variant : options_.plan.variants) {
      TrainerOptions trainer;
      trainer.run = options_.plan.directory;
      trainer.coordinator = server_->address();
      trainer.listen = kAnyLoopbackPort;
      trainer.variant = variant->name();
      trainer.threads = TrainerThreads();
      ASSIGN_OR_RETURN(trainers_.emplace_back(),
                       Trainer::Start(trainer, stop_trainers_, notices_));
    }
    const WorkerOptions worker{
        server_->address(),
        {},
        RunDirectory(options_.plan.directory).Spool(),
        options_.remote_games ? options_.remote_leases : options_.threads,
        {},
        options_.remote_games,
        ThisProcess("worker", options_.threads)};
    ASSIGN_OR_RETURN(worker_, Worker::Create(worker, stop_worker_, notices_));
    return absl::OkStatus();
  }

  // The net depends on how a batch is shared out, so lockstep keeps to one.
  int TrainerThreads() const {
    const auto variants = static_cast<int>(options_.plan.variants.size());
    if (options_.plan.lockstep) return 1;
    const int share = options_.remote_games ? 1 : kThreadsPerTrainerThread;
    return std::max(options_.threads / share / variants, 1);
  }

  // Watches the run until it is time to stop, and then stops the worker.
  absl::Status Supervise() {
    absl::Status status;
    while (status.ok() && !stop_.requested() && !role_ended_.requested() &&
           !coordinator_->Done()) {
      status = coordinator_->Tick();
      if (options_.observer) {
        options_.observer(coordinator_->GetStatus({}).value(),
                          coordinator_->ShareSpent());
      }
      stop_.Sleep(kTick);
    }
    stop_worker_.Request();
    return status;
  }

  template <typename Work>
  std::jthread Launch(absl::Status& result, Work work) {
    return std::jthread([this, &result, work] {
      result = work();
      role_ended_.Request();
    });
  }

  // The trainers outlast the worker, to take its last games.
  absl::Status RunTogether() {
    std::vector<absl::Status> results(trainers_.size() + 1);
    std::vector<std::jthread> training;
    training.reserve(trainers_.size());
    for (size_t i = 0; i < trainers_.size(); ++i) {
      training.push_back(
          Launch(results[i], [this, i] { return trainers_[i]->Run(); }));
    }
    std::jthread working =
        Launch(results.back(), [this] { return worker_->Run(); });
    absl::Status status = Supervise();
    working.join();
    stop_trainers_.Request();
    training.clear();
    for (const absl::Status& result : results) status.Update(result);
    return status;
  }

  // In the second round, each hears of the others' counts.
  absl::Status GiveTrainersTheirTurn() {
    for (int round = 0; round < 2; ++round) {
      for (const auto& trainer : trainers_)
        RETURN_IF_ERROR(trainer->TakeTurn());
    }
    return absl::OkStatus();
  }

  // The trainers have the last turn, so that a stop leaves no games untrained.
  absl::Status TakeTurns() {
    absl::Status result;
    std::jthread turns = Launch(result, [this] {
      RETURN_IF_ERROR(GiveTrainersTheirTurn());
      while (!stop_worker_.requested() && !coordinator_->Done()) {
        RETURN_IF_ERROR(worker_->TakeTurn());
        RETURN_IF_ERROR(GiveTrainersTheirTurn());
      }
      return absl::OkStatus();
    });
    absl::Status status = Supervise();
    turns.join();
    status.Update(result);
    for (const auto& trainer : trainers_) status.Update(trainer->Close());
    return status;
  }

  const LocalRunOptions& options_;
  const StopSignal& stop_;
  Notices& notices_;
  StopSignal stop_worker_;
  StopSignal stop_trainers_;
  StopSignal role_ended_;
  std::unique_ptr<Coordinator> coordinator_;
  std::unique_ptr<Server> server_;
  std::vector<std::unique_ptr<Trainer>> trainers_;
  std::unique_ptr<Worker> worker_;
};

}  // namespace

absl::StatusOr<proto::RunStatus> RunLocally(const LocalRunOptions& options,
                                            const StopSignal& stop,
                                            Notices& notices) {
  return LocalRun(options, stop, notices).Run();
}

}  // namespace wildzero
