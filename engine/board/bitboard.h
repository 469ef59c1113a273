// Sets of squares, one bit each.
#pragma once

#include <bit>
#include <cstdint>
#include <type_traits>

#include "engine/board/bits256.h"

namespace wildzero {

// Numbered rank by rank from a1.
using Square = int;
inline constexpr Square kNoSquare = -1;
inline constexpr int kMaxSquares = 256;

// With Bits256, these are the widths that positions are compiled for.
using Bits64 = uint64_t;
using Bits128 = __uint128_t;
// For code that serves boards of every size.
using SquareSet = Bits256;

template <typename Bits>
inline constexpr int kSquaresIn = sizeof(Bits) * 8;

template <typename Bits = SquareSet>
constexpr Bits Bit(Square square) {
  if constexpr (std::is_same_v<Bits, Bits256>) {
    return Bits256::WithBit(square);
  } else {
    return Bits{1} << square;
  }
}

template <typename Bits>
constexpr bool Has(Bits set, Square square) {
  return ((set >> square) & 1) != 0;
}
constexpr bool Has(const Bits256& set, Square square) {
  return Has(set.word(square >> 6), square & 63);
}

template <typename Bits>
constexpr bool HasSeveral(Bits set) {
  return (set & (set - 1)) != 0;
}

constexpr Bits64 LowHalf(Bits128 set) { return static_cast<Bits64>(set); }
constexpr Bits64 HighHalf(Bits128 set) { return LowHalf(set >> 64); }

constexpr int Count(Bits64 set) { return std::popcount(set); }
constexpr int Count(Bits128 set) {
  return Count(LowHalf(set)) + Count(HighHalf(set));
}
constexpr int Count(const Bits256& set) {
  return Count(set.word(0)) + Count(set.word(1)) + Count(set.word(2)) +
         Count(set.word(3));
}

// The set must not be empty.
constexpr Square First(Bits64 set) { return __builtin_ctzll(set); }
constexpr Square Last(Bits64 set) { return 63 - __builtin_clzll(set); }
constexpr Square First(Bits128 set) {
  return LowHalf(set) != 0 ? First(LowHalf(set)) : 64 + First(HighHalf(set));
}
constexpr Square Last(Bits128 set) {
  return HighHalf(set) != 0 ? 64 + Last(HighHalf(set)) : Last(LowHalf(set));
}
constexpr Square First(const Bits256& set) {
  int index = 0;
  while (index < Bits256::kWords - 1 && set.word(index) == 0) ++index;
  return 64 * index + First(set.word(index));
}
constexpr Square Last(const Bits256& set) {
  int index = Bits256::kWords - 1;
  while (index > 0 && set.word(index) == 0) --index;
  return 64 * index + Last(set.word(index));
}

// The members of a set, for a range-based loop.
template <typename Bits>
class Each {
 public:
  constexpr explicit Each(Bits set) : rest_(set) {}

  constexpr Each begin() const { return *this; }
  constexpr Each end() const { return Each(0); }
  constexpr bool operator==(const Each&) const = default;
  constexpr int operator*() const {
    if constexpr (sizeof(Bits) <= sizeof(Bits64)) {
      return First(Bits64{rest_});
    } else {
      return First(rest_);
    }
  }
  constexpr void operator++() { rest_ &= rest_ - 1; }

 private:
  Bits rest_;
};

}  // namespace wildzero
