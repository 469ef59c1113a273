// Where things are in a run's directory, and what can be read without a lock.
#pragma once

#include <string_view>

#include "absl/status/statusor.h"
#include "engine/nn/net.h"
#include "engine/util/file.h"
#include "proto/run.pb.h"
#include "proto/services.pb.h"

namespace wildzero {

class RunDirectory {
 public:
  explicit RunDirectory(Path root) : root_(std::move(root)) {}

  const Path& root() const { return root_; }
  Path Coordinator() const { return root_ / "coordinator"; }
  Path Trainers() const { return root_ / "trainers"; }
  Path Spool() const { return root_ / "spool"; }
  Path Events(std::string_view variant) const {
    return root_ / "tensorboard" / variant;
  }
  Path NetFile(std::string_view variant, int number) const;

  bool HasRecord() const;
  absl::StatusOr<proto::RunRecord> ReadRecord() const;
  absl::Status WriteRecord(const proto::RunRecord& record) const;

  // From whichever of the coordinator's and the trainers' parts are here.
  absl::StatusOr<proto::RunStatus> ReadStatus() const;

  // The best net trained on `variant`, or else on another with its rules.
  absl::StatusOr<Path> BestNet(const Variant& variant) const;

 private:
  Path root_;
};

proto::VariantStatus StatusOf(const proto::VariantRecord& record);

// `directory` is one of those under RunDirectory::Trainers().
bool HasTrainerRecord(const Path& directory);
absl::StatusOr<proto::TrainerRecord> ReadTrainerRecord(const Path& directory);
absl::Status WriteTrainerRecord(const Path& directory,
                                const proto::TrainerRecord& record);

}  // namespace wildzero
