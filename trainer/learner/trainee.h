// A net in training, of either family, with its optimiser and moving average.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "absl/functional/function_ref.h"
#include "engine/net/net.h"
#include "proto/config.pb.h"
#include "proto/run.pb.h"
#include "trainer/learner/samples.h"

namespace wildzero {

// Mean cross-entropies, in nats.
struct Losses {
  float value = 0;
  float policy = 0;
};

class Trainee {
 public:
  struct StepSettings {
    int64_t step;  // From 1.
    float rate;
    float weight_decay;
    float policy_weight;
  };
  // Fills one of a batch's parts. It may be called for several at once.
  using Drawer = absl::FunctionRef<void(int part, int parts, Samples& samples)>;

  // `initial` may be null. The config says which family.
  static absl::StatusOr<std::unique_ptr<Trainee>> Create(
      VariantPtr variant, const proto::RunConfig& config, const NetPtr& initial,
      int threads);
  virtual ~Trainee() = default;

  virtual Losses Step(Drawer draw, const StepSettings& settings) = 0;
  virtual Losses Measure(const Samples& batch) = 0;

  // Moves the average `share` of the way to the weights, and returns a net file
  // of the one or the other.
  virtual std::string NetFile(float share, bool averaged, int64_t steps) = 0;

  virtual int width() const = 0;
  // Adds hidden units, which change no output until they have been trained. A
  // convolutional net cannot.
  virtual void Widen(int /*width*/, Random& /*random*/) {}

  // Of the checkpoint's tensors. A sparse net takes on their width.
  virtual void Save(proto::Checkpoint& checkpoint) = 0;
  virtual absl::Status Restore(const proto::Checkpoint& checkpoint) = 0;

 protected:
  // Copies a stored tensor, which must have this size.
  static absl::Status RestoreTensor(const proto::Checkpoint& checkpoint,
                                    const std::string& name,
                                    std::span<float> floats);
};

std::unique_ptr<Trainee> NewSparseTrainee(VariantPtr variant,
                                          const FloatWeights& weights,
                                          int threads);
absl::StatusOr<std::unique_ptr<Trainee>> NewConvTrainee(
    VariantPtr variant, const proto::RunConfig& config, const NetPtr& initial,
    int threads);

}  // namespace wildzero
