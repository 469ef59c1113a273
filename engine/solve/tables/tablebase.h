// Perfect play with few pieces, from retrograde tables that are built as they
// are needed.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "engine/game/game.h"
#include "engine/solve/proof.h"
#include "engine/solve/tables/prospect.h"
#include "engine/util/file.h"

namespace wildzero {

// For one thread at a time.
class Tablebase {
 public:
  // The ways to place four pieces on 64 squares, which take seconds to solve,
  // and five, which take minutes.
  static constexpr double kSmall = 1 << 24;
  static constexpr double kLarge = 1 << 30;

  struct Options {
    double most_placements = kSmall;  // To build; more are only read.
    int64_t most_bytes = int64_t{1} << 32;
    Path folder = {};     // Where tables are looked for, if anywhere.
    bool writes = false;  // Whether new ones are kept there.
  };
  struct RankedMove {
    Action move;
    Prospect prospect;  // For its player.
  };

  // The squares to the power of the pieces. Infinite unless tables suit the
  // game: two sides in turn, without drops or castling, where repeating draws.
  static double PlacementsOf(const Game& game);

  static std::unique_ptr<Tablebase> Create(VariantPtr variant, Options options);
  virtual ~Tablebase() = default;

  // All the moves, the best first, of a game that has some and no more than
  // kLarge placements. Empty if it was cut short, or has failed.
  virtual std::vector<RankedMove> Rank(const Game& game,
                                       KeepGoing keep_going) = 0;
  // Whether the last call needed more than the options allow.
  virtual bool has_failed() const = 0;
};

}  // namespace wildzero
