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

std::string Seal(proto::Net& net, const Variant& variant,
                 int64_t training_steps) {
  *net.mutable_variant() = variant.spec();
  net.set_feature_version(kFeatureVersion);
  net.set_training_steps(training_steps);
  return kNetFile.Seal(net.SerializeAsString());
}

ConvLoader conv_loader = nullptr;

}  // namespace

void SetConvLoader(ConvLoader loader) { conv_loader = loader; }

std::string WriteNet(const Variant& variant, const FloatWeights& weights,
                     int64_t training_steps) {
  proto::Net net;
  *net.mutable_sparse() = weights.Quantise();
  return Seal(net, variant, training_steps);
}

std::string WriteNet(const Variant& variant, proto::ConvWeights weights,
                     int64_t training_steps) {
  proto::Net net;
  *net.mutable_conv() = std::move(weights);
  return Seal(net, variant, training_steps);
}

absl::Status Net::Prepare() {
  const proto::ConvWeights& conv = stored_.conv();
  const bool fits = batched()
                        ? conv.channels() > 0 && conv.channels() <= kMaxWidth &&
                              conv.blocks() > 0 && conv.blocks() <= kMaxBlocks
                        : Fits(stored_.sparse(), variant_->features());
  if (!fits)
    return absl::DataLossError("the net's weights do not fit its rules");
  if (!batched()) {
    tables_ = MakeSparseTables(stored_.sparse(), variant_->features());
    return absl::OkStatus();
  }
  if (conv_loader == nullptr) {
    return absl::FailedPreconditionError(
        "the net is convolutional, and this program plays sparse nets only; "
        "use `wildzero uci`");
  }
  ASSIGN_OR_RETURN(model_, conv_loader(conv, *variant_));
  return absl::OkStatus();
}

absl::StatusOr<NetPtr> Net::Parse(std::string_view bytes,
                                  const VariantPtr& known) {
  ASSIGN_OR_RETURN(const std::string_view payload, kNetFile.Open(bytes));
  const auto net = std::make_shared<Net>();
  proto::Net& stored = net->stored_;
  if (!stored.ParseFromString(payload)) {
    return absl::DataLossError("the net is damaged; use another copy");
  }
  if (stored.has_feature_version() &&
      stored.feature_version() < kFeatureVersion) {
    return absl::FailedPreconditionError(
        "the net is from before wildzero's first release, and has other "
        "inputs; train a new one");
  }
  if (stored.feature_version() != kFeatureVersion ||
      stored.architecture_case() == proto::Net::ARCHITECTURE_NOT_SET) {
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
  RETURN_IF_ERROR(net->Prepare());
  return net;
}

absl::StatusOr<NetPtr> Net::Read(const Path& path) {
  ASSIGN_OR_RETURN(const std::string bytes, ReadFile(path, kMaxNetBytes));
  return In(path.string(), Parse(bytes));
}

std::string Net::Bytes() const {
  return kNetFile.Seal(stored_.SerializeAsString());
}

absl::Status Net::CheckPlays(const Variant& variant) const {
  if (variant.fingerprint() == variant_->fingerprint()) return absl::OkStatus();
  return BadInput("the net was trained on ", variant_->name(),
                  ", whose rules differ from those of ", variant.name(),
                  "; `wildzero train` makes one for these rules, and can start "
                  "from this one with --init");
}

std::unique_ptr<Evaluator> Net::NewEvaluator() const {
  return batched() ? model_->NewEvaluator() : NewSparseEvaluator(tables_);
}

std::unique_ptr<Evaluator> NewEvaluator(const NetPtr& net) {
  if (net == nullptr) return std::make_unique<UntrainedEvaluator>();
  return net->NewEvaluator();
}

}  // namespace wildzero
