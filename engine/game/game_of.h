// The Game around each kind of state.
#pragma once

#include <memory>
#include <utility>

#include "engine/game/game.h"
#include "engine/game/general_state.h"
#include "engine/game/null_move.h"
#include "engine/game/plain_state.h"
#include "engine/game/secrecy.h"
#include "engine/game/table_fen.h"
#include "engine/rules/magic_moves.h"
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
  void Encode(Inputs& inputs, std::span<const Action> moves,
              MoveRows* rows) const final {
    state_.Encode(inputs, moves, rows);
  }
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
    if (action != kNullMove) return state_.Apply(action);
    Position<Bits> position = state_.position();
    HandOverTurn(position);
    ++position.quiet_plies;
    state_ = PlainState<Bits>(this->variant_.features(), position);
  }
  bool InCheckOn(int /*board*/) const override {
    return InCheck(state_.position(), state_.position().side);
  }
  Setup Snapshot(int /*board*/) const override {
    return ToSetup(state_.position());
  }
  uint64_t Key() const override { return state_.position().Key(); }
  uint64_t Perft(int depth) const override {
    return depth == 0 ? 1 : CountPaths(state_.position(), depth);
  }

 private:
  static uint64_t CountPaths(const Position<Bits>& position, int depth) {
    if (SpecialEnding(position).over()) return 0;
    if (depth == 1) return CountMoves(position);
    ActionList moves;
    GenerateMoves(position, moves);
    uint64_t paths = 0;
    for (const Action move : moves) {
      Position<Bits> next = position;
      MakeMove(next, move);
      paths += CountPaths(next, depth - 1);
    }
    return paths;
  }
};

template <typename Bits>
class GeneralGame final : public GameOf<GeneralState<Bits>> {
  using GameOf<GeneralState<Bits>>::state_;

 public:
  explicit GeneralGame(const Table<Bits>& table)
      : GameOf<GeneralState<Bits>>(*table.variant, GeneralState<Bits>(table)) {}

  std::unique_ptr<Game> Clone() const override {
    return std::make_unique<GeneralGame>(*this);
  }
  const Rules& RulesOf(int board) const override {
    return PositionOn(board).rules();
  }
  int board() const override { return table().turn.board; }
  void TurnTo(int board) override {
    Turn& turn = state_.table().turn;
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
    return Secrecy<Bits>::HidesFrom(table(), team);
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
    return std::make_unique<GeneralGame>(Secrecy<Bits>::View(table(), team));
  }
  std::string Announcement() const override {
    return table().umpire.calls.Text(table().rules().board);
  }

  Setup Snapshot(int board) const override {
    return TableFen<Bits>::Snapshot(table(), board);
  }
  uint64_t Key() const override {
    const uint64_t first = PositionOn(0).KeyWithMarks();
    return table().rules().teams.enabled
               ? SubSeed(first, PositionOn(1).KeyWithMarks())
               : first;
  }
  uint64_t Perft(int depth) const override {
    return depth == 0 ? 1 : CountPaths(state_, depth);
  }

 private:
  const Table<Bits>& table() const { return state_.table(); }
  const MagicPosition<Bits>& PositionOn(int board) const {
    return table().boards[board].position;
  }

  static uint64_t CountPaths(const GeneralState<Bits>& state, int depth) {
    ActionList actions;
    state.Legal(actions);
    if (depth == 1) return actions.size();
    GeneralState<Bits> next = state;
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
