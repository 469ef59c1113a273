// Legal moves: by pin and check masks where the rules allow it, and otherwise
// by making each move and looking.
#pragma once

#include "engine/rules/action.h"
#include "engine/rules/position.h"

namespace wildzero {

// These three take no account of whether the game has ended by other rules.
template <typename Bits>
void GenerateMoves(const Position<Bits>& position, ActionList& moves);
template <typename Bits>
int CountMoves(const Position<Bits>& position);
template <typename Bits>
bool HasMove(const Position<Bits>& position);

// For rule parts: the legal moves before their `list_rules`, and the moves that
// there would be without check or any compulsion.
template <typename Bits>
void GenerateUsualMoves(const Position<Bits>& position, ActionList& moves);
template <typename Bits>
void GeneratePseudoLegalMoves(const Position<Bits>& position,
                              ActionList& moves);

}  // namespace wildzero
