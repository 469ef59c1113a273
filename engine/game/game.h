// A game in progress, of any variant.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "absl/status/statusor.h"
#include "engine/game/variant.h"
#include "engine/rules/action.h"
#include "engine/rules/setup.h"
#include "engine/util/random.h"

namespace wildzero {

template <typename Bits>
class PlainState;
template <typename Bits>
class GeneralState;

// The concrete state behind a Game, for the loops that are compiled for each.
using StateRef =
    std::variant<const PlainState<Bits64>*, const PlainState<Bits128>*,
                 const GeneralState<Bits64>*, const GeneralState<Bits128>*>;

// Its variant must outlive it.
class Game {
 public:
  virtual ~Game() = default;
  virtual std::unique_ptr<Game> Clone() const = 0;

  virtual const Variant& variant() const = 0;
  const Rules& rules() const { return variant().rules(); }

  // Whether chance acts next.
  virtual bool at_chance() const = 0;
  // The side whose pieces move next, which is the net's point of view.
  virtual Color mover() const = 0;
  // The team that picks that move: the other one under "worst move".
  virtual Color chooser() const = 0;
  virtual int move_number() const = 0;
  virtual bool in_check() const = 0;

  // The moves, or the outcomes of chance. They go on after a draw that players
  // would have to claim, though outcome() is then over.
  virtual ActionList Legal() const = 0;
  // Of an outcome of chance.
  virtual float Probability(Action action) const = 0;
  // `action` must be legal.
  virtual void Apply(Action action) = 0;
  virtual Outcome outcome() const = 0;

  // Where the rook of a legal castling move stands.
  virtual Square CastlingPartner(Action castling) const = 0;
  virtual Setup Snapshot() const = 0;
  std::string Fen() const;
  // Equal for positions that count as a repetition.
  virtual uint64_t Key() const = 0;

  // What a net is told. `rows` needs room for each of `moves`.
  virtual void Encode(Inputs& inputs, std::span<const Action> moves,
                      MoveRows* rows) const = 0;

  // The number of sequences of `depth` legal actions.
  virtual uint64_t Perft(int depth) const = 0;

  virtual StateRef state() const = 0;
};

absl::StatusOr<std::unique_ptr<Game>> NewGame(const Variant& variant,
                                              std::string_view fen);

// Any legal move with equal odds, or an outcome of chance with its own. There
// must be one.
Action RandomAction(const Game& game, Random& random);

}  // namespace wildzero
