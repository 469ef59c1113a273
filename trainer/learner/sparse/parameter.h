// A table of weights with its gradient and the optimiser's moments.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "hwy/aligned_allocator.h"
#include "trainer/learner/sparse/row_kernels.h"

namespace wildzero {

using AlignedFloats = hwy::AlignedVector<float>;

struct Parameter {
  // A `row_width` of 0 makes it one row, padded for the kernels.
  Parameter(std::span<const float> initial, size_t row_width)
      : size(initial.size()),
        width(row_width > 0 ? row_width : (size + 15) / 16 * 16),
        touched((size + width - 1) / width),
        values(initial.begin(), initial.end()) {
    for (AlignedFloats* floats : {&values, &gradient, &mean, &square}) {
      floats->resize(touched.size() * width);
    }
  }

  size_t rows() const { return touched.size(); }

  // Updates the touched rows from `first` to `end`, and clears their gradient.
  void Step(const RowKernels& kernels, const OptimizerStep& step,
            Columns columns, size_t first, size_t end) {
    for (size_t row = first; row < end; ++row) {
      if (touched[row] == 0) continue;
      const size_t at = row * width + columns.first;
      kernels.step(step, columns.end - columns.first, &values[at],
                   &gradient[at], &mean[at], &square[at]);
    }
  }
  void Step(const RowKernels& kernels, const OptimizerStep& step,
            Columns columns) {
    Step(kernels, step, columns, 0, rows());
  }
  void Step(const RowKernels& kernels, const OptimizerStep& step) {
    Step(kernels, step, {0, width});
  }

  size_t size;  // Without the padding.
  size_t width;
  std::vector<uint8_t> touched;  // The rows that have a gradient.
  AlignedFloats values;
  AlignedFloats gradient;
  AlignedFloats mean;
  AlignedFloats square;
};

}  // namespace wildzero
