#include "tools/export/safetensors.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/strings/str_format.h"
#include "engine/util/status.h"
#include "selfplay/model/conv_module.h"
#include "tools/export/staged_file.h"
#include "tools/json/json.h"

namespace wildzero {
namespace {

struct Tensor {
  std::string name;
  std::vector<int64_t> shape;
  std::string bytes;
};

// With 0 `columns` it has one dimension.
Tensor Table(std::string name, const std::vector<float>& numbers,
             int64_t columns = 0) {
  const int64_t count = std::ssize(numbers);
  return {
      std::move(name),
      columns == 0 ? std::vector{count} : std::vector{count / columns, columns},
      {reinterpret_cast<const char*>(numbers.data()), count * sizeof(float)}};
}

std::vector<Tensor> SparseTensors(const Net& net) {
  FloatWeights weights = net.Weights();
  std::fill_n(weights.inputs.begin(), weights.width, 0);  // The empty row.
  return {Table("inputs", weights.inputs, weights.width),
          Table("bias", weights.bias),
          Table("value", weights.value, weights.width),
          Table("value_bias", weights.value_bias),
          Table("outcome", weights.outcome, kValueUnits),
          Table("outcome_bias", weights.outcome_bias),
          Table("policy", weights.policy, weights.width),
          Table("facts", weights.facts)};
}

absl::StatusOr<std::vector<Tensor>> ConvTensors(const Net& net) {
  const proto::ConvWeights& stored = net.conv_weights();
  ASSIGN_OR_RETURN(
      const Tensors weights,
      ConvModule(*net.variant(), stored.channels(), stored.blocks())
          .Unpack(stored));
  std::vector<Tensor> tensors;
  for (const at::Tensor& weight : weights) {
    tensors.push_back({absl::StrFormat("conv.%03d", tensors.size()),
                       weight.sizes().vec(), TensorBytes(weight)});
  }
  return tensors;
}

}  // namespace

absl::StatusOr<std::string> WeightsAsSafetensors(const Net& net) {
  ASSIGN_OR_RETURN(const std::vector<Tensor> tensors,
                   net.batched() ? ConvTensors(net) : SparseTensors(net));
  JsonObject header;
  header.Set("__metadata__",
             JsonObject()
                 .Set("variant", net.variant()->name())
                 .Set("fingerprint", net.variant()->fingerprint())
                 .Set("family", net.batched() ? "convolutional" : "sparse")
                 .Set("feature_version", absl::StrCat(kFeatureVersion)));
  std::string data;
  for (const Tensor& tensor : tensors) {
    const std::array offsets = {data.size(), data.size() + tensor.bytes.size()};
    header.Set(tensor.name, JsonObject()
                                .Set("dtype", "F32")
                                .Set("shape", tensor.shape)
                                .Set("data_offsets", offsets));
    data += tensor.bytes;
  }
  std::string text = header.Text();
  while (text.size() % sizeof(uint64_t) != 0) text += ' ';
  return absl::StrCat(BytesOf(uint64_t{text.size()}), text, data);
}

}  // namespace wildzero
