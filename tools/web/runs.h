// The runs that the page shows. A request names a run only by choosing among
// these, and never by a path of its own.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "absl/synchronization/mutex.h"
#include "proto/rpc/clients.h"
#include "tools/engine/known_net.h"
#include "tools/util/json_text.h"
#include "trainer/coordinator/journal.h"
#include "trainer/store/stored_games.h"

namespace wildzero {

struct RunSources {
  Path only;  // If empty, all those under runs/.
  // May be null.
  std::shared_ptr<CoordinatorApi> coordinator;
  std::string coordinator_name;
};

// Thread-safe.
class Runs {
 public:
  // `own_folder` holds the runs that were trained from the page.
  Runs(RunSources sources, Path own_folder)
      : sources_(std::move(sources)), own_folder_(std::move(own_folder)) {}

  // Without those of `own_folder`. The most lately trained come first.
  std::vector<RunDirectory> UsersDirectories() const;

  Json List() const;
  absl::StatusOr<Json> View(const std::string& run, const std::string& variant);
  // NotFound for a coordinator, whose games are with its trainers.
  absl::StatusOr<StoredGames> Games(const std::string& run,
                                    const std::string& variant) const;
  // With the rules that the run began with.
  absl::StatusOr<VariantPtr> VariantOf(const std::string& run,
                                       const std::string& variant) const;
  // `number` counts from 1, and 0 stands for the best.
  absl::StatusOr<KnownNet> NetOf(const std::string& run,
                                 const std::string& variant, int number) const;

 private:
  // A coordinator's history is what has been seen of it here.
  struct Watch {
    Sampler sampler;
    std::vector<proto::Event> events;
  };

  bool IsCoordinator(const std::string& run) const {
    return sources_.coordinator != nullptr && run == sources_.coordinator_name;
  }
  std::vector<RunDirectory> Directories() const;
  absl::StatusOr<RunDirectory> Find(const std::string& run) const;
  absl::StatusOr<proto::VariantRecord> RecordOf(
      const std::string& run, const std::string& variant) const;
  absl::StatusOr<proto::RunStatus> StatusOf(const std::string& run) const;
  std::vector<proto::Event> Watched(const proto::RunStatus& status,
                                    const proto::VariantStatus& variant);

  const RunSources sources_;
  const Path own_folder_;
  absl::Mutex mutex_;
  std::map<std::string, Watch> watches_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace wildzero
