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
  // How its leaps after the first go.
  enum Course : uint8_t {
    kStraight,
    kBent,      // All are the next leap.
    kCrooked,   // The first and the next take turns.
    kCircular,  // Each turns on as the next did from the first.
    kAgain,     // The first captures, and the next is the last.
  };
  static constexpr int kUnlimited = 256;

  bool operator==(const Stride&) const = default;

  // Reflects it in the directions whose sign is negative.
  void Reflect(int file_sign, int rank_sign) {
    files *= file_sign;
    ranks *= rank_sign;
    next_files *= file_sign;
    next_ranks *= rank_sign;
  }

  int files = 0;
  int ranks = 0;
  int range = 1;  // The most leaps; for a hopper, those beyond its hurdle.
  Way way = kFree;
  bool quiet = true;
  bool capture = true;
  bool initial = false;
  bool hurdle_is_adjacent = false;  // For a hopper.
  Course course = kStraight;
  int next_files = 0;
  int next_ranks = 0;
};

}  // namespace wildzero
