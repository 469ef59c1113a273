// The sparse net's weights as the trainer has them, and their stored form.
#pragma once

#include <vector>

#include "engine/net/feature_set.h"
#include "engine/util/random.h"
#include "proto/net.pb.h"

namespace wildzero {

inline constexpr int kValueUnits = 16;
inline constexpr int kOutcomes = 3;
inline constexpr float kLeakySlope = 0.05F;
// The integer that stands for 1 in the hidden layer: 127 << 3.
inline constexpr int kHiddenOne = 1016;
inline constexpr int kWidthStep = 64;
inline constexpr int kMaxWidth = 1024;

// proto/net.proto gives the shapes.
struct FloatWeights {
  static FloatWeights Initial(const FeatureSet& features, int width,
                              Random& random);
  // `stored` must have passed the checks of Net::Parse.
  static FloatWeights Dequantise(const proto::SparseWeights& stored);

  proto::SparseWeights Quantise() const;

  // Takes over the heads of `source`, and each row that has the same name in
  // both sets of features. The widths must agree.
  void CopyByName(const FeatureSet& features, const FloatWeights& source,
                  const FeatureSet& source_features);

  int width = 0;
  std::vector<float> inputs;
  std::vector<float> bias;
  std::vector<float> value;
  std::vector<float> value_bias;
  std::vector<float> outcome;
  std::vector<float> outcome_bias;
  std::vector<float> policy;
  std::vector<float> facts;
};

}  // namespace wildzero
