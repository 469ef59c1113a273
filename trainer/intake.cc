#include "trainer/intake.h"

#include <algorithm>
#include <ranges>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "engine/util/status.h"
#include "engine/util/threads.h"

namespace wildzero {
namespace {

constexpr size_t kMostWorkersNamed = 1000;
constexpr size_t kLongestWorkerName = 100;
constexpr int kUploadsWaitingForDisk = 2;

void CountResult(proto::GameRecord::Result result,
                 proto::TrainingCounts& counts) {
  if (result == proto::GameRecord::WHITE_WINS) {
    counts.set_white_wins(counts.white_wins() + 1);
  } else if (result == proto::GameRecord::BLACK_WINS) {
    counts.set_black_wins(counts.black_wins() + 1);
  } else {
    counts.set_draws(counts.draws() + 1);
  }
}

}  // namespace

Intake::Intake(const proto::Assignment& assignment, VariantPtr variant,
               std::unique_ptr<GameStore> store, Learner& learner, int threads)
    : assignment_(assignment),
      variant_(std::move(variant)),
      learner_(learner),
      doors_(threads + kUploadsWaitingForDisk),
      store_(std::move(store)) {}

std::vector<absl::StatusOr<Samples>> Intake::Decode(
    const proto::GameBatch& batch) const {
  const TargetMix mix = TargetMix::Of(assignment_.config().training());
  std::vector<absl::StatusOr<Samples>> decoded;
  for (const proto::GameRecord& game : batch.games())
    decoded.push_back(DecodeGame(*variant_, learner_.encoder(), game, mix));
  return decoded;
}

absl::Status Intake::Reload(Notices& notices) {
  const absl::MutexLock lock(mutex_);
  for (const std::string& repair : store_->repairs())
    notices.Say(repair, repair);
  const proto::TrainingConfig& config = assignment_.config().training();
  const int64_t stored = store_->counts().positions();
  int64_t positions_wanted = learner_.WindowFor(stored);
  int64_t bytes_wanted = int64_t{config.window_megabytes()} << 20;
  std::vector<std::tuple<uint64_t, Samples, int>> newest_first;
  const auto read = [&](const proto::GameBatch& batch) {
    std::vector<absl::StatusOr<Samples>> decoded = Decode(batch);
    for (int i = batch.games_size() - 1; i >= 0; --i) {
      const proto::GameRecord& game = batch.games(i);
      absl::StatusOr<Samples>& samples = decoded[i];
      if (!samples.ok()) {
        notices.Say(
            "replay",
            absl::StrCat("skipping stored games that do not replay, such as ",
                         game.id(), ": ", samples.status().message()));
        continue;
      }
      if (!learner_.HoldsOut(game.id())) positions_wanted -= game.values_size();
      bytes_wanted -= static_cast<int64_t>(samples->bytes());
      newest_first.emplace_back(game.id(), *std::move(samples),
                                game.values_size());
    }
    return positions_wanted > 0 && bytes_wanted > 0;
  };
  ASSIGN_OR_RETURN(const int unreadable, store_->ReadNewest(read));
  for (auto& [id, samples, positions] : std::views::reverse(newest_first)) {
    learner_.AddGame(id, std::move(samples), positions, stored);
  }
  if (unreadable > 0) {
    notices.Say("shards",
                absl::StrCat(
                    "skipped ", unreadable,
                    " damaged batches of games; `wildzero verify` lists them"));
  }
  return absl::OkStatus();
}

absl::StatusOr<bool> Intake::IsNew(const proto::GameRecord& game,
                                   const proto::GameBatch& pending) {
  ASSIGN_OR_RETURN(const bool stored, store_->HasGame(game.id()));
  return !stored && std::ranges::count(pending.games(), game.id(),
                                       &proto::GameRecord::id) == 0;
}

void Intake::Reject(const std::string& worker, const absl::Status& reason,
                    proto::UploadReply& reply) {
  if (reply.rejected() == 0) reply.set_first_rejection(reason.message());
  reply.set_rejected(reply.rejected() + 1);
  auto& by_worker = *since_start_.mutable_rejected_games();
  const std::string name = worker.substr(0, kLongestWorkerName);
  ++by_worker[by_worker.size() < kMostWorkersNamed || by_worker.contains(name)
                  ? name
                  : "others"];
}

absl::StatusOr<proto::UploadReply> Intake::Accept(
    const proto::UploadRequest& request) {
  if (request.run_id() != assignment_.run_id() ||
      request.variant() != variant_->name()) {
    return absl::NotFoundError("this trainer serves another run or variant");
  }
  doors_.acquire();
  const absl::Cleanup leave = [&] { doors_.release(); };
  ASSIGN_OR_RETURN(proto::UploadReply reply, Admit(request));
  if (reply.stored() > 0 && learner_.WindowOverflows()) RecallOlderGames();
  return reply;
}

// Brings a batch of the replay window back from the disk. One that cannot be
// read is passed over: nothing is lost by that, and a restart tells of damage.
void Intake::RecallOlderGames() {
  const absl::Duration cpu_before = ThreadCpuTime();
  absl::ReleasableMutexLock reading(mutex_);
  const int64_t stored = store_->counts().positions();
  Random random(SubSeed(assignment_.config().seed(), stored));
  const proto::GameBatch batch =
      store_->ReadRandom(learner_.WindowFor(stored), random)
          .value_or(proto::GameBatch());
  reading.Release();
  std::vector<absl::StatusOr<Samples>> decoded = Decode(batch);

  const absl::MutexLock lock(mutex_);
  decoding_time_ += ThreadCpuTime() - cpu_before;
  for (int i = 0; i < batch.games_size(); ++i) {
    if (!decoded[i].ok()) continue;
    learner_.AddGame(batch.games(i).id(), *std::move(decoded[i]),
                     batch.games(i).values_size(),
                     store_->counts().positions());
  }
}

absl::StatusOr<proto::UploadReply> Intake::Admit(
    const proto::UploadRequest& request) {
  const absl::Duration cpu_before = ThreadCpuTime();
  std::vector<absl::StatusOr<Samples>> decoded = Decode(request.batch());

  const absl::MutexLock lock(mutex_);
  decoding_time_ += ThreadCpuTime() - cpu_before;
  proto::UploadReply reply;
  proto::GameBatch accepted;
  std::vector<Samples> samples;
  std::optional<std::string_view> last_known_net;
  for (int i = 0; i < request.batch().games_size(); ++i) {
    const proto::GameRecord& game = request.batch().games(i);
    ASSIGN_OR_RETURN(const bool known_net, last_known_net == game.net()
                                               ? true
                                               : store_->HasNet(game.net()));
    if (known_net) last_known_net = game.net();
    ASSIGN_OR_RETURN(const bool is_new, IsNew(game, accepted));
    if (!is_new) {
      reply.set_duplicates(reply.duplicates() + 1);
    } else if (!decoded[i].ok() || !known_net) {
      Reject(request.worker(),
             decoded[i].ok() ? BadInput("its net is unknown")
                             : decoded[i].status(),
             reply);
    } else {
      *accepted.add_games() = game;
      samples.push_back(*std::move(decoded[i]));
    }
  }
  if (!samples.empty()) {
    storage_status_ = store_->Append(accepted);
    RETURN_IF_ERROR(storage_status_);
  }
  for (int i = 0; i < accepted.games_size(); ++i) {
    const proto::GameRecord& game = accepted.games(i);
    CountResult(game.result(), since_start_);
    learner_.AddGame(game.id(), std::move(samples[i]), game.values_size(),
                     store_->counts().positions());
  }
  reply.set_stored(accepted.games_size());
  return reply;
}

absl::Status Intake::AllowNet(std::string_view hash) {
  const absl::MutexLock lock(mutex_);
  return store_->AddNet(hash);
}

absl::Status Intake::NoteSteps(int64_t steps) {
  const absl::MutexLock lock(mutex_);
  return store_->SetSteps(steps);
}

absl::Status Intake::storage_status() const {
  const absl::MutexLock lock(mutex_);
  return storage_status_;
}

proto::TrainingCounts Intake::counts() const {
  const absl::MutexLock lock(mutex_);
  proto::TrainingCounts counts = store_->counts();
  counts.MergeFrom(since_start_);
  return counts;
}

absl::Duration Intake::decoding_time() const {
  const absl::MutexLock lock(mutex_);
  return decoding_time_;
}

}  // namespace wildzero
