// Training's inner loops over rows of floats, in the best instructions that the
// CPU has. Rows are aligned to 64 bytes, and widths are multiples of 64.
#pragma once

#include <cstddef>
#include <span>

#include "engine/nn/features/inputs.h"
#include "trainer/learner/optimizer.h"

namespace wildzero {

struct ScaledRow {
  FeatureIndex row;
  float scale;
};

// A stretch of each row, whose ends are multiples of 16.
struct Columns {
  size_t first;
  size_t end;
};

struct RowKernels {
  // sum += each row of `table` times its scale.
  void (*gather)(const float* table, size_t width,
                 std::span<const ScaledRow> rows, float* sum);
  // Each row of `table` += `vector` times its scale, in those columns.
  void (*scatter)(float* table, size_t width, Columns columns,
                  std::span<const ScaledRow> rows, const float* vector);
  // Sets each scale to its row's dot product with `vector`.
  void (*dots)(const float* table, size_t width, std::span<ScaledRow> rows,
               const float* vector);
  // Moves `values` and the moments, and clears `gradient`. `count` is a
  // multiple of 16.
  void (*step)(const OptimizerStep& step, size_t count, float* values,
               float* gradient, float* mean, float* square);
};

RowKernels BestRowKernels();

}  // namespace wildzero
