#include "tools/cli/run_start.h"

#include <fcntl.h>

#include <algorithm>

#include "engine/nn/net_config.h"
#include "engine/util/checksum.h"
#include "engine/util/status.h"
#include "tools/cli/command.h"
#include "tools/cli/console.h"
#include "tools/engine/net_finder.h"
#include "trainer/coordinator/first_net.h"
#include "trainer/coordinator/scale.h"
#include "trainer/pretraining.h"
#include "trainer/store/run_directory.h"

namespace wildzero {
namespace {

void Describe(const Pretrained& learned) {
  Warn(absl::StrCat(
      "learned from ", learned.games, " games and ", learned.positions,
      " positions",
      learned.read_all ? "" : ", which is all that --time allows"));
  if (learned.skipped > 0) {
    Warn(absl::StrCat("skipped ", learned.skipped,
                      "; the first: ", learned.first_skip.message()));
  }
}

}  // namespace

absl::Status TakeInitialNet(const std::string& place, RunPlan& plan) {
  absl::StatusOr<NetPtr> found = FindNet(place, *plan.variants[0]);
  if (!found.ok()) found = FindAnyNet(place);
  ASSIGN_OR_RETURN(plan.initial_net, found);
  const Net& net = *plan.initial_net;
  if (RunDirectory(plan.directory).HasRecord()) {
    Warn("--init applies only to variants that this run has not begun");
    return absl::OkStatus();
  }
  proto::NetConfig& shape = *plan.changes.mutable_net();
  if (shape.has_module())
    return BadInput("give --init or net.module, but not both");
  if (shape.has_width() && shape.width() != net.width())
    return BadInput(place, " is ", net.width(), " wide; leave net.width unset");
  if (shape.has_blocks() && net.blocks() > 0 && shape.blocks() != net.blocks())
    return BadInput(place, " has ", net.blocks(),
                    " blocks; leave net.blocks unset");
  const bool is_sized = shape.has_width();
  CopyShape(net, shape);
  if (!is_sized) LetGrowWithBudget(shape);
  if (net.stored().tensors().has_module())
    shape.set_module_hash(Sha256(net.stored().tensors().module()));
  return absl::OkStatus();
}

absl::Status CheckGames(const Path& games, const RunPlan& plan) {
  if (plan.variants.size() != 1) return BadUsage("--games is for one variant");
  if (RunDirectory(plan.directory).HasRecord() || IsPipeOrDevice(games))
    return absl::OkStatus();
  return File::Open(games, O_RDONLY).status();
}

absl::Status LearnFromGames(const Path& games, int threads,
                            const StopSignal& stop, RunPlan& plan) {
  RETURN_IF_ERROR(CheckGames(games, plan));
  ASSIGN_OR_RETURN(const proto::RunRecord record, PlanRecord(plan));
  if (RunDirectory(plan.directory).HasRecord()) {
    Warn("--games applies only to a new run, and this one is resumed");
    return absl::OkStatus();
  }
  const Stopwatch clock;
  const VariantPtr& variant = plan.variants[0];
  ASSIGN_OR_RETURN(const NetPtr first,
                   FirstNet(plan.initial_net, record.config().net(), variant));
  ProgressLine progress;
  ASSIGN_OR_RETURN(const Pretrained learned,
                   Pretrain({games, variant, record.config(), first, threads,
                             std::min(plan.time, plan.total_time) / 2},
                            stop, [&](const Pretrained& so_far) {
                              if (progress.Due())
                                progress.Show(absl::StrCat(
                                    "learning from games: ", so_far.games));
                            }));
  Describe(learned);
  plan.initial_net = learned.net;
  for (absl::Duration* time : {&plan.time, &plan.total_time})
    *time = std::max(*time - clock.Elapsed(), *time / 4);
  return absl::OkStatus();
}

}  // namespace wildzero
