// The worlds that one team holds possible, where pieces are hidden from it.
//
// A Belief learns of the game only through Observations, which hold no hidden
// piece. So a search that is given a Belief cannot reach the true position.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "engine/game/game_state.h"
#include "engine/game/hidden/opponent_model.h"
#include "engine/util/random.h"

namespace wildzero {

// All that a team is told at one moment.
template <typename Bits>
struct Observation {
  // `told` is the action that has led here, if the team was told of it.
  static Observation Of(const GameState<Bits>& state, Color team,
                        std::optional<Action> told);

  Color team;
  GameState<Bits> view;
  std::array<std::vector<Piece>, 2> unseen;  // The wearers of rings, by board.
  uint64_t key;                              // Visibility::ViewKey().
  bool complete;                             // Nothing is hidden.
  std::optional<Action> action;
  bool over = false;  // The game has ended, or a draw could be claimed.
  // Under fog, its legal moves as tries, if it is to choose.
  std::vector<Action> choices = {};
};

// A particle filter.
template <typename Bits>
class Belief {
 public:
  // Keeps up to `size` worlds. `opponent` must outlive it, and is asked unless
  // only rings hide pieces. Without it, unseen moves are taken to be random.
  Belief(const Observation<Bits>& start, int size, uint64_t seed,
         OpponentModel* opponent = nullptr);

  // Call this after each action but the opponent's refusals.
  void Update(const Observation<Bits>& observation);

  // Never empty, and in no particular order.
  std::span<const GameState<Bits>> worlds() const {
    return {worlds_.data(), count_};
  }
  // Those of the last observation. A world that does not fit may have others.
  std::span<const Action> choices() const { return choices_; }

 private:
  // An unseen action that may have happened in one of the worlds.
  struct Lead {
    size_t world;
    Action action;
    float total;  // Of its chance and those of the leads before it.
  };

  void AddLeads(size_t world, const Observation<Bits>& observation);
  void FollowToldAction(const Observation<Bits>& observation);
  void FollowUnseenAction(const Observation<Bits>& observation);
  // Keeps `world` after `action` if it then looks as it should.
  void Try(const GameState<Bits>& world, Action action,
           const Observation<Bits>& observation);
  GameState<Bits>& NextSlot(const GameState<Bits>& world);
  void Recover(const Observation<Bits>& observation);
  void Commit();

  size_t size_;
  Random random_;
  OpponentModel* opponent_;
  std::vector<Action> choices_;
  std::vector<Lead> leads_;
  std::vector<float> chances_;
  // Both are longer than their counts, so that their memory is used again.
  std::vector<GameState<Bits>> worlds_;
  std::vector<GameState<Bits>> next_;
  size_t count_ = 0;
  size_t next_count_ = 0;
};

extern template struct Observation<Bits64>;
extern template struct Observation<Bits128>;
extern template struct Observation<Bits256>;
extern template class Belief<Bits64>;
extern template class Belief<Bits128>;
extern template class Belief<Bits256>;

}  // namespace wildzero
