// A load benchmark: a real coordinator and trainer on loopback, and hundreds of
// simulated workers that fetch every net and upload ready-made games.
//
// Usage: load PROGRAM DIRECTORY [SECONDS [WORKERS [POSITIONS_PER_SECOND]]]
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <fstream>
#include <iostream>
#include <map>
#include <thread>
#include <vector>

#include "absl/log/check.h"
#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "absl/synchronization/mutex.h"
#include "engine/arena/subprocess.h"
#include "engine/util/checksum.h"
#include "engine/util/stopwatch.h"
#include "engine/util/text.h"
#include "engine/variants/catalog.h"
#include "proto/rpc/clients.h"
#include "selfplay/games/self_play.h"

namespace wildzero {
namespace {

constexpr int kGames = 400;
constexpr absl::Duration kReportInterval = absl::Minutes(1);
// The trainer takes one step for each million positions, and publishes after
// it.
constexpr std::string_view kSettings =
    " --set self_play.flow_control=false --set storage.games_megabytes=2000 "
    "--set training.reuse=0.001"
    " --set training.window_megabytes=256 --set "
    "rating.interval_seconds=1000000";

// A server in a process of its own.
class Role {
 public:
  explicit Role(const std::string& command)
      : process_(Subprocess::Start("exec " + command + " 2>&1").value()) {
    while (!absl::StrContains(address_, "listening on "))
      address_ = process_->ReadLine(absl::Minutes(5)).value();
    address_.erase(0, address_.rfind(' ') + 1);
  }

  const std::string& address() const { return address_; }
  void Stop() {
    process_->Signal(SIGTERM);
    while (process_->ReadLine(absl::Minutes(1)).ok()) {
    }
  }
  // Its output must be read, or it would block.
  void Drain() {
    while (process_->ReadLine(absl::Milliseconds(1)).ok()) {
    }
  }

  double Megabytes() const {
    return Field("statm", 2) * static_cast<double>(sysconf(_SC_PAGESIZE)) / 1e6;
  }
  double CpuSeconds() const {
    return (Field("stat", 14) + Field("stat", 15)) /
           static_cast<double>(sysconf(_SC_CLK_TCK));
  }

 private:
  double Field(std::string_view file, int number) const {
    std::ifstream input(absl::StrCat("/proc/", process_->pid(), "/", file));
    std::string word;
    while (number-- > 0) input >> word;
    return std::stod(word);
  }

  std::unique_ptr<Subprocess> process_;
  std::string address_;
};

// How long each net takes from its publication until every worker has it, or a
// newer one.
class Spread {
 public:
  explicit Spread(int workers) : held_(workers, -1) {}

  void NotePublished(const std::string& net) {
    const absl::MutexLock lock(mutex_);
    NumberOf(net);
  }
  void NoteHeld(int worker, const std::string& net) {
    const absl::MutexLock lock(mutex_);
    held_[worker] = NumberOf(net);
    for (const int oldest = std::ranges::min(held_); complete_ <= oldest;
         ++complete_) {
      // The first net also waits for the workers to start.
      if (complete_ > 0)
        slowest_ = std::max(slowest_, ages_[complete_].Seconds());
    }
  }
  std::string TakeSummary() {
    const absl::MutexLock lock(mutex_);
    return absl::StrFormat("%d nets reached all, the slowest lately in %.1f s",
                           complete_, std::exchange(slowest_, 0));
  }

 private:
  int NumberOf(const std::string& net) {
    const auto [entry, is_new] =
        numbers_.try_emplace(net, static_cast<int>(ages_.size()));
    if (is_new) ages_.emplace_back();
    return entry->second;
  }

  absl::Mutex mutex_;
  std::map<std::string, int> numbers_;
  std::vector<Stopwatch> ages_;
  std::vector<int> held_;
  int complete_ = 0;
  double slowest_ = 0;
};

struct Scene {
  std::string coordinator;
  std::string trainer;
  std::vector<proto::GameRecord> games;
  double positions_per_second;  // For each worker.
  Spread spread;
  StopSignal stop = {};
};

class SimulatedWorker {
 public:
  SimulatedWorker(Scene& scene, int number)
      : scene_(scene),
        number_(number),
        coordinator_(ConnectToCoordinator(scene.coordinator, {})),
        trainer_(TrainerClient::Connect(scene.trainer, {})) {}

  void Run() {
    proto::LeaseRequest request;
    request.set_worker(absl::StrCat("simulated-", number_));
    Random random(number_);
    scene_.stop.Sleep(absl::Seconds(absl::Uniform(random, 0.0, 4.0)));
    for (const Stopwatch working; !scene_.stop.requested();) {
      const absl::StatusOr<proto::Lease> lease =
          coordinator_->GetLease(request);
      if (lease.ok() && lease->has_self_play() &&
          Fetch(lease->self_play().net()))
        Upload(*lease, random);
      // StopSignal::Sleep() polls, which 500 threads should not.
      const absl::Duration due =
          absl::Seconds(positions_ / scene_.positions_per_second);
      absl::SleepFor(
          std::max(due - working.Elapsed(), absl::Milliseconds(100)));
    }
  }

 private:
  bool Fetch(const std::string& net) {
    if (net == net_) return true;
    proto::NetRequest request;
    request.set_hash(net);
    const absl::StatusOr<proto::NetFile> file = coordinator_->GetNet(request);
    if (!file.ok() || Sha256(file->content()) != net) return false;
    net_ = net;
    scene_.spread.NoteHeld(number_, net);
    return true;
  }

  void Upload(const proto::Lease& lease, Random& random) {
    proto::UploadRequest upload;
    upload.set_run_id(lease.run_id());
    upload.set_variant(lease.variant().name());
    // No game twice in a batch, where it would compress to nothing.
    const int first = RandomIndex(random, kGames);
    for (int i = 0; i < lease.games(); ++i) {
      proto::GameRecord& game = *upload.mutable_batch()->add_games() =
          scene_.games[(first + i) % kGames];
      game.set_id(lease.id() + i);
      game.set_net(net_);
      positions_ += game.values_size();
    }
    std::vector<proto::UploadReply> replies;
    if (trainer_->Upload({&upload, 1}, replies).ok())
      CHECK_EQ(replies[0].stored(), lease.games());
  }

  Scene& scene_;
  const int number_;
  const std::unique_ptr<CoordinatorApi> coordinator_;
  const std::unique_ptr<TrainerClient> trainer_;
  std::string net_;
  double positions_ = 0;
};

std::vector<proto::GameRecord> MakeGames() {
  proto::SelfPlayConfig config;
  config.set_simulations(config.first_simulations());
  const VariantPtr variant = LoadShippedVariant(kDefaultVariant).value();
  std::vector<proto::GameRecord> games;
  for (const auto& game : PlayBatch(*variant, nullptr, config, 1, kGames,
                                    AvailableCores(), StopSignal())
                              .games) {
    games.push_back(game.value_or(SelfPlayGame()).record);
  }
  return games;
}

// Gives the first core to what `start` starts, and the others to the rest.
template <typename Start>
Role OnOwnCore(Start start) {
  cpu_set_t others;
  cpu_set_t own;
  sched_getaffinity(0, sizeof(others), &others);
  int first = 0;
  while (!CPU_ISSET(first, &others)) ++first;
  CPU_ZERO(&own);
  CPU_SET(first, &own);
  if (CPU_COUNT(&others) > 1) CPU_CLR(first, &others);
  sched_setaffinity(0, sizeof(own), &own);
  Role role = start();
  sched_setaffinity(0, sizeof(others), &others);
  return role;
}

void Watch(Role& coordinator, Role& trainer, Scene& scene,
           absl::Duration time) {
  const auto client = ConnectToCoordinator(scene.coordinator, {});
  double positions = 0;
  double cpu = trainer.CpuSeconds();
  Stopwatch interval;
  for (const Stopwatch running; running.Elapsed() < time;
       absl::SleepFor(absl::Milliseconds(50))) {
    const absl::StatusOr<proto::RunStatus> status = client->GetStatus({});
    if (!status.ok()) continue;
    if (!status->variants(0).newest_net().empty())
      scene.spread.NotePublished(status->variants(0).newest_net());
    if (interval.Elapsed() <
        std::min(kReportInterval, time / 4) - absl::Milliseconds(100))
      continue;
    const auto total =
        static_cast<double>(status->variants(0).counts().positions());
    const double stored = total - std::exchange(positions, total);
    const double before = std::exchange(cpu, trainer.CpuSeconds());
    std::cout << absl::StrFormat(
                     "%4.0f s: %d workers; %.0f positions a second (%.0f a CPU "
                     "second); trainer %.0f MB, coordinator %.0f MB; %s\n",
                     running.Seconds(), status->workers(),
                     stored / interval.Seconds(), stored / (cpu - before),
                     trainer.Megabytes(), coordinator.Megabytes(),
                     scene.spread.TakeSummary())
              << std::flush;
    interval.Restart();
    coordinator.Drain();
    trainer.Drain();
  }
}

void RunLoad(const std::string& program, const std::string& directory,
             absl::Duration time, int workers, double rate) {
  std::vector<proto::GameRecord> games = MakeGames();
  const std::string common =
      " --listen 127.0.0.1:0 --run " + ShellWord(directory);
  Role coordinator(absl::StrCat(ShellWord(program), " coordinator ",
                                kDefaultVariant, common, kSettings));
  const std::string train =
      absl::StrCat(ShellWord(program), " trainer --threads 1 --coordinator ",
                   coordinator.address(), common);
  Role trainer = OnOwnCore([&] { return Role(train); });
  Scene scene{coordinator.address(), trainer.address(), std::move(games),
              rate / workers, Spread(workers)};
  std::vector<std::jthread> threads;
  threads.reserve(workers);
  for (int i = 0; i < workers; ++i)
    threads.emplace_back([&scene, i] { SimulatedWorker(scene, i).Run(); });
  Watch(coordinator, trainer, scene, time);
  scene.stop.Request();
  threads.clear();
  trainer.Stop();
  absl::SleepFor(
      absl::Seconds(3));  // Until the coordinator takes another trainer.
  const Stopwatch resuming;
  Role again(train);
  std::cout << absl::StrFormat("The trainer resumed in %.1f s and %.0f MB.\n",
                               resuming.Seconds(), again.Megabytes());
  again.Stop();
  coordinator.Stop();
}

}  // namespace
}  // namespace wildzero

int main(int argc, char** argv) {
  if (argc < 3) {
    std::cerr << "usage: load PROGRAM DIRECTORY [SECONDS [WORKERS "
                 "[POSITIONS_PER_SECOND]]]\n";
    return 2;
  }
  const auto number = [&](int index, int usual) {
    return index < argc ? std::max(std::atoi(argv[index]), 1) : usual;
  };
  wildzero::RunLoad(argv[1], argv[2], absl::Seconds(number(3, 900)),
                    number(4, 500), number(5, 240000));
  return 0;
}
