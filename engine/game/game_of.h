// The Game around each kind of state.
#pragma once

#include <memory>
#include <utility>

#include "engine/board/width_dispatch.h"
#include "engine/game/game.h"
#include "engine/game/game_state.h"
#include "engine/game/hidden/visibility.h"
#include "engine/game/magic/magic_moves.h"
#include "engine/game/null_move.h"
#include "engine/game/plain_state.h"
#include "engine/rules/position_setup.h"

namespace wildzero {

template <typename State>
class GameOf : public Game {
 public:
  GameOf(const Variant& variant, State state)
      : variant_(variant), state_(std::move(state)) {}

  const Variant& variant() const final { return variant_; }
  Color side() const final { return state_.position().side; }
  int move_number() const final { return state_.position().move_number; }
  bool at_chance() const final { return state_.at_chance(); }
  Color mover() const final { return state_.mover(); }
  Color chooser() const final { return state_.chooser(); }

  ActionList Legal() const final {
    ActionList actions;
    state_.Legal(actions);
    return actions;
  }
  void Apply(Action action) override { state_.Apply(action); }
  Outcome outcome() const final { return state_.outcome(); }

  Square CastlingPartner(Action castling) const final {
    const auto& position = state_.position();
    return CastlingRook(position.castling & position.by_color[position.side],
                        castling.from(), castling.type());
  }
  const PartMemory& memory() const final { return state_.position().memory; }
  StateRef state() const final { return &state_; }

 protected:
  const Variant& variant_;
  State state_;
};

template <typename Bits>
class PlainGame final : public GameOf<PlainState<Bits>> {
  using GameOf<PlainState<Bits>>::state_;

 public:
  using GameOf<PlainState<Bits>>::GameOf;

  std::unique_ptr<Game> Clone() const override {
    return std::make_unique<PlainGame>(*this);
  }
  // Nothing repeats across a null move, so the history starts anew.
  void Apply(Action action) override {
    if (action != kNullMove)
      return WithBestInstructionsFor<Bits>([&] { state_.Apply(action); });
    Position<Bits> position = state_.position();
    HandOverTurn(position);
    ++position.quiet_plies;
    state_ = PlainState<Bits>(position);
  }
  bool InCheckOn(int /*board*/) const override {
    return InCheck(state_.position(), state_.position().side);
  }
  Setup Snapshot(int /*board*/) const override {
    return ToSetup(state_.position());
  }
  uint64_t Key() const override { return state_.position().Key(); }
  uint64_t Perft(int depth) const override {
    const Position<Bits>& position = state_.position();
    if (position.rules().places_walls())
      return CountWalledPaths(position, depth);
    return depth == 0 ? 1 : CountPaths(position, depth);
  }

 private:
  [[gnu::noinline]] static uint64_t CountWalledPaths(
      const Position<Bits>& position, int depth) {
    if (depth == 0) return 1;
    if (SpecialEnding(position).over()) return 0;
    if (depth == 1 && position.memory.wall_due) return CountMoves(position);
    ActionList moves;
    GenerateMoves(position, moves);
    uint64_t paths = 0;
    for (const Action move : moves) {
      Position<Bits> next = position;
      MakeMove(next, move);
      paths += CountWalledPaths(next, depth - (next.memory.wall_due ? 0 : 1));
    }
    return paths;
  }

  static uint64_t CountPaths(const Position<Bits>& position, int depth) {
    if (SpecialEnding(position).over()) return 0;
    return depth == 1 ? CountMoves(position)
                      : CountLongerPaths(position, depth);
  }

  [[gnu::noinline]] static uint64_t CountLongerPaths(
      const Position<Bits>& position, int depth) {
    ActionList moves;
    GenerateMoves(position, moves);
    return WithBestInstructionsFor<Bits>([&] {
      uint64_t paths = 0;
      for (const Action move : moves) {
        Position<Bits> next = position;
        MakeMove(next, move);
        paths += CountPaths(next, depth - 1);
      }
      return paths;
    });
  }
};

template <typename Bits>
class GeneralGame final : public GameOf<GameState<Bits>> {
  using GameOf<GameState<Bits>>::state_;

 public:
  explicit GeneralGame(const GameState<Bits>& state)
      : GameOf<GameState<Bits>>(*state.variant, state) {}

  std::unique_ptr<Game> Clone() const override {
    return std::make_unique<GeneralGame>(*this);
  }
  const Rules& RulesOf(int board) const override {
    return PositionOn(board).rules();
  }
  int board() const override { return state_.turn.board; }
  void TurnTo(int board) override {
    Turn& turn = state_.turn;
    turn.unscheduled |= std::exchange(turn.board, board) != board;
  }
  bool InCheckOn(int board) const override {
    return Magic<Bits>::InCheck(PositionOn(board), PositionOn(board).side);
  }

  float Probability(Action outcome) const override {
    return state_.Probability(outcome);
  }
  Action RandomAction(Random& random) const override {
    return state_.at_chance() ? state_.DrawOutcome(random)
                              : Game::RandomAction(random);
  }

  bool HidesFrom(Color team) const override {
    return Visibility<Bits>::HidesFrom(state_, team);
  }
  ActionList Choices() const override {
    ActionList actions;
    state_.Choices(actions);
    return actions;
  }
  Action Attempt(Action choice) const override {
    return state_.Attempt(choice);
  }
  std::unique_ptr<Game> ViewOf(Color team) const override {
    return std::make_unique<GeneralGame>(Visibility<Bits>::View(state_, team));
  }
  Setup Snapshot(int board) const override {
    const MagicPosition<Bits>& position = PositionOn(board);
    Setup setup = ToSetup<Bits>(position);
    for (const Square square : Each(position.pieces()))
      setup.board[square] = position.At(square);
    setup.marked_in_hand.assign(position.marked_in_hand.begin(),
                                position.marked_in_hand.end());
    return setup;
  }
  uint64_t Key() const override {
    const uint64_t first = PositionOn(0).KeyWithMarks();
    return state_.rules().teams.enabled
               ? SubSeed(first, PositionOn(1).KeyWithMarks())
               : first;
  }
  uint64_t Perft(int depth) const override {
    return depth == 0 ? 1 : CountPaths(state_, depth);
  }

 private:
  const MagicPosition<Bits>& PositionOn(int board) const {
    return state_.boards[board].position;
  }

  static uint64_t CountPaths(const GameState<Bits>& state, int depth) {
    ActionList actions;
    state.Legal(actions);
    if (depth == 1) return actions.size();
    GameState<Bits> next = state;
    uint64_t paths = 0;
    for (const Action action : actions) {
      next.Apply(action);
      paths += CountPaths(next, depth - 1);
      next.RewindTo(state);
    }
    return paths;
  }
};

}  // namespace wildzero
