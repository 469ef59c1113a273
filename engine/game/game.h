// A game in progress, of any variant.
#pragma once

#include <cstdint>
#include <memory>
#include <variant>

#include "engine/game/variant.h"
#include "engine/rules/action.h"
#include "engine/rules/setup.h"
#include "engine/util/random.h"

namespace wildzero {

template <typename Bits>
class PlainState;
template <typename Bits>
struct GameState;

// The concrete state behind a Game, for the loops that are compiled for each.
using StateRef =
    std::variant<const PlainState<Bits64>*, const PlainState<Bits128>*,
                 const PlainState<Bits256>*, const GameState<Bits64>*,
                 const GameState<Bits128>*, const GameState<Bits256>*>;

// Its variant must outlive it. A team goes by its colour on the first board.
// The defaults are for two sides that take turns on one open board.
class Game {
 public:
  virtual ~Game() = default;
  virtual std::unique_ptr<Game> Clone() const = 0;

  virtual const Variant& variant() const = 0;
  // For the shape that a board now has.
  virtual const Rules& RulesOf(int /*board*/) const {
    return variant().rules();
  }

  // The board in play: 0 for A, and 1 for B. The next three are about it.
  virtual int board() const { return 0; }
  const Rules& rules() const { return RulesOf(board()); }
  virtual Color side() const = 0;
  virtual int move_number() const = 0;
  // Makes it this board's turn, as if the clocks had allowed that.
  virtual void TurnTo(int /*board*/) {}

  // Whether chance acts next.
  virtual bool at_chance() const = 0;
  // The team whose pieces move next, which is the net's point of view.
  virtual Color mover() const = 0;
  // The team that picks that move: the other one under "worst move".
  virtual Color chooser() const = 0;
  // Of the side to move there.
  virtual bool InCheckOn(int board) const = 0;

  // The moves, or the outcomes of chance. They go on after a draw that players
  // would have to claim, though outcome() is then over.
  virtual ActionList Legal() const = 0;
  // Of an outcome of chance.
  virtual float Probability(Action /*outcome*/) const { return 0; }
  // Any legal move with equal odds, or an outcome of chance with its own. There
  // must be one.
  virtual Action RandomAction(Random& random) const;

  // Whether there are pieces that `team` cannot see.
  virtual bool HidesFrom(Color /*team*/) const { return false; }
  // What the chooser may try in a game that is not over, which tells it nothing
  // that is hidden. With nothing hidden, the legal moves.
  virtual ActionList Choices() const { return Legal(); }
  // What comes of one of those, or of a legal move: that move, or a refusal.
  virtual Action Attempt(Action choice) const { return choice; }
  // The game as `team` sees it, to be shown but not played.
  virtual std::unique_ptr<Game> ViewOf(Color /*team*/) const { return Clone(); }
  // `action` must be legal, or a refusal from Attempt().
  virtual void Apply(Action action) = 0;
  virtual Outcome outcome() const = 0;

  // Where the rook of a legal castling move stands.
  virtual Square CastlingPartner(Action castling) const = 0;
  // Without the state of the turn.
  virtual Setup Snapshot(int board) const = 0;
  // Equal for positions that count as a repetition.
  virtual uint64_t Key() const = 0;

  // How far the turn on the board in play has come, under rules with steps.
  virtual const PartMemory& memory() const = 0;

  // The number of sequences of `depth` legal actions. Under plain rules, a move
  // and the wall that follows it count as one.
  virtual uint64_t Perft(int depth) const = 0;

  virtual StateRef state() const = 0;
};

// Under plain rules, and under any others. engine/notation makes games from
// text.
template <typename Bits>
std::unique_ptr<Game> MakeGame(const Variant& variant,
                               const Position<Bits>& position);
template <typename Bits>
std::unique_ptr<Game> MakeGame(const GameState<Bits>& state);

}  // namespace wildzero
