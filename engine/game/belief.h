// The worlds that one team holds possible, where pieces are hidden from it.
//
// A Belief learns of the game only through Sightings, which hold no hidden
// piece. So a search that is given a Belief cannot reach the true position.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "engine/game/general_state.h"
#include "engine/util/random.h"

namespace wildzero {

// All that a team is told at one moment.
template <typename Bits>
struct Sighting {
  // `told` is the action that has led here, if the team was told of it.
  static Sighting Of(const Table<Bits>& table, Color team,
                     std::optional<Action> told);

  Color team;
  Table<Bits> view;
  std::array<std::vector<Piece>, 2> unseen;  // The wearers of rings, by board.
  uint64_t key;                              // Secrecy::ViewKey().
  bool complete;                             // Nothing is hidden.
  std::optional<Action> action;
};

// A particle filter. It takes the opponent's unseen moves to be random.
template <typename Bits>
class Belief {
 public:
  // Keeps up to `size` worlds.
  Belief(const Sighting<Bits>& start, int size, uint64_t seed);

  // Call this after each action but the opponent's refusals.
  void Update(const Sighting<Bits>& sighting);

  // Never empty, and in no particular order.
  std::span<const GeneralState<Bits>> worlds() const {
    return {worlds_.data(), count_};
  }

 private:
  void FollowToldAction(const Sighting<Bits>& sighting);
  void FollowUnseenAction(const Sighting<Bits>& sighting);
  // Keeps `world` after `action` if it then looks as it should.
  void Try(const GeneralState<Bits>& world, Action action,
           const Sighting<Bits>& sighting);
  GeneralState<Bits>& NextSlot(const GeneralState<Bits>& world);
  void Recover(const Sighting<Bits>& sighting);
  void Commit();

  size_t size_;
  Random random_;
  // Both are longer than their counts, so that their memory is used again.
  std::vector<GeneralState<Bits>> worlds_;
  std::vector<GeneralState<Bits>> next_;
  size_t count_ = 0;
  size_t next_count_ = 0;
};

extern template struct Sighting<Bits64>;
extern template struct Sighting<Bits128>;
extern template class Belief<Bits64>;
extern template class Belief<Bits128>;

}  // namespace wildzero
