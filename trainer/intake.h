// The way into a trainer: games are checked, stored, and given to the learner.
#pragma once

#include <memory>
#include <semaphore>
#include <string>
#include <vector>

#include "absl/synchronization/mutex.h"
#include "engine/util/notices.h"
#include "proto/services.pb.h"
#include "trainer/learner/learner.h"
#include "trainer/store/game_store.h"

namespace wildzero {

// Thread-safe.
class Intake {
 public:
  // `learner` must outlive it. About `threads` uploads are checked at once.
  Intake(const proto::Assignment& assignment, VariantPtr variant,
         std::unique_ptr<GameStore> store, Learner& learner, int threads = 1);

  // Fills the learner's window from the store, and tells of any damage there.
  absl::Status Reload(Notices& notices);

  // Returns once the sound, new games are synced.
  absl::StatusOr<proto::UploadReply> Accept(
      const proto::UploadRequest& request);

  // Lets games name this net.
  absl::Status AllowNet(std::string_view hash);
  absl::Status NoteSteps(int64_t steps);

  // That of the last attempt to store games.
  absl::Status storage_status() const;

  // Of stored and rejected games.
  proto::TrainingCounts counts() const;
  // The processor time spent on decoding games.
  absl::Duration decoding_time() const;

 private:
  std::vector<absl::StatusOr<Samples>> Decode(
      const proto::GameBatch& batch) const;
  absl::StatusOr<proto::UploadReply> Admit(const proto::UploadRequest& request);
  void RecallOlderGames();
  absl::StatusOr<bool> IsNew(const proto::GameRecord& game,
                             const proto::GameBatch& pending)
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void Reject(const std::string& worker, const absl::Status& reason,
              proto::UploadReply& reply) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);

  const proto::Assignment assignment_;
  const VariantPtr variant_;
  Learner& learner_;
  std::counting_semaphore<> doors_;
  mutable absl::Mutex mutex_;
  std::unique_ptr<GameStore> store_ ABSL_GUARDED_BY(mutex_);
  absl::Status storage_status_ ABSL_GUARDED_BY(mutex_);
  proto::TrainingCounts since_start_ ABSL_GUARDED_BY(mutex_);
  absl::Duration decoding_time_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace wildzero
