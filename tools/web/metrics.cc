#include "tools/web/metrics.h"

#include <utility>

#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "engine/arena/elo.h"

namespace wildzero {
namespace {

// `label` is a further one, with its comma.
std::string Labels(const proto::VariantStatus& variant,
                   std::string_view label) {
  const std::string name = absl::StrReplaceAll(
      variant.name(), {{"\\", "\\\\"}, {"\"", "\\\""}, {"\n", "\\n"}});
  return absl::StrFormat("{variant=\"%s\"%s}", name, label);
}

class Exposition {
 public:
  explicit Exposition(const proto::RunStatus& status) : status_(status) {}

  // Counters are those whose names end in "_total".
  Exposition& Family(std::string_view name, std::string_view help) {
    name_ = name;
    absl::StrAppendFormat(
        &text_, "# HELP wildzero_%s %s\n# TYPE wildzero_%s %s\n", name, help,
        name, name.ends_with("_total") ? "counter" : "gauge");
    return *this;
  }

  Exposition& Value(double value, std::string_view labels = "") {
    absl::StrAppendFormat(&text_, "wildzero_%s%s %.15g\n", name_, labels,
                          value);
    return *this;
  }

  // `read` takes a variant's status.
  template <typename Read>
  Exposition& ByVariant(Read read, std::string_view label = "") {
    for (const proto::VariantStatus& variant : status_.variants()) {
      Value(static_cast<double>(std::invoke(read, variant)),
            Labels(variant, label));
    }
    return *this;
  }

  template <typename Number>
  Exposition& Count(Number (proto::TrainingCounts::*field)() const,
                    std::string_view label = "") {
    return ByVariant(
        [&](const auto& variant) { return (variant.counts().*field)(); },
        label);
  }

  // Leaves out a loss of 0, which has not been measured.
  Exposition& Loss(float (proto::TrainingCounts::*field)() const,
                   std::string_view label) {
    for (const proto::VariantStatus& variant : status_.variants()) {
      const float nats = (variant.counts().*field)();
      if (nats != 0) Value(nats, Labels(variant, label));
    }
    return *this;
  }

  const std::string& text() const { return text_; }

 private:
  const proto::RunStatus& status_;
  std::string_view name_;
  std::string text_;
};

double BestElo(const proto::VariantStatus& variant) {
  return ChainedElo(variant.nets(), variant.best()).elo;
}

int64_t Rejected(const proto::VariantStatus& variant) {
  int64_t total = 0;
  for (const auto& [worker, games] : variant.counts().rejected_games())
    total += games;
  return total;
}

}  // namespace

std::string MetricsText(const proto::RunStatus& status) {
  using Counts = proto::TrainingCounts;
  Exposition out(status);
  out.Family("workers", "Workers heard from lately.").Value(status.workers());
  out.Family("worker_threads", "Their threads.")
      .Value(static_cast<double>(status.worker_threads()));
  out.Family("trained_seconds_total", "Time trained, over all calls.")
      .Value(status.seconds_trained());
  out.Family("simulations_per_second", "Self-play's speed on one thread.")
      .Value(status.evaluations_per_second());
  out.Family("games_total", "Games stored.").Count(&Counts::games);
  out.Family("capped_games_total", "Games drawn for their length.")
      .Count(&Counts::capped_games);
  out.Family("rejected_games_total", "Games that the trainer refused.")
      .ByVariant(Rejected);
  out.Family("results_total", "Games stored since the trainer started.")
      .Count(&Counts::white_wins, R"(,result="white")")
      .Count(&Counts::black_wins, R"(,result="black")")
      .Count(&Counts::draws, R"(,result="draw")");
  out.Family("positions_total", "Positions stored.").Count(&Counts::positions);
  out.Family("backlog_positions", "Positions yet to be trained on.")
      .Count(&Counts::backlog);
  out.Family("steps_total", "Training steps.").Count(&Counts::steps);
  out.Family("samples_per_second", "The trainer's speed.")
      .Count(&Counts::samples_per_second);
  out.Family("loss", "Cross-entropy, in nats.")
      .Loss(&Counts::value_loss, R"(,head="value",games="training")")
      .Loss(&Counts::policy_loss, R"(,head="policy",games="training")")
      .Loss(&Counts::held_out_value_loss, R"(,head="value",games="held_out")")
      .Loss(&Counts::held_out_policy_loss,
            R"(,head="policy",games="held_out")");
  out.Family("simulations", "Simulations a move in self-play.")
      .ByVariant(&proto::VariantStatus::simulations);
  out.Family("nets", "Nets kept.").ByVariant(&proto::VariantStatus::nets_size);
  out.Family("elo", "The best net's Elo over the first.").ByVariant(BestElo);
  return out.text();
}

absl::StatusOr<std::unique_ptr<HttpServer>> ServeMetrics(
    const std::string& address, bool insecure,
    std::function<proto::RunStatus()> read) {
  return HttpServer::Listen(
      address,
      insecure ? HttpServer::Reach::kNetworkByAnyName
               : HttpServer::Reach::kLoopback,
      [read = std::move(read)](
          const HttpRequest& request) -> absl::StatusOr<HttpReply> {
        if (request.path != "/metrics")
          return absl::NotFoundError("the metrics are at /metrics");
        return HttpReply{"text/plain; version=0.0.4; charset=utf-8",
                         MetricsText(read())};
      });
}

}  // namespace wildzero
