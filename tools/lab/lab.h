// Where the lab's games are played and its nets trained.
//
// Each job's result is kept under a hash of the job and of what played it, and
// every method draws its jobs from a seed. So a command that is run again finds
// its work done, unless something that made it has changed.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "engine/arena/games_job.h"
#include "engine/util/notices.h"
#include "engine/util/stopwatch.h"
#include "proto/rpc/clients.h"
#include "trainer/coordinator/run_plan.h"

namespace wildzero {

using Games = std::vector<proto::PlayedGame>;

struct LabOptions {
  Path directory;  // A run's, in which it uses lab/.
  int threads = 1;
  std::shared_ptr<CoordinatorApi> coordinator = nullptr;  // Null plays here.
  // What is going on, and how far it has come, from 0 to 1. May be null.
  std::function<void(std::string_view, double)> progress = nullptr;
  std::string device = "cpu";
  // A trained net for rules like these, or null. May itself be null.
  std::function<NetPtr(const Variant&)> nearest_net = nullptr;
};

// Games to be played, in as many jobs as that takes.
struct Series {
  VariantPtr variant;
  std::vector<proto::JobPlayer> players;
  int64_t games = 0;
  uint64_t seed = 0;
  // Taken in turn. Without any, a few random moves.
  std::vector<std::string> openings = {};
  int max_plies = proto::GamesJob().max_plies();
};

struct TrainedNets {
  std::string best;         // Hashes.
  std::string half_time;    // "" if none was kept near that time.
  std::string origin;       // In words.
  proto::RunConfig config;  // Of the run that trained them.
  double seconds = 0;       // That the best had.
};

class Lab {
 public:
  // The references must outlive it.
  Lab(LabOptions options, const StopSignal& stop, Notices& notices)
      : options_(std::move(options)), stop_(stop), notices_(notices) {}

  const LabOptions& options() const { return options_; }
  const StopSignal& stop() const { return stop_; }
  void Report(std::string_view what, double share) const {
    if (options_.progress) options_.progress(what, share);
  }

  // Returns its hash, by which players name it.
  std::string AddNet(const NetPtr& net);
  absl::StatusOr<std::string> AddNet(const Path& file);
  // Null for "".
  NetPtr NetOf(const std::string& hash) const {
    return hash.empty() ? nullptr : nets_.at(hash);
  }
  // Such a player's games are always played here. Those of another program are
  // never kept, since nothing tells whether it, or a file that it reads, has
  // changed.
  void AddOutsider(
      const std::string& name, bool is_other_program,
      std::function<absl::StatusOr<PlayerFactory>(const VariantPtr&)> start) {
    outsiders_[name] = std::move(start);
    if (is_other_program) other_programs_.insert(name);
  }

  // Returns the games of each series. After `time`, it plays only each series'
  // first job, and all are cut short in proportion. Cancelled if stopped.
  absl::StatusOr<std::vector<Games>> Play(
      std::string_view what, const std::vector<Series>& series,
      absl::Duration time = absl::InfiniteDuration());

  enum class Training : uint8_t {
    kIfMissing,   // However brief its training was, a net will do.
    kUpToBudget,  // It should have had the plan's budget, over all calls.
  };
  // The plan has one variant. `initial` may be null. If the plan's run was made
  // for other rules, starts or settings, or from another net, it is left alone,
  // and a run under its lab/ is used.
  //
  // Without `initial`, new training begins from the net of the variant as it
  // was before an edit, or else from `founder`, if that net fits the settings.
  absl::StatusOr<TrainedNets> Train(RunPlan plan, Training training,
                                    const NetPtr& initial = nullptr,
                                    const NetPtr& founder = nullptr);
  // A run for one of several candidates, which must all be trained alike. It is
  // shared only by calls that agree in `plan`, in `detail` and in what trains.
  Path TrialDirectory(std::string_view kind, const RunPlan& plan,
                      std::string_view detail) const;

 private:
  struct Part {
    size_t series;
    double place;  // In its series, from 0.
    VariantPtr variant;
    proto::NamedJob named;
    bool may_keep = true;
    std::optional<proto::GamesResult> result = std::nullopt;
  };
  struct Batch {
    bool Wants(const Part& part) const {
      return !part.result && (part.place == 0 || clock.Elapsed() < time);
    }

    std::string_view what;
    absl::Duration time;
    std::vector<Part> parts = {};
    Stopwatch clock = {};
  };

  static absl::Status Stopped() {
    return absl::CancelledError("stopped; the same command resumes");
  }
  absl::Status RunTraining(const RunPlan& plan, const NetPtr& initial);
  absl::Status TrainOn(RunPlan plan, const proto::VariantRecord& stored,
                       const NetPtr& initial);
  absl::StatusOr<TrainedNets> NetsOf(const RunPlan& plan);
  std::string Circumstances(bool on_workers, bool timed) const;
  void Split(const Series& series, size_t index,
             std::vector<Part>& parts) const;
  Path FileOf(const Part& part) const;
  absl::Status Keep(Part& part, proto::GamesResult result) const;
  absl::Status PlayHere(Batch& batch) const;
  absl::Status PlayOnWorkers(Batch& batch) const;
  absl::Status TakeReply(const proto::GamesReply& reply, Batch& batch) const;

  const LabOptions options_;
  const StopSignal& stop_;
  Notices& notices_;
  std::map<std::string, NetPtr> nets_;
  std::map<std::string,
           std::function<absl::StatusOr<PlayerFactory>(const VariantPtr&)>>
      outsiders_;
  std::set<std::string> other_programs_;
};

// A budget that the user gave is to be met; without one, any net will do.
inline Lab::Training TrainingFor(const RunPlan& plan) {
  return plan.time == absl::InfiniteDuration() && plan.positions == 0
             ? Lab::Training::kIfMissing
             : Lab::Training::kUpToBudget;
}

// Start positions as the variant draws them.
std::vector<std::string> DrawStarts(const Variant& variant, int64_t count,
                                    uint64_t seed);

}  // namespace wildzero
