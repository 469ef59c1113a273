// The memory to ask a scheduler for. Its default is often less than a trainer's
// replay window.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/game/variant.h"
#include "proto/config.pb.h"

namespace wildzero {

// What one job computes on.
struct Hardware {
  int64_t cpus = 1;
  bool gpu = false;
};

// All are in megabytes, with room to spare, for the widest that the net may
// grow.
int64_t CoordinatorMemory(const proto::RunConfig& config,
                          const std::vector<VariantPtr>& variants,
                          int64_t workers);
int64_t TrainerMemory(const proto::RunConfig& config, const Variant& variant,
                      Hardware hardware);
int64_t WorkerMemory(const proto::RunConfig& config,
                     const std::vector<VariantPtr>& variants,
                     Hardware hardware);

}  // namespace wildzero
