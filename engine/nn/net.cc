#include "engine/nn/net.h"

#include <vector>

#include "absl/strings/str_join.h"
#include "engine/nn/safetensors.h"
#include "engine/util/checksum.h"
#include "engine/util/compression.h"
#include "engine/util/status.h"
#include "engine/util/text.h"
#include "engine/variants/variant_compiler.h"

namespace wildzero {
namespace {

constexpr Envelope kNetFile = {"WZNT", 1, "net"};
constexpr Envelope kPackedNetFile = {"WZNT", 2, "net", 1};

absl::StatusOr<proto::Net> Unseal(std::string_view bytes) {
  ASSIGN_OR_RETURN(const std::string_view payload, kPackedNetFile.Open(bytes));
  const bool packed = Envelope::VersionOf(bytes) == kPackedNetFile.version;
  proto::Net net;
  if (packed
          ? net.ParseFromString(Decompress(payload, kMaxNetBytes).value_or("?"))
          : net.ParseFromString(payload))
    return net;
  return absl::DataLossError("the net is damaged; use another copy");
}

// Has a net that knows only who wins take each win for a middling one.
class WinsAsPoints final : public Evaluator {
 public:
  explicit WinsAsPoints(std::unique_ptr<Evaluator> wins)
      : Evaluator(wins->encoder()), wins_(std::move(wins)) {}

  Wdl Value(const Inputs& inputs) override {
    return Wdl::Of(wins_->Value(inputs).value() / 2, 1);
  }
  void Policy(const Inputs& inputs, std::span<const MoveFeatures> moves,
              float temperature, float* probabilities) override {
    wins_->Policy(inputs, moves, temperature, probabilities);
  }

 private:
  const std::unique_ptr<Evaluator> wins_;
};

}  // namespace

std::string WriteNet(const Variant& variant, const Encoder& encoder,
                     proto::Net net, int64_t training_steps) {
  *net.mutable_variant() = variant.spec();
  net.set_feature_version(kFeatureVersion);
  net.mutable_inputs()->Assign(encoder.names().begin(), encoder.names().end());
  net.set_training_steps(training_steps);
  if (variant.rules().teams.bonus_points && !net.has_for_points())
    net.set_for_points(true);
  return kNetFile.Seal(net.SerializeAsString());
}

std::string_view Net::architecture_name() const {
  if (stored_.has_architecture()) return stored_.architecture();
  return stored_.has_sparse() ? kSparse : kConvolutional;
}

absl::Status Net::Load() {
  architecture_ = Architectures::Find(architecture_name());
  if (architecture_ == nullptr) {
    return absl::FailedPreconditionError(absl::StrCat(
        "the net is ", Quote(architecture_name()), ", and this program plays ",
        absl::StrJoin(Architectures::Names(), " and "),
        " nets only; use `wildzero uci`, or update wildzero"));
  }
  ASSIGN_OR_RETURN(encoder_, Encoder::ForStored(variant_->rules(),
                                                {stored_.inputs().begin(),
                                                 stored_.inputs().end()}));
  if (width() <= 0 || width() > kMaxWidth || blocks() < 0 ||
      blocks() > kMaxBlocks)
    return WeightsDoNotFit();
  ASSIGN_OR_RETURN(model_, architecture_->load(*this));
  return absl::OkStatus();
}

absl::StatusOr<NetPtr> Net::Parse(std::string_view bytes,
                                  const VariantPtr& known) {
  if (IsSafetensors(bytes)) return ParseSafetensors(bytes);
  const auto net = std::make_shared<Net>();
  proto::Net& stored = net->stored_;
  ASSIGN_OR_RETURN(stored, Unseal(bytes));
  if (stored.feature_version() != kFeatureVersion ||
      stored.weights_case() == proto::Net::WEIGHTS_NOT_SET) {
    return absl::FailedPreconditionError(
        "the net is of a kind that this wildzero does not know; update "
        "wildzero");
  }
  net->variant_ = known;
  if (known == nullptr || known->spec().SerializeAsString() !=
                              stored.variant().SerializeAsString()) {
    ASSIGN_OR_RETURN(net->variant_,
                     In("the net's rules", CompileVariant(stored.variant())));
  }
  RETURN_IF_ERROR(net->Load());
  return net;
}

absl::StatusOr<NetPtr> Net::Read(const Path& path) {
  ASSIGN_OR_RETURN(const std::string bytes, ReadFile(path, kMaxNetBytes));
  return In(path.string(), Parse(bytes));
}

std::string Net::Bytes() const {
  return kNetFile.Seal(stored_.SerializeAsString());
}

std::string Net::PackedBytes() const {
  return kPackedNetFile.Seal(
      Compress(stored_.SerializeAsString(), kTightCompression));
}

std::unique_ptr<Evaluator> Net::NewEvaluator() const {
  if (!variant_->rules().teams.bonus_points || stored_.for_points())
    return model_->NewEvaluator();
  return std::make_unique<WinsAsPoints>(model_->NewEvaluator());
}

absl::Status Net::CheckPlays(const Variant& variant) const {
  if (variant.fingerprint() == variant_->fingerprint()) return absl::OkStatus();
  return BadInput("the net was trained on ", variant_->name(),
                  ", whose rules differ from those of ", variant.name(),
                  "; `wildzero train` makes one for these rules, and can start "
                  "from this one with --init");
}

std::unique_ptr<Evaluator> NewEvaluator(const NetPtr& net) {
  if (net == nullptr) return std::make_unique<UntrainedEvaluator>();
  return net->NewEvaluator();
}

}  // namespace wildzero
