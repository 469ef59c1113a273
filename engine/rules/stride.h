// How pieces move.
#pragma once

#include <cstdint>

namespace wildzero {

// One direction of movement, as White plays it.
struct Stride {
  enum Way : uint8_t {
    kFree,         // Repeats its leap until it meets a piece.
    kLame,         // The same, but each leap can be blocked on its way.
    kHopper,       // Moves only beyond the first piece that it meets.
    kGrasshopper,  // Lands only just beyond that piece.
  };
  static constexpr int kUnlimited = 128;

  bool operator==(const Stride&) const = default;

  int files = 0;
  int ranks = 0;
  int range = 1;  // The most leaps; for a hopper, those beyond its hurdle.
  Way way = kFree;
  bool quiet = true;
  bool capture = true;
  bool initial = false;
};

}  // namespace wildzero
