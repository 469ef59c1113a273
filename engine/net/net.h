// Net files, and nets ready to play.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "engine/game/variant.h"
#include "engine/net/evaluator.h"
#include "engine/net/float_weights.h"
#include "engine/util/file.h"

namespace wildzero {

inline constexpr size_t kMaxNetBytes = size_t{256} << 20;
inline constexpr std::string_view kNetExtension = ".wznet";

class Net;
using NetPtr = std::shared_ptr<const Net>;
struct SparseTables;

// The bytes of a net file.
std::string WriteNet(const Variant& variant, const FloatWeights& weights,
                     int64_t training_steps);
std::string WriteNet(const Variant& variant, proto::ConvWeights weights,
                     int64_t training_steps);

// A convolutional net's weights, ready to run. Thread-safe.
class Model {
 public:
  virtual ~Model() = default;
  virtual std::unique_ptr<Evaluator> NewEvaluator() const = 0;
};

// Convolutional nets need LibTorch, so only a program that sets this plays
// them.
using ConvLoader = absl::StatusOr<std::shared_ptr<const Model>> (*)(
    const proto::ConvWeights&, const Variant&);
void SetConvLoader(ConvLoader loader);

inline constexpr int kChannelStep = 16;
inline constexpr int kMaxBlocks = 40;

// Immutable, and so safe to share between threads.
class Net {
 public:
  // `known` may be null; if the net was trained on it, it saves compiling.
  static absl::StatusOr<NetPtr> Parse(std::string_view bytes,
                                      const VariantPtr& known = nullptr);
  static absl::StatusOr<NetPtr> Read(const Path& path);

  const VariantPtr& variant() const { return variant_; }
  int64_t training_steps() const { return stored_.training_steps(); }
  // Whether it is convolutional, and so gains from many searches at once, each
  // on a thread of its own.
  bool batched() const { return stored_.has_conv(); }
  int width() const {
    return batched() ? stored_.conv().channels() : stored_.sparse().width();
  }
  // Empty, for a sparse net.
  const proto::ConvWeights& conv_weights() const { return stored_.conv(); }
  // Of a sparse net.
  FloatWeights Weights() const {
    return FloatWeights::Dequantise(stored_.sparse());
  }

  // The bytes of its file.
  std::string Bytes() const;

  // An error unless `variant` has the rules that the net was trained on.
  absl::Status CheckPlays(const Variant& variant) const;

  // It may outlive the net.
  std::unique_ptr<Evaluator> NewEvaluator() const;

 private:
  absl::Status Prepare();

  proto::Net stored_;
  VariantPtr variant_;
  std::shared_ptr<const SparseTables> tables_;
  std::shared_ptr<const Model> model_;
};

// The untrained evaluator if `net` is null.
std::unique_ptr<Evaluator> NewEvaluator(const NetPtr& net);

}  // namespace wildzero
