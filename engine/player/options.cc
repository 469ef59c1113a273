#include "engine/player/options.h"

#include "absl/strings/ascii.h"
#include "engine/messages/error_location.h"
#include "engine/messages/settings.h"
#include "engine/messages/textproto.h"
#include "engine/util/file.h"
#include "engine/util/status.h"
#include "engine/util/text.h"

namespace wildzero {
namespace {

absl::Status MergeFile(std::string_view path, proto::SearchConfig& config) {
  if (path.empty()) return absl::OkStatus();
  ASSIGN_OR_RETURN(const std::string text, ReadFile(path, kMaxTextprotoBytes));
  proto::RunConfig written;
  RETURN_IF_ERROR(ParseTextproto(text, path, written));
  const SourceFile file{std::string(path), text};
  RETURN_IF_ERROR(WithErrorLocation(
      AtField({"search"}, CheckSearchConfig(written.search())), written,
      {&file, 1}));
  config.MergeFrom(written.search());
  return absl::OkStatus();
}

absl::Status SetAlgorithm(std::string_view name, proto::SearchConfig& config) {
  proto::SearchConfig::Algorithm algorithm{};
  if (!proto::SearchConfig::Algorithm_Parse(
          absl::AsciiStrToUpper(FoldName(name)), &algorithm)) {
    return BadInput("there is no search ", Quote(name),
                    "; use auto, mcts or alphabeta");
  }
  config.set_algorithm(algorithm);
  return absl::OkStatus();
}

}  // namespace

absl::Status CheckSearchConfig(const proto::SearchConfig& config) {
  absl::Status status =
      CheckSetting("exploration", config.exploration(), 0, 100);
  status.Update(
      CheckSetting("exploration_growth", config.exploration_growth(), 0, 100));
  status.Update(
      CheckSetting("first_play_penalty", config.first_play_penalty(), -2, 2));
  status.Update(CheckSetting("policy_temperature", config.policy_temperature(),
                             0.01, 100));
  status.Update(
      CheckSetting("tree_megabytes", config.tree_megabytes(), 1, 16384));
  status.Update(CheckSetting("threads", config.threads(), 1, 1024));
  status.Update(
      CheckSetting("standing_margin", config.standing_margin(), 0, 10000));
  status.Update(
      CheckSetting("futility_margin", config.futility_margin(), 0, 10000));
  status.Update(CheckSetting("reduction", config.reduction(), 0, 10));
  status.Update(
      CheckSetting("policy_reduction", config.policy_reduction(), 0, 10));
  status.Update(
      CheckSetting("pruning_surprise", config.pruning_surprise(), 0, 100));
  return status;
}

absl::Status SetSearchOption(proto::SearchConfig& config, std::string_view name,
                             std::string_view value) {
  if (FoldName(name) == "search") return SetAlgorithm(value, config);
  proto::SearchConfig changed = config;
  RETURN_IF_ERROR(
      FoldName(name) == "config"
          ? MergeFile(value, changed)
          : SetField(changed,
                     FoldName(name) == "hash" ? "tree_megabytes" : name,
                     value));
  RETURN_IF_ERROR(CheckSearchConfig(changed));
  config = changed;
  return absl::OkStatus();
}

}  // namespace wildzero
