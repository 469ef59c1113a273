// One stage of a pawn race: the play until the next capture, or move of a pawn
// or a rival. All squares of the defender's king are solved together, as a set.
#pragma once

#include <utility>
#include <vector>

#include "engine/rules/position.h"

namespace wildzero {

// Where the attacker's king and queen stand. Without a queen, hers is 0.
struct Post {
  static constexpr int kSquares = kSquaresIn<Bits64>;

  static Post At(int index) { return {index % kSquares, index / kSquares}; }
  int index() const { return queen * kSquares + king; }

  Square king;
  Square queen;
};

// A piece to which the defender has promoted.
struct Rival {
  bool exists() const { return kind != kNoKind; }
  bool operator==(const Rival&) const = default;

  Kind kind = kNoKind;
  Square square = 0;
  int free_moves = 0;  // After those, it must be captured wherever it goes.
};

struct RaceStage {
  int posts() const {
    return Post::kSquares * (has_queen ? Post::kSquares : 1);
  }
  // Without the defender's king.
  Bits64 Occupied(Post post) const {
    return ours | theirs | Bit<Bits64>(post.king) |
           (has_queen ? Bit<Bits64>(post.queen) : 0) |
           (rival.exists() ? Bit<Bits64>(rival.square) : 0);
  }

  bool operator==(const RaceStage&) const = default;
  template <typename Hash>
  friend Hash AbslHashValue(Hash hash, const RaceStage& stage) {
    return Hash::combine(std::move(hash), stage.ours, stage.theirs,
                         stage.has_queen, stage.rival.kind, stage.rival.square,
                         stage.rival.free_moves);
  }

  Bits64 ours;  // The attacker's pawns.
  Bits64 theirs;
  bool has_queen;
  Rival rival = {};  // Only beside a queen.
};

// By post, squares of the defender's king.
struct StageResults {
  std::vector<Bits64> lost;  // With the defender to move.
  std::vector<Bits64> held;  // With the attacker to move: legal, and not won.
};

}  // namespace wildzero
