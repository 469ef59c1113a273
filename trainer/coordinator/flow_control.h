// Matches one variant's self-play to what its trainer can use, whether there is
// one worker or hundreds.
#pragma once

#include <algorithm>
#include <cstdint>

#include "proto/config.pb.h"

namespace wildzero {

class FlowControl {
 public:
  // Whether self-play should wait.
  static bool Floods(const proto::RunConfig& config, int64_t backlog) {
    return config.self_play().flow_control() &&
           backlog > kFullBacklog * Unit(config);
  }

  // Takes each of the trainer's reports.
  void Observe(const proto::RunConfig& config, int64_t backlog) {
    const bool rises = config.self_play().flow_control() &&
                       backlog > kSurplusBacklog * Unit(config);
    surplus_ = std::clamp(surplus_ * (rises ? kSurplusStep : 1 / kSurplusStep),
                          1.0, kMostSurplus);
  }

  // What the simulations are multiplied by.
  double surplus() const { return surplus_; }

  // Leases shrink as they grow more, so that the games in play cannot flood the
  // trainer, and as searches deepen, so that they take no longer.
  int64_t LeasePositions(const proto::RunConfig& config,
                         int64_t threads) const {
    const int64_t usual = config.self_play().lease_positions();
    if (!config.self_play().flow_control()) return usual;
    return std::min(
        static_cast<int64_t>(static_cast<double>(usual) / surplus_),
        kSurplusBacklog * Unit(config) / std::max<int64_t>(threads, 1));
  }

  // Idle workers together ask about 500 times a second at most.
  static int RetryMilliseconds(int64_t threads) {
    return static_cast<int>(std::clamp<int64_t>(2 * threads, 25, 5000));
  }

  static double PublishSeconds(const proto::RunConfig& config, size_t net_bytes,
                               int workers) {
    return static_cast<double>(net_bytes) * workers /
           (1e6 * config.self_play().net_megabytes_per_second());
  }

 private:
  // Backlogs, in units. Above the first the simulations rise, and above the
  // second self-play waits.
  static constexpr int64_t kSurplusBacklog = 4;
  static constexpr int64_t kFullBacklog = 16;
  static constexpr double kSurplusStep = 1.02;
  static constexpr double kMostSurplus = 64;

  static int64_t Unit(const proto::RunConfig& config) {
    return std::max<int64_t>(config.training().publish_positions(), 8192);
  }

  double surplus_ = 1;
};

}  // namespace wildzero
