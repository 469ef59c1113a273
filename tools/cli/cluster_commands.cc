// Commands for starting a run on many machines.
#include <iostream>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "engine/nn/conv/device.h"
#include "engine/util/status.h"
#include "engine/util/text.h"
#include "tools/cli/commands.h"
#include "tools/cli/common_flags.h"
#include "tools/cli/console.h"
#include "tools/cli/run_start.h"
#include "tools/cluster/certificates.h"
#include "tools/cluster/slurm.h"

namespace wildzero {
namespace {

constexpr int64_t kMostWorkers = 100000;
constexpr int64_t kMostCpus = 1024;

class CertsCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.List("HOST", hosts_,
               "The names or IP addresses by which the servers are reached",
               Flags::kRequired);
    flags.Text("--output DIR", directory_, "Where the files go",
               Flags::kRequired);
  }

  absl::Status Run() override {
    const CertificateFiles files(directory_);
    RETURN_IF_ERROR(MakeCertificates(files, hosts_));
    const std::string client =
        absl::StrCat("--tls-ca ", ShellWord(files.authority.string()),
                     " --token-file ", ShellWord(files.token.string()));
    std::cout << "For the coordinator and trainers:\n  --tls-cert "
              << ShellWord(files.certificate.string()) << " --tls-key "
              << ShellWord(files.key.string()) << " " << client
              << "\nFor workers and `status`:\n  " << client << "\n";
    return absl::OkStatus();
  }

 private:
  std::vector<std::string> hosts_;
  std::string directory_;
};

class LaunchCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Text("SCHEDULER", scheduler_, "slurm", Flags::kRequired);
    run_.Declare(flags, Flags::kRequired);
    run_.DeclareStart(flags);
    flags.Text("--metrics HOST:PORT", launch_.metrics,
               "Has the coordinator serve /metrics there, for Prometheus");
    flags.Switch("--insecure", launch_.insecure,
                 "Lets --metrics face the network");
    flags.Text("--program PATH", program_,
               "wildzero as the jobs see it; by default this one");
    flags.Number("--workers N", launch_.workers, 1, kMostWorkers,
                 "The size of the array of worker jobs", Flags::kRequired);
    flags.Switch("--dry-run", dry_run_,
                 "Prints the scripts, and makes and submits nothing");
    flags.Text(
        "--device cpu|cuda|cuda:N", launch_.device,
        "For trainers and workers; by default cuda for a role with GPUs");
    DeclareJob(flags, "--", "every role", launch_.common);
    DeclareJob(flags, "--coordinator-", "the coordinator", launch_.coordinator);
    DeclareJob(flags, "--trainer-", "each trainer", launch_.trainer);
    DeclareJob(flags, "--worker-", "each worker", launch_.worker);
  }

  absl::Status Run() override {
    if (FoldName(scheduler_) != "slurm")
      return BadUsage("unknown scheduler " + Quote(scheduler_) +
                      "; write `launch slurm VARIANT`");
    launch_.device = absl::AsciiStrToLower(launch_.device);
    if (!launch_.device.empty())
      RETURN_IF_ERROR(CheckDeviceName(launch_.device));
    ASSIGN_OR_RETURN(launch_.plan, run_.Plan());
    if (!run_.games.empty()) {
      RETURN_IF_ERROR(CheckGames(run_.games, launch_.plan));
      launch_.games = std::filesystem::absolute(run_.games);
    }
    launch_.program = program_.empty() ? ProgramPath() : Path(program_);
    ASSIGN_OR_RETURN(const std::vector<SlurmJob> jobs, PlanJobs(launch_));
    if (dry_run_) {
      for (const SlurmJob& job : jobs)
        std::cout << "# " << job.submit << "\n" << job.script << "\n";
      return absl::OkStatus();
    }
    ASSIGN_OR_RETURN(const std::vector<std::string> ids,
                     SubmitJobs(launch_, jobs, ConsoleNotices()));
    const std::string run = ShellWord(launch_.plan.directory.string());
    std::cout << "Submitted jobs " << absl::StrJoin(ids, ", ")
              << ". Their logs are in " << run << "/slurm.\n"
              << "  Watch: ./wildzero status --run " << run
              << "\n  Stop:  scancel " << absl::StrJoin(ids, " ") << "\n";
    return absl::OkStatus();
  }

 private:
  static void DeclareJob(Flags& flags, const std::string& prefix,
                         const std::string& role, JobOptions& job) {
    flags.Text(prefix + "partition NAME", job.partition,
               "The partition of " + role);
    flags.Text(prefix + "account NAME", job.account, "The account of " + role);
    flags.Text(prefix + "wall-time T", job.wall_time,
               "The time limit of " + role + ", like 4h or 1-00:00:00");
    flags.Text(prefix + "gpus N", job.gpus,
               prefix == "--" ? "The GPUs of each trainer and worker"
                              : "The GPUs of " + role);
    flags.Number(prefix + "cpus N", job.cpus, 1, kMostCpus,
                 "The cores of " + role);
    flags.List(prefix + "sbatch NAME=VALUE", job.others,
               "Another option of sbatch for " + role + ", like mem=8G");
    flags.List(
        prefix + "setup LINE", job.setup,
        "A line of shell to run before " + role + ", like 'module load cuda'");
    flags.Text(prefix + "prefix COMMAND", job.prefix,
               "What starts " + role + ", like 'apptainer exec image.sif'");
  }

  std::string scheduler_;
  std::string program_;
  RunFlags run_;
  SlurmLaunch launch_;
  bool dry_run_ = false;
};

}  // namespace

CommandInfo LaunchInfo() {
  return Describe<LaunchCommand>("launch", "Submits a run's roles to Slurm",
                                 "slurm atomic --run runs/atomic --workers 50 "
                                 "--time 24h --partition batch");
}

CommandInfo CertsInfo() {
  return Describe<CertsCommand>("certs",
                                "Makes certificates and a token for a cluster",
                                "--output secrets head-node 10.0.0.7");
}

}  // namespace wildzero
