#include "trainer/coordinator/run_plan.h"

#include <algorithm>
#include <array>

#include "absl/random/random.h"
#include "absl/strings/str_join.h"
#include "configs/preset_files.h"
#include "engine/messages/error_location.h"
#include "engine/messages/settings.h"
#include "engine/messages/textproto.h"
#include "engine/nn/conv/torch_module.h"
#include "engine/nn/net.h"
#include "engine/nn/net_config.h"
#include "engine/nn/sparse/kernels.h"
#include "engine/player/options.h"
#include "engine/util/status.h"
#include "engine/util/text.h"
#include "engine/variants/rules_compiler.h"
#include "engine/variants/start.h"
#include "selfplay/games/self_play_search.h"
#include "trainer/coordinator/first_net.h"
#include "trainer/coordinator/scale.h"
#include "trainer/store/run_directory.h"

namespace wildzero {
namespace {

struct Range {
  template <typename Number>
  Range(const char* name, Number number, double least, double most)
      : key(name), value(static_cast<double>(number)), low(least), high(most) {}

  const char* key;
  double value;
  double low;
  double high;
};

absl::Status ReadPreset(std::string_view name, proto::RunConfig& config) {
  std::vector<std::string> names;
  for (const EmbeddedFile& file : kPresetFiles) {
    names.push_back(Path(file.path).stem());
    if (FoldName(names.back()) == FoldName(name))
      return ParseTextproto(file.text, file.path, config);
  }
  return BadInput("there is no preset ", Quote(name), "; use one of ",
                  absl::StrJoin(names, ", "));
}

absl::Status CheckNetMayBecome(const RunPlan& plan,
                               const proto::NetConfig& net) {
  proto::NetConfig asked = net;
  asked.MergeFrom(plan.changes.net());
  if (asked.extra_inputs() != net.extra_inputs()) {
    return BadInput(plan.directory.string(),
                    " has a net with other inputs; choose another --run, and "
                    "keep the weights with --init");
  }
  if (net.has_module_hash() && asked.module_hash() != net.module_hash()) {
    return BadInput(plan.directory.string(),
                    " was begun with another module; choose another --run, or "
                    "leave net.module out to go on with that one");
  }
  ASSIGN_OR_RETURN(const Architecture* architecture, ArchitectureOf(net));
  const bool widens = architecture->can_widen;
  const bool fits =
      (widens ? asked.width() >= net.width() : asked.width() == net.width()) &&
      (!architecture->has_blocks || asked.blocks() == net.blocks());
  if (ArchitectureName(asked) == ArchitectureName(net) && fits)
    return absl::OkStatus();
  return BadInput(
      plan.directory.string(), " has a ",
      architecture->has_blocks ? absl::StrCat(net.blocks(), "-block ") : "",
      ArchitectureName(net), " net ", net.width(), " wide, which ",
      widens ? "can only grow wider" : "cannot change",
      "; choose another --run");
}

// Each keeps moments of its own kind.
absl::Status CheckOptimizerStays(const RunPlan& plan,
                                 const proto::TrainingConfig& training) {
  const proto::TrainingConfig& asked = plan.changes.training();
  if (!asked.has_optimizer() || asked.optimizer() == training.optimizer())
    return absl::OkStatus();
  return BadInput(plan.directory.string(),
                  " has another optimizer; choose another --run, and keep the "
                  "weights with --init");
}

std::vector<Range> RangesOf(const proto::RunConfig& config, int width_step) {
  const proto::SelfPlayConfig& s = config.self_play();
  const proto::TrainingConfig& t = config.training();
  const proto::RatingConfig& r = config.rating();
  return {
      {"net.width", config.net().width(), static_cast<double>(width_step),
       kMaxWidth},
      {"net.grow_positions", config.net().grow_positions(), 0, 1e15},
      {"net.max_width", config.net().max_width(), kWidthStep, kMaxWidth},
      {"net.blocks", config.net().blocks(), 1, kMaxBlocks},
      {"storage.games_megabytes", config.storage().games_megabytes(), 0, 1e9},
      {"storage.shard_megabytes", config.storage().shard_megabytes(), 1, 512},
      {"storage.checkpoints", config.storage().checkpoints(), 0, 1e6},
      {"self_play.least_games", s.least_games(), 1, kMostGamesPerLease},
      {"self_play.net_megabytes_per_second", s.net_megabytes_per_second(), 1,
       1e6},
      {"self_play.simulations", s.simulations(), 0, 1e5},
      {"self_play.first_simulations", s.first_simulations(), 1, 1e5},
      {"self_play.last_simulations", s.last_simulations(), 1, 1e5},
      {"self_play.candidates", s.candidates(), 1, 1000},
      {"self_play.visit_offset", s.visit_offset(), 0, 1e4},
      {"self_play.value_scale", s.value_scale(), 0, 100},
      {"self_play.exploration", s.exploration(), 0, 100},
      {"self_play.first_play_penalty", s.first_play_penalty(), -2, 2},
      {"self_play.random_plies", s.random_plies(), 0, 1000},
      {"self_play.max_plies", s.max_plies(), 1, 1e4},
      {"self_play.lease_positions", s.lease_positions(), 1, 1e5},
      {"self_play.spool_megabytes", s.spool_megabytes(), 1, 1e6},
      {"training.batch_size", t.batch_size(), 1, 65536},
      {"training.learning_rate", t.learning_rate(), 0, 1},
      {"training.final_rate_share", t.final_rate_share(), 0, 1},
      {"training.warm_up_steps", t.warm_up_steps(), 0, 1e6},
      {"training.weight_decay", t.weight_decay(), 0, 1},
      {"training.momentum", t.momentum(), 0, 0.9999},
      {"training.beta2", t.beta2(), 0, 0.99999},
      {"training.value_weight", t.value_weight(), 0, 100},
      {"training.policy_weight", t.policy_weight(), 0, 100},
      {"training.td_lambda", t.td_lambda(), 0, 1},
      {"training.result_share", t.result_share(), 0, 1},
      {"training.reuse", t.reuse(), 0.001, 1000},
      {"training.window_share", t.window_share(), 0, 1},
      {"training.window_min_positions", t.window_min_positions(), 1, 1e9},
      {"training.window_megabytes", t.window_megabytes(), 1, 1e6},
      {"training.publish_positions", t.publish_positions(), 1, 1e9},
      {"training.average_share", t.average_share(), 0, 1},
      {"training.held_out_one_in", t.held_out_one_in(), 0, 1e6},
      {"training.checkpoint_seconds", t.checkpoint_seconds(), 1, 1e6},
      {"training.open_run_positions", t.open_run_positions(), 1, 1e15},
      {"rating.interval_seconds", r.interval_seconds(), 1, 1e6},
      {"rating.interval_share", r.interval_share(), 0, 100},
      {"rating.interval_positions", r.interval_positions(), 1, 1e9},
      {"rating.games", r.games(), 2, 1e5},
      {"rating.nodes", r.nodes(), 1, 1e6},
      {"rating.lease_seconds", r.lease_seconds(), 1, 1e6},
  };
}

absl::Status CheckVariants(const std::vector<VariantPtr>& variants) {
  std::vector<std::string> names;
  for (const VariantPtr& variant : variants) {
    RETURN_IF_ERROR(CheckPlayable(*variant));
    names.push_back(FoldName(variant->name()));
    if (std::ranges::count(names, names.back()) > 1) {
      return BadInput(variant->name(),
                      " is named twice; give each variant a name of its own");
    }
  }
  return absl::OkStatus();
}

// A run's games and nets stay those of the game that it began with.
absl::Status CheckUnchanged(const RunPlan& plan, const proto::Variant& stored,
                            const Variant& variant) {
  const bool same_rules = Fingerprint(stored) == variant.fingerprint();
  if (same_rules &&
      CanonicalText(stored.start()) == CanonicalText(variant.spec().start())) {
    return absl::OkStatus();
  }
  return BadInput(plan.directory.string(), " was made for ",
                  same_rules ? "another start" : "other rules", " of ",
                  variant.name(),
                  "; choose another --run, and keep the weights with --init");
}

// A call may name some of a run's variants, or all of them and new ones.
absl::Status MergeVariants(const RunPlan& plan, proto::RunRecord& record) {
  auto& stored = *record.mutable_variants();
  std::vector<std::string> old_names;
  for (const auto& known : stored) old_names.push_back(known.variant().name());
  for (const VariantPtr& variant : plan.variants) {
    const auto known = std::ranges::find_if(stored, [&](const auto& v) {
      return v.variant().name() == variant->name();
    });
    if (known != stored.end())
      RETURN_IF_ERROR(CheckUnchanged(plan, known->variant(), *variant));
    proto::VariantRecord& kept = known == stored.end() ? *stored.Add() : *known;
    *kept.mutable_variant() = variant->spec();
    if (plan.own_schedule) record.set_seconds_trained(SecondsOf(kept));
    if (plan.weights.contains(variant->name()))
      kept.set_weight(plan.weights.at(variant->name()));
  }
  if (!plan.own_schedule && stored.size() > std::ssize(old_names) &&
      stored.size() > std::ssize(plan.variants)) {
    return BadInput(
        plan.directory.string(), " was made for ",
        absl::StrJoin(old_names, " and "),
        "; choose another --run, or name the old variants beside the new");
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<proto::RunConfig> ReadSettings(
    std::string_view preset, const Path& file,
    const std::vector<std::string>& assignments) {
  proto::RunConfig config;
  if (!preset.empty()) RETURN_IF_ERROR(ReadPreset(preset, config));
  absl::Status in_file;
  if (!file.empty()) {
    ASSIGN_OR_RETURN(const std::string text,
                     ReadFile(file, kMaxTextprotoBytes));
    proto::RunConfig written;
    RETURN_IF_ERROR(ParseTextproto(text, file.string(), written));
    config.MergeFrom(written);
    const SourceFile source{file.string(), text};
    in_file = WithErrorLocation(CheckConfig(config), written, {&source, 1});
  }
  for (const std::string& assignment : assignments) {
    ASSIGN_OR_RETURN(const KeyValue setting, SplitKeyValue(assignment));
    RETURN_IF_ERROR(SetField(config, setting.key, setting.value));
  }
  RETURN_IF_ERROR(PinModule(config));
  const absl::Status status = CheckConfig(config);
  if (status.ok()) return config;
  // An assignment may have put the file's error right, or made another.
  return in_file.message().ends_with(status.message()) ? in_file : status;
}

absl::Status CheckConfig(const proto::RunConfig& config) {
  ASSIGN_OR_RETURN(const Architecture* architecture,
                   ArchitectureOf(config.net()));
  RETURN_IF_ERROR(FindSelfPlaySearch(config.self_play()).status());
  const int width_step = architecture->width_step;
  for (const Range& range : RangesOf(config, width_step)) {
    RETURN_IF_ERROR(
        CheckSetting(range.key, range.value, range.low, range.high));
  }
  if (config.net().width() % width_step != 0) {
    return BadInput("net.width is ", config.net().width(),
                    "; use a multiple of ", width_step);
  }
  if (config.net().max_width() % kWidthStep != 0) {
    return BadInput("net.max_width is ", config.net().max_width(),
                    "; use a multiple of ", kWidthStep);
  }
  if (config.net().grow_positions() > 0 && !architecture->can_widen)
    return BadInput(
        "only a sparse net can grow; leave net.grow_positions at 0");
  const proto::StorageConfig& storage = config.storage();
  if (storage.games_megabytes() != 0 &&
      storage.games_megabytes() < 2 * storage.shard_megabytes()) {
    return BadInput(
        "storage.games_megabytes must hold two shards; raise it, or lower "
        "storage.shard_megabytes");
  }
  if (config.training().held_out_one_in() == 1) {
    return BadInput(
        "training.held_out_one_in is 1, which leaves nothing to train on");
  }
  return In("search", CheckSearchConfig(config.search()));
}

absl::StatusOr<proto::RunRecord> PlanRecord(const RunPlan& plan) {
  RETURN_IF_ERROR(CheckVariants(plan.variants));
  const RunDirectory directory(plan.directory);
  proto::RunRecord record;
  if (directory.HasRecord()) {
    ASSIGN_OR_RETURN(record, directory.ReadRecord());
    RETURN_IF_ERROR(CheckNetMayBecome(plan, record.config().net()));
    RETURN_IF_ERROR(CheckOptimizerStays(plan, record.config().training()));
  } else {
    if (ArchitectureName(plan.changes.net()) == kModule) {
      RETURN_IF_ERROR(ReadPreset(kModule, *record.mutable_config()));
      record.mutable_config()->mutable_net()->set_width(kModuleWidth);
    }
    absl::BitGen random;
    record.set_id(absl::StrCat(
        absl::Hex(absl::Uniform<uint64_t>(random), absl::kZeroPad16)));
  }
  proto::RunConfig& config = *record.mutable_config();
  config.MergeFrom(plan.changes);
  if (!config.net().has_width()) LetGrowWithBudget(*config.mutable_net());
  // Stated, so that a later default cannot change it.
  config.mutable_net()->set_width(config.net().width());
  config.mutable_net()->set_blocks(config.net().blocks());
  RETURN_IF_ERROR(CheckConfig(config));
  for (const VariantPtr& variant : plan.variants)
    RETURN_IF_ERROR(EncoderFor(variant->rules(), config.net()).status());
  RETURN_IF_ERROR(MergeVariants(plan, record));
  return record;
}

}  // namespace wildzero
