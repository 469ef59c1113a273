// The variants and nets that a worker's leases name.
#pragma once

#include <deque>
#include <map>
#include <string>
#include <utility>

#include "absl/synchronization/mutex.h"
#include "engine/nn/net.h"
#include "proto/rpc/clients.h"
#include "proto/variant.pb.h"

namespace wildzero {

// Thread-safe. Threads that want one net wait for a single download.
class NetCache {
 public:
  explicit NetCache(CoordinatorApi& coordinator) : coordinator_(coordinator) {}

  absl::StatusOr<VariantPtr> GetVariant(const proto::Variant& spec);
  // Null for the hash "", which is the untrained player.
  absl::StatusOr<NetPtr> GetNet(const std::string& hash,
                                const VariantPtr& variant);

 private:
  CoordinatorApi& coordinator_;
  absl::Mutex mutex_;
  std::map<std::string, VariantPtr> variants_ ABSL_GUARDED_BY(mutex_);
  // The most recently used come last.
  std::deque<std::pair<std::string, NetPtr>> nets_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace wildzero
