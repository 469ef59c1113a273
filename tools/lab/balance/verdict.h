// What a variant's figures come to, in plain words.
#pragma once

#include <string>

#include "absl/time/time.h"
#include "tools/lab/report/report.h"

namespace wildzero {

// What a measurement was given.
struct Spending {
  // The flag that gives `times` as much, such as "--time 25m".
  std::string Times(double times) const;

  absl::Duration time;  // Infinite if the games were the limit.
  int64_t games;
  int64_t nodes;
};

// Marks as unknown the main figures whose intervals are too wide to be of use.
void MarkUnknown(const Spending& spent, VariantReport& report);

// Fills in `verdict` and `next_steps` from the rest. `argument` is the variant
// as a command takes it.
void AddVerdict(const Spending& spent, const std::string& argument,
                VariantReport& report);

}  // namespace wildzero
