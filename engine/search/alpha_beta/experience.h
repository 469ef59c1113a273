// What one thread of alpha-beta learns as it goes, beyond what the net knows.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>

#include "engine/rules/action.h"
#include "engine/search/alpha_beta/transpositions.h"

namespace wildzero {

// Tallies that fade as they fill. They are found by hashes, so that their size
// does not depend on the board or its pieces.
template <int kIndexBits>
class Tallies {
 public:
  static constexpr int kFull = 8192;

  void Clear() { tallies_.fill(0); }
  int Get(uint64_t key) const { return tallies_[Index(key)]; }
  void Add(uint64_t key, int amount) {
    int16_t& tally = tallies_[Index(key)];
    tally += amount - tally * std::abs(amount) / kFull;
  }

 private:
  static size_t Index(uint64_t key) {
    return key * 0x9e3779b97f4a7c15 >> (64 - kIndexBits);
  }

  std::array<int16_t, 1 << kIndexBits> tallies_{};
};

class Experience {
 public:
  // The circumstances of a position.
  struct Context {
    Color side;
    Action last_move;
    Action own_last_move;
    uint64_t pawns;  // Hashes of where these stand.
    uint64_t own_pieces;
  };

  void Clear() {
    moves_.Clear();
    errors_.Clear();
  }

  // How much more often a move has proved best than the others: -3 to 3.
  float Merit(const Context& context, Action move) const {
    int total = 0;
    for (const uint64_t key : MoveKeys(context, move)) total += moves_.Get(key);
    return static_cast<float>(total) / kFull;
  }
  void NoteMove(const Context& context, Action move, int depth, bool best) {
    const int amount = std::min(150 * depth - 60, 1200) * (best ? 1 : -1);
    for (const uint64_t key : MoveKeys(context, move)) moves_.Add(key, amount);
  }

  // What searches have found to add to the net's guess in like positions.
  Score Correction(const Context& context) const {
    int total = 0;
    for (const uint64_t key : ErrorKeys(context)) total += errors_.Get(key);
    return total / kTallyPerScore;
  }
  void NoteError(const Context& context, Score error, int depth) {
    const int amount = std::clamp(error * depth, -kFull / 4, kFull / 4);
    for (const uint64_t key : ErrorKeys(context)) errors_.Add(key, amount);
  }

 private:
  static constexpr int kFull = Tallies<1>::kFull;
  static constexpr int kTallyPerScore = 110;

  // Of an earlier move, only the piece and its target count.
  static uint64_t Key(Color side, Action earlier, Action move) {
    const uint64_t arrival = earlier.piece() << 7 | earlier.to();
    return (arrival << 32 | move.bits()) << 2 | side;
  }
  // For the move alone, as a reply, and as a follow-up.
  static std::array<uint64_t, 3> MoveKeys(const Context& context, Action move) {
    return {Key(context.side, kNoMove, move),
            Key(context.side, context.last_move, move),
            Key(context.side, context.own_last_move, move) + 2};
  }
  static std::array<uint64_t, 3> ErrorKeys(const Context& context) {
    return {context.pawns + context.side, context.own_pieces + context.side,
            Key(context.side, context.own_last_move, context.last_move)};
  }

  Tallies<17> moves_;
  Tallies<16> errors_;
};

}  // namespace wildzero
