#include "tools/lab/lab.h"

#include <algorithm>
#include <atomic>

#include "absl/synchronization/mutex.h"
#include "engine/util/checksum.h"
#include "engine/variants/start.h"
#include "proto/variant.pb.h"
#include "tools/lab/provenance.h"
#include "tools/lab/result_file.h"
#include "trainer/coordinator/stretch.h"

namespace wildzero {
namespace {

constexpr int64_t kGamesPerJob = 10;
constexpr int kJobsInFlight = 512;
constexpr absl::Duration kPollInterval = absl::Milliseconds(100);

bool NeedsOutsider(const proto::GamesJob& job) {
  return std::ranges::any_of(job.players(), &proto::JobPlayer::has_outside);
}

}  // namespace

std::vector<std::string> DrawStarts(const Variant& variant, int64_t count,
                                    uint64_t seed) {
  Random random(seed);
  std::vector<std::string> starts(variant.FixedStart().empty() ? count : 1);
  for (std::string& start : starts) start = DrawStart(variant, random);
  return starts;
}

std::string Lab::AddNet(const NetPtr& net) {
  return nets_.emplace(Sha256(net->Bytes()), net).first->first;
}

absl::StatusOr<std::string> Lab::AddNet(const Path& file) {
  ASSIGN_OR_RETURN(const NetPtr net, Net::Read(file));
  return AddNet(net);
}

// How much gets done in a given time depends on the machine, and on its load.
std::string Lab::Circumstances(bool on_workers, bool timed) const {
  return absl::StrCat(
      BuildId(), " ", on_workers ? "workers" : options_.device,
      timed ? absl::StrCat(" ", HostName(), " ", options_.threads) : "", "\n");
}

void Lab::Split(const Series& series, size_t index,
                std::vector<Part>& parts) const {
  const auto any_player = [&](auto test) {
    return std::ranges::any_of(series.players, test);
  };
  const bool may_keep = !any_player([&](const proto::JobPlayer& player) {
    return other_programs_.contains(player.outside());
  });
  const std::string circumstances =
      Circumstances(options_.coordinator != nullptr &&
                        !any_player(&proto::JobPlayer::has_outside),
                    any_player(&proto::JobPlayer::has_move_seconds));
  const auto games_per_opening = static_cast<int64_t>(series.players.size());
  for (int64_t first = 0; first < series.games; first += kGamesPerJob) {
    Part& part = parts.emplace_back(
        index, static_cast<double>(first) / static_cast<double>(series.games),
        series.variant);
    proto::GamesJob& job = *part.named.mutable_job();
    *job.mutable_variant() = series.variant->spec();
    job.mutable_players()->Assign(series.players.begin(), series.players.end());
    job.set_games(
        static_cast<int>(std::min(kGamesPerJob, series.games - first)));
    job.set_max_plies(series.max_plies);
    job.set_seed(SubSeed(series.seed, first));
    for (int64_t game = 0; game < job.games() && !series.openings.empty();
         game += games_per_opening) {
      job.add_openings(series.openings[(first + game) / games_per_opening %
                                       series.openings.size()]);
    }
    part.named.set_id(Sha256(circumstances + job.SerializeAsString()));
    part.may_keep = may_keep;
  }
}

Path Lab::FileOf(const Part& part) const {
  return options_.directory / "lab" / "games" / (part.named.id() + ".wzlab");
}

absl::Status Lab::Keep(Part& part, proto::GamesResult result) const {
  if (part.may_keep) RETURN_IF_ERROR(WriteResultFile(FileOf(part), result));
  part.result = std::move(result);
  return absl::OkStatus();
}

absl::Status Lab::PlayHere(Batch& batch) const {
  std::vector<absl::Status> statuses(options_.threads);
  std::atomic<size_t> next = 0;
  absl::Mutex writing;  // Equal jobs share a file.
  RunOnThreads(options_.threads, [&](int thread) {
    for (size_t i = next++; i < batch.parts.size() && statuses[thread].ok();
         i = next++) {
      Part& part = batch.parts[i];
      if (!batch.Wants(part)) continue;
      if (thread == 0)
        Report(batch.what, static_cast<double>(i) /
                               static_cast<double>(batch.parts.size()));
      const JobPlayers players{
          [&](const std::string& hash) { return NetOf(hash); },
          [&](const std::string& name) {
            return outsiders_.at(name)(part.variant);
          }};
      absl::StatusOr<proto::GamesResult> result =
          PlayJob(part.named.job(), part.variant, players, stop_);
      const absl::MutexLock lock(writing);
      statuses[thread] =
          result.ok() ? Keep(part, *std::move(result)) : result.status();
    }
  });
  if (stop_.requested()) return Stopped();
  for (const absl::Status& status : statuses) RETURN_IF_ERROR(status);
  return absl::OkStatus();
}

// A worker's games are checked before they are believed.
absl::Status Lab::TakeReply(const proto::GamesReply& reply,
                            Batch& batch) const {
  for (const proto::FinishedJob& finished : reply.finished()) {
    if (finished.has_error())
      return BadInput("a worker could not play the games: ", finished.error());
    for (Part& part : batch.parts) {
      if (part.named.id() != finished.id()) continue;
      if (finished.result().games_size() != part.named.job().games())
        return BadInput("a worker left games out");
      for (const proto::PlayedGame& game : finished.result().games()) {
        RETURN_IF_ERROR(
            In("a worker's result", Replay(part.variant, game).status()));
      }
      RETURN_IF_ERROR(Keep(part, finished.result()));
    }
  }
  return absl::OkStatus();
}

absl::Status Lab::PlayOnWorkers(Batch& batch) const {
  for (proto::GamesReply reply; !stop_.requested();
       stop_.Sleep(kPollInterval)) {
    proto::GamesRequest request;
    double left = 0;
    for (const Part& part : batch.parts) {
      if (!batch.Wants(part) || NeedsOutsider(part.named.job())) continue;
      if (++left <= kJobsInFlight) *request.add_jobs() = part.named;
    }
    if (left == 0) return absl::OkStatus();
    Report(absl::StrCat(batch.what, ", on workers"),
           1 - left / static_cast<double>(batch.parts.size()));
    // One at a time, to stay within the limit on a message.
    if (!reply.missing_nets().empty() &&
        nets_.contains(reply.missing_nets(0))) {
      request.add_nets(NetOf(reply.missing_nets(0))->Bytes());
    }
    const absl::StatusOr<proto::GamesReply> answer =
        options_.coordinator->PlayGames(request);
    if (!answer.ok() && !IsRetryable(answer.status())) return answer.status();
    if (!answer.ok())
      notices_.Say("lab", absl::StrCat("waiting: ", answer.status().message()));
    reply = answer.value_or(proto::GamesReply());
    RETURN_IF_ERROR(TakeReply(reply, batch));
  }
  return Stopped();
}

absl::StatusOr<std::vector<Games>> Lab::Play(std::string_view what,
                                             const std::vector<Series>& series,
                                             absl::Duration time) {
  RETURN_IF_ERROR(MakeDirectories(options_.directory / "lab" / "games"));
  Batch batch{what, time};
  for (size_t i = 0; i < series.size(); ++i) Split(series[i], i, batch.parts);
  std::ranges::stable_sort(batch.parts, {}, &Part::place);
  for (Part& part : batch.parts) {
    auto kept = ReadResultFile(FileOf(part));
    if (kept.ok()) part.result = *std::move(kept);
  }
  if (options_.coordinator != nullptr) RETURN_IF_ERROR(PlayOnWorkers(batch));
  RETURN_IF_ERROR(PlayHere(batch));
  std::vector<Games> games(series.size());
  for (const Part& part : batch.parts) {
    if (part.result)
      std::ranges::copy(part.result->games(),
                        std::back_inserter(games[part.series]));
  }
  return games;
}

}  // namespace wildzero
