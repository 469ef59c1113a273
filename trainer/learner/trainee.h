// A net in training, of any architecture, with its optimiser and moving
// average.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <utility>

#include "absl/functional/function_ref.h"
#include "engine/nn/net.h"
#include "proto/config.pb.h"
#include "proto/run.pb.h"
#include "trainer/learner/optimizer.h"
#include "trainer/learner/samples.h"

namespace wildzero {

// Mean cross-entropies, in nats.
struct Losses {
  float value = 0;
  float policy = 0;
};

// Of each in the loss that is minimised.
struct LossWeights {
  float value = 1;
  float policy = 1;
};

class Trainee {
 public:
  struct StepSettings {
    int64_t step;  // From 1.
    float rate;
    float weight_decay;
    LossWeights losses;
    Optimizer optimizer;
  };
  // Fills one of a batch's parts. It may be called for several at once.
  using Drawer = absl::FunctionRef<void(int part, int parts, Samples& samples)>;

  struct Start {
    VariantPtr variant;
    Encoder encoder;
    const proto::RunConfig& config;
    NetPtr initial;  // Null, or of the config's architecture and size.
    int threads;
    std::string module = {};  // Without `initial`, that of the checkpoint.
  };
  // Each architecture registers one, under the name of its Architecture.
  using Factory = absl::StatusOr<std::unique_ptr<Trainee>> (*)(const Start&);

  static absl::StatusOr<std::unique_ptr<Trainee>> Create(const Start& start);
  // With the input features that `config` asks for.
  static absl::StatusOr<std::unique_ptr<Trainee>> Create(
      VariantPtr variant, const proto::RunConfig& config, const NetPtr& initial,
      int threads);

  explicit Trainee(Encoder encoder) : encoder_(std::move(encoder)) {}
  virtual ~Trainee() = default;

  // Makes the samples that it takes.
  const Encoder& encoder() const { return encoder_; }

  virtual Losses Step(Drawer draw, const StepSettings& settings) = 0;
  virtual Losses Measure(const Samples& batch) = 0;

  // Moves the average `share` of the way to the weights, and returns a net file
  // of the one or the other.
  virtual std::string NetFile(float share, bool averaged, int64_t steps) = 0;

  virtual int width() const = 0;
  // Adds hidden units, which change no output until they have been trained, if
  // the architecture `can_widen`.
  virtual void Widen(int /*width*/, Random& /*random*/) {}

  // Of the checkpoint's tensors. A sparse net takes on their width.
  virtual void Save(proto::Checkpoint& checkpoint) = 0;
  virtual absl::Status Restore(const proto::Checkpoint& checkpoint) = 0;

 protected:
  // Copies a stored tensor, which must have this size.
  static absl::Status RestoreTensor(const proto::Checkpoint& checkpoint,
                                    const std::string& name,
                                    std::span<float> floats);

 private:
  const Encoder encoder_;
};

using Trainees = Registry<Trainee::Factory>;

}  // namespace wildzero
