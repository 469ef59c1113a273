#include "engine/nn/sparse/kernels.h"

#include <algorithm>
#include <array>
#include <limits>

#include "engine/board/bitboard.h"
#include "engine/nn/architecture.h"

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/nn/sparse/kernels.cc"
#include "hwy/foreach_target.h"  // Must precede the other Highway headers.
// clang-format off
#include "hwy/highway.h"
#include "hwy/contrib/math/math-inl.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace wildzero::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Shorts = hn::ScalableTag<int16_t>;
using Ints = hn::ScalableTag<int32_t>;
using Floats = hn::ScalableTag<float>;
constexpr size_t kShorts = hn::MaxLanes(Shorts());

// One slot's new row and its old one. Either may be the empty row, of zeros.
struct Change {
  const int16_t* added;
  const int16_t* removed;
};

// Updates a stretch of the sums that fits in registers.
template <size_t Vectors>
HWY_INLINE void ApplyChanges(std::span<const Change> changes, size_t first,
                             int16_t* sums) {
  const Shorts d;
  hn::Vec<Shorts> tile[Vectors];
  HWY_UNROLL(16)
  for (size_t v = 0; v < Vectors; ++v)
    tile[v] = hn::Load(d, sums + first + v * kShorts);
  for (const Change& change : changes) {
    HWY_UNROLL(16)
    for (size_t v = 0; v < Vectors; ++v) {
      const size_t at = first + v * kShorts;
      tile[v] = hn::Sub(hn::Add(tile[v], hn::Load(d, change.added + at)),
                        hn::Load(d, change.removed + at));
    }
  }
  HWY_UNROLL(16)
  for (size_t v = 0; v < Vectors; ++v)
    hn::Store(tile[v], d, sums + first + v * kShorts);
}

// One bit for each of 64 slots.
HWY_INLINE Bits64 ChangedSlots(const FeatureIndex* wanted,
                               const FeatureIndex* held) {
  const hn::ScalableTag<FeatureIndex> d;
  Bits64 changed = 0;
  HWY_UNROLL(16)
  for (size_t i = 0; i < 64; i += hn::MaxLanes(d)) {
    changed |= hn::BitsFromMask(
                   d, hn::Ne(hn::Load(d, wanted + i), hn::Load(d, held + i)))
               << i;
  }
  return changed;
}

void Accumulate(const int16_t* table, size_t width, const FeatureIndex* wanted,
                size_t slots, FeatureIndex* held, int16_t* sums) {
  std::array<Change, Inputs::kMaxSlots> changes;
  size_t count = 0;
  for (size_t first = 0; first < slots; first += 64) {
    for (const int i : Each(ChangedSlots(wanted + first, held + first))) {
      changes[count++] = {table + wanted[first + i] * width,
                          table + held[first + i] * width};
      held[first + i] = wanted[first + i];
    }
  }
  if (count == 0) return;
  const std::span<const Change> found(changes.data(), count);
  size_t done = 0;
  for (; done + 16 * kShorts <= width; done += 16 * kShorts)
    ApplyChanges<16>(found, done, sums);
  for (; done + 8 * kShorts <= width; done += 8 * kShorts)
    ApplyChanges<8>(found, done, sums);
  for (; done < width; done += 2 * kShorts) ApplyChanges<2>(found, done, sums);
}

HWY_INLINE hn::Vec<Shorts> Clipped(const int16_t* sums) {
  const Shorts d;
  return hn::Clamp(hn::Load(d, sums), hn::Zero(d), hn::Set(d, kHiddenOne));
}

void ValueLayer(const int16_t* table, size_t width, const int16_t* sums,
                int32_t* units) {
  const Shorts d16;
  const Ints d32;
  constexpr size_t kVectors = size_t{2} * kValueUnits / kShorts;
  alignas(64) std::array<int32_t, kMaxWidth / 2> pairs;
  for (size_t i = 0; i < width; i += kShorts) {
    hn::Store(hn::BitCast(d32, Clipped(sums + i)), d32, &pairs[i / 2]);
  }
  hn::Vec<Ints> totals[kVectors];
  for (auto& total : totals) total = hn::Zero(d32);
  HWY_UNROLL(4)
  for (size_t i = 0; i < width / 2; ++i) {
    const auto pair = hn::BitCast(d16, hn::Set(d32, pairs[i]));
    HWY_UNROLL(4)
    for (size_t v = 0; v < kVectors; ++v, table += kShorts) {
      totals[v] = hn::Add(
          totals[v], hn::WidenMulPairwiseAdd(d32, pair, hn::Load(d16, table)));
    }
  }
  for (size_t v = 0; v < kVectors; ++v) {
    hn::StoreU(totals[v], d32, units + v * kShorts / 2);
  }
}

HWY_INLINE hn::Vec<Ints> Dot(const uint8_t* hidden, const int8_t* row,
                             size_t width) {
  const hn::ScalableTag<uint8_t> du8;
  const hn::ScalableTag<int8_t> di8;
  const auto ones = hn::Set(Shorts(), 1);
  auto total = hn::Zero(Ints());
  HWY_UNROLL(4)
  for (size_t i = 0; i < width; i += 2 * kShorts) {
    // Two products of numbers up to 127 cannot saturate.
    const auto products = hn::SatWidenMulPairwiseAdd(
        Shorts(), hn::Load(du8, hidden + i), hn::Load(di8, row + i));
    total = hn::Add(total, hn::WidenMulPairwiseAdd(Ints(), products, ones));
  }
  return total;
}

void PolicyDots(const int8_t* table, size_t width, const int16_t* sums,
                std::span<const MoveFeatures> moves, float* dots) {
  const hn::ScalableTag<uint8_t> du8;
  const auto scaled = [&](size_t i) HWY_ATTR {
    return hn::ShiftRight<3>(hn::Add(Clipped(sums + i), hn::Set(Shorts(), 4)));
  };
  alignas(64) std::array<uint8_t, kMaxWidth> hidden;
  for (size_t i = 0; i < width; i += 2 * kShorts) {
    hn::Store(hn::OrderedDemote2To(du8, scaled(i), scaled(i + kShorts)), du8,
              &hidden[i]);
  }
  // A piece's moves come together, and share its row.
  int origin = -1;
  auto origin_dot = hn::Zero(Ints());
  for (const MoveFeatures& move : moves) {
    if (move.from != origin) {
      origin = move.from;
      origin_dot = Dot(hidden.data(), table + move.from * width, width);
    }
    const auto target_dot = Dot(hidden.data(), table + move.to * width, width);
    *dots++ = static_cast<float>(
        hn::ReduceSum(Ints(), hn::Add(origin_dot, target_dot)));
  }
}

// Works on whole vectors, since masked stores are very slow on some CPUs.
void Softmax(float* logits, size_t count) {
  const Floats d;
  const size_t lanes = hn::Lanes(d);
  const auto lowest = hn::Set(d, std::numeric_limits<float>::lowest());
  hn::StoreU(lowest, d, logits + count);
  auto peak = lowest;
  for (size_t i = 0; i < count; i += lanes)
    peak = hn::Max(peak, hn::LoadU(d, logits + i));
  peak = hn::MaxOfLanes(d, peak);
  auto total = hn::Zero(d);
  for (size_t i = 0; i < count; i += lanes) {
    const auto below_peak = hn::Sub(hn::LoadU(d, logits + i), peak);
    const auto power = hn::Exp(d, hn::Max(below_peak, hn::Set(d, -60.0F)));
    total = hn::Add(total, power);
    hn::StoreU(power, d, logits + i);
  }
  const auto scale = hn::Div(hn::Set(d, 1), hn::SumOfLanes(d, total));
  for (size_t i = 0; i < count; i += lanes) {
    hn::StoreU(hn::Mul(hn::LoadU(d, logits + i), scale), d, logits + i);
  }
}

}  // namespace

Kernels TargetKernels() {
  return {Accumulate, ValueLayer, PolicyDots, Softmax,
          hwy::TargetName(HWY_TARGET)};
}

}  // namespace wildzero::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wildzero {

HWY_EXPORT(TargetKernels);

Kernels BestKernels() { return HWY_DYNAMIC_DISPATCH(TargetKernels)(); }

}  // namespace wildzero
#endif  // HWY_ONCE
