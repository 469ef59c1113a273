// The values of the flags of `match`.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "engine/arena/elo.h"
#include "engine/arena/player.h"

namespace wildzero {

struct Entrant {
  PlayerFactory factory;
  bool batched = false;  // As Architecture::batched.
};

inline bool IsOutsideEngine(std::string_view player) {
  return player.starts_with("uci:") || player.starts_with("xboard:");
}

// `options` are NAME=VALUE.
absl::StatusOr<Entrant> ParsePlayer(const std::string& player,
                                    const VariantPtr& variant,
                                    const std::vector<std::string>& options);

// Exactly one must be given, as one limit or as two with a comma between.
absl::StatusOr<std::array<Allowance, 2>> ParseAllowances(
    const std::string& nodes, const std::string& move_time,
    const std::string& clock);

// For games that are limited by nodes, from a book of this many `openings`.
void WarnIfOpeningsRepeat(size_t openings, int64_t games);

// "LOW,HIGH".
absl::StatusOr<Sprt> ParseSprt(const std::string& text);

}  // namespace wildzero
