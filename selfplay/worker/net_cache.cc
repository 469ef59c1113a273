#include "selfplay/worker/net_cache.h"

#include <algorithm>

#include "engine/util/checksum.h"
#include "engine/util/status.h"
#include "engine/variants/variant_compiler.h"

namespace wildzero {
namespace {

// One for self-play, two for a match, and one on its way out.
constexpr size_t kNetsPerVariant = 4;

}  // namespace

absl::StatusOr<VariantPtr> NetCache::GetVariant(const proto::Variant& spec) {
  const absl::MutexLock lock(mutex_);
  VariantPtr& variant = variants_[spec.name()];
  if (variant == nullptr ||
      variant->spec().SerializeAsString() != spec.SerializeAsString()) {
    ASSIGN_OR_RETURN(variant, CompileVariant(spec));
  }
  return variant;
}

absl::StatusOr<NetPtr> NetCache::GetNet(const std::string& hash,
                                        const VariantPtr& variant) {
  if (hash.empty()) return nullptr;
  const absl::MutexLock lock(mutex_);
  const auto known = std::ranges::find_if(
      nets_, [&](const auto& n) { return n.first == hash; });
  if (known != nets_.end()) {
    std::rotate(known, known + 1, nets_.end());
    return nets_.back().second;
  }
  proto::NetRequest request;
  request.set_hash(hash);
  ASSIGN_OR_RETURN(const proto::NetFile file, coordinator_.GetNet(request));
  if (Sha256(file.content()) != hash) {
    return absl::DataLossError("the net " + hash + " arrived damaged");
  }
  ASSIGN_OR_RETURN(NetPtr net, Net::Parse(file.content(), variant));
  RETURN_IF_ERROR(net->CheckPlays(*variant));
  if (nets_.size() >= kNetsPerVariant * variants_.size() && !nets_.empty())
    nets_.pop_front();
  nets_.emplace_back(hash, net);
  return net;
}

}  // namespace wildzero
