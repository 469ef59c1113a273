#include "tools/export/safetensors.h"

#include <nlohmann/json.hpp>
#include <vector>

#include "engine/util/status.h"
#include "tools/export/staged_file.h"
#include "tools/util/json_text.h"

namespace wildzero {

absl::StatusOr<std::string> WeightsAsSafetensors(const Net& net) {
  const std::vector<NamedTensor> tensors = net.architecture().tensors(net);
  Json header = Json::object();
  header["__metadata__"] =
      Json{{"variant", net.variant()->name()},
           {"fingerprint", net.variant()->fingerprint()},
           {"family", net.architecture_name()},
           {"feature_version", absl::StrCat(kFeatureVersion)}};
  std::string data;
  for (const NamedTensor& tensor : tensors) {
    const std::string_view bytes(
        reinterpret_cast<const char*>(tensor.numbers.data()),
        tensor.numbers.size() * sizeof(float));
    const std::array offsets = {data.size(), data.size() + bytes.size()};
    header[tensor.name] = Json{
        {"dtype", "F32"}, {"shape", tensor.shape}, {"data_offsets", offsets}};
    data += bytes;
  }
  std::string text = JsonText(header);
  while (text.size() % sizeof(uint64_t) != 0) text += ' ';
  return absl::StrCat(BytesOf(uint64_t{text.size()}), text, data);
}

}  // namespace wildzero
