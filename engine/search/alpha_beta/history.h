// What one thread of alpha-beta learns as it goes: the history of moves, with
// continuations, and the correction history of the static evaluation.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>

#include "engine/rules/action.h"
#include "engine/search/alpha_beta/transposition_table.h"

namespace wildzero {

// Counts that fade as they fill. They are found by hashes, so that their
// size does not depend on the board or its pieces.
template <int kIndexBits>
class HistoryTable {
 public:
  static constexpr int kFull = 8192;

  void Clear() { entries_.fill(0); }
  void Prefetch(uint64_t key) const {
    __builtin_prefetch(&entries_[Index(key)]);
  }
  int Get(uint64_t key) const { return entries_[Index(key)]; }
  void Add(uint64_t key, int amount) {
    int16_t& entry = entries_[Index(key)];
    entry += amount - entry * std::abs(amount) / kFull;
  }

 private:
  // A move's low bits are its target, so those of one piece share cache lines.
  static size_t Index(uint64_t key) {
    constexpr uint64_t kLowBits = kMaxSquares - 1;
    return ((key & ~kLowBits) * 0x9e3779b97f4a7c15 >> (64 - kIndexBits)) ^
           (key & kLowBits);
  }

  std::array<int16_t, 1 << kIndexBits> entries_{};
};

class SearchHistory {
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
    corrections_.Clear();
  }

  void PrefetchMoveHistory(const Context& context, Action move) const {
    for (const uint64_t key : MoveKeys(context, move)) moves_.Prefetch(key);
  }
  void PrefetchCorrection(const Context& context) const {
    for (const uint64_t key : CorrectionKeys(context))
      corrections_.Prefetch(key);
  }

  // How much more often a move has proved best than the others: -3 to 3.
  float MoveHistory(const Context& context, Action move) const {
    int total = 0;
    for (const uint64_t key : MoveKeys(context, move)) total += moves_.Get(key);
    return static_cast<float>(total) / kFull;
  }
  // `merit` is 1 for a move that proved best, and -1 for one tried before it.
  void UpdateMoveHistory(const Context& context, Action move, int depth,
                         float merit) {
    const auto amount = static_cast<int>(
        merit * static_cast<float>(std::min(380 * depth - 150, 1200)));
    for (const uint64_t key : MoveKeys(context, move)) moves_.Add(key, amount);
  }

  // What searches have found to add to the net's evaluation in like positions.
  Score Correction(const Context& context) const {
    int total = 0;
    for (const uint64_t key : CorrectionKeys(context))
      total += corrections_.Get(key);
    return total / kCorrectionPerScore;
  }
  void UpdateCorrection(const Context& context, Score error, int depth) {
    const int amount = std::clamp(error * depth, -kFull / 4, kFull / 4);
    for (const uint64_t key : CorrectionKeys(context))
      corrections_.Add(key, amount);
  }

 private:
  static constexpr int kFull = HistoryTable<1>::kFull;
  static constexpr int kCorrectionPerScore = 110;

  // Of an earlier move, only the piece and its target count.
  static uint64_t Key(Color side, Action earlier, Action move) {
    const uint64_t arrival = earlier.piece() * kMaxSquares + earlier.to();
    return (arrival << 1 | side) << 32 | move.bits();
  }
  // For the move alone, as a reply, and as a follow-up.
  static std::array<uint64_t, 3> MoveKeys(const Context& context, Action move) {
    constexpr uint64_t kFollowUp = uint64_t{1} << 48;
    return {Key(context.side, kNoMove, move),
            Key(context.side, context.last_move, move),
            Key(context.side, context.own_last_move, move) | kFollowUp};
  }
  static std::array<uint64_t, 3> CorrectionKeys(const Context& context) {
    return {context.pawns + context.side, context.own_pieces + context.side,
            Key(context.side, context.own_last_move, context.last_move)};
  }

  HistoryTable<17> moves_;
  HistoryTable<16> corrections_;
};

}  // namespace wildzero
