#include "engine/game/general_state.h"

#include "absl/strings/numbers.h"
#include "absl/strings/strip.h"
#include "engine/rules/make_move.h"
#include "engine/rules/move_generator.h"
#include "engine/util/status.h"
#include "engine/util/text.h"

namespace wildzero {
namespace {

// Reads "PREFIXn", for n from 1 to `most`.
bool ReadNumber(std::string_view text, std::string_view prefix, int most,
                int& number) {
  return absl::ConsumePrefix(&text, prefix) &&
         absl::SimpleAtoi(text, &number) && number >= 1 && number <= most;
}

}  // namespace

template <typename Bits>
GeneralState<Bits>::GeneralState(const FeatureSet& features,
                                 const Position<Bits>& position)
    : features_(&features), position_(position) {
  history_.Push(position_);
  if (rules().progressive) {
    turn_.turn = std::min(position.ply(), rules().last_turn) + 1;
    turn_.moves_left = turn_.turn;
  }
}

template <typename Bits>
absl::StatusOr<GeneralState<Bits>> GeneralState<Bits>::Create(
    const FeatureSet& features, const Position<Bits>& position,
    const std::vector<std::string>& extras) {
  GeneralState state(features, position);
  for (const std::string& extra : extras)
    RETURN_IF_ERROR(state.ReadExtra(extra));
  return state;
}

template <typename Bits>
absl::Status GeneralState<Bits>::ReadExtra(std::string_view extra) {
  int number = 0;
  if (rules().progressive) {
    if (ReadNumber(extra, "turn:", rules().last_turn + 1, number)) {
      turn_.turn = turn_.moves_left = number;
      return absl::OkStatus();
    }
    if (ReadNumber(extra, "left:", turn_.turn, turn_.moves_left)) {
      return absl::OkStatus();
    }
  }
  std::string_view roll = extra;
  turn_.worst = rules().worst_move && absl::ConsumeSuffix(&roll, "-worst");
  if (ReadNumber(roll, "roll:", static_cast<int>(rules().dice.size()),
                 number)) {
    turn_.roll = number - 1;
    return absl::OkStatus();
  }
  return BadInput("the field ", Quote(extra),
                  " does not fit this variant; it may"
                  " end like ",
                  rules().progressive ? "turn:3 left:2" : "roll:1");
}

template <typename Bits>
std::vector<std::string> GeneralState<Bits>::Extras() const {
  std::vector<std::string> extras;
  if (rules().progressive) {
    extras = {absl::StrCat("turn:", turn_.turn),
              absl::StrCat("left:", turn_.moves_left)};
  }
  if (turn_.roll != TurnState::kUnrolled) {
    extras.push_back(
        absl::StrCat("roll:", turn_.roll + 1, turn_.worst ? "-worst" : ""));
  }
  return extras;
}

template <typename Bits>
float GeneralState<Bits>::Probability(Action /*action*/) const {
  return (rules().worst_move ? 0.5F : 1.0F) /
         static_cast<float>(rules().dice.size());
}

template <typename Bits>
bool GeneralState<Bits>::OutOfTurns() const {
  return rules().progressive && turn_.turn > rules().last_turn;
}

template <typename Bits>
void GeneralState<Bits>::Legal(ActionList& actions) const {
  actions.clear();
  if (SpecialEnding(position_).over() || OutOfTurns()) return;
  if (at_chance()) {
    if (!HasMove(position_)) return;
    for (int face = 0; face < std::ssize(rules().dice); ++face) {
      actions.push_back({Action::kRoll, 0, 0, face});
      if (rules().worst_move) actions.push_back({Action::kRoll, 0, 1, face});
    }
    return;
  }
  GenerateMoves(position_, actions);
  if (turn_.roll == TurnState::kUnrolled) return;
  const KindSet kinds = rules().dice[turn_.roll];
  actions.Prefer([&](Action move) { return Has(kinds, move.piece()); });
}

// Hands the turn back to the side that has just moved, if its series goes on.
template <typename Bits>
void GeneralState<Bits>::ContinueSeries() {
  if (--turn_.moves_left == 0 || InCheck(position_, position_.side)) {
    turn_.moves_left = ++turn_.turn;
    return;
  }
  position_.side = Other(position_.side);
  position_.move_number -= position_.side;
  position_.en_passant = 0;
}

template <typename Bits>
void GeneralState<Bits>::Apply(Action action) {
  if (action.type() == Action::kRoll) {
    turn_.roll = action.to();
    turn_.worst = action.from() == 1;
    return;
  }
  MakeMove(position_, action);
  turn_.roll = TurnState::kUnrolled;
  turn_.worst = false;
  // A longer series is another position, so progressive games never repeat.
  if (rules().progressive) {
    ContinueSeries();
  } else {
    history_.Push(position_);
  }
}

template <typename Bits>
void GeneralState<Bits>::RewindTo(const GeneralState& earlier) {
  position_ = earlier.position_;
  turn_ = earlier.turn_;
  history_.RewindTo(earlier.history_);
}

template <typename Bits>
Outcome GeneralState<Bits>::outcome(bool assume_move) const {
  if (const Outcome end = SpecialEnding(position_); end.over()) return end;
  const Outcome end =
      BoardOutcome(position_, history_, assume_move || HasMove(position_));
  if (!end.over() && OutOfTurns()) return {Result::kDraw, Ending::kMoveCap};
  return end;
}

template class GeneralState<Bits64>;
template class GeneralState<Bits128>;

}  // namespace wildzero
