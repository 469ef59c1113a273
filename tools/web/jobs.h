// Training and measuring for the page, by this program's own `train` and
// `balance`. Each job has a directory, and goes by its number.
#pragma once

#include <string>
#include <vector>

#include "absl/synchronization/mutex.h"
#include "engine/game/variant.h"
#include "proto/studio.pb.h"
#include "tools/util/json_text.h"
#include "tools/web/detached_script.h"

namespace wildzero {

struct StudioJobOptions {
  Path program;
  Path folder;  // Of the jobs.
  Path runs;    // The folder of their runs.
  int threads = 1;
};

struct JobOrder {
  VariantPtr variant;
  VariantPtr parent;        // To measure it beside. May be null.
  std::string initial_net;  // As `train --init` takes it, or "".
  int train_seconds;
  int measure_seconds;
};

// One job runs at a time, since it takes all the threads. Thread-safe.
class Jobs {
 public:
  static constexpr int kMostSeconds = 12 * 60 * 60;  // For either step.

  explicit Jobs(StudioJobOptions options) : options_(std::move(options)) {}
  // Stops the job that it started, and waits for that to save its work.
  ~Jobs();

  absl::Status Start(const JobOrder& order);
  absl::Status Stop(int number);
  absl::Status Resume(int number);

  // The newest first.
  Json List();
  // The balance report, in HTML.
  absl::StatusOr<std::string> Report(int number) const;

 private:
  Path DirectoryOf(int number) const;
  // The highest first.
  std::vector<int> Numbers() const;
  absl::StatusOr<proto::StudioJob> Read(int number) const;
  absl::Status CheckIdle() const;
  std::string Script(int number, const proto::StudioJob& job) const;
  absl::Status Launch(int number, proto::StudioJob job)
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  double SecondsTrained(int number, const proto::StudioJob& job) const;
  Json JobJson(int number, const proto::StudioJob& job) const;

  const StudioJobOptions options_;
  // Also keeps one look at a job's lock from misleading another.
  absl::Mutex mutex_;
  // The job that was last started here, and its shell; 0 if there is none.
  int own_number_ ABSL_GUARDED_BY(mutex_) = 0;
  pid_t own_shell_ ABSL_GUARDED_BY(mutex_) = 0;
};

}  // namespace wildzero
