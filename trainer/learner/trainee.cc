#include "trainer/learner/trainee.h"

#include <cstring>
#include <utility>

#include "engine/nn/net_config.h"
#include "engine/util/status.h"
#include "engine/util/text.h"

namespace wildzero {

absl::StatusOr<std::unique_ptr<Trainee>> Trainee::Create(
    VariantPtr variant, const proto::RunConfig& config, const NetPtr& initial,
    int threads) {
  ASSIGN_OR_RETURN(Encoder encoder, EncoderFor(variant->rules(), config.net()));
  return Create(
      {std::move(variant), std::move(encoder), config, initial, threads});
}

absl::StatusOr<std::unique_ptr<Trainee>> Trainee::Create(const Start& start) {
  const proto::NetConfig& shape = start.config.net();
  if (start.initial != nullptr && !HasShape(*start.initial, shape)) {
    return BadInput(
        "the --init net has another family or size than the run's; choose "
        "another --run");
  }
  const Factory* create = Trainees::Find(ArchitectureName(shape));
  if (create == nullptr)
    return BadInput("this wildzero cannot train a ",
                    Quote(ArchitectureName(shape)), " net");
  return (*create)(start);
}

absl::Status Trainee::RestoreTensor(const proto::Checkpoint& checkpoint,
                                    const std::string& name,
                                    std::span<float> floats) {
  const auto stored = checkpoint.tensors().find(name);
  if (stored == checkpoint.tensors().end() ||
      stored->second.size() != floats.size_bytes()) {
    return absl::FailedPreconditionError(
        absl::StrCat("the checkpoint's ", name, " do not fit this run's net"));
  }
  std::memcpy(floats.data(), stored->second.data(), floats.size_bytes());
  return absl::OkStatus();
}

}  // namespace wildzero
