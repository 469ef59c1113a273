#include "tools/cluster/slurm.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "engine/util/status.h"
#include "engine/util/text.h"
#include "engine/util/textproto.h"
#include "selfplay/arena/subprocess.h"
#include "tools/cluster/certificates.h"
#include "tools/cluster/job_functions.h"
#include "trainer/store/run_directory.h"

namespace wildzero {
namespace {

// Nodes are not known in advance, so the certificate bears this name instead.
constexpr std::string_view kServerName = "wildzero-run";
constexpr std::string_view kWarningSeconds = "45";
constexpr absl::Duration kSchedulerPatience = absl::Minutes(2);

Path JobDirectory(const RunPlan& plan) {
  return std::filesystem::absolute(plan.directory) / "slurm";
}
std::string VariantFile(size_t index) {
  return absl::StrCat("variant-", index + 1, ".textproto");
}

// Slurm splits its own lines at spaces, so values there must be plain words.
absl::Status CheckWord(std::string_view name, std::string_view value) {
  const auto plain = [](char c) {
    return absl::ascii_isalnum(c) || absl::StrContains("_-.,:+@", c);
  };
  if (std::ranges::all_of(value, plain)) return absl::OkStatus();
  return BadInput("the ", name, " ", Quote(value),
                  " may hold only letters, digits and _-.,:+@");
}

// Slurm counts whole minutes.
std::string SlurmTime(const std::string& time) {
  absl::Duration duration;
  if (time == "0" || !absl::ParseDuration(time, &duration)) return time;
  return absl::StrCat(std::max<int64_t>(
      std::llround(std::ceil(absl::ToDoubleMinutes(duration))), 1));
}

JobOptions Merged(JobOptions own, const JobOptions& common) {
  for (const auto field : {&JobOptions::partition, &JobOptions::account,
                           &JobOptions::wall_time, &JobOptions::gpus}) {
    if ((own.*field).empty()) own.*field = common.*field;
  }
  if (own.cpus == 0) own.cpus = std::max<int64_t>(common.cpus, 1);
  if (own.gpus == "0") own.gpus.clear();
  own.others.insert(own.others.begin(), common.others.begin(),
                    common.others.end());
  return own;
}

class JobWriter {
 public:
  JobWriter(const SlurmLaunch& launch, double seconds_trained)
      : launch_(launch),
        plan_(launch.plan),
        seconds_trained_(seconds_trained) {}

  absl::StatusOr<SlurmJob> Coordinator() const {
    JobOptions common = launch_.common;
    common.gpus.clear();
    common.cpus = 0;
    std::string command = Start("coordinator");
    for (size_t i = 0; i < plan_.variants.size(); ++i)
      absl::StrAppend(&command, " ", VariantFile(i));
    absl::StrAppend(
        &command,
        " --run .. --config settings.textproto --address-file address");
    for (const auto& [name, weight] : plan_.weights)
      absl::StrAppend(&command, " --weight ",
                      ShellWord(absl::StrCat(name, "=", weight)));
    if (plan_.positions > 0)
      absl::StrAppend(&command, " --positions ", plan_.positions);
    if (plan_.time != absl::InfiniteDuration()) {
      absl::StrAppend(
          &command, " --total-seconds ",
          std::llround(
              std::ceil(seconds_trained_ + absl::ToDoubleSeconds(plan_.time))));
    }
    absl::StrAppend(&command, ServerFlags(),
                    "\nstatus=$?\ncancel_other_jobs\nexit \"$status\"");
    return Job("coordinator", Merged(launch_.coordinator, common), "", command);
  }

  absl::StatusOr<SlurmJob> Trainer(size_t index) const {
    const JobOptions options = Merged(launch_.trainer, launch_.common);
    return Job(absl::StrCat("trainer-", index + 1), options, "",
               absl::StrCat(Start("trainer"), " --run .. --variant=",
                            ShellWord(plan_.variants[index]->name()),
                            ClientFlags(options), ServerFlags()));
  }

  absl::StatusOr<SlurmJob> Workers() const {
    const JobOptions options = Merged(launch_.worker, launch_.common);
    return Job(
        "worker", options, absl::StrCat("1-", launch_.workers),
        absl::StrCat(Start("worker"), " --spool \"spool-$SLURM_ARRAY_TASK_ID\"",
                     ClientFlags(options)));
  }

 private:
  std::string Start(std::string_view role) const {
    return absl::StrCat("run_role ", ShellWord(launch_.program.string()), " ",
                        role, " \\\n  --tls-ca secrets/ca.pem --tls-name ",
                        kServerName, " --token-file secrets/token \\\n ");
  }

  static std::string ServerFlags() {
    return " \\\n  --listen 0.0.0.0:0 --advertise \"$(node_address):0\" "
           "--tls-cert secrets/cert.pem --tls-key secrets/key.pem";
  }

  std::string ClientFlags(const JobOptions& options) const {
    const std::string usual = options.gpus.empty() ? "cpu" : "cuda";
    return absl::StrCat(
        " --coordinator @address --threads \"${SLURM_CPUS_PER_TASK:-1}\" "
        "--device ",
        ShellWord(launch_.device.empty() ? usual : launch_.device));
  }

  absl::StatusOr<SlurmJob> Job(const std::string& name,
                               const JobOptions& options,
                               const std::string& array,
                               const std::string& command) const {
    const Path directory = JobDirectory(plan_);
    SlurmJob job{directory / (name + ".sh"), "#!/usr/bin/env bash\n",
                 "sbatch --parsable "};
    absl::StrAppend(
        &job.script, "#SBATCH --job-name=wildzero-", name,
        "\n#SBATCH --output=", name, array.empty() ? "" : "-%a",
        ".log\n#SBATCH --open-mode=append\n#SBATCH --requeue\n#SBATCH "
        "--signal=B:USR1@",
        kWarningSeconds,
        "\n#SBATCH --nodes=1\n#SBATCH --ntasks=1\n#SBATCH --cpus-per-task=",
        options.cpus, "\n");
    for (const auto& [key, value] :
         std::initializer_list<std::pair<const char*, std::string>>{
             {"array", array},
             {"partition", options.partition},
             {"account", options.account},
             {"time", SlurmTime(options.wall_time)},
             {"gres", options.gpus.empty() ? "" : "gpu:" + options.gpus}}) {
      RETURN_IF_ERROR(CheckWord(key, value));
      if (!value.empty())
        absl::StrAppend(&job.script, "#SBATCH --", key, "=", value, "\n");
    }
    absl::StrAppend(&job.script, kJobFunctions[0].text, "\ncd ",
                    ShellWord(directory.string()), " || exit\n", command, "\n");
    for (const std::string& option : options.others) {
      absl::StrAppend(
          &job.submit,
          ShellWord(absl::StrCat("--", absl::StripPrefix(option, "--"))), " ");
    }
    absl::StrAppend(&job.submit, "--chdir=", ShellWord(directory.string()), " ",
                    ShellWord(job.path.string()));
    if (std::ranges::any_of(job.submit, absl::ascii_iscntrl))
      return BadInput(
          "a path or an option for Slurm holds a control character");
    return job;
  }

  const SlurmLaunch& launch_;
  const RunPlan& plan_;
  const double seconds_trained_;
};

// Returns the command's last line, or an error with all of them.
absl::StatusOr<std::string> RunScheduler(const std::string& command) {
  ASSIGN_OR_RETURN(const std::unique_ptr<Subprocess> shell,
                   Subprocess::Start(command + " 2>&1; echo $?"));
  std::vector<std::string> lines;
  for (auto line = shell->ReadLine(kSchedulerPatience); line.ok();
       line = shell->ReadLine(kSchedulerPatience)) {
    lines.push_back(*line);
  }
  const std::string status = lines.empty() ? "" : lines.back();
  if (!lines.empty()) lines.pop_back();
  if (status == "0") return lines.empty() ? "" : lines.back();
  if (status == "127")
    return BadInput(
        "there is no sbatch here; run this on a Slurm login node, or add "
        "--dry-run");
  return BadInput("Slurm refused the job: ", absl::StrJoin(lines, "; "));
}

// The rules and settings are copied, so that a requeued job finds them
// unchanged.
absl::Status WriteJobFiles(const RunPlan& plan,
                           const std::vector<SlurmJob>& jobs) {
  const Path directory = JobDirectory(plan);
  RETURN_IF_ERROR(
      LockDirectory(RunDirectory(plan.directory).Coordinator()).status());
  RETURN_IF_ERROR(MakeDirectories(directory));
  const CertificateFiles secrets(directory / "secrets");
  if (!Exists(secrets.token))
    RETURN_IF_ERROR(MakeCertificates(secrets, {std::string(kServerName)}));
  RemoveFile(directory / "address");
  RemoveFile(directory / "other-jobs");
  RETURN_IF_ERROR(WriteFileAtomically(directory / "settings.textproto",
                                      PrintTextproto(plan.changes)));
  for (size_t i = 0; i < plan.variants.size(); ++i) {
    RETURN_IF_ERROR(WriteFileAtomically(
        directory / VariantFile(i), PrintTextproto(plan.variants[i]->spec())));
  }
  for (const SlurmJob& job : jobs)
    RETURN_IF_ERROR(WriteFileAtomically(job.path, job.script));
  return absl::OkStatus();
}

absl::Status Submit(const SlurmLaunch& launch,
                    const std::vector<SlurmJob>& jobs,
                    std::vector<std::string>& ids) {
  for (const SlurmJob& job : jobs) {
    ASSIGN_OR_RETURN(const std::string answer, RunScheduler(job.submit));
    // The id may be followed by ";CLUSTER".
    ids.push_back(answer.substr(0, answer.find_first_not_of("0123456789")));
    if (ids.back().empty())
      return BadInput("sbatch answered ", Quote(answer),
                      ", which is no job id");
  }
  return WriteFileAtomically(
      JobDirectory(launch.plan) / "other-jobs",
      absl::StrJoin(ids.begin() + 1, ids.end(), "\n") + "\n");
}

}  // namespace

absl::StatusOr<std::vector<SlurmJob>> PlanJobs(const SlurmLaunch& launch) {
  ASSIGN_OR_RETURN(const proto::RunRecord record, PlanRecord(launch.plan));
  const JobWriter writer(launch, record.seconds_trained());
  std::vector<SlurmJob> jobs;
  ASSIGN_OR_RETURN(jobs.emplace_back(), writer.Coordinator());
  for (size_t i = 0; i < launch.plan.variants.size(); ++i) {
    ASSIGN_OR_RETURN(jobs.emplace_back(), writer.Trainer(i));
  }
  ASSIGN_OR_RETURN(jobs.emplace_back(), writer.Workers());
  return jobs;
}

absl::StatusOr<std::vector<std::string>> SubmitJobs(
    const SlurmLaunch& launch, const std::vector<SlurmJob>& jobs) {
  RETURN_IF_ERROR(RunScheduler("sbatch --version").status());
  RETURN_IF_ERROR(WriteJobFiles(launch.plan, jobs));
  std::vector<std::string> ids;
  const absl::Status status = Submit(launch, jobs, ids);
  if (status.ok()) return ids;
  if (!ids.empty())
    RunScheduler("scancel " + absl::StrJoin(ids, " ")).IgnoreError();
  return status;
}

}  // namespace wildzero
