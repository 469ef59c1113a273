#include "python/games/action_space.h"

#include <bit>
#include <utility>

#include "engine/nn/features/feature_set.h"
#include "engine/notation/game_fen.h"
#include "engine/util/status.h"

namespace wildzero {
namespace {

// For choices that would share a number, such as two promotions on one square
// from one file.
constexpr int kSpares = 128;

}  // namespace

ActionSpace::ActionSpace(const Rules& rules, Encoder encoder)
    : encoder_(std::move(encoder)),
      files_(rules.board.files),
      squares_(encoder_.features().squares),
      mark_sets_(rules.magic ? 1 << kMarkCount : 1) {
  for (const SideRules& side : rules.sides) {
    for (const PieceRules& piece : side.pieces)
      promotes_to_ |= piece.promotes_to;
  }
  const int pieces = rules.kind_count() * mark_sets_;
  promotions_ = squares_ * squares_;
  castlings_ = promotions_ + std::popcount(promotes_to_) * files_ * squares_;
  drops_ = castlings_ + 2 * squares_;
  picks_ = drops_ + (rules.has_hands() ? pieces * squares_ : 0);
  pass_ = picks_ + (rules.worst_move ? squares_ + 2 * pieces : 0);
  size_ = pass_ + 1 + kSpares;
}

int ActionSpace::PieceNumber(Action choice) const {
  return choice.piece() * mark_sets_ + choice.marks() % mark_sets_;
}

int ActionSpace::UsualNumber(Action choice, SeenSquares seen) const {
  const auto within = [](int number, int end) {
    return number < end ? number : -1;
  };
  const int to = seen[choice.to()];
  if (choice.type() == Action::kPass) return pass_;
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
  int spare = size_ - kSpares;
  numbers.clear();
  for (const Action choice : choices) {
    int number = UsualNumber(choice, seen);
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
