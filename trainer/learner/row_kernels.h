// Training's inner loops over rows of floats, in the best instructions that the
// CPU has. Rows are aligned to 64 bytes, and widths are multiples of 64.
#pragma once

#include <cstddef>
#include <span>

#include "engine/net/feature_set.h"

namespace wildzero {

struct ScaledRow {
  Row row;
  float scale;
};

// One step of Adam, with its bias corrections folded in.
struct AdamStep {
  static constexpr float kMeanDecay = 0.9F;
  static constexpr float kSquareDecay = 0.995F;
  static constexpr float kEpsilon = 1e-8F;

  float rate;
  float keep;  // The share of each weight that decay leaves.
};

struct RowKernels {
  // sum += each row of `table` times its scale.
  void (*gather)(const float* table, size_t width,
                 std::span<const ScaledRow> rows, float* sum);
  // Each row of `table` += `vector` times its scale.
  void (*scatter)(float* table, size_t width, std::span<const ScaledRow> rows,
                  const float* vector);
  // Sets each scale to its row's dot product with `vector`.
  void (*dots)(const float* table, size_t width, std::span<ScaledRow> rows,
               const float* vector);
  // Moves `values` and the moments, and clears `gradient`. `count` is a
  // multiple of 16.
  void (*adam)(const AdamStep& step, size_t count, float* values,
               float* gradient, float* mean, float* square);
};

RowKernels BestRowKernels();

}  // namespace wildzero
