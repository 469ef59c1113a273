// The engine for GUIs, and its speed.
#include <iostream>
#include <nlohmann/json.hpp>

#include "absl/strings/str_format.h"
#include "engine/nn/sparse/float_weights.h"
#include "engine/nn/sparse/kernels.h"
#include "engine/util/status.h"
#include "engine/variants/catalog.h"
#include "engine/variants/start.h"
#include "tools/bench/bench.h"
#include "tools/cli/commands.h"
#include "tools/cli/common_flags.h"
#include "tools/cli/run_progress.h"
#include "tools/engine/serve.h"
#include "tools/util/json_text.h"

namespace wildzero {
namespace {

template <Dialect kDialect>
class EngineCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Text("--net NET", arguments_.net,
               "A net, a run, or a folder of either; by default runs/");
    flags.Text("--variants PATH", arguments_.variants,
               "Your own variants: a file, a folder or a variants.ini");
    flags.Text("--config FILE", arguments_.config,
               "Search settings, as `tune search` writes them");
    flags.Text("--threads N", arguments_.threads,
               "Threads for the search until the GUI sets them; by default 1");
    flags.Text("--seed N", arguments_.seed,
               "Makes weaker play and shuffles repeat");
    device_.Declare(flags);
  }

  absl::Status Run() override {
    RETURN_IF_ERROR(device_.Use(1));
    arguments_.dialect = kDialect;
    return ServeEngine(arguments_);
  }

 private:
  EngineArguments arguments_;
  DeviceFlag device_;
};

class BenchCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.List("VARIANT", variants_, "By default, chess");
    flags.Number("--width N", width_, kWidthStep, kMaxWidth,
                 "The net's width, a multiple of 64");
    flags.Number("--threads N", threads_, 1, 1024,
                 "Threads for self-play and training");
    flags.Time(time_, "About how long to measure each variant");
    flags.Seed(seed_);
    flags.Json(json_);
  }

  absl::Status Run() override {
    proto::RunConfig config;
    config.mutable_net()->set_width(static_cast<int>(width_));
    config.set_seed(seed_.value_or(kDefaultSeed));
    RETURN_IF_ERROR(CheckConfig(config));
    ASSIGN_OR_RETURN(const std::vector<VariantPtr> variants,
                     Variants(config.seed()));
    Json all = Json::object();
    uint64_t signature = 0;
    for (const VariantPtr& variant : variants) {
      const BenchResult result =
          RunBench(variant, config, static_cast<int>(threads_), time_);
      signature = SubSeed(signature, result.signature);
      all[variant->name()] = ResultJson(result);
      if (!json_) Print(variant->name(), result);
    }
    signature %= 1000000000;
    const std::string_view simd = BestKernels().name;
    std::cout << (json_ ? JsonText({{"variants", all},
                                    {"simd", simd},
                                    {"signature", signature}})
                        : absl::StrCat("Width ", width_, ", ", simd,
                                       ", signature ", signature))
              << "\n";
    return absl::OkStatus();
  }

 private:
  static Json ResultJson(const BenchResult& result) {
    Json json = {{"perft_nps", std::llround(result.perft_nodes)},
                 {"evals_per_second", std::llround(result.evaluations)},
                 {"simulations_per_second", std::llround(result.simulations)},
                 {"train_samples_per_second", std::llround(result.samples)}};
    if (result.belief.turns > 0) {
      json["king_found"] = result.belief.found();
      json["king_guessed"] = result.belief.guessed();
    }
    return json;
  }

  static void Print(const std::string& name, const BenchResult& result) {
    std::cout << absl::StrFormat(
        "%s, a second: %s perft nodes, %s evaluations, %s simulations, %s "
        "training samples\n",
        name, ShortCount(result.perft_nodes), ShortCount(result.evaluations),
        ShortCount(result.simulations), ShortCount(result.samples));
    if (result.belief.turns == 0) return;
    std::cout << absl::StrFormat(
        "  The belief finds the enemy king on %.1f%% of %.0f turns, and a "
        "uniform guess on %.1f%%\n",
        100 * result.belief.found(), result.belief.turns,
        100 * result.belief.guessed());
  }

  absl::StatusOr<std::vector<VariantPtr>> Variants(uint64_t seed) {
    if (variants_.empty()) variants_.emplace_back(kDefaultVariant);
    Random random(seed);
    std::vector<VariantPtr> variants;
    for (const std::string& name : variants_) {
      ASSIGN_OR_RETURN(variants.emplace_back(), ChooseVariant(name, random));
      RETURN_IF_ERROR(CheckPlayable(*variants.back()));
    }
    return variants;
  }

  std::vector<std::string> variants_;
  int64_t width_ = proto::NetConfig().width();
  int64_t threads_ = 1;
  absl::Duration time_ = absl::Seconds(6);
  std::optional<uint64_t> seed_;
  bool json_ = false;
};

}  // namespace

CommandInfo UciInfo() {
  return Describe<EngineCommand<Dialect::kUci>>("uci", "Plays as a UCI engine",
                                                "--net runs/atomic");
}

CommandInfo XboardInfo() {
  return Describe<EngineCommand<Dialect::kXboard>>(
      "xboard", "Plays as an XBoard engine", "--net runs/atomic");
}

CommandInfo BenchInfo() {
  return Describe<BenchCommand>("bench", "Measures speed",
                                "chess crazyhouse --width 128");
}

}  // namespace wildzero
