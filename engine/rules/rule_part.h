// Rules that a file of engine/variants/parts adds to a side, as functions that
// the move generator, the making of moves and the endings call.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include "engine/board/bitboard.h"
#include "engine/rules/action.h"
#include "engine/rules/types.h"

namespace wildzero {

template <typename Bits>
struct Position;

// A function of a position of any width, such as a generic lambda.
template <template <typename> typename Signature>
class Hook {
 public:
  template <typename Function>
  explicit Hook(const Function& function)
      : functions_(function, function, function) {}

  template <typename Bits, typename... Rest>
  auto operator()(const Position<Bits>& position, Rest&&... rest) const {
    return std::get<At<Bits>>(functions_)(position,
                                          std::forward<Rest>(rest)...);
  }

 private:
  template <typename Bits>
  using At = std::function<Signature<Bits>>;

  std::tuple<At<Bits64>, At<Bits128>, At<Bits256>> functions_;
};

template <typename Bits>
using MoveRule = bool(const Position<Bits>& before, const Position<Bits>& after,
                      Action move);
template <typename Bits>
using DropRule = Bits(const Position<Bits>& position, Kind kind);
template <typename Bits>
using ListRule = void(const Position<Bits>& position, ActionList& moves);
template <typename Bits>
using Effect = void(const Position<Bits>& before, Position<Bits>& after,
                    Action move);
template <typename Bits>
using CheckRule = Bits(const Position<Bits>& position, Square king,
                       Bits occupied, Bits checkers);
template <typename Bits>
using EndingRule = Outcome(const Position<Bits>& position);
template <typename Bits>
using CycleRule = Outcome(const Position<Bits>& position,
                          std::span<const Action> cycle);

// Unless it says otherwise, each is about a side's own moves. An ending rule
// that does not apply returns an ongoing outcome.
struct PartRules {
  // Whether a move is allowed. In `after`, the turn has not passed.
  std::vector<Hook<MoveRule>> move_rules;
  // Where a kind may be dropped.
  std::vector<Hook<DropRule>> drop_rules;
  // Lists the legal moves, in place of the move generator.
  std::optional<Hook<ListRule>> move_source;
  // Add to the legal moves, or change them, but leave one if there was one.
  std::vector<Hook<ListRule>> list_rules;
  // Lists where a wall that is due can go.
  std::optional<Hook<ListRule>> wall_source;

  // What else a move does to the pieces, before its legality is judged.
  std::vector<Hook<Effect>> effects;
  // Whether those can bear on check, so that each move must be made to judge
  // it.
  bool effects_bear_on_check = false;
  // What is noted once a move has been made and the turn has passed.
  std::vector<Hook<Effect>> notes;

  // Correct the enemies that would check this side's king on a square.
  std::vector<Hook<CheckRule>> check_rules;

  // End the game, on either side's turn, whatever moves there are.
  std::vector<Hook<EndingRule>> ending_rules;
  // End it on this side's turn, if it has a move.
  std::vector<Hook<EndingRule>> draw_rules;
  // Judge a mate of this side.
  std::vector<Hook<EndingRule>> mate_rules;
  // Judge a repetition on this side's turn, from the moves that lead from the
  // position back to it.
  std::vector<Hook<CycleRule>> cycle_rules;
};

}  // namespace wildzero
