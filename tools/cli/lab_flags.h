// What the lab's commands share.
#pragma once

#include <memory>
#include <string>

#include "tools/cli/common_flags.h"
#include "tools/cli/console.h"
#include "tools/cli/output_guard.h"
#include "tools/lab/lab.h"
#include "tools/lab/statistics/statistics.h"
#include "tools/util/json_text.h"

namespace wildzero {

class LabFlags {
 public:
  void Declare(Flags& flags);
  // A guard that knows the run, and the files that these flags name.
  OutputGuard Guard(const Path& run) const;
  // The flags must outlive the lab.
  absl::StatusOr<std::unique_ptr<Lab>> Open(const Path& run);
  // Clears the progress line.
  void Finish() { progress_.reset(); }

  bool json = false;

 private:
  std::string coordinator_;
  int64_t threads_ = 1;
  DeviceFlag device_;
  SecurityFlags security_;
  std::unique_ptr<ProgressLine> progress_;
};

// The games of a comparison.
struct SeriesFlags {
  void Declare(Flags& flags, const std::string& games_help);
  // With one player, which has the limit but no net.
  absl::StatusOr<Series> Model(const VariantPtr& variant, uint64_t seed) const;

  int64_t games = 200;
  int64_t nodes = 200;
  int64_t milliseconds = 0;
  std::string book;
};

// Makes `player` the PLAYER that `name` stands for, and tells the lab of it.
// `options` are NAME=VALUE.
absl::Status SeatPlayer(Lab& lab, const std::string& name,
                        const VariantPtr& variant, proto::JobPlayer& player,
                        const std::vector<std::string>& options = {});
// The same, for a --net, which must be our own search.
absl::Status SeatOwnPlayer(Lab& lab, const std::string& name,
                           const VariantPtr& variant, proto::JobPlayer& player);

Json EstimateJson(const Estimate& estimate);

}  // namespace wildzero
