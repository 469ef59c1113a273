#include "engine/nn/safetensors.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <map>
#include <nlohmann/json.hpp>
#include <utility>
#include <vector>

#include "absl/strings/escaping.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "engine/messages/textproto.h"
#include "engine/nn/sparse/float_weights.h"
#include "engine/util/status.h"
#include "engine/util/text.h"
#include "engine/variants/catalog.h"
#include "engine/variants/variant_compiler.h"

namespace wildzero {
namespace {

constexpr size_t kLengthBytes = sizeof(uint64_t);
constexpr const char* kMetadataKey = "__metadata__";
constexpr float kLargestInput =
    float{std::numeric_limits<int16_t>::max()} / kHiddenOne;

using Metadata = std::map<std::string, std::string>;

struct Contents {
  Metadata metadata;
  std::map<std::string, NamedTensor> tensors;
};

std::string_view BytesOfFloats(const std::vector<float>& numbers) {
  return {reinterpret_cast<const char*>(numbers.data()),
          numbers.size() * sizeof(float)};
}

Metadata MetadataOf(const Net& net) {
  const proto::Net& stored = net.stored();
  Metadata metadata = {{"variant", net.variant()->name()},
                       {"fingerprint", net.variant()->fingerprint()},
                       {"rules", PrintTextproto(stored.variant())},
                       {"family", std::string(net.architecture_name())},
                       {"feature_version", absl::StrCat(kFeatureVersion)},
                       {"inputs", absl::StrJoin(net.encoder().names(), ",")},
                       {"steps", absl::StrCat(net.training_steps())}};
  if (stored.has_sparse()) {
    metadata["value_unit"] =
        absl::StrFormat("%.9g", stored.sparse().value_unit());
    metadata["policy_unit"] =
        absl::StrFormat("%.9g", stored.sparse().policy_unit());
  } else {
    metadata["width"] = absl::StrCat(net.width());
    metadata["blocks"] = absl::StrCat(net.blocks());
  }
  if (stored.for_points()) metadata["for_points"] = "true";
  if (stored.tensors().has_module())
    metadata["module"] = absl::Base64Escape(stored.tensors().module());
  return metadata;
}

absl::StatusOr<NamedTensor> ReadTensor(const std::string& name,
                                       const nlohmann::json& entry,
                                       std::string_view data) {
  if (entry.at("dtype") != "F32")
    return BadInput("the tensor ", Quote(name), " must be in float32");
  const auto [first, end] =
      entry.at("data_offsets").get<std::pair<size_t, size_t>>();
  if (first > end || end > data.size())
    return absl::DataLossError("the file is cut short at " + Quote(name));
  NamedTensor tensor{name, entry.at("shape").get<std::vector<int64_t>>(),
                     std::vector<float>((end - first) / sizeof(float))};
  std::copy_n(data.data() + first, BytesOfFloats(tensor.numbers).size(),
              reinterpret_cast<char*>(tensor.numbers.data()));
  if (std::ranges::all_of(tensor.numbers,
                          [](float number) { return std::isfinite(number); }))
    return tensor;
  return BadInput("the tensor ", Quote(name), " holds NaN or infinity");
}

absl::StatusOr<Contents> ReadContents(std::string_view bytes) try {
  uint64_t length = 0;
  std::memcpy(&length, bytes.data(), kLengthBytes);
  bytes.remove_prefix(kLengthBytes);
  const auto header = nlohmann::json::parse(bytes.substr(0, length));
  const std::string_view data = bytes.substr(std::min(length, bytes.size()));
  Contents contents{header.value(kMetadataKey, Metadata()), {}};
  size_t unclaimed = data.size();
  for (const auto& [name, entry] : header.items()) {
    if (name == kMetadataKey) continue;
    ASSIGN_OR_RETURN(contents.tensors[name], ReadTensor(name, entry, data));
    const size_t size = BytesOfFloats(contents.tensors[name].numbers).size();
    if (size > unclaimed) return absl::DataLossError("its tensors overlap");
    unclaimed -= size;
  }
  return contents;
} catch (const nlohmann::json::exception& error) {
  return absl::DataLossError(
      absl::StrCat("its safetensors header is damaged: ", error.what()));
}

absl::StatusOr<VariantPtr> VariantOf(Metadata& metadata) {
  if (metadata.contains("rules")) {
    proto::Variant spec;
    RETURN_IF_ERROR(ParseTextproto(metadata["rules"], "its rules", spec));
    return In("its rules", CompileVariant(spec));
  }
  if (!metadata.contains("variant")) {
    return absl::DataLossError(
        "its metadata names no variant; save it with the metadata of the file "
        "that `wildzero export` wrote");
  }
  ASSIGN_OR_RETURN(VariantPtr variant, LoadShippedVariant(metadata["variant"]));
  if (metadata.contains("fingerprint") &&
      metadata["fingerprint"] != variant->fingerprint()) {
    return BadInput("it is for other rules than those of the shipped ",
                    variant->name(), "; export it again");
  }
  return variant;
}

// 0 if there is none.
double NumberOf(Metadata& metadata, const std::string& key) {
  double number = 0;
  return absl::SimpleAtod(metadata[key], &number) && std::abs(number) < 1e15
             ? number
             : 0;
}

// Rounding anew would choose a slightly different unit, and change the outputs.
// So weights that are still multiples of the `stated` one keep it, unless it is
// too fine for sums of them.
template <typename Integer>
void KeepUnit(const std::vector<float>& numbers, float stated, float& unit,
              std::string& bytes) {
  if (stated < 0.99F * unit) return;
  std::string exact;
  for (const float number : numbers) {
    const float whole = std::round(number / stated);
    if (std::abs(whole) > std::numeric_limits<Integer>::max() ||
        whole * stated != number)
      return;
    exact += BytesOf(static_cast<Integer>(whole));
  }
  unit = stated;
  bytes = std::move(exact);
}

absl::Status CheckFits(const std::vector<NamedTensor>& wanted,
                       const Contents& contents) {
  for (const NamedTensor& tensor : wanted) {
    const auto found = contents.tensors.find(tensor.name);
    if (found == contents.tensors.end() ||
        found->second.shape != tensor.shape ||
        found->second.numbers.size() != tensor.numbers.size()) {
      return BadInput("it needs a tensor ", Quote(tensor.name), " of shape [",
                      absl::StrJoin(tensor.shape, ", "), "]");
    }
  }
  for (const auto& [name, tensor] : contents.tensors) {
    if (std::ranges::count(wanted, name, &NamedTensor::name) == 0)
      return BadInput("the net has no use for the tensor ", Quote(name));
  }
  return absl::OkStatus();
}

// Its shapes are those of a blank net as wide as its bias.
absl::Status CheckSparse(const VariantPtr& variant, const Encoder& encoder,
                         Contents& contents) {
  const auto width =
      static_cast<int>(std::ssize(contents.tensors["bias"].numbers));
  if (width == 0 || width > kMaxWidth || width % kWidthStep != 0) {
    return BadInput("it needs a tensor 'bias' whose size is a multiple of ",
                    kWidthStep, ", up to ", kMaxWidth);
  }
  Random random;
  ASSIGN_OR_RETURN(
      const NetPtr blank,
      Net::Parse(
          WriteNet(*variant, encoder,
                   FloatWeights::Initial(encoder.features(), width, random), 0),
          variant));
  RETURN_IF_ERROR(CheckFits(blank->architecture().tensors(*blank), contents));
  for (const auto& [name, tensor] : contents.tensors) {
    const float limit =
        name == "inputs" || name == "bias" ? kLargestInput : kLargestWeight;
    if (std::ranges::any_of(tensor.numbers, [&](float number) {
          return std::abs(number) > limit * 1.0001F;
        }))
      return BadInput("the tensor ", Quote(name), " must stay within ", limit);
  }
  return absl::OkStatus();
}

proto::SparseWeights SparseWeightsOf(Contents& contents) {
  const auto numbers = [&](const char* name) {
    return contents.tensors[name].numbers;
  };
  const FloatWeights weights{.width = static_cast<int>(numbers("bias").size()),
                             .inputs = numbers("inputs"),
                             .bias = numbers("bias"),
                             .value = numbers("value"),
                             .value_bias = numbers("value_bias"),
                             .outcome = numbers("outcome"),
                             .outcome_bias = numbers("outcome_bias"),
                             .policy = numbers("policy"),
                             .move_features = numbers("facts")};
  const auto stated = [&](const char* key) {
    return static_cast<float>(NumberOf(contents.metadata, key));
  };
  proto::SparseWeights stored = weights.Quantise();
  float value_unit = stored.value_unit();
  float policy_unit = stored.policy_unit();
  KeepUnit<int16_t>(weights.value, stated("value_unit"), value_unit,
                    *stored.mutable_value());
  KeepUnit<int8_t>(weights.policy, stated("policy_unit"), policy_unit,
                   *stored.mutable_policy());
  stored.set_value_unit(value_unit);
  stored.set_policy_unit(policy_unit);
  return stored;
}

absl::StatusOr<proto::TensorWeights> TensorWeightsOf(Contents& contents) {
  Metadata& metadata = contents.metadata;
  proto::TensorWeights stored;
  int width = 0;
  int blocks = 0;
  if (!absl::SimpleAtoi(metadata["width"], &width) ||
      !absl::SimpleAtoi(metadata["blocks"], &blocks))
    return BadInput("its metadata lacks the width or blocks; export it again");
  stored.set_width(width);
  stored.set_blocks(blocks);
  if (metadata.contains("module") &&
      !absl::Base64Unescape(metadata["module"], stored.mutable_module()))
    return absl::DataLossError("the module in its metadata is damaged");
  for (const auto& [name, tensor] : contents.tensors)
    stored.add_tensors(BytesOfFloats(tensor.numbers));
  return stored;
}

}  // namespace

std::string WriteSafetensors(const Net& net) {
  nlohmann::json header = {{kMetadataKey, MetadataOf(net)}};
  std::string data;
  for (const NamedTensor& tensor : net.architecture().tensors(net)) {
    const size_t first = data.size();
    data += BytesOfFloats(tensor.numbers);
    header[tensor.name] = {{"dtype", "F32"},
                           {"shape", tensor.shape},
                           {"data_offsets", {first, data.size()}}};
  }
  std::string text = header.dump(/*indent=*/-1, ' ', /*ensure_ascii=*/false,
                                 nlohmann::json::error_handler_t::replace);
  while (text.size() % kLengthBytes != 0) text += ' ';
  return absl::StrCat(BytesOf(uint64_t{text.size()}), text, data);
}

// The header's length has zeros where an envelope has its version.
bool IsSafetensors(std::string_view bytes) {
  return bytes.size() > kLengthBytes &&
         bytes.substr(4, 5) == std::string_view("\0\0\0\0{", 5);
}

absl::StatusOr<NetPtr> ParseSafetensors(std::string_view bytes) {
  if (!IsSafetensors(bytes)) return BadInput("it is not a safetensors file");
  ASSIGN_OR_RETURN(Contents contents, ReadContents(bytes));
  Metadata& metadata = contents.metadata;
  if (metadata.contains("feature_version") &&
      NumberOf(metadata, "feature_version") != kFeatureVersion)
    return BadInput("its input features are of another release of wildzero");
  if (!metadata.contains("feature_version"))
    metadata.emplace("inputs", absl::StrJoin(StandardInputs(), ","));
  ASSIGN_OR_RETURN(const VariantPtr variant, VariantOf(metadata));
  ASSIGN_OR_RETURN(const Encoder encoder,
                   Encoder::ForStored(variant->rules(),
                                      absl::StrSplit(metadata["inputs"], ',',
                                                     absl::SkipEmpty())));
  proto::Net stored;
  stored.set_architecture(metadata.emplace("family", kSparse).first->second);
  if (variant->rules().teams.bonus_points)
    stored.set_for_points(metadata["for_points"] == "true");
  if (stored.architecture() == kSparse) {
    RETURN_IF_ERROR(CheckSparse(variant, encoder, contents));
    *stored.mutable_sparse() = SparseWeightsOf(contents);
  } else {
    ASSIGN_OR_RETURN(*stored.mutable_tensors(), TensorWeightsOf(contents));
  }
  const auto steps = static_cast<int64_t>(NumberOf(metadata, "steps"));
  ASSIGN_OR_RETURN(NetPtr net, Net::Parse(WriteNet(*variant, encoder,
                                                   std::move(stored), steps),
                                          variant));
  if (!net->stored().has_sparse())
    RETURN_IF_ERROR(CheckFits(net->architecture().tensors(*net), contents));
  return net;
}

}  // namespace wildzero
