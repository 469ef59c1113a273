// A run as Slurm jobs: a coordinator, a trainer for each variant, and an array
// of workers. They share RUN/slurm, so the run must be on a shared filesystem.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/util/notices.h"
#include "trainer/coordinator/run_plan.h"

namespace wildzero {

// What is empty or 0 is left to the options for all roles, and then to Slurm.
struct JobOptions {
  std::string partition;
  std::string account;
  std::string wall_time;  // A duration such as 4h, or as Slurm writes it.
  std::string gpus;       // A count, or TYPE:COUNT.
  int64_t cpus = 0;
  std::vector<std::string> others;  // NAME or NAME=VALUE, for sbatch.
  // Shell text: lines that run before the role, and what goes before its
  // command.
  std::vector<std::string> setup;
  std::string prefix;
};

struct SlurmLaunch {
  RunPlan plan;
  Path program;
  Path games;  // Absolute, or empty. It and the next two are the coordinator's
               // flags.
  std::string metrics;
  bool insecure = false;
  int64_t workers = 1;
  std::string device;
  JobOptions common;
  JobOptions coordinator;
  JobOptions trainer;
  JobOptions worker;
};

struct SlurmJob {
  Path path;  // Of the script.
  std::string script;
  std::string submit;  // The shell command that submits it.
  // The option in both that asks for memory, or "" if the user has asked.
  std::string memory_option;
};

// The coordinator's comes first. Writes nothing.
absl::StatusOr<std::vector<SlurmJob>> PlanJobs(const SlurmLaunch& launch);

// Writes what the jobs need, submits them, and returns their ids. On an error
// none is left in the queue.
absl::StatusOr<std::vector<std::string>> SubmitJobs(
    const SlurmLaunch& launch, const std::vector<SlurmJob>& jobs,
    Notices& notices);

}  // namespace wildzero
