#include "tools/web/jobs.h"

#include <sys/stat.h>
#include <sys/wait.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "absl/time/clock.h"
#include "engine/messages/stored_message.h"
#include "engine/messages/textproto.h"
#include "engine/util/stopwatch.h"
#include "engine/util/text.h"
#include "engine/variants/start.h"
#include "trainer/store/run_directory.h"

namespace wildzero {
namespace {

using State = DetachedScript::State;

constexpr Envelope kJobFile = {"WZJB", 1, "job"};
constexpr std::string_view kRecord = "job.wzjob";
constexpr std::string_view kVariant = "variant.textproto";
constexpr std::string_view kParent = "parent.textproto";
constexpr std::string_view kTrainedMark = "trained";
constexpr std::string_view kReport = "report.html";

constexpr size_t kMostBytes = 16 << 20;
constexpr size_t kHashInRunName = 6;
constexpr int kLeastTrainingSeconds = 5;
constexpr absl::Duration kTimeToSave = absl::Seconds(10);

// In Unix seconds; 0 if there is no such file.
double ChangeTime(const Path& file) {
  struct stat status{};
  return stat(file.c_str(), &status) == 0
             ? absl::ToDoubleSeconds(absl::DurationFromTimespec(status.st_mtim))
             : 0;
}

double Now() { return absl::ToDoubleSeconds(absl::Now() - absl::UnixEpoch()); }

std::string LastLine(const Path& log) {
  const std::string text = ReadFile(log, kMostBytes).value_or("");
  const std::string_view lines = absl::StripTrailingAsciiWhitespace(text);
  return std::string(
      absl::StripPrefix(lines.substr(lines.rfind('\n') + 1), "wildzero: "));
}

std::string CommandOf(const std::vector<std::string>& words) {
  return absl::StrJoin(words, " ", [](std::string* out, const auto& word) {
    *out += ShellWord(word);
  });
}

absl::Status CheckTrainable(const Variant& variant) {
  if (variant.spec().start().one_of().empty() && CheckPlayable(variant).ok())
    return absl::OkStatus();
  return BadInput(variant.name(),
                  " has no start of its own, so it cannot be trained.");
}

bool HasNet(const Path& run, const std::string& variant) {
  const proto::RunRecord record =
      RunDirectory(run).ReadRecord().value_or(proto::RunRecord());
  return std::ranges::any_of(record.variants(), [&](const auto& stored) {
    return stored.variant().name() == variant && stored.best() > 0;
  });
}

// A run keeps the rules and the start that it began with.
std::string RunNameFor(const Variant& variant) {
  const std::string hash =
      Sha256(variant.fingerprint() + CanonicalText(variant.spec().start()));
  return absl::StrCat(variant.name(), "-", hash.substr(0, kHashInRunName));
}

}  // namespace

Jobs::~Jobs() {
  if (own_shell_ == 0) return;
  const DetachedScript script(DirectoryOf(own_number_));
  script.Stop();
  const Stopwatch waiting;
  while (script.state() == State::kRunning && waiting.Elapsed() < kTimeToSave)
    absl::SleepFor(absl::Milliseconds(20));
  waitpid(own_shell_, nullptr, WNOHANG);
}

Path Jobs::DirectoryOf(int number) const {
  return options_.folder / absl::StrCat(number);
}

std::vector<int> Jobs::Numbers() const {
  std::vector<int> numbers;
  for (const Path& directory : ListDirectory(options_.folder)) {
    if (int number = 0;
        absl::SimpleAtoi(directory.filename().string(), &number))
      numbers.push_back(number);
  }
  std::ranges::sort(numbers, std::greater());
  return numbers;
}

absl::StatusOr<proto::StudioJob> Jobs::Read(int number) const {
  const Path file = DirectoryOf(number) / kRecord;
  if (!Exists(file))
    return absl::NotFoundError(absl::StrCat("There is no job ", number, "."));
  return ReadMessage<proto::StudioJob>(file, kJobFile);
}

absl::Status Jobs::CheckIdle() const {
  for (const int number : Numbers()) {
    if (DetachedScript(DirectoryOf(number)).state() == State::kRunning) {
      return BadInput("Job ", number,
                      " is running, and only one may; stop it, or let it end.");
    }
  }
  return absl::OkStatus();
}

std::string Jobs::Script(int number, const proto::StudioJob& job) const {
  const Path directory = DirectoryOf(number);
  const auto command = [&](std::vector<std::string> words, int seconds) {
    words.insert(words.begin(), options_.program);
    words.insert(words.end(), {"--run", options_.runs / job.run(), "--threads",
                               absl::StrCat(options_.threads), "--time",
                               absl::StrCat(seconds, "s")});
    return CommandOf(words);
  };
  std::vector<std::string> steps;
  if (job.train_seconds() > 0 && !Exists(directory / kTrainedMark)) {
    std::vector<std::string> train = {"train", directory / kVariant};
    if (!job.initial_net().empty() && !Exists(options_.runs / job.run()))
      train.insert(train.end(), {"--init", job.initial_net()});
    steps.push_back(
        command(train, std::max(job.train_seconds() - job.seconds_trained(),
                                kLeastTrainingSeconds)));
  }
  steps.push_back(CommandOf({"touch", directory / kTrainedMark}));
  if (job.measure_seconds() > 0) {
    std::vector<std::string> balance = {"balance", directory / kVariant,
                                        "--report", directory / kReport};
    // The report gives the differences from the first.
    if (job.has_parent())
      balance.insert(balance.begin() + 1, directory / kParent);
    steps.push_back(command(
        balance,
        std::max(job.measure_seconds() / (job.has_parent() ? 2 : 1), 1)));
  }
  return absl::StrJoin(steps, " && ");
}

absl::Status Jobs::Launch(int number, proto::StudioJob job) {
  const Path directory = DirectoryOf(number);
  job.set_unix_seconds(absl::ToUnixSeconds(absl::Now()));
  RETURN_IF_ERROR(WriteMessage(directory / kRecord, kJobFile, job));
  if (own_shell_ != 0) waitpid(std::exchange(own_shell_, 0), nullptr, WNOHANG);
  ASSIGN_OR_RETURN(own_shell_,
                   DetachedScript(directory).Start(Script(number, job)));
  own_number_ = number;
  return absl::OkStatus();
}

absl::Status Jobs::Start(const JobOrder& order) {
  if (order.train_seconds + order.measure_seconds == 0)
    return BadInput("Give some time to training, or to measuring.");
  RETURN_IF_ERROR(CheckTrainable(*order.variant));
  const absl::MutexLock lock(mutex_);
  RETURN_IF_ERROR(CheckIdle());
  const std::vector<int> numbers = Numbers();
  const int number = numbers.empty() ? 1 : numbers[0] + 1;
  const Path directory = DirectoryOf(number);
  RETURN_IF_ERROR(MakeDirectories(directory));
  // The job has copies of the rules, which later edits leave as they are.
  RETURN_IF_ERROR(WriteFileAtomically(directory / kVariant,
                                      PrintTextproto(order.variant->spec())));
  proto::StudioJob job;
  job.set_variant(order.variant->name());
  if (order.parent != nullptr && CheckTrainable(*order.parent).ok()) {
    job.set_parent(order.parent->name());
    RETURN_IF_ERROR(WriteFileAtomically(directory / kParent,
                                        PrintTextproto(order.parent->spec())));
  }
  job.set_run(RunNameFor(*order.variant));
  job.set_initial_net(order.initial_net);
  job.set_train_seconds(order.train_seconds);
  job.set_measure_seconds(order.measure_seconds);
  return Launch(number, std::move(job));
}

absl::Status Jobs::Stop(int number) {
  const absl::MutexLock lock(mutex_);
  RETURN_IF_ERROR(Read(number).status());
  DetachedScript(DirectoryOf(number)).Stop();
  return absl::OkStatus();
}

absl::Status Jobs::Resume(int number) {
  const absl::MutexLock lock(mutex_);
  ASSIGN_OR_RETURN(proto::StudioJob job, Read(number));
  RETURN_IF_ERROR(CheckIdle());
  if (DetachedScript(DirectoryOf(number)).state() == State::kDone)
    return BadInput("Job ", number, " is done.");
  job.set_seconds_trained(static_cast<int>(SecondsTrained(number, job)));
  return Launch(number, std::move(job));
}

// Training writes to its log every few seconds, and when it stops.
double Jobs::SecondsTrained(int number, const proto::StudioJob& job) const {
  const DetachedScript script(DirectoryOf(number));
  if (Exists(DirectoryOf(number) / kTrainedMark)) return job.train_seconds();
  const double until =
      script.state() == State::kRunning ? Now() : ChangeTime(script.Log());
  const double since = until - static_cast<double>(job.unix_seconds());
  return std::min<double>(job.seconds_trained() + std::max(since, 0.0),
                          job.train_seconds());
}

// Measuring that is resumed keeps its nets and games, and takes its time anew.
Json Jobs::JobJson(int number, const proto::StudioJob& job) const {
  constexpr std::array kStates = {"running", "stopped", "done", "failed"};
  const Path directory = DirectoryOf(number);
  const DetachedScript script(directory);
  const State state = script.state();
  const double trained_at = ChangeTime(directory / kTrainedMark);
  const double measured =
      state == State::kRunning && trained_at > 0 ? Now() - trained_at : 0;
  const int seconds = job.train_seconds() + job.measure_seconds();
  const double left = seconds - SecondsTrained(number, job) - measured;
  return Json{
      {"number", number},
      {"variant", job.variant()},
      {"parent", job.parent()},
      {"run", (options_.runs / job.run()).string()},
      {"state", kStates[static_cast<int>(state)]},
      {"step",
       trained_at > 0 && job.measure_seconds() > 0 ? "measuring" : "training"},
      {"seconds", seconds},
      {"seconds_left", state == State::kDone ? 0 : std::max(left, 0.0)},
      {"message", state == State::kDone ? "" : LastLine(script.Log())},
      {"has_net", HasNet(options_.runs / job.run(), job.variant())},
      {"has_report", Exists(directory / kReport)}};
}

Json Jobs::List() {
  const absl::MutexLock lock(mutex_);
  std::vector<Json> jobs;
  std::vector<std::string> errors;
  for (const int number : Numbers()) {
    const absl::StatusOr<proto::StudioJob> job = Read(number);
    if (job.ok()) {
      jobs.push_back(JobJson(number, *job));
    } else if (!absl::IsNotFound(job.status())) {
      errors.emplace_back(job.status().message());
    }
  }
  return Json{{"jobs", jobs}, {"errors", errors}};
}

absl::StatusOr<std::string> Jobs::Report(int number) const {
  const Path file = DirectoryOf(number) / kReport;
  if (Exists(file)) return ReadFile(file, kMostBytes);
  return absl::NotFoundError(absl::StrCat("Job ", number, " has no report."));
}

}  // namespace wildzero
