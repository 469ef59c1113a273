#include "engine/game/hidden/belief.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/game/hidden/visibility.h"
#include "engine/game/hidden/world_builder.h"

namespace wildzero {
namespace {

constexpr size_t kTriesPerWorld = 6;
// With fewer worlds than this share of the size, new ones are built.
constexpr size_t kLeastShare = 8;
// Under fog most moves show something, and so leave few worlds.
constexpr size_t kLeastShareInFog = 2;
// The share of its moves that a modelled opponent is expected to make at
// random.
constexpr float kWhim = 0.2F;

// Whether an unseen move could have brought the umpire's call of a capture.
bool FitsCapture(Action move, const Calls& calls) {
  if (calls.capture == kNoSquare) return !move.captures();
  return move.type() == Action::kEnPassant ||
         (move.captures() && move.to() == calls.capture);
}

// Whether a move that was not told could leave the pieces that are in sight.
// Only plain moves are ruled out.
template <typename Bits>
bool FitsSight(const Position<Bits>& position, Action move,
               const Observation<Bits>& observation) {
  const Color team = observation.team;
  const Position<Bits>& view = observation.view.position();
  if (move.type() > Action::kCapture || move.captures_on_the_way())
    return move.is_move();
  if (move.captures() && position.tables->has_parts)
    return !Has(view.by_color[team], move.to());
  const Bits to = Bit<Bits>(move.to());
  const Bits enemies =
      (position.by_color[Other(team)] ^ Bit<Bits>(move.from())) | to;
  return (position.by_color[team] & ~to) == view.by_color[team] &&
         (enemies & observation.view.fog.memories[team].seen) ==
             view.by_color[Other(team)];
}

// Whether an action that was not told may be what has happened in `world`.
template <typename Bits>
bool MayHaveHappened(const GameState<Bits>& world, Action action,
                     const Observation<Bits>& observation) {
  if (world.rules().fog)
    return FitsSight<Bits>(world.position(), action, observation);
  return world.rules().hides_enemies
             ? FitsCapture(action, observation.view.umpire.calls)
             : !Visibility<Bits>::Shows(world, action, observation.team);
}

// A world that has been made up has only its present position to repeat.
template <typename Bits>
void BeginPast(GameState<Bits>& world) {
  for (BoardState<Bits>& board : world.boards) {
    board.repetitions.template Push<Bits>(board.position,
                                          board.position.KeyWithMarks());
  }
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
                          told,
                          state.outcome().over()};
  for (int board = 0; board < state.rules().boards(); ++board) {
    observation.unseen[board] = Visibility<Bits>::Unseen(state, board, team);
  }
  if (state.rules().fog && state.chooser() == team && !state.at_chance()) {
    ActionList choices;
    state.Choices(choices);
    observation.choices.assign(choices.begin(), choices.end());
  }
  return observation;
}

template <typename Bits>
Belief<Bits>::Belief(const Observation<Bits>& start, int size, uint64_t seed,
                     OpponentModel* opponent)
    : size_(size), random_(seed), opponent_(opponent), choices_(start.choices) {
  for (; next_count_ < (start.complete ? 1 : size_); ++next_count_) {
    BeginPast(NextSlot(WorldBuilder<Bits>::Guess(start, random_)));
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
  // Each world has its own past. Where that would have ended the game, it is
  // not the true one.
  if (!next.outcome().over() || observation.over) ++next_count_;
}

template <typename Bits>
void Belief<Bits>::FollowToldAction(const Observation<Bits>& observation) {
  const Action told = *observation.action;
  ActionList legal;
  for (const GameState<Bits>& world : worlds()) {
    const GameState<Bits>& state = world;
    if (state.turn.stage == Stage::kDraw ||
        !Visibility<Bits>::Obscures(state, state.turn.board,
                                    observation.team)) {
      Try(world, told, observation);
      continue;
    }
    // A world that was made up in the enemy's turn lacks the move that the wall
    // follows.
    if (told.type() == Action::kWall &&
        state.position().memory.last_move == Action(0)) {
      if (Has(state.position().vacant(), told.to()))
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
void Belief<Bits>::AddLeads(size_t world,
                            const Observation<Bits>& observation) {
  const GameState<Bits>& state = worlds_[world];
  ActionList actions;
  state.Legal(actions);
  const auto fits = [&](Action action) {
    return MayHaveHappened(state, action, observation);
  };
  if (std::ranges::none_of(actions, fits)) return;
  const float even =
      1 / static_cast<float>(std::max<size_t>(actions.size(), 1));
  chances_.assign(actions.size(), even);
  if (state.rules().hides_enemies && opponent_ != nullptr &&
      actions.size() > 1) {
    ActionList tries = actions;
    tries.Transform([](Action move) { return move.AsTry(); });
    opponent_->Predict(&state, tries, chances_.data());
  }
  for (size_t i = 0; i < actions.size(); ++i) {
    if (!fits(actions[i])) continue;
    leads_.push_back({world, actions[i],
                      (leads_.empty() ? 0 : leads_.back().total) +
                          std::lerp(chances_[i], even, kWhim)});
  }
}

template <typename Bits>
void Belief<Bits>::FollowUnseenAction(const Observation<Bits>& observation) {
  leads_.clear();
  for (size_t world = 0; world < count_; ++world) AddLeads(world, observation);
  if (leads_.empty()) return;
  for (size_t i = 0; i < kTriesPerWorld * size_ && next_count_ < size_; ++i) {
    const Lead& lead = *std::ranges::lower_bound(
        leads_, absl::Uniform(random_, 0.0F, leads_.back().total), {},
        &Lead::total);
    Try(worlds_[lead.world], lead.action, observation);
  }
}

// The worlds that have just failed are still the best guide to new ones.
template <typename Bits>
void Belief<Bits>::Recover(const Observation<Bits>& observation) {
  const bool fog = observation.view.rules().fog;
  const size_t wanted =
      std::max<size_t>(size_ / (fog ? kLeastShareInFog : kLeastShare), 1);
  // One sure world needs no company.
  if (!fog && count_ == 1 && next_count_ == 1) return;
  for (size_t i = next_count_;
       i < wanted || (next_count_ == 0 && i < 2 * wanted); ++i) {
    const GameState<Bits>& donor = worlds_[RandomIndex(random_, count_)];
    const auto [world, fits] =
        WorldBuilder<Bits>::Mend(observation, donor, random_);
    BeginPast(NextSlot(world));
    if (fits) ++next_count_;
  }
  // Failing all else, search needs some world, if not a perfect one.
  next_count_ = std::max<size_t>(next_count_, 1);
}

template <typename Bits>
void Belief<Bits>::Update(const Observation<Bits>& observation) {
  choices_ = observation.choices;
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
template struct Observation<Bits256>;
template class Belief<Bits64>;
template class Belief<Bits128>;
template class Belief<Bits256>;

}  // namespace wildzero
