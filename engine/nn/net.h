// Net files, and nets ready to play.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "engine/game/variant.h"
#include "engine/nn/architecture.h"
#include "engine/util/file.h"
#include "proto/net.pb.h"

namespace wildzero {

inline constexpr size_t kMaxNetBytes = size_t{256} << 20;
inline constexpr std::string_view kNetExtension = ".wznet";

// The architectures that `net.family` names.
inline constexpr std::string_view kSparse = "sparse";
inline constexpr std::string_view kConvolutional = "convolutional";

using NetPtr = std::shared_ptr<const Net>;

// The bytes of a net file. `net` has its architecture and weights already.
std::string WriteNet(const Variant& variant, const Encoder& encoder,
                     proto::Net net, int64_t training_steps);

// Immutable, and so safe to share between threads.
class Net {
 public:
  // `known` may be null; if the net was trained on it, it saves compiling.
  static absl::StatusOr<NetPtr> Parse(std::string_view bytes,
                                      const VariantPtr& known = nullptr);
  static absl::StatusOr<NetPtr> Read(const Path& path);

  const proto::Net& stored() const { return stored_; }
  const VariantPtr& variant() const { return variant_; }
  const Encoder& encoder() const { return encoder_; }
  int64_t training_steps() const { return stored_.training_steps(); }

  std::string_view architecture_name() const;
  const Architecture& architecture() const { return *architecture_; }
  int width() const {
    return stored_.has_sparse() ? stored_.sparse().width()
                                : stored_.tensors().width();
  }
  // 0 if its architecture has none.
  int blocks() const { return stored_.tensors().blocks(); }

  // The bytes of its file.
  std::string Bytes() const;
  // Those of a file that is smaller, and slow to make.
  std::string PackedBytes() const;

  // An error unless `variant` has the rules that the net was trained on.
  absl::Status CheckPlays(const Variant& variant) const;

  // It may outlive the net.
  std::unique_ptr<Evaluator> NewEvaluator() const;

 private:
  absl::Status Load();

  proto::Net stored_;
  VariantPtr variant_;
  Encoder encoder_;
  const Architecture* architecture_ = nullptr;
  std::shared_ptr<const Model> model_;
};

// The untrained evaluator if `net` is null.
std::unique_ptr<Evaluator> NewEvaluator(const NetPtr& net);

// False for a null net, which is the untrained player.
inline bool IsBatched(const NetPtr& net) {
  return net != nullptr && net->architecture().batched;
}

}  // namespace wildzero
