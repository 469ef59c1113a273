#include "engine/nn/sparse/float_weights.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <span>
#include <string>

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"

namespace wildzero {
namespace {

constexpr float kHiddenUnit = 1.0F / kHiddenOne;
constexpr float kSmallestUnit = 1e-6F;

std::vector<float> Uniform(size_t count, float limit, Random& random) {
  std::vector<float> numbers(count);
  for (float& number : numbers) number = absl::Uniform(random, -limit, limit);
  return numbers;
}

template <typename Integer>
std::string Pack(std::span<const float> numbers, float unit) {
  constexpr float kLimit = std::numeric_limits<Integer>::max();
  std::vector<Integer> integers(numbers.size());
  const float scale = 1 / unit;
  for (size_t i = 0; i < numbers.size(); ++i) {
    const float scaled = std::clamp(numbers[i] * scale, -kLimit, kLimit);
    integers[i] = static_cast<Integer>(scaled + std::copysign(0.5F, scaled));
  }
  return {reinterpret_cast<const char*>(integers.data()),
          integers.size() * sizeof(Integer)};
}

template <typename Integer>
std::vector<float> Unpack(const std::string& bytes, float unit) {
  std::vector<Integer> integers(bytes.size() / sizeof(Integer));
  std::memcpy(integers.data(), bytes.data(), bytes.size());
  std::vector<float> numbers(integers.begin(), integers.end());
  for (float& number : numbers) number *= unit;
  return numbers;
}

float Largest(std::span<const float> numbers) {
  float largest = 0;
  for (const float number : numbers)
    largest = std::max(largest, std::abs(number));
  return largest;
}

// As fine as possible, such that no unit's sum can overflow 32 bits.
float ValueUnit(std::span<const float> weights, size_t width) {
  float unit = std::max(Largest(weights) / 32767, kSmallestUnit);
  for (size_t first = 0; first < weights.size(); first += width) {
    float total = 0;
    for (const float weight : weights.subspan(first, width))
      total += std::abs(weight);
    unit = std::max(unit, total * kHiddenOne / 2e9F);
  }
  return unit;
}

// Where both colours share rows, Black's go by White's name, and its squares by
// where it sees them.
Renames BlackAsShared(const FeatureSet& features) {
  if (features.movers != 1) return {};
  const std::vector<std::string> names = features.policy.Names();
  const auto square_name = [&](int square) {
    const std::string& row = names[features.to_slots + square];
    return row.substr(row.rfind('/') + 1);
  };
  Renames renames = {{"black", "white"}};
  for (int square = 0; square < features.squares; ++square)
    renames[square_name(square)] =
        square_name(features.seen.back()[kBlack][square]);
  return renames;
}

std::string Renamed(const std::string& name, const Renames& renames) {
  if (renames.empty()) return name;
  std::vector<std::string> labels = absl::StrSplit(name, '/');
  for (std::string& label : labels) {
    if (const auto found = renames.find(label); found != renames.end())
      label = found->second;
  }
  return absl::StrJoin(labels, "/");
}

void CopyRows(const FeatureTable& table, std::vector<float>& rows,
              const FeatureTable& source_table,
              const std::vector<float>& source, const Renames& stand_ins,
              const Renames& black) {
  const size_t width = rows.size() / table.size();
  absl::flat_hash_map<std::string, size_t> index;
  for (std::string& name : source_table.Names()) {
    index.emplace(std::move(name), index.size());
  }
  float* row = rows.data();
  for (const std::string& own_name : table.Names()) {
    const std::string name = Renamed(own_name, stand_ins);
    auto found = index.find(name);
    if (found == index.end() && absl::StrContains(name, "/black/"))
      found = index.find(Renamed(name, black));
    if (found != index.end())
      std::copy_n(&source[found->second * width], width, row);
    row += width;
  }
}

template <typename Numbers>
std::vector<float> ToVector(const Numbers& numbers) {
  return {numbers.begin(), numbers.end()};
}

}  // namespace

FloatWeights FloatWeights::Initial(const FeatureSet& features, int width,
                                   Random& random) {
  const size_t columns = width;
  // The more pieces there are, the less each may add.
  const float spread =
      0.075F * std::sqrt(64.0F / static_cast<float>(features.squares));
  FloatWeights weights;
  weights.width = width;
  weights.inputs.resize(features.inputs.size() * columns);
  // The rows of one piece on one square start alike.
  const FeatureTable::Range pieces = features.piece_rows();
  for (int row = 0; row < pieces.count; row += FeatureSet::kThreatStates) {
    const std::vector<float> draw = Uniform(columns, spread, random);
    for (int state = 0; state < FeatureSet::kThreatStates; ++state) {
      std::ranges::copy(
          draw, &weights.inputs[(pieces.first + row + state) * columns]);
    }
  }
  weights.bias.assign(columns, 0.1F);
  weights.value = Uniform(kValueUnits * columns,
                          std::sqrt(3.0F / static_cast<float>(width)), random);
  weights.value_bias.resize(kValueUnits);
  weights.outcome = Uniform(size_t{kOutcomes} * kValueUnits, 0.25F, random);
  weights.outcome_bias.resize(kOutcomes);
  weights.policy.resize(features.policy.size() * columns);
  weights.move_features.resize(features.move_features.size());
  return weights;
}

proto::SparseWeights FloatWeights::Quantise() const {
  proto::SparseWeights stored;
  stored.set_width(width);
  stored.set_inputs(Pack<int16_t>(inputs, kHiddenUnit));
  stored.set_bias(Pack<int16_t>(bias, kHiddenUnit));
  stored.set_value_unit(ValueUnit(value, width));
  stored.set_value(Pack<int16_t>(value, stored.value_unit()));
  stored.mutable_value_bias()->Assign(value_bias.begin(), value_bias.end());
  stored.mutable_outcome()->Assign(outcome.begin(), outcome.end());
  stored.mutable_outcome_bias()->Assign(outcome_bias.begin(),
                                        outcome_bias.end());
  stored.set_policy_unit(std::max(Largest(policy) / 127, kSmallestUnit));
  stored.set_policy(Pack<int8_t>(policy, stored.policy_unit()));
  stored.mutable_move_features()->Assign(move_features.begin(),
                                         move_features.end());
  return stored;
}

FloatWeights FloatWeights::Dequantise(const proto::SparseWeights& stored) {
  return {.width = stored.width(),
          .inputs = Unpack<int16_t>(stored.inputs(), kHiddenUnit),
          .bias = Unpack<int16_t>(stored.bias(), kHiddenUnit),
          .value = Unpack<int16_t>(stored.value(), stored.value_unit()),
          .value_bias = ToVector(stored.value_bias()),
          .outcome = ToVector(stored.outcome()),
          .outcome_bias = ToVector(stored.outcome_bias()),
          .policy = Unpack<int8_t>(stored.policy(), stored.policy_unit()),
          .move_features = ToVector(stored.move_features())};
}

void FloatWeights::CopyByName(const FeatureSet& features,
                              const FloatWeights& source,
                              const FeatureSet& source_features,
                              const Renames& stand_ins) {
  const Renames black = BlackAsShared(source_features);
  CopyRows(features.inputs, inputs, source_features.inputs, source.inputs,
           stand_ins, black);
  CopyRows(features.policy, policy, source_features.policy, source.policy,
           stand_ins, black);
  CopyRows(features.move_features, move_features, source_features.move_features,
           source.move_features, stand_ins, black);
  bias = source.bias;
  value = source.value;
  value_bias = source.value_bias;
  outcome = source.outcome;
  outcome_bias = source.outcome_bias;
}

std::string WriteNet(const Variant& variant, const Encoder& encoder,
                     const FloatWeights& weights, int64_t training_steps) {
  proto::Net net;
  net.set_architecture(kSparse);
  *net.mutable_sparse() = weights.Quantise();
  return WriteNet(variant, encoder, std::move(net), training_steps);
}

}  // namespace wildzero
