// A run's status for Prometheus.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "proto/services.pb.h"
#include "tools/web/http.h"

namespace wildzero {

// In its text format, version 0.0.4.
std::string MetricsText(const proto::RunStatus& status);

// At /metrics. `read` is called on the server's threads.
absl::StatusOr<std::unique_ptr<HttpServer>> ServeMetrics(
    const std::string& address, bool insecure,
    std::function<proto::RunStatus()> read);

}  // namespace wildzero
