// The sparse net's weights as the trainer has them, and their stored form.
#pragma once

#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "engine/nn/features/feature_set.h"
#include "engine/nn/net.h"
#include "engine/nn/sparse/kernels.h"
#include "engine/util/random.h"

namespace wildzero {

inline constexpr float kLeakySlope = 0.05F;

// From one label of a row's name to another.
using Renames = absl::flat_hash_map<std::string, std::string>;

// proto/net.proto gives the shapes.
struct FloatWeights {
  static FloatWeights Initial(const FeatureSet& features, int width,
                              Random& random);
  // `stored` must have passed the checks of Net::Parse.
  static FloatWeights Dequantise(const proto::SparseWeights& stored);

  proto::SparseWeights Quantise() const;

  // Takes over the heads of `source`, and each row that has the same name in
  // both sets of features, once `stand_ins` have replaced its labels. The
  // widths must agree.
  void CopyByName(const FeatureSet& features, const FloatWeights& source,
                  const FeatureSet& source_features,
                  const Renames& stand_ins = {});

  int width = 0;
  std::vector<float> inputs;
  std::vector<float> bias;
  std::vector<float> value;
  std::vector<float> value_bias;
  std::vector<float> outcome;
  std::vector<float> outcome_bias;
  std::vector<float> policy;
  std::vector<float> move_features;
};

// The bytes of a net file.
std::string WriteNet(const Variant& variant, const Encoder& encoder,
                     const FloatWeights& weights, int64_t training_steps);

}  // namespace wildzero
