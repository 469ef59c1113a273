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
    // `from` holds the piece's marks.
    kDrop,
    // `to` is the face, from 0. `from` is 1 if the opponent chooses the move.
    kRoll,
    // `to` is the rank, from 0 for an ace to 12 for a king. `from` is the suit:
    // hearts, diamonds, spades or clubs.
    kCard,
    // `to` is an index into the variant's gifts.
    kGift,
    // The piece on `to` gets the item that has just been drawn.
    kBearer,
    // Bacteria appear among the eight squares from 8 * `piece`: one bit each,
    // the low four in `to` and the high four in `from`.
    kSeeding,
    // The pawn that a rotation has left on `to` becomes `piece`.
    kPromotion,
    kPass,
    // The opponent picks a piece, whose owner then picks its move. `from` is a
    // Whereabouts plus four times the piece's marks.
    kPick,
    // A wall goes on `to`.
    kWall,
    // A pass that the rules allow, and that counts as a move. `from` and `to`
    // are the square of the side's first king, or else of its first piece.
    kRest,
  };
  // What a move may say beside its piece and squares.
  enum Extra : uint8_t {
    kNewKind,         // What the piece becomes.
    kGateAtOrigin,    // The kind that enters on `from`.
    kGateAtRook,      // The kind that enters where the castling rook stood.
    kVictimOnTheWay,  // Which of the 3x3 squares around `from` it clears.
  };
  enum Whereabouts : uint8_t { kOnBoard, kInHand, kUnseen };
  static constexpr int kKingCard = 12;
  static constexpr int kSuits = 4;
  static constexpr int kSeedingSquares = 8;

  // Uninitialised, so that a list costs nothing to make.
  Action() = default;
  constexpr explicit Action(uint32_t bits) : bits_(bits) {}
  constexpr Action(Type type, Kind piece, Square from, Square to)
      : bits_(to | from << kFromShift | TypeBits(type) | piece << kPieceShift) {
  }

  static constexpr Action Drop(Kind piece, Square to, Marks marks = 0) {
    return {kDrop, piece, marks, to};
  }
  static constexpr Action Pass() { return {kPass, 0, 0, 0}; }
  static constexpr Action Wall(Square square) { return {kWall, 0, 0, square}; }
  static constexpr Action Pick(Whereabouts where, Kind piece, Marks marks,
                               Square square = 0) {
    return {kPick, piece, where + 4 * marks, square};
  }
  static constexpr Action Seeding(int strip, int squares) {
    return {kSeeding, strip, squares >> 4, squares & 15};
  }
  constexpr Action OnBoard(int board) const {
    return Action((bits_ & ~kBoardBit) | (board == 0 ? 0 : kBoardBit));
  }
  // A try that turned out to be illegal, where pieces are hidden.
  constexpr Action Refused() const { return Action(bits_ | kRefusedBit); }
  // As it is tried by a player who cannot tell whether it will capture.
  constexpr Action AsTry() const {
    const uint32_t type_bits = captures() ? TypeBits(type()) : 0;
    return Action(bits_ & ~kRefusedBit & ~type_bits);
  }
  constexpr Action PromotingTo(Kind kind) const { return With(kNewKind, kind); }
  constexpr Action With(Extra extra, int value) const {
    return Action(bits_ | (FirstDetailOf(extra) + value) << kDetailShift);
  }

  constexpr uint32_t bits() const { return bits_; }
  constexpr Square to() const { return Field(0, 8); }
  constexpr Square from() const { return Field(kFromShift, 8); }
  constexpr Type type() const {
    return static_cast<Type>(form() <= kDrop ? form() : kDrop + 1 + detail());
  }
  constexpr Kind piece() const { return Field(kPieceShift, 5); }
  constexpr bool has_extra() const { return detail() != 0 && form() <= kDrop; }
  // kNewKind if there is none.
  constexpr Extra extra() const {
    if (!has_extra()) return kNewKind;
    if (detail() >= FirstDetailOf(kVictimOnTheWay)) return kVictimOnTheWay;
    if (detail() >= FirstDetailOf(kGateAtOrigin)) return kGateAtOrigin;
    return castles() ? kGateAtRook : kNewKind;
  }
  constexpr int extra_value() const {
    return detail() - FirstDetailOf(extra());
  }
  constexpr bool promotes() const { return has_extra() && extra() == kNewKind; }
  constexpr bool gates() const {
    return extra() == kGateAtOrigin || extra() == kGateAtRook;
  }
  constexpr bool captures_on_the_way() const {
    return extra() == kVictimOnTheWay;
  }
  // The kind that stands on `to` afterwards.
  constexpr Kind arriving() const {
    return promotes() ? extra_value() : piece();
  }
  constexpr bool captures() const {
    return form() == kCapture || form() == kEnPassant;
  }
  constexpr bool castles() const {
    return form() == kKingside || form() == kQueenside;
  }

  constexpr int board() const { return (bits_ & kBoardBit) == 0 ? 0 : 1; }
  constexpr bool refused() const { return (bits_ & kRefusedBit) != 0; }
  // Whether it counts as a ply: it moves or drops a piece, or is a rest.
  constexpr bool is_move() const {
    return (type() <= kDrop || type() == kRest) && !refused();
  }
  constexpr bool is_chance() const {
    return type() >= kRoll && type() <= kPromotion;
  }
  // Of a drop or a pick.
  constexpr Marks marks() const {
    return type() == kPick ? from() / 4 : from();
  }
  constexpr Whereabouts whereabouts() const {
    return static_cast<Whereabouts>(from() % 4);
  }
  constexpr SquareSet seeded() const {
    return SquareSet(from() << 4 | to()) << kSeedingSquares * piece();
  }

  constexpr auto operator<=>(const Action&) const = default;

 private:
  static constexpr int kFromShift = 8;
  static constexpr int kFormShift = 16;
  static constexpr int kPieceShift = 19;
  static constexpr int kDetailShift = 24;
  static constexpr uint32_t kBoardBit = 1U << 30;
  static constexpr uint32_t kRefusedBit = 1U << 31;

  // The types after kDrop have no extra. They share a form, and differ in
  // detail.
  static constexpr uint32_t TypeBits(Type type) {
    constexpr int kOther = kDrop + 1;
    if (type < kOther) return type << kFormShift;
    return kOther << kFormShift | (type - kOther) << kDetailShift;
  }
  // Castling cannot promote, so kGateAtRook has the details of kNewKind.
  static constexpr int FirstDetailOf(Extra extra) {
    if (extra == kVictimOnTheWay) return 1 + 2 * kMaxKinds;
    return extra == kGateAtOrigin ? 1 + kMaxKinds : 1;
  }

  constexpr int form() const { return Field(kFormShift, 3); }
  constexpr int detail() const { return Field(kDetailShift, 6); }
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

  template <typename Change>
  void Transform(Change change) {
    std::transform(begin(), end(), actions_.data(), change);
  }
  template <typename Test>
  void RemoveIf(Test test) {
    size_ = std::remove_if(actions_.data(), actions_.data() + size_, test) -
            actions_.data();
  }
  // Keeps the actions that pass `test`, or all of them if none does.
  template <typename Test>
  void Prefer(Test test) {
    if (std::any_of(begin(), end(), test)) {
      RemoveIf([&](Action action) { return !test(action); });
    }
  }

 private:
  size_t size_ = 0;
  std::array<Action, kMaxActions> actions_;
};

}  // namespace wildzero
