// The sparse net's inner loops, in the best instructions that the CPU has.
// Tables are aligned to 64 bytes, and widths are multiples of 64.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "engine/nn/features/inputs.h"

namespace wildzero {

inline constexpr int kValueUnits = 16;
// The integer that stands for 1 in the hidden layer: 127 << 3.
inline constexpr int kHiddenOne = 1016;
inline constexpr int kWidthStep = 64;
inline constexpr size_t kSoftmaxPadding = 16;

struct Kernels {
  // Turns `sums` of the rows in `held` into those of the rows in `wanted`, and
  // updates `held`. `slots` is a multiple of 64.
  void (*accumulate)(const int16_t* table, size_t width,
                     const FeatureIndex* wanted, size_t slots,
                     FeatureIndex* held, int16_t* sums);
  // The 16 value units, from the clipped `sums`. `table` holds, for each pair
  // of hidden units, the pair of weights of each value unit.
  void (*value_layer)(const int16_t* table, size_t width, const int16_t* sums,
                      int32_t* units);
  // For each move, its two rows dotted with the clipped `sums` scaled to
  // 0..127.
  void (*policy_dots)(const int8_t* table, size_t width, const int16_t* sums,
                      std::span<const MoveFeatures> moves, float* dots);
  // `logits` needs room for kSoftmaxPadding more than `count`.
  void (*softmax)(float* logits, size_t count);
  std::string_view name;
};

Kernels BestKernels();

}  // namespace wildzero
