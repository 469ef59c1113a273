// What a run records so that it can be cited: the builds, settings and hardware
// of each stretch.
#pragma once

#include <string>
#include <string_view>

#include "absl/container/flat_hash_set.h"
#include "proto/run.pb.h"

namespace wildzero {

// The hash of the running program.
const std::string& BuildId();

proto::Process ThisProcess(std::string_view role, int threads);

// The stretch that is under way.
class StretchLog {
 public:
  // Adds it to `record`, which must outlive this.
  StretchLog(proto::RunRecord& record, bool lockstep);

  // Counts the process of that name once, however often it is noted.
  void Note(std::string_view name, const proto::Process& process);
  // Takes the time and the positions from the record.
  void Update();

 private:
  const proto::RunRecord& record_;
  const double seconds_before_;
  proto::Stretch& stretch_;
  absl::flat_hash_set<size_t> noted_;  // Hashes of roles and names.
};

}  // namespace wildzero
