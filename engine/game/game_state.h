// All that there is to a game beyond plain turns: its boards, whose turn it is
// and how far that has come, and what has been heard.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "engine/game/game.h"
#include "engine/game/hidden/fog.h"
#include "engine/game/hidden/umpire.h"
#include "engine/game/magic/magic_position.h"
#include "engine/game/repetitions.h"
#include "engine/game/variant.h"

namespace wildzero {

// How a check came about, which the score of a mate depends on.
struct Blow {
  bool moved = false;     // And was not dropped.
  bool foreign = false;   // By a fairy piece, an item or an event.
  bool harmless = false;  // By a piece that neither captures nor checks.
};

template <typename Bits>
struct BoardState {
  explicit BoardState(const MagicPosition<Bits>& start) : position(start) {}

  MagicPosition<Bits> position;
  Repetitions repetitions;
  Blow blow;
  Bits vanished = 0;  // Where the pieces that wear a ring were last seen.
};

// What is due next. All but the last are up to chance.
enum class Stage : uint8_t {
  kDraw,
  kGift,
  kBearer,
  kSeeding,
  kPromotion,
  kMove
};

struct Turn {
  static constexpr int kUnrolled = -1;

  int board = 0;
  Stage stage = Stage::kMove;
  int roll = kUnrolled;
  bool worst = false;            // The opponent chooses.
  std::optional<Action> picked;  // The piece that it chose.
  Mark item = kRing;             // For Stage::kBearer.
  int strip = 0;                 // For Stage::kSeeding.
  int passes = 0;                // In a row.
  int number = 1;                // Of a progressive game.
  int moves_left = 1;
  // Whether a move has been made out of the schedule, as in a real game.
  bool unscheduled = false;
  // The ticks left, by board and colour.
  std::array<std::array<int16_t, 2>, 2> clocks = {};
};

// A team goes by its colour on board A. This maps either to the other.
constexpr Color OnBoard(int board, Color color) {
  return static_cast<Color>(color ^ board);
}

// From -1 to 1. Where a win can score more points, only the most are worth 1.
inline float WhiteValue(const Rules& rules, Outcome outcome) {
  const float sign = ValueFor(kWhite, outcome.result);
  if (!rules.teams.bonus_points) return sign;
  return sign * static_cast<float>(outcome.points()) / Outcome::kMostPoints;
}

// Game explains the methods that it has too.
template <typename Bits>
struct GameState {
  using Bitboard = Bits;

  const Rules& rules() const { return variant->rules(); }
  MagicPosition<Bits>& position() { return boards[turn.board].position; }
  const MagicPosition<Bits>& position() const {
    return boards[turn.board].position;
  }

  Color mover() const { return OnBoard(turn.board, position().side); }
  Color chooser() const {
    return turn.worst && !turn.picked ? Other(mover()) : mover();
  }
  KindSet Class() const {
    return turn.roll == Turn::kUnrolled ? ~KindSet{0} : rules().dice[turn.roll];
  }

  // How many more ticks the mover's team has than the other.
  int TimeLead() const {
    const auto& [a, b] = turn.clocks;
    const int lead = a[kWhite] + b[kBlack] - a[kBlack] - b[kWhite];
    return mover() == kWhite ? lead : -lead;
  }

  // The board whose turn it is if nobody has had to wait.
  int ScheduledBoard() const {
    if (!rules().teams.enabled) return 0;
    const Position<Bits>& a = boards[0].position;
    const Position<Bits>& b = boards[1].position;
    if (!rules().teams.board_by_board) return a.side == b.side ? 0 : 1;
    return a.side == kWhite &&
                   (b.side == kBlack || a.move_number > b.move_number)
               ? 1
               : 0;
  }

  void BeginTurn() {
    turn.stage = rules().dice.empty() ? Stage::kMove : Stage::kDraw;
    turn.roll = Turn::kUnrolled;
    turn.worst = false;
    turn.picked.reset();
  }

  bool at_chance() const { return turn.stage != Stage::kMove; }

  void Legal(ActionList& actions) const;
  float Probability(Action outcome) const;
  // The same for search, with one card standing for all that have its effect.
  void Branches(ActionList& actions) const;
  float BranchProbability(Action outcome) const;
  Action DrawOutcome(Random& random) const;

  void Choices(ActionList& actions) const;
  Action Attempt(Action choice) const;

  void Apply(Action action);
  // Goes back to `earlier`, of which this is a continuation.
  void RewindTo(const GameState& earlier);

  // With `quick`, it may overlook a draw by lack of moves, which is slow to
  // find.
  Outcome outcome(bool quick = false) const;

  const Variant* variant;
  // A game on one board leaves the second as it starts.
  std::array<BoardState<Bits>, 2> boards;
  Turn turn = {};
  Umpire<Bits> umpire = {};
  std::vector<Action> refused = {};  // The chooser's tries of this turn.
  Fog<Bits> fog = {};
};

// Calls `use` with the state of a game whose rules are not plain.
template <typename Use>
auto WithGameState(const Game& game, Use use) {
  return WithWidthOf(game.variant().rules(), [&]<typename Bits>(Bits) {
    return use(*std::get<const GameState<Bits>*>(game.state()));
  });
}

extern template struct GameState<Bits64>;
extern template struct GameState<Bits128>;
extern template struct GameState<Bits256>;

}  // namespace wildzero
