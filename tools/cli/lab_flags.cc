#include "tools/cli/lab_flags.h"

#include <nlohmann/json.hpp>

#include "absl/strings/str_format.h"
#include "engine/messages/settings.h"
#include "engine/notation/epd.h"
#include "engine/player/options.h"
#include "engine/variants/opening_book.h"
#include "engine/variants/start.h"
#include "tools/cli/match_flags.h"
#include "tools/engine/nearest_net.h"
#include "tools/engine/net_finder.h"
#include "tools/util/json_text.h"

namespace wildzero {

void LabFlags::Declare(Flags& flags) {
  flags.Text(
      "--coordinator HOST:PORT", coordinator_,
      "Has that coordinator's workers play the games, those of training too");
  flags.Threads(threads_);
  flags.Json(json);
  device_.Declare(flags);
  security_.Declare(flags);
}

OutputGuard LabFlags::Guard(const Path& run) const {
  return OutputGuard().UsesRun(run).ReadsAddress(coordinator_).Reads(security_);
}

absl::StatusOr<std::unique_ptr<Lab>> LabFlags::Open(const Path& run) {
  RETURN_IF_ERROR(device_.Use(threads_));
  LabOptions options{run, static_cast<int>(threads_)};
  options.device = device_.name;
  options.nearest_net = NearestShippedNet;
  if (!coordinator_.empty()) {
    ASSIGN_OR_RETURN(const Security security, security_.Read());
    RETURN_IF_ERROR(CheckMayConnect(coordinator_, security));
    options.coordinator = ConnectToCoordinator(coordinator_, security);
  }
  progress_ = std::make_unique<ProgressLine>();
  options.progress = [this](std::string_view what, double share) {
    if (progress_ != nullptr && progress_->Due())
      progress_->Show(absl::StrFormat("%s: %.0f%%", what, 100 * share));
  };
  return std::make_unique<Lab>(std::move(options), Interrupt(),
                               ConsoleNotices());
}

void SeriesFlags::Declare(Flags& flags, const std::string& games_help) {
  flags.Number("--games N", games, 1, 10000000, games_help);
  flags.Number("--nodes N", nodes, 1, 1000000000, "New simulations a move");
  flags.Number("--movetime MS", milliseconds, 1, 1000000000,
               "Milliseconds a move, in place of --nodes");
  flags.Text("--book FILE", book,
             "Openings in EPD or PGN, in place of random ones");
}

absl::StatusOr<Series> SeriesFlags::Model(const VariantPtr& variant,
                                          uint64_t seed) const {
  Series series{variant, {proto::JobPlayer()}, games, seed};
  if (milliseconds > 0) {
    series.players[0].set_move_seconds(static_cast<double>(milliseconds) /
                                       1000);
  } else {
    series.players[0].set_nodes(nodes);
  }
  if (book.empty()) {
    RETURN_IF_ERROR(CheckPlayable(*variant));
    return series;
  }
  ASSIGN_OR_RETURN(series.openings, ReadBook(variant, book));
  if (milliseconds == 0) WarnIfOpeningsRepeat(series.openings.size(), games);
  Random random(seed);
  std::ranges::shuffle(series.openings, random);
  return series;
}

absl::Status SeatPlayer(Lab& lab, const std::string& name,
                        const VariantPtr& variant, proto::JobPlayer& player,
                        const std::vector<std::string>& options) {
  ASSIGN_OR_RETURN(const Entrant entrant, ParsePlayer(name, variant, options));
  if (name == "random" || IsOutsideEngine(name)) {
    // An engine that cannot start should say so before any training.
    RETURN_IF_ERROR(entrant.factory().status());
    player.set_outside(name);
    for (const std::string& option : options)
      absl::StrAppend(player.mutable_outside(), "\n", option);
    lab.AddOutsider(
        player.outside(), IsOutsideEngine(name),
        [name,
         options](const VariantPtr& played) -> absl::StatusOr<PlayerFactory> {
          ASSIGN_OR_RETURN(const Entrant started,
                           ParsePlayer(name, played, options));
          return started.factory;
        });
    return absl::OkStatus();
  }
  for (const std::string& option : options) {
    ASSIGN_OR_RETURN(const KeyValue setting, SplitKeyValue(option));
    RETURN_IF_ERROR(
        SetSearchOption(*player.mutable_search(), setting.key, setting.value));
  }
  if (name == "untrained") return absl::OkStatus();
  ASSIGN_OR_RETURN(const NetPtr net, FindNet(name, *variant));
  player.set_net(lab.AddNet(net));
  return absl::OkStatus();
}

absl::Status SeatOwnPlayer(Lab& lab, const std::string& name,
                           const VariantPtr& variant,
                           proto::JobPlayer& player) {
  if (name == "random" || IsOutsideEngine(name))
    return BadUsage("--net takes a net, a run or untrained");
  return SeatPlayer(lab, name, variant, player);
}

Json EstimateJson(const Estimate& estimate) {
  return Json{{"value", estimate.value},
              {"low", estimate.low},
              {"high", estimate.high}};
}

}  // namespace wildzero
