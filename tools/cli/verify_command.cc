#include <iostream>
#include <nlohmann/json.hpp>

#include "engine/util/status.h"
#include "tools/cli/commands.h"
#include "tools/cli/common_flags.h"
#include "tools/cli/console.h"
#include "tools/util/json_text.h"
#include "trainer/verify.h"

namespace wildzero {
namespace {

constexpr size_t kMostMessages = 50;

class VerifyCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Text("--run DIR", directory_, "A run's directory, live or stopped",
               Flags::kRequired);
    flags.Threads(threads_);
    flags.Json(json_);
  }

  absl::Status Run() override {
    RETURN_IF_ERROR(DeviceFlag().Use(threads_));
    ASSIGN_OR_RETURN(
        const Verification found,
        VerifyRun(RunDirectory(directory_), static_cast<int>(threads_)));
    for (const std::string& note : found.notes) Warn("note: " + note);
    for (size_t i = 0; i < std::min(found.damage.size(), kMostMessages); ++i)
      Warn(found.damage[i]);
    if (json_) {
      Json json = Json::object();
      json["games"] = found.games;
      json["shards"] = found.shards;
      json["nets"] = found.nets;
      json["checkpoints"] = found.checkpoints;
      json["damage"] = found.damage;
      json["notes"] = found.notes;
      std::cout << JsonText(json) << "\n";
    } else {
      std::cout << absl::StrCat(
          "Checked ", found.games, " games in ", found.shards, " shards, ",
          found.nets, " nets and ", found.checkpoints, " checkpoints: ",
          found.damage.empty() ? "all sound"
                               : absl::StrCat(found.damage.size(), " faults"),
          ".\n");
    }
    // Each has had its message.
    return found.damage.empty() ? absl::OkStatus() : BadInput("");
  }

 private:
  std::string directory_;
  int64_t threads_ = 1;
  bool json_ = false;
};

}  // namespace

CommandInfo VerifyInfo() {
  return Describe<VerifyCommand>(
      "verify", "Checks everything that a run has stored", "--run runs/atomic");
}

}  // namespace wildzero
