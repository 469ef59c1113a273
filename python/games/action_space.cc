#include "python/games/action_space.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "engine/nn/features/feature_set.h"
#include "engine/notation/game_fen.h"
#include "engine/rules/with_parts.h"
#include "engine/util/status.h"

namespace wildzero {
namespace {

// For choices that would share a number, such as two promotions on one square
// from one file.
constexpr int kSpares = 128;
constexpr int kSteps = 9;  // From a square to those around it, and to itself.

}  // namespace

ActionSpace::ActionSpace(const Rules& rules, Encoder encoder)
    : encoder_(std::move(encoder)),
      files_(rules.board.files),
      squares_(encoder_.features().squares),
      mark_sets_(rules.magic ? 1 << kMarkCount : 1) {
  bool goes_on = false;
  for (const SideRules& side : rules.sides) {
    for (const PieceRules& piece : side.pieces) {
      promotes_to_ |= piece.promotes_to;
      goes_on |= !piece.double_moves.empty();
    }
  }
  const bool drops = std::ranges::any_of(rules.sides, &SideRules::drops);
  const bool gating = std::ranges::any_of(rules.sides, &SideRules::gating);
  const int pieces = rules.kind_count() * mark_sets_;
  promotions_ = squares_ * squares_;
  castlings_ = promotions_ + std::popcount(promotes_to_) * files_ * squares_;
  drops_ = castlings_ + 2 * squares_;
  picks_ = drops_ + (drops ? pieces * squares_ : 0);
  pass_ = picks_ + (rules.worst_move ? squares_ + 2 * pieces : 0);
  walls_ = pass_ + 1;
  gatings_ = walls_ + (rules.places_walls() ? squares_ : 0);
  double_moves_ =
      gatings_ + (gating ? rules.kind_count() * files_ * squares_ : 0);
  spares_ = double_moves_ + (goes_on ? squares_ * kSteps * kSteps : 0);
  size_ = spares_ + kSpares;
}

int ActionSpace::PieceNumber(Action choice) const {
  return choice.arriving() * mark_sets_ + choice.marks() % mark_sets_;
}

int ActionSpace::StepNumber(int from, int to) const {
  return 3 * (to / files_ - from / files_ + 1) + to % files_ - from % files_ +
         1;
}

// One that brings a piece to the rook's square counts as the rook's move to the
// king.
int ActionSpace::GatingNumber(const Game& game, Action choice,
                              SeenSquares seen) const {
  const bool at_rook = choice.extra() == Action::kGateAtRook;
  const int gate = seen[at_rook ? game.CastlingPartner(choice) : choice.from()];
  const int to = seen[at_rook ? choice.from() : choice.to()];
  return gatings_ + (choice.extra_value() * files_ + gate % files_) * squares_ +
         to;
}

int ActionSpace::UsualNumber(const Game& game, Action choice,
                             SeenSquares seen) const {
  const auto within = [](int number, int end) {
    return number < end ? number : -1;
  };
  const int to = seen[choice.to()];
  if (choice.type() == Action::kPass || choice.type() == Action::kRest)
    return pass_;
  if (choice.type() == Action::kWall) return walls_ + to;
  if (choice.gates()) return GatingNumber(game, choice, seen);
  if (choice.type() == Action::kDrop)
    return within(drops_ + PieceNumber(choice) * squares_ + to, picks_);
  if (choice.type() == Action::kPick) {
    const int place = choice.whereabouts();
    const int aside = squares_ + 2 * PieceNumber(choice) + place - 1;
    return within(picks_ + (place == Action::kOnBoard ? to : aside), pass_);
  }
  if (choice.castles())
    return castlings_ + (choice.type() - Action::kKingside) * squares_ + to;
  const int from = seen[choice.from()];
  if (choice.captures_on_the_way()) {
    const int victim = seen[VictimOnTheWay(game.rules().board, choice)];
    return double_moves_ + (from * kSteps + StepNumber(from, victim)) * kSteps +
           StepNumber(victim, to);
  }
  if (!choice.promotes()) return from * squares_ + to;
  const int kind =
      std::popcount(promotes_to_ & ((KindSet{1} << choice.arriving()) - 1));
  return within(promotions_ + (kind * files_ + from % files_) * squares_ + to,
                castlings_);
}

absl::Status ActionSpace::Number(const Game& game, int view,
                                 std::span<const Action> choices,
                                 std::vector<int>& numbers) const {
  const SeenSquares seen = encoder_.features().Seen(game.rules().shape)[view];
  std::vector<bool> taken(size_);
  int spare = spares_;
  numbers.clear();
  for (const Action choice : choices) {
    int number = UsualNumber(game, choice, seen);
    if (number < 0 || taken[number]) number = spare++;
    if (number == size_) {
      return absl::UnimplementedError(
          "too many moves are alike to be numbered in " + FenOf(game));
    }
    taken[number] = true;
    numbers.push_back(number);
  }
  return absl::OkStatus();
}

}  // namespace wildzero
