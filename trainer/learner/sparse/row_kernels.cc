#include "trainer/learner/sparse/row_kernels.h"

#include <algorithm>

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "trainer/learner/sparse/row_kernels.cc"
#include "hwy/foreach_target.h"  // Must precede highway.h.
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace wildzero::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::ScalableTag<float>;
constexpr size_t kLanes = hn::MaxLanes(Floats());
// The vectors of a stretch of a row that stays in registers.
constexpr size_t kTile = std::min<size_t>(8, 64 / kLanes);

void Gather(const float* table, size_t width, std::span<const ScaledRow> rows,
            float* sum) {
  const Floats d;
  for (size_t first = 0; first < width; first += kTile * kLanes) {
    hn::Vec<Floats> tile[kTile];
    HWY_UNROLL(8)
    for (size_t v = 0; v < kTile; ++v)
      tile[v] = hn::Load(d, sum + first + v * kLanes);
    for (const ScaledRow& row : rows) {
      const float* source = table + row.row * width + first;
      const auto scale = hn::Set(d, row.scale);
      HWY_UNROLL(8)
      for (size_t v = 0; v < kTile; ++v) {
        tile[v] = hn::MulAdd(scale, hn::Load(d, source + v * kLanes), tile[v]);
      }
    }
    HWY_UNROLL(8)
    for (size_t v = 0; v < kTile; ++v)
      hn::Store(tile[v], d, sum + first + v * kLanes);
  }
}

void Scatter(float* table, size_t width, Columns columns,
             std::span<const ScaledRow> rows, const float* vector) {
  const Floats d;
  for (const ScaledRow& row : rows) {
    float* target = table + row.row * width;
    const auto scale = hn::Set(d, row.scale);
    HWY_UNROLL(8)
    for (size_t i = columns.first; i < columns.end; i += kLanes) {
      hn::Store(
          hn::MulAdd(scale, hn::Load(d, vector + i), hn::Load(d, target + i)),
          d, target + i);
    }
  }
}

void Dots(const float* table, size_t width, std::span<ScaledRow> rows,
          const float* vector) {
  const Floats d;
  for (ScaledRow& row : rows) {
    const float* source = table + row.row * width;
    hn::Vec<Floats> sums[4] = {hn::Zero(d), hn::Zero(d), hn::Zero(d),
                               hn::Zero(d)};
    for (size_t i = 0; i < width; i += 4 * kLanes) {
      HWY_UNROLL(4)
      for (size_t v = 0; v < 4; ++v) {
        const size_t at = i + v * kLanes;
        sums[v] = hn::MulAdd(hn::Load(d, source + at), hn::Load(d, vector + at),
                             sums[v]);
      }
    }
    row.scale = hn::ReduceSum(
        d, hn::Add(hn::Add(sums[0], sums[1]), hn::Add(sums[2], sums[3])));
  }
}

void Adam(const OptimizerStep& step, size_t count, float* values,
          float* gradient, float* mean, float* square) {
  const Floats d;
  const auto mean_share = hn::Set(d, 1 - step.optimizer.momentum);
  const auto square_share = hn::Set(d, 1 - step.optimizer.beta2);
  const auto epsilon = hn::Set(d, Optimizer::kEpsilon * Optimizer::kEpsilon);
  const auto rate = hn::Set(d, step.rate);
  const auto keep = hn::Set(d, step.keep);
  for (size_t i = 0; i < count; i += kLanes) {
    const auto slope = hn::Load(d, gradient + i);
    auto m = hn::Load(d, mean + i);
    auto s = hn::Load(d, square + i);
    m = hn::MulAdd(hn::Sub(slope, m), mean_share, m);
    s = hn::MulAdd(hn::MulSub(slope, slope, s), square_share, s);
    const auto move =
        hn::Mul(m, hn::ApproximateReciprocalSqrt(hn::Add(s, epsilon)));
    hn::Store(hn::NegMulAdd(rate, move, hn::Mul(keep, hn::Load(d, values + i))),
              d, values + i);
    hn::Store(m, d, mean + i);
    hn::Store(s, d, square + i);
    hn::Store(hn::Zero(d), d, gradient + i);
  }
}

void Step(const OptimizerStep& step, size_t count, float* values,
          float* gradient, float* mean, float* square) {
  if (!step.optimizer.sgd)
    return Adam(step, count, values, gradient, mean, square);
  for (size_t i = 0; i < count; ++i) {
    mean[i] = step.optimizer.momentum * mean[i] + gradient[i];
    values[i] = step.keep * values[i] - step.rate * mean[i];
    gradient[i] = 0;
  }
}

}  // namespace

RowKernels TargetRowKernels() { return {Gather, Scatter, Dots, Step}; }

}  // namespace wildzero::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wildzero {

HWY_EXPORT(TargetRowKernels);

RowKernels BestRowKernels() { return HWY_DYNAMIC_DISPATCH(TargetRowKernels)(); }

}  // namespace wildzero
#endif  // HWY_ONCE
