#include "engine/game/belief.h"

#include <algorithm>
#include <utility>

#include "engine/game/secrecy.h"
#include "engine/game/world_builder.h"

namespace wildzero {
namespace {

constexpr size_t kTriesPerWorld = 6;
// With fewer worlds than this share of the size, new ones are built.
constexpr size_t kLeastShare = 8;

// Whether players would have gone on from here.
bool GoesOn(Outcome outcome) {
  return !outcome.over() || (outcome.ending >= Ending::kRepetition &&
                             outcome.ending != Ending::kDeadMaterial);
}

// Whether an unseen move could have brought the umpire's call of a capture.
bool FitsCapture(Action move, const Calls& calls) {
  if (calls.capture == kNoSquare) return !move.captures();
  return move.type() == Action::kEnPassant ||
         (move.captures() && move.to() == calls.capture);
}

}  // namespace

template <typename Bits>
Sighting<Bits> Sighting<Bits>::Of(const Table<Bits>& table, Color team,
                                  std::optional<Action> told) {
  Sighting sighting{team,
                    Secrecy<Bits>::View(table, team),
                    {},
                    Secrecy<Bits>::ViewKey(table, team),
                    !Secrecy<Bits>::HidesFrom(table, team),
                    told};
  for (int board = 0; board < table.rules().boards(); ++board) {
    sighting.unseen[board] = Secrecy<Bits>::Unseen(table, board, team);
  }
  return sighting;
}

template <typename Bits>
Belief<Bits>::Belief(const Sighting<Bits>& start, int size, uint64_t seed)
    : size_(size), random_(seed) {
  for (; next_count_ < (start.complete ? 1 : size_); ++next_count_) {
    NextSlot(GeneralState<Bits>(WorldBuilder<Bits>::Guess(start, random_)));
  }
  Commit();
}

template <typename Bits>
GeneralState<Bits>& Belief<Bits>::NextSlot(const GeneralState<Bits>& world) {
  if (next_count_ == next_.size()) return next_.emplace_back(world);
  return next_[next_count_] = world;
}

template <typename Bits>
void Belief<Bits>::Commit() {
  std::swap(worlds_, next_);
  count_ = std::exchange(next_count_, 0);
}

template <typename Bits>
void Belief<Bits>::Try(const GeneralState<Bits>& world, Action action,
                       const Sighting<Bits>& sighting) {
  GeneralState<Bits>& next = NextSlot(world);
  next.Apply(action);
  if (Secrecy<Bits>::ViewKey(next.table(), sighting.team) != sighting.key)
    return;
  // A world's past is a guess, and so are any draws that depend on it.
  for (BoardState<Bits>& board : next.table().boards) board.history.Clear();
  if (next.table().rules().hides_enemies) {
    int& quiet_plies = next.table().position().quiet_plies;
    quiet_plies = std::min(quiet_plies,
                           std::max(next.table().rules().quiet_plies - 1, 0));
  }
  if (GoesOn(next.outcome())) ++next_count_;
}

template <typename Bits>
void Belief<Bits>::FollowToldAction(const Sighting<Bits>& sighting) {
  const Action told = *sighting.action;
  ActionList legal;
  for (const GeneralState<Bits>& world : worlds()) {
    const Table<Bits>& table = world.table();
    if (table.turn.stage == Stage::kDraw ||
        Secrecy<Bits>::Hidden(table, table.turn.board, sighting.team) == 0) {
      Try(world, told, sighting);
      continue;
    }
    world.Legal(legal);
    const Action* found =
        std::ranges::find(legal, told.AsTry(), &Action::AsTry);
    if (told.refused() == (found == legal.end()))
      Try(world, told.refused() ? told : *found, sighting);
  }
}

template <typename Bits>
void Belief<Bits>::FollowUnseenAction(const Sighting<Bits>& sighting) {
  const bool has_umpire = sighting.view.rules().hides_enemies;
  ActionList actions;
  for (size_t i = 0; i < kTriesPerWorld * size_ && next_count_ < size_; ++i) {
    const GeneralState<Bits>& world = worlds_[RandomIndex(random_, count_)];
    world.Legal(actions);
    actions.RemoveIf([&](Action action) {
      return has_umpire
                 ? !FitsCapture(action, sighting.view.umpire.calls)
                 : Secrecy<Bits>::Shows(world.table(), action, sighting.team);
    });
    if (!actions.empty())
      Try(world, actions[RandomIndex(random_, actions.size())], sighting);
  }
}

// The worlds that have just failed are still the best guide to new ones.
template <typename Bits>
void Belief<Bits>::Recover(const Sighting<Bits>& sighting) {
  const size_t wanted = std::max<size_t>(size_ / kLeastShare, 1);
  // One sure world needs no company.
  if (count_ == 1 && next_count_ == 1) return;
  for (size_t i = next_count_;
       i < wanted || (next_count_ == 0 && i < 2 * wanted); ++i) {
    const Table<Bits>& donor = worlds_[RandomIndex(random_, count_)].table();
    auto [world, fits] = WorldBuilder<Bits>::Mend(sighting, donor, random_);
    NextSlot(GeneralState<Bits>(std::move(world)));
    if (fits) ++next_count_;
  }
  // Failing all else, search needs some world, if not a perfect one.
  next_count_ = std::max<size_t>(next_count_, 1);
}

template <typename Bits>
void Belief<Bits>::Update(const Sighting<Bits>& sighting) {
  if (sighting.complete) {
    NextSlot(GeneralState<Bits>(sighting.view));
    next_count_ = 1;
  } else {
    sighting.action ? FollowToldAction(sighting) : FollowUnseenAction(sighting);
    Recover(sighting);
  }
  Commit();
}

template struct Sighting<Bits64>;
template struct Sighting<Bits128>;
template class Belief<Bits64>;
template class Belief<Bits128>;

}  // namespace wildzero
