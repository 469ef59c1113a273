#include "engine/game/hidden/belief.h"

#include <algorithm>
#include <utility>

#include "engine/game/hidden/visibility.h"
#include "engine/game/hidden/world_builder.h"

namespace wildzero {
namespace {

constexpr size_t kTriesPerWorld = 6;
// With fewer worlds than this share of the size, new ones are built.
constexpr size_t kLeastShare = 8;

// Whether players would have gone on from here.
bool GoesOn(Outcome outcome) {
  return !outcome.over() || MustBeClaimed(outcome.ending);
}

// Whether an unseen move could have brought the umpire's call of a capture.
bool FitsCapture(Action move, const Calls& calls) {
  if (calls.capture == kNoSquare) return !move.captures();
  return move.type() == Action::kEnPassant ||
         (move.captures() && move.to() == calls.capture);
}

}  // namespace

template <typename Bits>
Observation<Bits> Observation<Bits>::Of(const GameState<Bits>& state,
                                        Color team,
                                        std::optional<Action> told) {
  Observation observation{team,
                          Visibility<Bits>::View(state, team),
                          {},
                          Visibility<Bits>::ViewKey(state, team),
                          !Visibility<Bits>::HidesFrom(state, team),
                          told};
  for (int board = 0; board < state.rules().boards(); ++board) {
    observation.unseen[board] = Visibility<Bits>::Unseen(state, board, team);
  }
  return observation;
}

template <typename Bits>
Belief<Bits>::Belief(const Observation<Bits>& start, int size, uint64_t seed)
    : size_(size), random_(seed) {
  for (; next_count_ < (start.complete ? 1 : size_); ++next_count_) {
    NextSlot(WorldBuilder<Bits>::Guess(start, random_));
  }
  Commit();
}

template <typename Bits>
GameState<Bits>& Belief<Bits>::NextSlot(const GameState<Bits>& world) {
  if (next_count_ == next_.size()) return next_.emplace_back(world);
  return next_[next_count_] = world;
}

template <typename Bits>
void Belief<Bits>::Commit() {
  std::swap(worlds_, next_);
  count_ = std::exchange(next_count_, 0);
}

template <typename Bits>
void Belief<Bits>::Try(const GameState<Bits>& world, Action action,
                       const Observation<Bits>& observation) {
  GameState<Bits>& next = NextSlot(world);
  next.Apply(action);
  if (Visibility<Bits>::ViewKey(next, observation.team) != observation.key)
    return;
  // A world's past is a guess, and so are any draws that depend on it.
  for (BoardState<Bits>& board : next.boards) board.repetitions.Clear();
  if (next.rules().hides_enemies) {
    int& quiet_plies = next.position().quiet_plies;
    quiet_plies =
        std::min(quiet_plies, std::max(next.rules().quiet_plies - 1, 0));
  }
  if (GoesOn(next.outcome())) ++next_count_;
}

template <typename Bits>
void Belief<Bits>::FollowToldAction(const Observation<Bits>& observation) {
  const Action told = *observation.action;
  ActionList legal;
  for (const GameState<Bits>& world : worlds()) {
    const GameState<Bits>& state = world;
    if (state.turn.stage == Stage::kDraw ||
        Visibility<Bits>::Hidden(state, state.turn.board, observation.team) ==
            0) {
      Try(world, told, observation);
      continue;
    }
    world.Legal(legal);
    const Action* found =
        std::ranges::find(legal, told.AsTry(), &Action::AsTry);
    if (told.refused() == (found == legal.end()))
      Try(world, told.refused() ? told : *found, observation);
  }
}

template <typename Bits>
void Belief<Bits>::FollowUnseenAction(const Observation<Bits>& observation) {
  const bool has_umpire = observation.view.rules().hides_enemies;
  ActionList actions;
  for (size_t i = 0; i < kTriesPerWorld * size_ && next_count_ < size_; ++i) {
    const GameState<Bits>& world = worlds_[RandomIndex(random_, count_)];
    world.Legal(actions);
    actions.RemoveIf([&](Action action) {
      return has_umpire
                 ? !FitsCapture(action, observation.view.umpire.calls)
                 : Visibility<Bits>::Shows(world, action, observation.team);
    });
    if (!actions.empty())
      Try(world, actions[RandomIndex(random_, actions.size())], observation);
  }
}

// The worlds that have just failed are still the best guide to new ones.
template <typename Bits>
void Belief<Bits>::Recover(const Observation<Bits>& observation) {
  const size_t wanted = std::max<size_t>(size_ / kLeastShare, 1);
  // One sure world needs no company.
  if (count_ == 1 && next_count_ == 1) return;
  for (size_t i = next_count_;
       i < wanted || (next_count_ == 0 && i < 2 * wanted); ++i) {
    const GameState<Bits>& donor = worlds_[RandomIndex(random_, count_)];
    auto [world, fits] = WorldBuilder<Bits>::Mend(observation, donor, random_);
    NextSlot(std::move(world));
    if (fits) ++next_count_;
  }
  // Failing all else, search needs some world, if not a perfect one.
  next_count_ = std::max<size_t>(next_count_, 1);
}

template <typename Bits>
void Belief<Bits>::Update(const Observation<Bits>& observation) {
  if (observation.complete) {
    NextSlot(observation.view);
    next_count_ = 1;
  } else {
    observation.action ? FollowToldAction(observation)
                       : FollowUnseenAction(observation);
    Recover(observation);
  }
  Commit();
}

template struct Observation<Bits64>;
template struct Observation<Bits128>;
template class Belief<Bits64>;
template class Belief<Bits128>;

}  // namespace wildzero
