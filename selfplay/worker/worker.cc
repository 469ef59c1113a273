#include "selfplay/worker/worker.h"

#include <fcntl.h>

#include <algorithm>
#include <thread>
#include <utility>
#include <vector>

#include "absl/random/random.h"
#include "engine/arena/games_job.h"
#include "engine/arena/match.h"
#include "engine/player/thinker.h"
#include "engine/util/disk_errors.h"
#include "engine/util/stopwatch.h"
#include "selfplay/games/self_play.h"
#include "selfplay/games/self_play_search.h"

namespace wildzero {
namespace {

constexpr absl::Duration kIdlePause = absl::Milliseconds(25);
constexpr absl::Duration kFirstRetry = absl::Milliseconds(100);
constexpr absl::Duration kLastRetry = absl::Seconds(3);
constexpr absl::Duration kLastDelivery = absl::Seconds(2);
// How long to play alone before trying the coordinator again: this, and a
// multiple of what the last try took.
constexpr absl::Duration kOfflineSpell = absl::Seconds(2);
constexpr int kSpellsPerWait = 3;

// The same job again, with games of its own. Coordinators leave the top bit of
// an id clear.
void Renew(proto::Lease& lease) {
  absl::BitGen random;
  lease.set_seed(absl::Uniform<uint64_t>(random));
  lease.set_id(absl::Uniform<uint64_t>(random) | uint64_t{1} << 63);
}

}  // namespace

absl::StatusOr<std::unique_ptr<Worker>> Worker::Create(
    const WorkerOptions& options, const StopSignal& stop, Notices& notices) {
  RETURN_IF_ERROR(CheckMayConnect(options.coordinator, options.security));
  std::optional<File> receipts;
  if (!options.receipts.empty()) {
    ASSIGN_OR_RETURN(
        receipts, File::Open(options.receipts, O_WRONLY | O_CREAT | O_APPEND));
  }
  ASSIGN_OR_RETURN(std::unique_ptr<Spool> spool,
                   Spool::Open(options.spool, notices));
  std::unique_ptr<Worker> worker(
      new Worker(options, stop, notices, std::move(spool)));
  if (receipts) worker->uploader_.KeepReceipts(*std::move(receipts));
  return worker;
}

Worker::Worker(const WorkerOptions& options, const StopSignal& stop,
               Notices& notices, std::unique_ptr<Spool> spool)
    : options_(options),
      stop_(stop),
      notices_(notices),
      coordinator_(ConnectToCoordinator(options.coordinator, options.security)),
      spool_(std::move(spool)),
      cache_(*coordinator_),
      uploader_(
          *spool_, *coordinator_,
          [this](const std::string& address) {
            return TrainerClient::Connect(address, options_.security);
          },
          notices) {}

absl::Status Worker::Run() {
  StopSignal done;
  std::jthread uploading([&] { UploadUntil(done); });
  std::vector<absl::Status> results(options_.threads);
  RunOnThreads(options_.threads, [&](int thread) {
    // A trainer in this process must never wait for a core.
    YieldPriority();
    results[thread] = WorkUntilStopped();
    if (!results[thread].ok()) failed_.Request();
  });
  done.Request();
  uploading.join();
  DeliverAll().IgnoreError();  // What is left stays in the spool.
  RETURN_IF_ERROR(spool_->Close());
  for (const absl::Status& result : results) RETURN_IF_ERROR(result);
  return uploader_.receipts_status();
}

absl::Status Worker::WorkUntilStopped() {
  proto::LeaseRequest request;
  std::optional<proto::Lease> last_self_play;
  while (!stopping()) {
    request.set_worker(name_);
    request.set_threads(options_.threads);
    *request.mutable_process() = options_.process;
    const Stopwatch asking;
    const absl::StatusOr<proto::Lease> lease = coordinator_->GetLease(request);
    if (!lease.ok()) {
      if (!IsRetryable(lease.status())) return lease.status();
      Pause(lease.status());
      if (last_self_play) {
        RETURN_IF_ERROR(
            PlayAlone(*last_self_play,
                      kOfflineSpell + kSpellsPerWait * asking.Elapsed()));
      }
      continue;
    }
    const absl::StatusOr<proto::LeaseRequest> next = Fulfil(*lease, 1);
    request = next.value_or(proto::LeaseRequest());
    if (!next.ok()) {
      if (!IsRetryable(next.status())) return next.status();
      Pause(next.status());
    } else if (lease->has_self_play()) {
      last_self_play = *lease;
    } else if (lease->job_case() == proto::Lease::JOB_NOT_SET) {
      stop_.Sleep(absl::Milliseconds(lease->retry_milliseconds()));
    }
  }
  return absl::OkStatus();
}

void Worker::Pause(const absl::Status& reason) {
  notices_.Say("lease", absl::StrCat("waiting: ", reason.message()));
  stop_.Sleep(kFirstRetry);
}

absl::Status Worker::PlayAlone(proto::Lease& lease, absl::Duration time) {
  for (const Stopwatch alone; !stopping() && alone.Elapsed() < time;) {
    Renew(lease);
    const absl::Status status = Fulfil(lease, 1).status();
    if (status.ok()) continue;
    if (!IsRetryable(status)) return status;
    Pause(status);
    break;
  }
  return absl::OkStatus();
}

void Worker::UploadUntil(const StopSignal& done) {
  absl::Duration retry = kFirstRetry;
  while (!done.requested()) {
    const absl::StatusOr<int> sent = uploader_.SendSome();
    if (!uploader_.receipts_status().ok()) {
      failed_.Request();
      return;
    }
    if (sent.ok()) {
      retry = kFirstRetry;
      if (*sent == 0) done.Sleep(kIdlePause);
      continue;
    }
    if (retry == kLastRetry) {
      notices_.Say("upload", absl::StrCat("keeping games for later: ",
                                          sent.status().message()));
    }
    done.Sleep(retry);
    retry = std::min(2 * retry, kLastRetry);
  }
}

absl::Status Worker::DeliverAll() {
  for (const Stopwatch trying; trying.Elapsed() < kLastDelivery;) {
    ASSIGN_OR_RETURN(const int sent, uploader_.SendSome());
    if (sent == 0) break;
  }
  return absl::OkStatus();
}

absl::Status Worker::TakeTurn() {
  takes_turns_ = true;
  proto::LeaseRequest request;
  // A match is played out, and its last result handed in, within one turn.
  do {
    request.set_worker(name_);
    *request.mutable_process() = options_.process;
    ASSIGN_OR_RETURN(const proto::Lease lease, coordinator_->GetLease(request));
    const auto next = Fulfil(lease, options_.threads);
    // The spool may hold games that it could not write.
    if (!next.ok()) DeliverAll().IgnoreError();
    ASSIGN_OR_RETURN(request, next);
  } while (request.has_finished_match());
  return DeliverAll();
}

absl::StatusOr<proto::LeaseRequest> Worker::Fulfil(const proto::Lease& lease,
                                                   int threads) {
  if (lease.job_case() == proto::Lease::JOB_NOT_SET)
    return proto::LeaseRequest();
  if (lease.has_lab()) return LabJob(lease.lab());
  ASSIGN_OR_RETURN(const VariantPtr variant,
                   cache_.GetVariant(lease.variant()));
  return lease.has_match() ? Match(lease, variant, threads)
                           : SelfPlay(lease, variant, threads);
}

absl::StatusOr<proto::GameBatch> Worker::PlayGames(
    const proto::Lease& lease, const VariantPtr& variant, int threads,
    proto::LeaseRequest& request) {
  const proto::SelfPlayJob& job = lease.self_play();
  ASSIGN_OR_RETURN(const NetPtr net, cache_.GetNet(job.net(), variant));
  if (options_.remote_games) return options_.remote_games(lease, net, stop_);
  RETURN_IF_ERROR(FindSelfPlaySearch(lease.self_play().config()).status());
  SelfPlayBatch played = PlayBatch(*variant, net, job.config(), lease.seed(),
                                   lease.games(), threads, stop_);
  proto::GameBatch batch;
  for (uint64_t id = lease.id();
       std::optional<SelfPlayGame> & game : played.games) {
    if (game) {
      game->record.set_id(id);
      game->record.set_net(job.net());
      request.set_evaluations(request.evaluations() + game->evaluations);
      *batch.add_games() = std::move(game->record);
    }
    ++id;
  }
  request.set_seconds(absl::ToDoubleSeconds(played.processor_time));
  return batch;
}

absl::StatusOr<proto::LeaseRequest> Worker::SelfPlay(const proto::Lease& lease,
                                                     const VariantPtr& variant,
                                                     int threads) {
  const int64_t megabytes = lease.self_play().config().spool_megabytes();
  if (!spool_->HasRoom({lease.run_id(), variant->name()}, megabytes << 20)) {
    return absl::ResourceExhaustedError(
        absl::StrCat("the spool is full until the trainer of ", variant->name(),
                     " takes its games"));
  }
  proto::LeaseRequest request;
  proto::UploadRequest upload;
  upload.set_run_id(lease.run_id());
  upload.set_variant(variant->name());
  upload.set_worker(name_);
  ASSIGN_OR_RETURN(*upload.mutable_batch(),
                   PlayGames(lease, variant, threads, request));
  if (upload.batch().games_size() < (takes_turns_ ? lease.games() : 1))
    return request;
  const absl::Status spooled = spool_->Add(upload);
  if (IsLastingWriteError(spooled) || !IsRetryable(spooled))
    return absl::FailedPreconditionError(spooled.message());
  if (!spooled.ok()) {
    notices_.Say("spool write",
                 absl::StrCat("holding games in memory: ", spooled.message()));
  }
  return request;
}

absl::Status Worker::PlayForLab(const proto::NamedJob& named,
                                proto::FinishedJob& finished) {
  ASSIGN_OR_RETURN(
      const VariantPtr variant,
      cache_.GetVariant(named.has_self_play() ? named.self_play().variant()
                                              : named.job().variant()));
  if (named.has_self_play()) {
    proto::LeaseRequest uncounted;
    ASSIGN_OR_RETURN(*finished.mutable_batch(),
                     PlayGames(named.self_play(), variant, 1, uncounted));
    return absl::OkStatus();
  }
  const JobPlayers players{
      [&](const std::string& hash) { return cache_.GetNet(hash, variant); },
      nullptr};
  ASSIGN_OR_RETURN(*finished.mutable_result(),
                   PlayJob(named.job(), variant, players, stop_));
  return absl::OkStatus();
}

absl::StatusOr<proto::LeaseRequest> Worker::LabJob(
    const proto::NamedJob& named) {
  proto::LeaseRequest request;
  proto::FinishedJob& finished = *request.mutable_finished_job();
  finished.set_id(named.id());
  const absl::Status status = PlayForLab(named, finished);
  if (!status.ok() && IsRetryable(status)) return status;
  if (!status.ok()) finished.set_error(status.message());
  return request;
}

absl::StatusOr<proto::LeaseRequest> Worker::Match(const proto::Lease& lease,
                                                  const VariantPtr& variant,
                                                  int threads) {
  const proto::MatchJob& job = lease.match();
  if (job.nets_size() != 2) return BadInput("a match needs two players");
  MatchPlan plan;
  plan.variant = variant;
  plan.threads = threads;
  for (int i = 0; i < 2; ++i) {
    ASSIGN_OR_RETURN(const NetPtr net, cache_.GetNet(job.nets(i), variant));
    if (IsBatched(net)) plan.threads = GamesForBatching(threads);
    plan.players[i] = NetPlayer(net, AsUnderClock(job.search(), net));
    plan.allowances[i].nodes = NodesInEqualTime(job.nodes(), net);
  }
  plan.games = lease.games();
  plan.max_plies = job.max_plies();
  plan.seed = lease.seed();
  proto::LeaseRequest request;
  ASSIGN_OR_RETURN(proto::MatchTally tally, PlayMatch(plan, stop_, nullptr));
  if (stop_.requested()) return request;
  request.set_finished_lease(lease.id());
  *request.mutable_finished_match() = std::move(tally);
  return request;
}

}  // namespace wildzero
