// The winner's moves in a proven pawn race, against every defence, up to the
// first promotion.
#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "engine/rules/action.h"
#include "engine/rules/position.h"
#include "engine/util/file.h"

namespace wildzero {

struct RaceEntry {
  auto operator<=>(const RaceEntry&) const = default;

  Bits64 black_pawns;
  uint32_t kings;  // Their squares, and the side to move.
  uint32_t move;
};

class RaceBook {
 public:
  // All the books of `folders` for the rules that have this fingerprint.
  static RaceBook Read(std::span<const Path> folders,
                       const std::string& fingerprint);
  // Under a name that tells the rules and the root.
  absl::Status Write(const Path& folder, const std::string& fingerprint,
                     const Position<Bits64>& root);

  // The positions have only kings and pawns.
  void Add(const Position<Bits64>& position, Action move);
  // For a book that has been read.
  std::optional<Action> Find(const Position<Bits64>& position) const;

 private:
  // Both are by White's pawns. A page is unpacked only to look in it, since a
  // whole book has millions of positions.
  std::map<Bits64, std::vector<RaceEntry>> added_;
  std::multimap<Bits64, std::string> packed_pages_;
};

}  // namespace wildzero
