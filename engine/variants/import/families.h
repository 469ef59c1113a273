// The families of keys. Each has a file, and writes one side's rules.
#pragma once

#include <string>

#include "engine/game/variant.h"
#include "engine/variants/import/side_view.h"

namespace wildzero {

// `rules` has a piece for each form of the army, in the same order, and its
// regions are as that side sees the board. Rules of the whole game are written
// for both sides alike. A family may read what those above it have written.
using Family = void(const SideView& side, proto::Variant& rules);

Family TranslateMoves;
Family TranslatePalaces;
Family TranslatePromotion;
Family TranslateProgress;
Family TranslateRoyalty;
Family TranslateCastling;
Family TranslateCaptures;
Family TranslateDrops;
Family TranslateGates;
Family TranslateFlips;
Family TranslatePasses;
Family TranslateWalls;
Family TranslateGoal;
Family TranslateMates;
Family TranslateExtinction;
Family TranslateConnections;
Family TranslateRepetition;
Family TranslateCounting;
Family TranslateMaterial;

// Calls `visit(form, piece)` for each form of the army.
template <typename Visit>
void ForEachPiece(const SideView& side, proto::Variant& rules, Visit visit) {
  int index = 0;
  for (const Form& form : side.army.forms)
    visit(form, *rules.mutable_pieces(index++));
}

// Whether any piece passes `test`.
template <typename Test>
bool AnyPiece(const proto::Variant& rules, Test test) {
  return std::ranges::any_of(rules.pieces(), test);
}

// Gives `piece` moves that it has only from a region, unless either is empty.
void AddZone(const SideView& side, SquareSet from, const std::string& moves,
             bool en_passant, proto::Piece& piece);

// This side's letters in the castling field of the start.
std::string CastlingLetters(const SideView& side);

// Refuses a start whose rights `variant` reads otherwise than Fairy-Stockfish.
void RefuseOtherRights(const SideView& side, const Variant& variant);

}  // namespace wildzero
