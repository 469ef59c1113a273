// Turns a run's status, now and then, into events for TensorBoard and the
// dashboard. Their step is the count of positions.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "proto/services.pb.h"
#include "trainer/store/event_file.h"
#include "trainer/store/run_directory.h"

namespace wildzero {

inline constexpr std::string_view kSecondsTag = "progress/seconds";

// Follows one variant.
class Sampler {
 public:
  // Nothing if it is too soon after the last event, unless this is the `last`.
  // The first call only notes where the run stands.
  std::optional<proto::Event> Sample(const proto::RunStatus& run,
                                     const proto::VariantStatus& variant,
                                     bool last = false);

 private:
  std::optional<double> seconds_;
  proto::TrainingCounts counts_;
  // As they stood when the shares of the results were last given.
  proto::TrainingCounts results_;
  int rated_net_ = 0;
};

class Journal {
 public:
  // `start` counts the starts of the run's coordinator.
  Journal(RunDirectory directory, uint32_t start)
      : directory_(std::move(directory)), start_(start) {}

  absl::Status Note(const proto::RunStatus& status, bool last);

 private:
  struct Page {
    Sampler sampler;
    std::optional<EventFile> file;
  };

  const RunDirectory directory_;
  const uint32_t start_;
  std::map<std::string, Page> pages_;
};

}  // namespace wildzero
