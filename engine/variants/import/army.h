// The pieces of a definition, and where they start.
#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "engine/variants/import/peer_betza.h"
#include "engine/variants/import/values.h"

namespace wildzero {

// A kind of piece, as a variant file has it. A piece that turns into another by
// `promotedPieceType` has a second form, of that other's type.
struct Form {
  std::string name;
  std::string letter;
  std::string type;
  PieceMoves moves;
  std::string promotes_to;        // The name of its second form, or "".
  std::string promoted_from;      // For a second form, the name of the first.
  std::array<int, 2> at_start{};  // By colour, in hand too.
};

struct Army {
  int CountForms(const std::string& type) const {
    return static_cast<int>(std::ranges::count(forms, type, &Form::type));
  }
  bool HasKing() const { return CountForms("king") > 0; }

  std::vector<Form> forms;
  std::string fen;
  std::string castling;         // The letters of the rights in it.
  bool has_idle_hands = false;  // The definition's FEN has, without drops.
  std::array<int, 2> checks = {1, 1};  // As the FEN counts them.
};

Army ReadArmy(Values& values, const Geometry& board);

}  // namespace wildzero
