// --metrics, for the commands that run a coordinator.
#pragma once

#include <memory>
#include <string>

#include "absl/synchronization/mutex.h"
#include "engine/util/status.h"
#include "tools/cli/command.h"
#include "tools/cli/console.h"
#include "tools/web/metrics.h"

namespace wildzero {

class MetricsFlag {
 public:
  void Declare(Flags& flags) {
    flags.Text("--metrics HOST:PORT", address_,
               "Serves /metrics there, for Prometheus");
  }

  // Does nothing without the flag.
  absl::Status Serve(bool insecure) {
    if (address_.empty()) return absl::OkStatus();
    ASSIGN_OR_RETURN(server_, ServeMetrics(address_, insecure, [this] {
                       const absl::MutexLock lock(mutex_);
                       return status_;
                     }));
    Warn(absl::StrCat("metrics at http://", server_->address(), "/metrics"));
    return absl::OkStatus();
  }

  void Update(const proto::RunStatus& status) {
    const absl::MutexLock lock(mutex_);
    if (server_ != nullptr) status_ = status;
  }

 private:
  std::string address_;
  absl::Mutex mutex_;
  proto::RunStatus status_ ABSL_GUARDED_BY(mutex_);
  std::unique_ptr<HttpServer> server_;
};

}  // namespace wildzero
