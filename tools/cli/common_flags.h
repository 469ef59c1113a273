// Groups of flags that several commands take.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/game/variant.h"
#include "engine/util/random.h"
#include "proto/rpc/security.h"
#include "tools/cli/command.h"
#include "trainer/coordinator/run_plan.h"

namespace wildzero {

inline constexpr uint64_t kDefaultSeed = 1;

// Loads a variant. If it stands for one of several, draws one and says which.
absl::StatusOr<VariantPtr> ChooseVariant(const std::string& name,
                                         Random& random);

// VARIANT, and the flags that pick a position of it.
struct PositionFlags {
  struct Choice {
    VariantPtr variant;
    std::string fen;
    bool given;  // By the user, and not just one of the variant's starts.
  };

  void Declare(Flags& flags);
  absl::StatusOr<Choice> Choose() const;

  std::string variant;
  std::string fen;
  std::string library;
  int64_t entry = 0;
  std::optional<uint64_t> seed;
};

// What the commands that train share.
struct RunFlags {
  void Declare(Flags& flags, Flags::Need directory_need);
  // --init and --games, for the commands that make a whole run.
  void DeclareStart(Flags& flags);
  // It takes --init. run_start.h is for --games.
  absl::StatusOr<RunPlan> Plan() const;

  std::vector<std::string> variants;
  std::string directory;
  absl::Duration time = absl::InfiniteDuration();
  int64_t positions = 0;
  std::string preset;
  std::string config;
  std::vector<std::string> settings;
  std::vector<std::string> weights;
  std::string initial_net;
  std::string games;
  std::optional<uint64_t> seed;
};

struct DeviceFlag {
  void Declare(Flags& flags);
  // As UseDevice().
  absl::Status Use(int64_t threads) const;

  std::string name = "cpu";
};

struct SecurityFlags {
  void Declare(Flags& flags);
  absl::StatusOr<Security> Read() const;

  std::string certificate;
  std::string key;
  std::string authority;
  std::string token;
  std::string server_name;
  bool insecure = false;
};

}  // namespace wildzero
