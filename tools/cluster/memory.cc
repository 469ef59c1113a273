#include "tools/cluster/memory.h"

#include <algorithm>

#include "engine/nn/features/feature_set.h"
#include "engine/nn/net_config.h"
#include "trainer/coordinator/scale.h"

namespace wildzero {
namespace {

constexpr int64_t kMegabyte = 1 << 20;
// The program, its libraries, and the scheduler's own process.
constexpr int64_t kProgram = 768;
// CUDA's libraries, in the host's memory.
constexpr int64_t kCuda = 4096;
constexpr int64_t kCallsAtOnce = 128;

// Copies of a net's weights. A trainer has the values, their gradient, Adam's
// moments and the average, and copies most of those thrice to save them.
constexpr int64_t kTrainerCopies = 20;
constexpr int64_t kCachedCopies = 8;
// The grids that a residual block keeps for its gradient.
constexpr int64_t kGridsPerBlock = 8;
// A game in a batch has a thread and a small tree.
constexpr int64_t kPerBatchedGame = 2;

bool IsSparse(const proto::RunConfig& config) {
  return ArchitectureName(config.net()) == kSparse;
}

// What a user's module needs cannot be worked out.
int64_t ModuleAllowance(const proto::RunConfig& config) {
  return config.net().has_module_hash() ? 4096 : 0;
}

// The weights, as floats.
int64_t NetMemory(const proto::RunConfig& config, const Variant& variant) {
  const proto::NetConfig& net = config.net();
  const int64_t width = net.grow_positions() > 0 || GrowsWithBudget(net)
                            ? std::max(net.width(), net.max_width())
                            : net.width();
  const FeatureSet features(variant.rules());
  int64_t weights = width * (features.inputs.size() + features.policy.size());
  // Each block has two kernels of 3 by 3.
  if (!IsSparse(config)) weights += width * width * net.blocks() * 2 * 9;
  return weights * int64_t{sizeof(float)} / kMegabyte + 1;
}

// One layer's output for a batch of a convolutional net.
int64_t GridMemory(const proto::RunConfig& config, const Variant& variant,
                   int64_t batch) {
  return batch * variant.rules().board.squares() * config.net().width() *
             int64_t{sizeof(float)} / kMegabyte +
         1;
}

}  // namespace

int64_t CoordinatorMemory(const proto::RunConfig& config,
                          const std::vector<VariantPtr>& variants,
                          int64_t workers) {
  int64_t all = 0;
  int64_t largest = 0;
  for (const VariantPtr& variant : variants) {
    const int64_t net = NetMemory(config, *variant);
    all += net;
    largest = std::max(largest, net);
  }
  // A net is copied into each reply, and again to be sent.
  return kProgram + kCachedCopies * all +
         2 * largest * std::min(workers, kCallsAtOnce);
}

int64_t TrainerMemory(const proto::RunConfig& config, const Variant& variant,
                      Hardware hardware) {
  const proto::TrainingConfig& training = config.training();
  // The window does not count what the allocator wastes.
  int64_t memory =
      kProgram + ModuleAllowance(config) +
      int64_t{training.window_megabytes()} * 3 / 2 +
      (kTrainerCopies + hardware.cpus) * NetMemory(config, variant);
  if (hardware.gpu) return memory + kCuda;
  if (!IsSparse(config)) {
    memory += kGridsPerBlock * (config.net().blocks() + 1) *
              GridMemory(config, variant, training.batch_size());
  }
  return memory;
}

int64_t WorkerMemory(const proto::RunConfig& config,
                     const std::vector<VariantPtr>& variants,
                     Hardware hardware) {
  int64_t nets = 0;
  int64_t batch = 0;
  const int64_t games = config.self_play().least_games();
  for (const VariantPtr& variant : variants) {
    nets += kCachedCopies * NetMemory(config, *variant);
    if (IsSparse(config)) continue;
    batch = std::max(batch,
                     kPerBatchedGame * games +
                         kGridsPerBlock * GridMemory(config, *variant, games));
  }
  // Each player of a match has a tree.
  const int64_t trees = 2 * int64_t{config.search().tree_megabytes()};
  return kProgram + ModuleAllowance(config) + nets +
         hardware.cpus * (trees + batch) + (hardware.gpu ? kCuda : 0);
}

}  // namespace wildzero
