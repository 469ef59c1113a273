// Positions with their targets, in the form that training reads.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/nn/evaluator.h"
#include "engine/notation/playthrough.h"
#include "proto/config.pb.h"
#include "proto/game.pb.h"

namespace wildzero {

struct TrainingMove {
  MoveFeatures rows;
  uint16_t weight;  // In proportion to its target probability.
};

struct Sample {
  std::span<const FeatureIndex> inputs;  // Without the empty slots.
  std::span<const TrainingMove> moves;   // None before a roll of the dice.
  Wdl target;                            // For the side to move.
};

// A list of samples, packed tightly.
class Samples {
 public:
  size_t size() const { return entries_.size(); }
  size_t bytes() const;
  // The samples that have moves.
  int64_t decisions() const { return decisions_; }
  Sample operator[](size_t index) const;

  void Add(const Sample& sample);
  void SetTarget(size_t index, Wdl target) { entries_[index].target = target; }
  void Clear();
  void ShrinkToFit();

 private:
  struct Entry {
    uint32_t first_input;
    uint32_t first_move;
    uint16_t input_count;
    uint16_t move_count;
    Wdl target;
  };

  int64_t decisions_ = 0;
  std::vector<Entry> entries_;
  std::vector<FeatureIndex> inputs_;
  std::vector<TrainingMove> moves_;
};

// How value targets are made, which TrainingConfig explains. Searches' values
// are steady, but repeat the net's errors about wins that are far off. Results
// are noisy, and true.
struct TargetMix {
  static TargetMix Of(const proto::TrainingConfig& config) {
    return {config.td_lambda(), config.result_share()};
  }

  float lambda = 0;
  float result_share = 0;
};

// Replays `record`, and refuses it unless its rules, actions, result and
// targets are all sound.
absl::StatusOr<Samples> DecodeGame(const Variant& variant,
                                   const Encoder& encoder,
                                   const proto::GameRecord& record,
                                   TargetMix mix);

// For a game that was not searched: the targets are its moves and its result.
Samples ImitationSamples(const Playthrough& play, const Encoder& encoder,
                         Result result);

}  // namespace wildzero
