// The pieces of a definition, and where they start.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "tools/import/values.h"

namespace wildzero {

// A kind of piece, as a variant file has it. A piece that turns into another by
// `promotedPieceType` has a second form, of that other's type.
struct Form {
  std::string name;
  std::string letter;
  std::string type;
  std::string moves;
  std::string promotes_to;        // The name of its second form, or "".
  std::string captured_as;        // For a second form, the name of the first.
  std::array<int, 2> at_start{};  // By colour, in hand too.
};

struct Army {
  std::vector<Form> forms;
  std::string fen;
  std::array<int, 2> checks = {1, 1};  // As the FEN counts them.
};

Army ReadArmy(Values& values, const Geometry& board);

}  // namespace wildzero
