#include "engine/game/game.h"

#include <algorithm>
#include <type_traits>
#include <utility>

#include "engine/game/general_state.h"
#include "engine/game/plain_state.h"
#include "engine/notation/fen.h"
#include "engine/rules/position_setup.h"
#include "engine/util/status.h"
#include "engine/util/text.h"

namespace wildzero {
namespace {

template <typename Bits>
uint64_t CountPaths(const Position<Bits>& position, int depth) {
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

template <typename Bits>
uint64_t CountPaths(const PlainState<Bits>& state, int depth) {
  return CountPaths(state.position(), depth);
}

template <typename Bits>
uint64_t CountPaths(const GeneralState<Bits>& state, int depth) {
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

template <typename State>
class GameOf final : public Game {
 public:
  GameOf(const Variant& variant, State state)
      : variant_(variant), state_(std::move(state)) {}

  std::unique_ptr<Game> Clone() const override {
    return std::make_unique<GameOf>(*this);
  }
  const Variant& variant() const override { return variant_; }
  bool at_chance() const override { return state_.at_chance(); }
  Color mover() const override { return state_.mover(); }
  Color chooser() const override { return state_.chooser(); }
  int move_number() const override { return state_.position().move_number; }
  bool in_check() const override {
    return InCheck(state_.position(), state_.position().side);
  }

  ActionList Legal() const override {
    ActionList actions;
    state_.Legal(actions);
    return actions;
  }
  float Probability(Action action) const override {
    return state_.Probability(action);
  }
  void Apply(Action action) override { state_.Apply(action); }
  Outcome outcome() const override { return state_.outcome(); }

  Square CastlingPartner(Action castling) const override {
    const auto& position = state_.position();
    return CastlingRook(position.castling & position.by_color[position.side],
                        castling.from(), castling.type());
  }
  Setup Snapshot() const override {
    Setup setup = ToSetup(state_.position());
    if constexpr (requires { state_.Extras(); }) setup.extras = state_.Extras();
    return setup;
  }
  uint64_t Key() const override { return state_.position().Key(); }

  void Encode(Inputs& inputs, std::span<const Action> moves,
              MoveRows* rows) const override {
    const auto encoder = state_.MakeEncoder();
    encoder.WriteInputs(inputs);
    encoder.WriteMoves(moves, rows);
  }

  uint64_t Perft(int depth) const override {
    return depth == 0 ? 1 : CountPaths(state_, depth);
  }
  StateRef state() const override { return &state_; }

 private:
  const Variant& variant_;
  State state_;
};

template <typename State>
std::unique_ptr<Game> Wrap(const Variant& variant, State state) {
  return std::make_unique<GameOf<State>>(variant, std::move(state));
}

template <typename Bits>
absl::StatusOr<std::unique_ptr<Game>> Begin(const Variant& variant,
                                            const Tables<Bits>& tables,
                                            const Setup& setup) {
  ASSIGN_OR_RETURN(const Position<Bits> position, FromSetup(tables, setup));
  if (!variant.rules().alternates()) {
    ASSIGN_OR_RETURN(
        auto state,
        GeneralState<Bits>::Create(variant.features(), position, setup.extras));
    return Wrap(variant, std::move(state));
  }
  if (!setup.extras.empty()) {
    return BadInput("this variant has no use for ", Quote(setup.extras[0]));
  }
  return Wrap(variant, PlainState(variant.features(), position));
}

// Pawns that only advance cannot be on their first rank, unless they start or
// may be dropped there.
absl::Status CheckFirstRank(const Variant& variant, const Setup& setup,
                            Color color) {
  const Rules& rules = variant.rules();
  const SideRules& side = rules.sides[color];
  const Bits128 rank =
      rules.board.Rank(color == kWhite ? 0 : rules.board.ranks - 1);
  const auto retreats = [&](const ZonedStride& stride) {
    const int advance = color == kWhite ? stride.ranks : -stride.ranks;
    return advance < 0 && stride.from == rules.board.All();
  };
  for (const Square square : Each(setup.Find(color, side.pawns) & rank)) {
    const PieceRules& pawn = side.pieces[setup.board[square].kind];
    const absl::StatusOr<Setup> start =
        ParseFen(rules, variant.spec().start().fen());
    if (!(side.drops && Has(pawn.drop_region, square)) &&
        std::ranges::none_of(pawn.strides, retreats) && start.ok() &&
        (start->Find(color, side.pawns) & rank) == 0) {
      return BadInput(ColorName(color), " cannot have a pawn on ",
                      rules.board.Name(square));
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<std::unique_ptr<Game>> Begin(const Variant& variant,
                                            std::string_view fen) {
  ASSIGN_OR_RETURN(const Setup setup, ParseFen(variant.rules(), fen));
  for (const Color color : kColors) {
    RETURN_IF_ERROR(CheckFirstRank(variant, setup, color));
  }
  return std::visit(
      [&](const auto& tables) { return Begin(variant, *tables, setup); },
      variant.tables());
}

}  // namespace

std::string Game::Fen() const { return WriteFen(rules(), Snapshot()); }

absl::StatusOr<std::unique_ptr<Game>> NewGame(const Variant& variant,
                                              std::string_view fen) {
  absl::StatusOr<std::unique_ptr<Game>> game = Begin(variant, fen);
  if (game.ok()) return game;
  return In(absl::StrCat("FEN ", Quote(fen)), game.status());
}

Action RandomAction(const Game& game, Random& random) {
  const ActionList actions = game.Legal();
  if (!game.at_chance()) return actions[RandomIndex(random, actions.size())];
  float left = absl::Uniform(random, 0.0F, 1.0F);
  for (const Action action : actions) {
    left -= game.Probability(action);
    if (left < 0) return action;
  }
  return actions[actions.size() - 1];
}

}  // namespace wildzero
