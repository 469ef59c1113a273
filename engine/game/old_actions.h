// Brings the actions of games that were stored by release 0.1.0 up to date.
#pragma once

#include <cstdint>

#include "engine/rules/action.h"

namespace wildzero {

// Their bits, from the lowest: target square (7), origin square (7), type (4),
// piece (5), the extra's value plus one (5), board (1), whether it was refused
// (1), and which extra that is (2).
constexpr Action ActionOfVersion1(uint32_t bits) {
  const auto take = [&](int width) {
    const auto field = static_cast<int>(bits & ((1U << width) - 1));
    bits >>= width;
    return field;
  };
  const Square to = take(7);
  const Square from = take(7);
  const auto type = static_cast<Action::Type>(take(4));
  Action action(type, take(5), from, to);
  const int extra_value = take(5) - 1;
  action = action.OnBoard(take(1));
  if (take(1) != 0) action = action.Refused();
  if (extra_value < 0) return action;
  return action.With(static_cast<Action::Extra>(take(2)), extra_value);
}

// These two take a repeated field of proto/game.proto or proto/lab.proto.
template <typename Actions>
void MigrateActions(Actions& actions) {
  for (uint32_t& bits : actions) bits = ActionOfVersion1(bits).bits();
}

template <typename GameRecords>
void MigrateGames(GameRecords& games) {
  for (auto& game : games) {
    MigrateActions(*game.mutable_actions());
    MigrateActions(*game.mutable_policy_actions());
  }
}

}  // namespace wildzero
