// Finds better search settings for a net.
#pragma once

#include <string>
#include <vector>

#include "engine/arena/elo.h"
#include "tools/lab/lab.h"

namespace wildzero {

// A numeric field of SearchConfig, and its range. A range above zero is
// searched by ratios.
struct Knob {
  std::string name;
  double low;
  double high;
};

// "NAME=LOW,HIGH", or just "NAME" for one of UsualKnobs().
absl::StatusOr<Knob> ParseKnob(std::string_view text);
std::vector<Knob> UsualKnobs();

// An error if the games of `model` would not use this field of SearchConfig, so
// that tuning would give it a value from noise alone.
absl::Status CheckSearchUses(std::string_view field, const Series& model,
                             bool has_fast_net);

struct TunedSearch {
  proto::SearchConfig config;
  // Against the settings that it began with, in games of their own.
  proto::MatchTally confirmation;
  Sprt::Verdict verdict = Sprt::kUndecided;
};

// `model` has one player, whose settings are the start. Its games go to SPSA,
// and at most half as many again to the test.
absl::StatusOr<TunedSearch> TuneSearch(Lab& lab, const Series& model,
                                       const std::vector<Knob>& knobs,
                                       const Sprt& test);

}  // namespace wildzero
