// Compiles the parts of a variant file that go beyond one plain board.
#pragma once

#include "absl/status/status.h"
#include "engine/rules/rules.h"
#include "proto/variant.pb.h"

namespace wildzero {

// A piece's spells, and whether it is a bomb, ownerless or uncapturable. Its
// moves and promotions are in `side` already.
absl::Status CompilePowers(const Rules& rules, const proto::Piece& spec,
                           Kind kind, SideRules& side);

// The gifts, once the sides and the dice are in `rules`.
absl::Status CompileMagic(const proto::Variant& spec, Rules& rules);

// Refuses teams, cards and hidden pieces where they cannot work.
absl::Status CheckTurnRules(const Rules& rules);

}  // namespace wildzero
