// An unsigned integer of 256 bits, with the operators that bitboards use.
#pragma once

#include <array>
#include <cstdint>

namespace wildzero {

class Bits256 {
 public:
  static constexpr int kWords = 4;
  static constexpr int kWordBits = 64;

  constexpr Bits256() = default;
  // It widens silently, and narrows only when asked.
  constexpr Bits256(__uint128_t low)  // NOLINT(google-explicit-constructor)
      : words_{static_cast<uint64_t>(low),
               static_cast<uint64_t>(low >> kWordBits), 0, 0} {}
  constexpr explicit operator uint64_t() const { return words_[0]; }
  constexpr explicit operator __uint128_t() const {
    return __uint128_t{words_[1]} << kWordBits | words_[0];
  }

  // The lowest is 0.
  constexpr uint64_t word(int index) const { return words_[index]; }

  friend constexpr bool operator==(const Bits256& a, const Bits256& b) {
    const Bits256 changed = a ^ b;
    return (changed.word(0) | changed.word(1) | changed.word(2) |
            changed.word(3)) == 0;
  }

  friend constexpr Bits256 operator&(const Bits256& a, const Bits256& b) {
    return ByWord([&](int i) { return a.word(i) & b.word(i); });
  }
  friend constexpr Bits256 operator|(const Bits256& a, const Bits256& b) {
    return ByWord([&](int i) { return a.word(i) | b.word(i); });
  }
  friend constexpr Bits256 operator^(const Bits256& a, const Bits256& b) {
    return ByWord([&](int i) { return a.word(i) ^ b.word(i); });
  }
  constexpr Bits256 operator~() const {
    return ByWord([&](int i) { return ~word(i); });
  }
  constexpr Bits256& operator&=(const Bits256& b) { return *this = *this & b; }
  constexpr Bits256& operator|=(const Bits256& b) { return *this = *this | b; }
  constexpr Bits256& operator^=(const Bits256& b) { return *this = *this ^ b; }

  friend constexpr Bits256 operator-(const Bits256& a, const Bits256& b) {
    const __uint128_t borrow = a.Half(0) < b.Half(0) ? 1 : 0;
    return {a.Half(0) - b.Half(0), a.Half(1) - b.Half(1) - borrow};
  }
  constexpr Bits256 operator-() const { return Bits256() - *this; }

  // `count` is from 0 to 255.
  constexpr Bits256 operator<<(int count) const {
    if (count >= kHalfBits) return {0, Half(0) << (count - kHalfBits)};
    const __uint128_t carried = Half(0) >> 1 >> (kHalfBits - 1 - count);
    return {Half(0) << count, Half(1) << count | carried};
  }
  constexpr Bits256 operator>>(int count) const {
    if (count >= kHalfBits) return Half(1) >> (count - kHalfBits);
    const __uint128_t carried = Half(1) << 1 << (kHalfBits - 1 - count);
    return {Half(0) >> count | carried, Half(1) >> count};
  }

  // Quicker than a shift.
  static constexpr Bits256 WithBit(int index) {
    const uint64_t bit = uint64_t{1} << (index & (kWordBits - 1));
    return ByWord([&](int i) { return i == index / kWordBits ? bit : 0; });
  }

 private:
  static constexpr int kHalfBits = 2 * kWordBits;

  constexpr Bits256(__uint128_t low, __uint128_t high) : Bits256(low) {
    words_[2] = static_cast<uint64_t>(high);
    words_[3] = static_cast<uint64_t>(high >> kWordBits);
  }

  template <typename WordAt>
  static constexpr Bits256 ByWord(const WordAt& word_at) {
    Bits256 result;
    result.words_ = {word_at(0), word_at(1), word_at(2), word_at(3)};
    return result;
  }

  constexpr __uint128_t Half(int index) const {
    return __uint128_t{word(2 * index + 1)} << kWordBits | word(2 * index);
  }

  std::array<uint64_t, kWords> words_{};
};

}  // namespace wildzero
