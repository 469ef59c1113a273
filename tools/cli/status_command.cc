#include <functional>
#include <iostream>

#include "absl/strings/str_format.h"
#include "engine/arena/elo.h"
#include "engine/util/status.h"
#include "engine/util/text.h"
#include "proto/rpc/clients.h"
#include "tools/cli/best_net_text.h"
#include "tools/cli/commands.h"
#include "tools/cli/common_flags.h"
#include "tools/cli/run_progress.h"
#include "tools/cli/status_json.h"
#include "tools/engine/known_net.h"
#include "trainer/store/run_directory.h"

namespace wildzero {
namespace {

class StatusCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Text("--run DIR", directory_, "A run's directory");
    flags.Text("--coordinator HOST:PORT", coordinator_, "A live coordinator");
    flags.Json(json_);
    security_.Declare(flags);
  }

  absl::Status Run() override {
    if (directory_.empty() == coordinator_.empty())
      return BadUsage("give --run or --coordinator");
    ASSIGN_OR_RETURN(const proto::RunStatus status, Read());
    if (json_) {
      std::cout << StatusJson(status,
                              std::bind_front(&StatusCommand::NetName, this))
                << "\n";
      return absl::OkStatus();
    }
    for (const proto::VariantStatus& variant : status.variants())
      Print(variant);
    std::cout << "Workers: " << status.workers() << "\n";
    return absl::OkStatus();
  }

 private:
  absl::StatusOr<proto::RunStatus> Read() const {
    if (!directory_.empty()) return RunDirectory(directory_).ReadStatus();

    ASSIGN_OR_RETURN(const Security security, security_.Read());
    return ConnectToCoordinator(coordinator_, security)->GetStatus({});
  }

  // A path if we have the directory, and otherwise a hash; "" if there is none.
  std::string NetName(const proto::VariantStatus& variant, int number) const {
    if (number < 1 || number > variant.nets_size()) return "";
    if (directory_.empty()) return variant.nets(number - 1).hash();
    return RunDirectory(directory_).NetFile(variant.name(), number).string();
  }
  std::string BestNet(const proto::VariantStatus& variant) const {
    return NetName(variant, variant.best());
  }

  void Print(const proto::VariantStatus& variant) const {
    const proto::TrainingCounts& counts = variant.counts();
    std::cout << absl::StrFormat(
        "%s: %d games, of which %d%s hit the move cap; %d positions, %d "
        "steps\n",
        variant.name(), counts.games(), counts.capped_games(),
        Share(counts.capped_games(), counts.games()), counts.positions(),
        counts.steps());
    if (counts.value_loss() > 0) {
      std::cout << absl::StrFormat(
          "  Loss: value %s (held out %s), policy %s (held out %s)\n",
          LossText(counts.value_loss()), LossText(counts.held_out_value_loss()),
          LossText(counts.policy_loss()),
          LossText(counts.held_out_policy_loss()));
    }
    for (const auto& [worker, games] : counts.rejected_games()) {
      std::cout << "  Rejected " << games << " games from " << Quote(worker)
                << "\n";
    }
    for (int number = 1; const proto::KeptNet& net : variant.nets()) {
      std::cout << absl::StrFormat(
          "  Net %d%s, after %.0f s and %d positions: %s\n", number++,
          net.width() == variant.nets(0).width()
              ? ""
              : absl::StrCat(", ", net.width(), " wide"),
          net.seconds_trained(), net.positions(), RatingText(net));
    }
    PrintBestNet(variant);
  }

  void PrintBestNet(const proto::VariantStatus& variant) const {
    const std::string name = BestNet(variant);
    if (name.empty()) {
      std::cout << "  Best net: none yet\n";
      return;
    }
    const proto::KeptNet& best = variant.nets(variant.best() - 1);
    std::cout << "  Best net: "
              << (DeservesTitle(best) ? name + "\n  Strength:      "
                                      : "none yet; " + name + " is ")
              << StrengthText(best) << "\n";
    if (!directory_.empty() && !IsWeakerThanUntrained(best))
      std::cout << AgainstShipped(name, best);
  }

  std::string directory_;
  std::string coordinator_;
  bool json_ = false;
  SecurityFlags security_;
};

}  // namespace

CommandInfo StatusInfo() {
  return Describe<StatusCommand>("status", "Describes a run, live or stopped",
                                 "--run runs/atomic");
}

}  // namespace wildzero
