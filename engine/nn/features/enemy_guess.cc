// No input, but an auxiliary target where enemies are hidden: policy slots with
// which the net learns to guess the squares of their king and their other men.
#include "engine/nn/features/input_feature.h"

namespace wildzero {
namespace {

class EnemyGuess {
 public:
  static bool AppliesTo(const Rules& rules) { return rules.hides_enemies; }

  EnemyGuess(const Rules& rules, FeatureSet& features) {
    features.policy.Add("enemy", {{"king", "man"}, axis::Squares(rules)});
  }

  template <typename Bits>
  void Write(const BoardView<Bits>& /*view*/, SlotWriter& /*slots*/) const {}
};

const RegisterInputFeature<EnemyGuess> kRegistration("enemy-guess");

}  // namespace
}  // namespace wildzero
