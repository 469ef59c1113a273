// Numbers a variant's choices, for learners that need a fixed set of actions.
#pragma once

#include <span>
#include <vector>

#include "absl/status/status.h"
#include "engine/nn/features/encoder.h"

namespace wildzero {

// Squares are as the net's inputs show them, so both sides share their numbers.
// docs/python.md lists the blocks.
class ActionSpace {
 public:
  ActionSpace(const Rules& rules, Encoder encoder);

  const Encoder& encoder() const { return encoder_; }
  int size() const { return size_; }

  // Gives each of `choices` a number of its own. `view` is that of the inputs.
  absl::Status Number(const Game& game, int view,
                      std::span<const Action> choices,
                      std::vector<int>& numbers) const;

 private:
  using SeenSquares = std::span<const uint8_t>;

  // -1 for a choice that the rules gave no reason to expect.
  int UsualNumber(const Game& game, Action choice, SeenSquares seen) const;
  int GatingNumber(const Game& game, Action choice, SeenSquares seen) const;
  // Which of the 3x3 squares around `from` is `to`.
  int StepNumber(int from, int to) const;
  int PieceNumber(Action choice) const;

  Encoder encoder_;
  int files_;
  int squares_;
  KindSet promotes_to_ = 0;
  int mark_sets_;
  // Where each block begins, after that of plain moves.
  int promotions_;
  int castlings_;
  int drops_;
  int picks_;
  int pass_;
  int walls_;
  int gatings_;
  int double_moves_;
  int spares_;
  int size_;
};

}  // namespace wildzero
