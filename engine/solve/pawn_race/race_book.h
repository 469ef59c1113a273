// The winner's moves in a proven pawn race, against every defence, up to the
// first promotion.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "engine/rules/action.h"
#include "engine/rules/position.h"
#include "engine/util/file.h"

namespace wildzero {

class RaceBook {
 public:
  // All the books of `folders` for the rules that have this fingerprint.
  static RaceBook Read(std::span<const Path> folders,
                       const std::string& fingerprint);
  // Under a name that tells the rules and the root.
  absl::Status Write(const Path& folder, const std::string& fingerprint,
                     const Position<Bits64>& root);

  // The positions have only kings and pawns.
  void Add(const Position<Bits64>& position, Action move) {
    entries_.push_back({PlacementOf(position), move.bits()});
  }
  // For a book that has been read.
  std::optional<Action> Find(const Position<Bits64>& position) const;

 private:
  // Each side's pawns, and then the kings' squares and the side to move.
  using Placement = std::array<uint64_t, 3>;
  struct Entry {
    auto operator<=>(const Entry&) const = default;

    Placement placement;
    uint64_t move;
  };

  static Placement PlacementOf(const Position<Bits64>& position);

  std::vector<Entry> entries_;
};

}  // namespace wildzero
