#include "engine/net/net.h"

#include <algorithm>
#include <cmath>

#include "engine/net/sparse_evaluator.h"
#include "engine/util/checksum.h"
#include "engine/util/status.h"

namespace wildzero {
namespace {

constexpr Envelope kNetFile = {"WZNT", 1, "net"};
// Far above any trained weight, and far below where sums overflow.
constexpr float kLargestWeight = 1e4F;

bool IsSane(float number) { return std::abs(number) <= kLargestWeight; }

bool Holds(const google::protobuf::RepeatedField<float>& numbers, int count) {
  return numbers.size() == count && std::ranges::all_of(numbers, IsSane);
}

bool Fits(const proto::SparseWeights& weights, const FeatureSet& features) {
  if (weights.width() <= 0 || weights.width() > kMaxWidth ||
      weights.width() % kWidthStep != 0) {
    return false;
  }
  const size_t width = weights.width();
  return weights.inputs().size() == features.inputs.size() * width * 2 &&
         weights.bias().size() == width * 2 &&
         weights.value().size() == kValueUnits * width * 2 &&
         weights.policy().size() == features.policy.size() * width &&
         IsSane(weights.value_unit()) && IsSane(weights.policy_unit()) &&
         Holds(weights.value_bias(), kValueUnits) &&
         Holds(weights.outcome(), kOutcomes * kValueUnits) &&
         Holds(weights.outcome_bias(), kOutcomes) &&
         Holds(weights.facts(), features.facts.size());
}

}  // namespace

std::string WriteNet(const Variant& variant, const FloatWeights& weights,
                     int64_t training_steps) {
  proto::Net net;
  *net.mutable_variant() = variant.spec();
  net.set_feature_version(kFeatureVersion);
  net.set_training_steps(training_steps);
  *net.mutable_sparse() = weights.Quantise();
  return kNetFile.Seal(net.SerializeAsString());
}

absl::StatusOr<NetPtr> Net::Parse(std::string_view bytes,
                                  const VariantPtr& known) {
  ASSIGN_OR_RETURN(const std::string_view payload, kNetFile.Open(bytes));
  const auto net = std::make_shared<Net>();
  proto::Net& stored = net->stored_;
  if (!stored.ParseFromString(payload)) {
    return absl::DataLossError("the net is damaged; use another copy");
  }
  if (stored.feature_version() != kFeatureVersion || !stored.has_sparse()) {
    return absl::FailedPreconditionError(
        "the net is of a kind that this wildzero does not know; update "
        "wildzero");
  }
  net->variant_ = known;
  if (known == nullptr || known->spec().SerializeAsString() !=
                              stored.variant().SerializeAsString()) {
    ASSIGN_OR_RETURN(net->variant_,
                     In("the net's rules", Variant::Compile(stored.variant())));
  }
  if (!Fits(stored.sparse(), net->variant_->features())) {
    return absl::DataLossError("the net's weights do not fit its rules");
  }
  net->tables_ = MakeSparseTables(stored.sparse(), net->variant_->features());
  return net;
}

absl::StatusOr<NetPtr> Net::Read(const Path& path) {
  ASSIGN_OR_RETURN(const std::string bytes, ReadFile(path, kMaxNetBytes));
  return In(path.string(), Parse(bytes));
}

absl::Status Net::CheckPlays(const Variant& variant) const {
  if (variant.fingerprint() == variant_->fingerprint()) return absl::OkStatus();
  return BadInput("the net was trained on ", variant_->name(),
                  ", whose rules differ from those of ", variant.name(),
                  "; `wildzero train` makes one for these rules, and can start "
                  "from this one with --init");
}

std::unique_ptr<Evaluator> Net::NewEvaluator() const {
  return NewSparseEvaluator(tables_);
}

std::unique_ptr<Evaluator> NewEvaluator(const NetPtr& net) {
  if (net == nullptr) return std::make_unique<UntrainedEvaluator>();
  return net->NewEvaluator();
}

}  // namespace wildzero
