// Solves one stage of a pawn race, given those that can follow it.
#pragma once

#include <limits>

#include "engine/solve/pawn_race/exits.h"

namespace wildzero {

class StageSolver {
 public:
  StageSolver(const Position<Bits64>& root, Color attacker);

  Exits ExitsOf(const RaceStage& stage) const { return moves_.ExitsOf(stage); }
  // Every exit must have its results. The attacker has up to `patience` quiet
  // moves, if the rules allow so many.
  StageResults Solve(const RaceStage& stage, const Exits& exits,
                     int patience = std::numeric_limits<int>::max()) const;

 private:
  using Bits = Bits64;

  // Squares of the defender's king, which is to move.
  struct Options {
    Bits can_move = 0;
    Bits escapes = 0;  // By a move that is not shown to lose.
  };

  Bits Around(Bits squares) const;
  Bits QueenReach(const RaceStage& stage, Post post) const;
  Bits Unattacked(const RaceStage& stage, Post post) const;
  Bits WonByCapture(const Exit& capture, Post post, Bits queen_reach) const;
  Bits WonByExit(const RaceStage& stage, const Exits& exits, Post post) const;
  Options DoomedOptions(const Exit& move, Post post) const;
  Options PawnOptions(const RaceStage& stage, const Exits& exits,
                      Post post) const;
  Bits KingEscapes(const RaceStage& stage, const Exits& exits, Post post,
                   Bits prey) const;
  Bits WithoutRivalEscapes(const RaceStage& stage, const Exits& exits,
                           Post post, Bits squares) const;
  Bits CanLose(const RaceStage& stage, const Exits& exits, Post post) const;
  bool TakeWins(const RaceStage& stage, StageResults& results) const;

  const Tables<Bits>& tables_;
  const RaceMoves moves_;
  const Color defender_;
  const Bits first_file_;
  const Bits last_file_;
  const int most_rounds_;  // Of quiet moves.
};

}  // namespace wildzero
