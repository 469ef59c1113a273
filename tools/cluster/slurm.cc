#include "tools/cluster/slurm.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "engine/arena/subprocess.h"
#include "engine/messages/textproto.h"
#include "engine/nn/net_config.h"
#include "engine/util/status.h"
#include "engine/util/text.h"
#include "proto/variant.pb.h"
#include "tools/cluster/certificates.h"
#include "tools/cluster/job_functions.h"
#include "tools/cluster/memory.h"
#include "trainer/coordinator/first_net.h"
#include "trainer/store/run_directory.h"

namespace wildzero {
namespace {

// Nodes are not known in advance, so the certificate bears this name instead.
constexpr std::string_view kServerName = "wildzero-run";
constexpr std::string_view kWarningSeconds = "45";
constexpr std::string_view kThreadsFlag =
    " --threads \"${SLURM_CPUS_PER_TASK:-1}\"";
constexpr std::string_view kInitialNetFile = "init.wznet";
constexpr std::string_view kModuleFile = "module.pt";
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
  for (const auto field :
       {&JobOptions::partition, &JobOptions::account, &JobOptions::wall_time,
        &JobOptions::gpus, &JobOptions::prefix}) {
    if ((own.*field).empty()) own.*field = common.*field;
  }
  if (own.cpus == 0) own.cpus = std::max<int64_t>(common.cpus, 1);
  if (own.gpus == "0") own.gpus.clear();
  own.others.insert(own.others.begin(), common.others.begin(),
                    common.others.end());
  own.setup.insert(own.setup.begin(), common.setup.begin(), common.setup.end());
  return own;
}

bool IsSet(const char* variable) { return std::getenv(variable) != nullptr; }

// Slurm refuses a job that asks for memory in two ways.
bool UserAsksForMemory(const JobOptions& options) {
  return IsSet("SBATCH_MEM_PER_NODE") || IsSet("SBATCH_MEM_PER_CPU") ||
         (IsSet("SBATCH_MEM_PER_GPU") && !options.gpus.empty()) ||
         std::ranges::any_of(options.others, [](std::string_view option) {
           absl::ConsumePrefix(&option, "--");
           return option.starts_with("mem=") || option.starts_with("mem-per-");
         });
}

// The command line beats sbatch's variables only option by option. These would
// add what no role can use, or make sbatch wait for the job's end.
std::string WithoutVariables(bool keep_gpus) {
  std::vector<const char*> variables = {"SBATCH_ARRAY_INX", "SBATCH_ERROR",
                                        "SBATCH_WAIT", "SBATCH_CPUS_PER_GPU"};
  if (!keep_gpus) {
    variables.insert(variables.end(),
                     {"SBATCH_GRES", "SBATCH_GPUS", "SBATCH_GPUS_PER_NODE",
                      "SBATCH_GPUS_PER_TASK", "SBATCH_TRES_PER_TASK"});
  }
  std::erase_if(variables, [](const char* name) { return !IsSet(name); });
  if (variables.empty()) return "";
  return absl::StrCat("env -u ", absl::StrJoin(variables, " -u "), " ");
}

absl::Status CheckGpus(const SlurmLaunch& launch,
                       const proto::RunConfig& config) {
  if (!Merged(launch.coordinator, {}).gpus.empty())
    return BadInput("a coordinator uses no GPU; leave out --coordinator-gpus");
  const bool booked = !Merged(launch.trainer, launch.common).gpus.empty() ||
                      !Merged(launch.worker, launch.common).gpus.empty();
  if (ArchitectureName(config.net()) == kSparse &&
      (booked || launch.device.starts_with("cuda"))) {
    return BadInput(
        "a sparse net runs only on CPUs; ask for no GPUs, or start a run with "
        "--preset conv");
  }
  if (booked && launch.device == "cpu")
    return BadInput("--device cpu would leave the GPUs idle; ask for none");
  return absl::OkStatus();
}

// Each line is run as it is, and ends the job if it fails.
std::string SetUpLines(const JobOptions& options, std::string_view on_failure) {
  std::string lines;
  for (const std::string& line : options.setup) {
    absl::StrAppend(&lines, "eval ", ShellWord(line), " || ", on_failure, " ",
                    ShellWord(line), "\n");
  }
  // What they source may have set these, which the job's functions cannot bear.
  return lines.empty() ? "" : lines + "set +eu\n";
}

class JobWriter {
 public:
  JobWriter(const SlurmLaunch& launch, const proto::RunRecord& record)
      : launch_(launch), plan_(launch.plan), record_(record) {}

  absl::StatusOr<SlurmJob> Coordinator() const {
    JobOptions common = launch_.common;
    common.gpus.clear();
    common.cpus = 0;
    const JobOptions options = Merged(launch_.coordinator, common);
    std::string command = Start("run_coordinator", "coordinator", options);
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
          std::llround(std::ceil(record_.seconds_trained() +
                                 absl::ToDoubleSeconds(plan_.time))));
    }
    int64_t megabytes =
        CoordinatorMemory(record_.config(), plan_.variants, launch_.workers);
    if (!launch_.games.empty()) {
      megabytes += TrainerMemory(record_.config(), *plan_.variants[0],
                                 {options.cpus, false});
    }
    return Job({.name = "coordinator",
                .options = options,
                .command = command + PassedOnFlags() + ServerFlags(),
                .megabytes = megabytes,
                .on_failure = "fail_run"});
  }

  absl::StatusOr<SlurmJob> Trainer(size_t index) const {
    const JobOptions options = Merged(launch_.trainer, launch_.common);
    const Variant& variant = *plan_.variants[index];
    return Job({.name = absl::StrCat("trainer-", index + 1),
                .options = options,
                .command = absl::StrCat(
                    Start("run_role", "trainer", options),
                    " --run .. --variant=", ShellWord(variant.name()),
                    ClientFlags(options), ServerFlags()),
                .megabytes = TrainerMemory(record_.config(), variant,
                                           HardwareOf(options)),
                .uses_gpu = HardwareOf(options).gpu});
  }

  absl::StatusOr<SlurmJob> Workers() const {
    const JobOptions options = Merged(launch_.worker, launch_.common);
    return Job(
        {.name = "worker",
         .options = options,
         .command = absl::StrCat(Start("run_role", "worker", options),
                                 " --spool \"spool-$SLURM_ARRAY_TASK_ID\"",
                                 ClientFlags(options)),
         .megabytes = WorkerMemory(record_.config(), plan_.variants,
                                   HardwareOf(options)),
         .uses_gpu = HardwareOf(options).gpu,
         .array = absl::StrCat("1-", launch_.workers)});
  }

 private:
  struct Role {
    std::string name;
    JobOptions options;
    std::string command;
    int64_t megabytes = 0;
    bool uses_gpu = false;
    std::string array = {};
    std::string_view on_failure = "fail_job";  // Of a line of set-up.
  };

  std::string Start(std::string_view runner, std::string_view role,
                    const JobOptions& options) const {
    return absl::StrCat(runner, " ", options.prefix,
                        options.prefix.empty() ? "" : " ",
                        ShellWord(launch_.program.string()), " ", role,
                        " \\\n  --tls-ca secrets/ca.pem --tls-name ",
                        kServerName, " --token-file secrets/token \\\n ");
  }

  std::string PassedOnFlags() const {
    std::string flags;
    if (plan_.initial_net != nullptr)
      absl::StrAppend(&flags, " --init ", kInitialNetFile);
    if (!launch_.games.empty()) {
      absl::StrAppend(&flags, " --games ", ShellWord(launch_.games.string()),
                      kThreadsFlag);
    }
    if (!launch_.metrics.empty())
      absl::StrAppend(&flags, " --metrics=", ShellWord(launch_.metrics));
    return launch_.insecure ? flags + " --insecure" : flags;
  }

  static std::string ServerFlags() {
    return " \\\n  --listen 0.0.0.0:0 --advertise \"$(node_address):0\" "
           "--tls-cert secrets/cert.pem --tls-key secrets/key.pem";
  }

  std::string DeviceOf(const JobOptions& options) const {
    if (!launch_.device.empty()) return launch_.device;
    return options.gpus.empty() ? "cpu" : "cuda";
  }

  Hardware HardwareOf(const JobOptions& options) const {
    return {options.cpus, DeviceOf(options) != "cpu"};
  }

  std::string ClientFlags(const JobOptions& options) const {
    return absl::StrCat(" --coordinator @address", kThreadsFlag, " --device ",
                        ShellWord(DeviceOf(options)));
  }

  static absl::StatusOr<std::vector<std::string>> SbatchOptions(
      const Role& role) {
    const JobOptions& options = role.options;
    std::vector<std::string> words = {
        "--job-name=wildzero-" + role.name,
        absl::StrCat("--output=", role.name, role.array.empty() ? "" : "-%a",
                     ".log"),
        "--open-mode=append",
        "--requeue",
        absl::StrCat("--signal=B:USR1@", kWarningSeconds),
        "--nodes=1",
        "--ntasks=1",
        absl::StrCat("--cpus-per-task=", options.cpus)};
    for (const auto& [key, value] :
         std::initializer_list<std::pair<const char*, std::string>>{
             {"array", role.array},
             {"partition", options.partition},
             {"account", options.account},
             {"time", SlurmTime(options.wall_time)},
             {"gres", options.gpus.empty() ? "" : "gpu:" + options.gpus}}) {
      RETURN_IF_ERROR(CheckWord(key, value));
      if (!value.empty()) words.push_back(absl::StrCat("--", key, "=", value));
    }
    return words;
  }

  // The options are on the command line, since SBATCH_* variables would beat
  // the script's, and in the script for whoever submits it by hand.
  absl::StatusOr<SlurmJob> Job(const Role& role) const {
    const Path directory = JobDirectory(plan_);
    SlurmJob job{directory / (role.name + ".sh"), "#!/usr/bin/env bash\n",
                 WithoutVariables(role.uses_gpu && role.options.gpus.empty()) +
                     "sbatch --parsable ",
                 ""};
    ASSIGN_OR_RETURN(std::vector<std::string> words, SbatchOptions(role));
    if (!UserAsksForMemory(role.options)) {
      job.memory_option = absl::StrCat("--mem=", role.megabytes, "M");
      words.push_back(job.memory_option);
    }
    for (const std::string& word : words)
      absl::StrAppend(&job.script, "#SBATCH ", word, "\n");
    absl::StrAppend(&job.script, kJobFunctions[0].text, "\n",
                    SetUpLines(role.options, role.on_failure), "cd ",
                    ShellWord(directory.string()), " || exit\n", role.command,
                    "\n");
    for (const std::string& option : role.options.others)
      words.push_back(absl::StrCat("--", absl::StripPrefix(option, "--")));
    for (const std::string& word : words)
      absl::StrAppend(&job.submit, ShellWord(word), " ");
    absl::StrAppend(&job.submit, "--chdir=", ShellWord(directory.string()), " ",
                    ShellWord(job.path.string()));
    if (std::ranges::any_of(job.submit + role.options.prefix,
                            absl::ascii_iscntrl))
      return BadInput(
          "a path, a prefix or an option for Slurm holds a control character");
    return job;
  }

  const SlurmLaunch& launch_;
  const RunPlan& plan_;
  const proto::RunRecord& record_;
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

// Jobs that wait in the queue hold no lock. New ones would take their files.
absl::Status CheckNotQueued(const RunPlan& plan) {
  const Path list = JobDirectory(plan) / "jobs";
  if (!Exists(list)) return absl::OkStatus();
  ASSIGN_OR_RETURN(const std::string queued,
                   RunScheduler(absl::StrCat(
                       "(squeue --noheader --all --user=\"$(id -u)\" "
                       "--format=%F | grep -x -F -f ",
                       ShellWord(list.string()), " | sort -u | xargs)")));
  if (queued.empty()) return absl::OkStatus();
  return absl::FailedPreconditionError(absl::StrCat(
      plan.directory.string(),
      " still has jobs in the queue; wait for them, or run `scancel ", queued,
      "`"));
}

// With the net or the module that the run begins from.
absl::Status WriteSettings(const RunPlan& plan) {
  const Path directory = JobDirectory(plan);
  if (plan.initial_net != nullptr) {
    RETURN_IF_ERROR(WriteFileAtomically(directory / kInitialNetFile,
                                        plan.initial_net->Bytes()));
  }
  proto::RunConfig settings = plan.changes;
  if (settings.net().has_module()) {
    ASSIGN_OR_RETURN(const std::string module, ReadModule(settings.net()));
    RETURN_IF_ERROR(WriteFileAtomically(directory / kModuleFile, module));
    settings.mutable_net()->set_module(kModuleFile);
  }
  return WriteFileAtomically(directory / "settings.textproto",
                             PrintTextproto(settings));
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
  RemoveFile(directory / "jobs");
  RETURN_IF_ERROR(WriteSettings(plan));
  for (size_t i = 0; i < plan.variants.size(); ++i) {
    RETURN_IF_ERROR(WriteFileAtomically(
        directory / VariantFile(i), PrintTextproto(plan.variants[i]->spec())));
  }
  for (const SlurmJob& job : jobs)
    RETURN_IF_ERROR(WriteFileAtomically(job.path, job.script));
  return absl::OkStatus();
}

// Some clusters hand out whole nodes, and refuse any request for memory.
absl::StatusOr<std::string> SubmitOne(const SlurmJob& job, Notices& notices) {
  absl::StatusOr<std::string> answer = RunScheduler(job.submit);
  const std::string_view refusal = answer.status().message();
  if (job.memory_option.empty() ||
      !(absl::StrContainsIgnoreCase(refusal, "memory") ||
        absl::StrContains(refusal, "--mem"))) {
    return answer;
  }
  notices.Say(job.path.string(), absl::StrCat(refusal, "; submitting ",
                                              job.path.filename().string(),
                                              " without ", job.memory_option));
  RETURN_IF_ERROR(WriteFileAtomically(
      job.path,
      absl::StrReplaceAll(job.script,
                          {{"#SBATCH " + job.memory_option + "\n", ""}})));
  return RunScheduler(absl::StrReplaceAll(
      job.submit, {{" " + ShellWord(job.memory_option), ""}}));
}

absl::Status Submit(const SlurmLaunch& launch,
                    const std::vector<SlurmJob>& jobs, Notices& notices,
                    std::vector<std::string>& ids) {
  for (const SlurmJob& job : jobs) {
    ASSIGN_OR_RETURN(const std::string answer, SubmitOne(job, notices));
    // The id may be followed by ";CLUSTER".
    ids.push_back(answer.substr(0, answer.find_first_not_of("0123456789")));
    if (ids.back().empty())
      return BadInput("sbatch answered ", Quote(answer),
                      ", which is no job id");
  }
  return WriteFileAtomically(JobDirectory(launch.plan) / "jobs",
                             absl::StrJoin(ids, "\n") + "\n");
}

}  // namespace

absl::StatusOr<std::vector<SlurmJob>> PlanJobs(const SlurmLaunch& launch) {
  ASSIGN_OR_RETURN(const proto::RunRecord record, PlanRecord(launch.plan));
  RETURN_IF_ERROR(CheckGpus(launch, record.config()));
  RETURN_IF_ERROR(FirstNets(launch.plan, record).status());
  const JobWriter writer(launch, record);
  std::vector<SlurmJob> jobs;
  ASSIGN_OR_RETURN(jobs.emplace_back(), writer.Coordinator());
  for (size_t i = 0; i < launch.plan.variants.size(); ++i) {
    ASSIGN_OR_RETURN(jobs.emplace_back(), writer.Trainer(i));
  }
  ASSIGN_OR_RETURN(jobs.emplace_back(), writer.Workers());
  return jobs;
}

absl::StatusOr<std::vector<std::string>> SubmitJobs(
    const SlurmLaunch& launch, const std::vector<SlurmJob>& jobs,
    Notices& notices) {
  RETURN_IF_ERROR(RunScheduler("sbatch --version").status());
  RETURN_IF_ERROR(CheckNotQueued(launch.plan));
  RETURN_IF_ERROR(WriteJobFiles(launch.plan, jobs));
  std::vector<std::string> ids;
  const absl::Status status = Submit(launch, jobs, notices, ids);
  if (status.ok()) return ids;
  if (!ids.empty())
    RunScheduler("scancel " + absl::StrJoin(ids, " ")).IgnoreError();
  return status;
}

}  // namespace wildzero
