// Turns a game into a net's inputs. Search and trainer both use this, and see
// nothing of the features behind it.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/game/game.h"
#include "engine/nn/features/inputs.h"

namespace wildzero {

struct FeatureSet;
template <typename Bits>
struct Position;
template <typename Bits>
class AttackMaps;

// Nets record this, and it rises when the meaning of any row changes.
inline constexpr int kFeatureVersion = 2;

// The input features of a new net.
std::vector<std::string> StandardInputs();

// Immutable, and cheap to copy. It tells only what the chooser may know.
class Encoder {
 public:
  // It writes nothing, which suits play without a net.
  Encoder() = default;
  // Leaves out the features that do not apply to `rules`.
  static absl::StatusOr<Encoder> Create(const Rules& rules,
                                        std::span<const std::string> names);
  // For a net or a checkpoint. Those of release 0.1.0 have no names.
  static absl::StatusOr<Encoder> ForStored(const Rules& rules,
                                           std::vector<std::string> names);

  // These two are for one that has been created.
  const FeatureSet& features() const { return *features_; }
  const std::vector<std::string>& names() const;

  // `encoded` needs room for each of `moves`.
  void Encode(const Game& game, Inputs& inputs,
              std::span<const Action> moves = {},
              MoveFeatures* encoded = nullptr) const;
  template <typename Bits>
  void Encode(const PlainState<Bits>& state, Inputs& inputs,
              std::span<const Action> moves = {},
              MoveFeatures* encoded = nullptr) const;
  template <typename Bits>
  void Encode(const GameState<Bits>& state, Inputs& inputs,
              std::span<const Action> moves = {},
              MoveFeatures* encoded = nullptr) const;

  // The same in two steps, under plain rules, for a search that has the
  // attacks.
  template <typename Bits>
  void WriteInputs(const Position<Bits>& position,
                   const AttackMaps<Bits>& attacks, Inputs& inputs) const;
  template <typename Bits>
  void WriteMoves(const Position<Bits>& position,
                  const AttackMaps<Bits>& attacks, const Inputs& inputs,
                  std::span<const Action> moves, MoveFeatures* encoded) const;

 private:
  std::shared_ptr<const FeatureSet> features_;
};

}  // namespace wildzero
