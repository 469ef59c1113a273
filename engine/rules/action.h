// Anything that can happen next in a game: a move, or an outcome of chance.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "engine/board/bitboard.h"
#include "engine/rules/types.h"

namespace wildzero {

// Stored games hold these bits, so their layout is fixed; see proto/game.proto.
class Action {
 public:
  enum Type : uint8_t {
    kQuiet,
    kCapture,
    kEnPassant,
    // `to` is where the king lands.
    kKingside,
    kQueenside,
    kDrop,
    // `to` is the face, from 0. `from` is 1 if the opponent chooses the move.
    kRoll,
  };

  // Uninitialised, so that a list costs nothing to make.
  Action() = default;
  constexpr explicit Action(uint32_t bits) : bits_(bits) {}
  constexpr Action(Type type, Kind piece, Square from, Square to)
      : bits_(to | from << kFromShift | type << kTypeShift |
              piece << kPieceShift) {}

  static constexpr Action Drop(Kind piece, Square to) {
    return {kDrop, piece, 0, to};
  }
  constexpr Action PromotingTo(Kind kind) const {
    return Action(bits_ | (kind + 1) << kPromotionShift);
  }

  constexpr uint32_t bits() const { return bits_; }
  constexpr Square to() const { return Field(0, 7); }
  constexpr Square from() const { return Field(kFromShift, 7); }
  constexpr Type type() const {
    return static_cast<Type>(Field(kTypeShift, 4));
  }
  constexpr Kind piece() const { return Field(kPieceShift, 5); }
  constexpr bool promotes() const { return Field(kPromotionShift, 5) != 0; }
  // The kind that stands on `to` afterwards.
  constexpr Kind arriving() const {
    return promotes() ? Field(kPromotionShift, 5) - 1 : piece();
  }
  constexpr bool captures() const {
    return type() == kCapture || type() == kEnPassant;
  }
  constexpr bool castles() const {
    return type() == kKingside || type() == kQueenside;
  }

  constexpr auto operator<=>(const Action&) const = default;

 private:
  static constexpr int kFromShift = 7;
  static constexpr int kTypeShift = 14;
  static constexpr int kPieceShift = 18;
  static constexpr int kPromotionShift = 23;

  constexpr int Field(int shift, int width) const {
    return static_cast<int>(bits_ >> shift & ((1U << width) - 1));
  }

  uint32_t bits_;
};

// Rules that could allow more actions at once are refused on loading.
inline constexpr int kMaxActions = 16384;

class ActionList {
 public:
  // Written out, so that value-initialising does not zero the array.
  ActionList() {}  // NOLINT(modernize-use-equals-default)
  ActionList(const ActionList& other) { *this = other; }
  ActionList& operator=(const ActionList& other) {
    if (this != &other) std::ranges::copy(other, actions_.begin());
    size_ = other.size_;
    return *this;
  }

  void push_back(Action action) { actions_[size_++] = action; }
  // Adds `pattern`, whose target is square 0, with each of `targets`.
  template <typename Bits>
  void AddTargets(Action pattern, Bits targets) {
    Action* next = &actions_[size_];
    size_ += Count(targets);
    for (const Square to : Each(targets)) *next++ = Action(pattern.bits() | to);
  }
  void clear() { size_ = 0; }
  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  Action operator[](size_t index) const { return actions_[index]; }
  const Action* begin() const { return actions_.data(); }
  const Action* end() const { return actions_.data() + size_; }
  bool contains(Action action) const {
    return std::find(begin(), end(), action) != end();
  }

  // Keeps the actions that pass `test`, or all of them if none does.
  template <typename Test>
  void Prefer(Test test) {
    if (std::none_of(begin(), end(), test)) return;
    const Action* last =
        std::remove_if(actions_.data(), actions_.data() + size_,
                       [&](Action a) { return !test(a); });
    size_ = last - begin();
  }

 private:
  size_t size_ = 0;
  std::array<Action, kMaxActions> actions_;
};

}  // namespace wildzero
