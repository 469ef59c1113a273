// The moves that lead from one stage of a pawn race to another.
#pragma once

#include <array>
#include <vector>

#include "engine/solve/pawn_race/stage.h"

namespace wildzero {

struct Exit {
  Square to;
  Bits64 way;  // What must be empty.
  RaceStage next;
  const StageResults* results = nullptr;  // Of `next`, once it is solved.
};

struct Exits {
  // The attacker's plain pawn moves lead.
  auto All() {
    return std::array{&our_steps,   &our_promotions,     &our_captures,
                      &their_steps, &their_promotions,   &doomed_promotions,
                      &rival_moves, &doomed_rival_moves, &their_captures,
                      &queen_losses};
  }

  std::vector<Exit> our_steps;
  std::vector<Exit> our_promotions;
  std::vector<Exit> our_captures;  // By the king or the queen.
  std::vector<Exit> their_steps;
  std::vector<Exit> their_promotions;  // One for each rival.
  std::vector<Exit> rival_moves;
  // The attacker must capture the piece at once, and `next` follows that.
  std::vector<Exit> doomed_promotions;
  std::vector<Exit> doomed_rival_moves;
  std::vector<Exit> their_captures;  // Of pawns, by the king.
  std::vector<Exit> queen_losses;    // One at most, wherever she stands.
};

// How the pawns and the rivals move.
class RaceMoves {
 public:
  RaceMoves(const Position<Bits64>& root, Color attacker);

  Exits ExitsOf(const RaceStage& stage) const;

  Bits64 OurAttacks(const RaceStage& stage) const;  // By pawns.
  Bits64 TheirAttacks(const RaceStage& stage) const;
  Bits64 ReachOf(const Rival& rival, Bits64 occupied) const;

  // The most stages in a row with the same rival.
  static constexpr int kRivalStages = 2;

 private:
  void AddOurPawnMoves(const RaceStage& stage, Exits& exits) const;
  void AddTheirPawnMoves(const RaceStage& stage, Exits& exits) const;
  void AddRivalMoves(const RaceStage& stage, Exits& exits) const;
  void AddTheirCaptures(const RaceStage& stage, Exits& exits) const;

  const Tables<Bits64>& tables_;
  const Color defender_;
  const PieceTable<Bits64>& our_pawn_;
  const PieceTable<Bits64>& their_pawn_;
  const std::vector<Rival> rivals_;
};

}  // namespace wildzero
