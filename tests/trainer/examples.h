// Games and weights for the tests of learning.
#pragma once

#include <algorithm>

#include "engine/nn/sparse/float_weights.h"
#include "engine/util/checksum.h"
#include "selfplay/games/self_play.h"
#include "tests/support/helpers.h"

namespace wildzero {

inline constexpr int kWidth = 192;

inline proto::GameRecord GameOf(const Variant& variant, uint64_t seed) {
  proto::SelfPlayConfig config;
  config.set_simulations(8);
  config.set_max_plies(60);
  UntrainedEvaluator evaluator;
  return PlaySelf(variant, evaluator, config, seed, {})
      .value_or(SelfPlayGame())
      .record;
}

// Of chess, with ten positions each, by the net "net".
inline proto::GameBatch Games(uint64_t first_id, int count) {
  proto::SelfPlayConfig config;
  config.set_simulations(4);
  config.set_max_plies(10);
  UntrainedEvaluator evaluator;
  proto::GameBatch batch;
  for (uint64_t id = first_id; id < first_id + count; ++id) {
    proto::GameRecord& game = *batch.add_games() =
        PlaySelf(*Load("chess"), evaluator, config, id, {})
            .value_or(SelfPlayGame())
            .record;
    game.set_id(id);
    game.set_net(Sha256("net"));
  }
  return batch;
}

// With no part left at zero.
inline FloatWeights BusyWeights(const Variant& variant) {
  Random random(1);
  FloatWeights weights =
      FloatWeights::Initial(FeaturesOf(variant), kWidth, random);
  for (auto* part : {&weights.inputs, &weights.policy, &weights.move_features,
                     &weights.value_bias, &weights.outcome_bias}) {
    for (float& weight : *part) weight += absl::Uniform(random, -0.1F, 0.1F);
  }
  std::fill_n(weights.inputs.begin(), kWidth, 0);
  return weights;
}

inline proto::GameRecord FoolsMate() {
  const Playthrough play = Play(Load("chess"), "", "f3 e5 g4 Qh4");
  proto::GameRecord record;
  record.set_fingerprint(Load("chess")->fingerprint());
  record.set_start_fen(play.start_fen());
  record.set_result(proto::GameRecord::BLACK_WINS);
  for (const Action action : play.actions()) {
    record.add_actions(action.bits());
    record.add_values(0);
    record.add_draws(1);
    record.add_policy_sizes(1);
    record.add_policy_actions(action.bits());
    record.add_policy_weights(1);
  }
  return record;
}

}  // namespace wildzero
