#include <iostream>

#include "engine/variants/catalog.h"
#include "tools/cli/commands.h"
#include "tools/cli/common_flags.h"
#include "tools/cli/console.h"
#include "tools/engine/net_finder.h"
#include "tools/web/site.h"

namespace wildzero {
namespace {

class WebCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.List("VARIANT", variants_,
               "Names or .textproto files, to offer first");
    flags.Text("--run DIR", run_,
               "A run to show and play; by default all those under runs/");
    flags.Text(
        "--net NET", options_.net,
        "A net, a run or a folder of either, for the variants that it fits");
    flags.Text("--folder DIR", folder_,
               "Where it keeps games, variants and their runs; by default "
               "studio/");
    flags.Text("--listen HOST:PORT", listen_,
               "By default 127.0.0.1:8400, or any port if that is taken");
    flags.Text("--coordinator HOST:PORT", coordinator_,
               "A live run to show as well");
    flags.Threads(threads_);
    flags.Seed(options_.seed);
    device_.Declare(flags);
    security_.Declare(flags);
  }

  absl::Status Run() override {
    const StopSignal& stop = Interrupt();
    RETURN_IF_ERROR(device_.Use(threads_));
    RETURN_IF_ERROR(CompleteOptions());
    Site site(options_);
    const auto listen = [&](const std::string& address) {
      return HttpServer::Listen(address,
                                security_.insecure
                                    ? HttpServer::Reach::kNetwork
                                    : HttpServer::Reach::kLoopback,
                                std::bind_front(&Site::Answer, &site));
    };
    auto server = listen(listen_.empty() ? "127.0.0.1:8400" : listen_);
    if (!server.ok() && listen_.empty()) server = listen("127.0.0.1:0");
    RETURN_IF_ERROR(server.status());
    std::cout << "wildzero is listening on http://" << (*server)->address()
              << "/\n"
              << std::flush;
    stop.Sleep(absl::InfiniteDuration());
    return absl::OkStatus();
  }

 private:
  absl::Status CompleteOptions() {
    options_.threads = static_cast<int>(threads_);
    options_.program = ProgramPath();
    // No path may be taken for a flag.
    if (!folder_.empty())
      options_.folder = folder_.starts_with('-') ? "./" + folder_ : folder_;
    for (const std::string& name : variants_) {
      ASSIGN_OR_RETURN(VariantPtr variant, LoadVariant(name));
      options_.variants.push_back(std::move(variant));
    }
    if (NamesOneNet(options_.net) && options_.net != "untrained") {
      ASSIGN_OR_RETURN(const NetPtr only, FindAnyNet(options_.net));
      options_.variants.push_back(only->variant());
    }
    if (!run_.empty()) {
      RETURN_IF_ERROR(RunDirectory(run_).ReadStatus().status());
      options_.runs.only = run_;
    }
    if (coordinator_.empty()) return absl::OkStatus();
    ASSIGN_OR_RETURN(const Security security, security_.Read());
    RETURN_IF_ERROR(CheckMayConnect(coordinator_, security));
    options_.runs.coordinator = ConnectToCoordinator(coordinator_, security);
    options_.runs.coordinator_name = coordinator_;
    return absl::OkStatus();
  }

  std::vector<std::string> variants_;
  std::string run_;
  std::string folder_;
  std::string listen_;
  std::string coordinator_;
  int64_t threads_ = 1;
  SiteOptions options_;
  DeviceFlag device_;
  SecurityFlags security_;
};

}  // namespace

CommandInfo WebInfo() {
  return Describe<WebCommand>(
      "web", "Serves a page to play, design, train and analyse variants on",
      "three-check");
}

}  // namespace wildzero
