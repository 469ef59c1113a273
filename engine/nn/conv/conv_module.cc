#include "engine/nn/conv/conv_module.h"

#include <ATen/ops/cat.h>
#include <ATen/ops/conv2d.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/from_blob.h>
#include <ATen/ops/linear.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_split.h"
#include "engine/nn/architecture.h"
#include "engine/nn/conv/device.h"

namespace wildzero {
namespace {

constexpr int64_t kValueWidth = 64;
constexpr float kEmbeddingSpread = 0.3F;

// Keeps the size of the signal through a layer and its ReLU.
float SpreadFor(int64_t inputs) {
  return std::sqrt(6 / static_cast<float>(inputs));
}

template <typename Number>
at::Tensor Copy(std::span<const Number> numbers, at::ScalarType type) {
  return at::from_blob(const_cast<Number*>(numbers.data()),
                       {std::ssize(numbers)}, type)
      .to(at::Device(CurrentDevice().name), type, /*non_blocking=*/false,
          /*copy=*/true);
}

}  // namespace

at::Tensor OnDevice(std::span<const int64_t> numbers) {
  return Copy(numbers, at::kLong);
}
at::Tensor OnDevice(std::span<const float> numbers) {
  return Copy(numbers, at::kFloat);
}

std::string TensorBytes(const at::Tensor& floats) {
  const at::Tensor plain = floats.detach().cpu().contiguous();
  return {static_cast<const char*>(plain.const_data_ptr()), plain.nbytes()};
}

ConvModule::ConvModule(const Rules& rules, const FeatureSet& features,
                       int channels, int blocks)
    : board_(rules.LargestBoard()),
      channels_(channels),
      blocks_(blocks),
      move_features_(features.move_features.size()),
      inputs_(SplitIntoPlanes(features.inputs, board_)),
      policy_(SplitIntoPlanes(features.policy, board_)) {}

// Rows whose names differ only in a square make one plane.
ConvModule::Planes ConvModule::SplitIntoPlanes(const FeatureTable& table,
                                               const Geometry& board) {
  Planes split;
  absl::flat_hash_map<std::string, int64_t> numbers;
  for (const std::string& name : table.Names()) {
    std::string plane;
    int64_t square = board.squares();
    for (const std::string_view label : absl::StrSplit(name, '/')) {
      std::string_view rest = label;
      const Square named = board.ConsumeSquare(rest);
      const bool is_square = named != kNoSquare && rest.empty();
      if (is_square) square = named;
      if (!is_square && label != "hand") plane.append(label).append("/");
    }
    split.planes.push_back(
        numbers.try_emplace(plane, numbers.size()).first->second);
    split.squares.push_back(square);
  }
  split.count = std::ssize(numbers);
  return split;
}

// In the order in which Forward() takes them. A block's last layer starts at
// zero, so that a deep net trains without normalisation.
std::vector<ConvModule::Shape> ConvModule::Shapes() const {
  const int64_t c = channels_;
  const int64_t squares = board_.squares();
  std::vector<Shape> shapes = {{{inputs_.count, c}, kEmbeddingSpread},
                               {{squares, c}, kEmbeddingSpread}};
  for (int block = 0; block < blocks_; ++block) {
    shapes.insert(shapes.end(), {{{c, c, 3, 3}, SpreadFor(9 * c)},
                                 {{c, c}, 0},
                                 {{c}, 0},
                                 {{c, c, 3, 3}, 0},
                                 {{c}, 0}});
  }
  shapes.insert(shapes.end(), {{{kValueWidth, c}, SpreadFor(c)},
                               {{kValueWidth}, 0},
                               {{kOutcomes, kValueWidth}, 0},
                               {{kOutcomes}, 0},
                               {{policy_.count, c}, 0},
                               {{policy_.count, c}, 0},
                               {{squares + 1, policy_.count}, 0},
                               {{move_features_}, 0}});
  return shapes;
}

Tensors ConvModule::Initial(Random& random) const {
  Tensors weights;
  for (const Shape& shape : Shapes()) {
    const at::Tensor& tensor =
        weights.emplace_back(at::empty(shape.sizes, at::kFloat));
    std::generate_n(tensor.data_ptr<float>(), tensor.numel(), [&] {
      return shape.spread * absl::Uniform(random, -1.0F, 1.0F);
    });
  }
  return weights;
}

absl::StatusOr<Tensors> ConvModule::Unpack(
    const proto::TensorWeights& stored) const {
  const std::vector<Shape> shapes = Shapes();
  if (stored.tensors_size() != std::ssize(shapes)) return WeightsDoNotFit();
  Tensors weights;
  for (const std::string& bytes : stored.tensors()) {
    const at::Tensor tensor =
        at::empty(shapes[weights.size()].sizes, at::kFloat);
    if (bytes.size() != tensor.nbytes()) return WeightsDoNotFit();
    std::memcpy(tensor.data_ptr(), bytes.data(), bytes.size());
    const auto is_sane = [](float weight) {
      return std::abs(weight) <= kLargestWeight;
    };
    if (!std::all_of(tensor.data_ptr<float>(),
                     tensor.data_ptr<float>() + tensor.numel(), is_sane))
      return WeightsDoNotFit();
    weights.push_back(tensor);
  }
  return weights;
}

proto::TensorWeights ConvModule::Pack(const Tensors& weights) const {
  proto::TensorWeights stored;
  stored.set_width(static_cast<int>(channels_));
  stored.set_blocks(blocks_);
  for (const at::Tensor& tensor : weights)
    stored.add_tensors(TensorBytes(tensor));
  return stored;
}

Tensors ConvModule::ForComputing(const Tensors& weights) {
  const Device& device = CurrentDevice();
  Tensors ready;
  for (const at::Tensor& tensor : weights) {
    // The embedding is summed in float32, where many small parts are not lost.
    const bool narrow = device.bfloat16 && !ready.empty();
    ready.push_back(tensor.to(at::Device(device.name),
                              narrow ? at::kBFloat16 : at::kFloat));
    if (tensor.dim() == 4)
      ready.back() = ready.back().contiguous(at::MemoryFormat::ChannelsLast);
  }
  return ready;
}

// The same as a 1x1 convolution of planes of zeros and ones.
at::Tensor ConvModule::Embed(
    const at::Tensor& table,
    std::span<const std::span<const FeatureIndex>> positions) const {
  const int64_t squares = board_.squares();
  std::vector<int64_t> planes;
  std::vector<int64_t> places;
  for (int64_t i = 0; i < std::ssize(positions); ++i) {
    for (const FeatureIndex row : positions[i]) {
      planes.push_back(inputs_.planes[row]);
      places.push_back(i * (squares + 1) + inputs_.squares[row]);
    }
  }
  const at::Tensor sums =
      table.new_zeros({std::ssize(positions) * (squares + 1), channels_})
          .index_add_(0, OnDevice(places),
                      table.index_select(0, OnDevice(planes)))
          .view({-1, squares + 1, channels_});
  return sums.narrow(1, 0, squares).add(sums.narrow(1, squares, 1));
}

ConvModule::Output ConvModule::Forward(
    const Tensors& weights,
    std::span<const std::span<const FeatureIndex>> positions) const {
  const auto convolve = [&](const at::Tensor& grid, const at::Tensor& kernel) {
    const at::Tensor image =
        grid.view({-1, board_.ranks, board_.files, channels_})
            .permute({0, 3, 1, 2});
    return at::conv2d(image, kernel, {}, at::IntArrayRef{1, 1},
                      at::IntArrayRef{1, 1})
        .permute({0, 2, 3, 1})
        .reshape(grid.sizes());
  };
  auto w = weights.begin();
  // By position, square and channel.
  at::Tensor grid = Embed(w[0], positions).to(w[1].scalar_type()).add(w[1]);
  w += 2;
  for (int block = 0; block < blocks_; ++block, w += 5) {
    const at::Tensor active = grid.relu();
    const at::Tensor global =
        at::linear(active.mean(1), w[1], w[2]).unsqueeze(1);
    grid = convolve(convolve(active, w[0]).add_(global).relu_(), w[3])
               .add_(w[4])
               .add_(grid);
  }
  grid = grid.relu();
  const at::Tensor pooled = grid.mean(1);
  const at::Tensor outcomes =
      at::linear(at::linear(pooled, w[0], w[1]).relu_(), w[2], w[3]);
  const at::Tensor cells =
      at::cat({at::linear(grid, w[4]), at::linear(pooled, w[5]).unsqueeze(1)},
              1)
          .add_(w[6]);
  return {outcomes.to(at::kFloat), cells.flatten(1).to(at::kFloat)};
}

}  // namespace wildzero
