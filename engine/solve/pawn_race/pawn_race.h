// Proves wins in endings of kings and pawns that are too large for a tablebase.
//
// It solves a game in which the attacker is handicapped, so that a win there is
// a win in the real one. The attacker promotes only to a queen, and moves no
// pawn while it has one. What the defender promotes, it must capture at once,
// or with a queen within that piece's first moves. It has nothing to do with en
// passant.
#pragma once

#include <optional>

#include "absl/container/node_hash_map.h"
#include "engine/solve/pawn_race/race_book.h"
#include "engine/solve/pawn_race/stage_solver.h"
#include "engine/solve/proof.h"

namespace wildzero {

class PawnRace {
 public:
  // Whether it has only kings and pawns, three at most on a side, under rules
  // that are near enough to those of chess.
  static bool Suits(const Position<Bits64>& position);

  PawnRace(const Position<Bits64>& root, Color attacker);

  std::optional<Proof> Run(KeepGoing keep_going);
  bool has_failed() const { return has_failed_; }
  // After a proof. Nothing if it was cut short.
  std::optional<RaceBook> Book(KeepGoing keep_going);

 private:
  RaceStage StageOf(const Position<Bits64>& position) const;
  bool Solve(const RaceStage& stage, KeepGoing keep_going);
  void ForgetPromotions();
  std::optional<Exits> SolvedExits(const RaceStage& stage,
                                   KeepGoing keep_going);
  bool IsWon(const Position<Bits64>& position) const;
  bool IsWonIn(const StageResults& results,
               const Position<Bits64>& position) const;
  Action WinningMove(const Position<Bits64>& position,
                     const Exits& exits) const;

  const Position<Bits64> root_;
  const Color attacker_;
  const StageSolver stages_;
  absl::node_hash_map<RaceStage, StageResults> solved_;
  bool has_failed_ = false;
};

}  // namespace wildzero
