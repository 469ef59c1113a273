// Mates a lone king that cannot be seen. Its squares are known as a set, which
// each try splits by what the umpire would say, so the search looks at sets and
// needs no guess at the truth.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/search/search.h"

namespace wildzero {

// Reads only what the chooser of a game may know.
class KingHunt {
 public:
  // Whether the chooser faces such a king, and has a piece or a pawn that can
  // fence it in.
  static bool Suits(const Game& game);

  // One of the game's Choices(). Its depth is the hunter's moves.
  SearchReport Think(const Game& game, const SearchLimits& limits);
  void Forget() { visited_.clear(); }

 private:
  // How the hunter's pieces have stood, so that it does not go round in
  // circles.
  std::vector<uint64_t> visited_;
};

}  // namespace wildzero
