// The values that self-play takes from its tree, on trees made by hand.
#include "engine/search/mcts/soft_minimax.h"

#include <vector>

#include "tests/support/helpers.h"

namespace wildzero {
namespace {

struct Branch {
  float value;
  uint32_t visits;
  float prior = 0.5F;
};

class SoftMinimaxTest : public testing::Test {
 protected:
  // Gives `node` these children, and the mean that their visits would leave.
  std::span<Node> Grow(Node& node, Color chooser,
                       const std::vector<Branch>& branches) {
    const std::vector<Action> actions(branches.size(), Action(0));
    const std::vector<float> priors(branches.size());
    tree_.AddChildren(node, actions, priors.data());
    node.chooser = chooser;
    node.tried = branches.size();
    node.visits = 0;
    float total = 0;
    const std::span<Node> children = tree_.Children(node);
    for (size_t i = 0; i < branches.size(); ++i) {
      children[i].value = branches[i].value;
      children[i].visits = branches[i].visits;
      children[i].prior = branches[i].prior;
      node.visits += branches[i].visits;
      total += branches[i].value * static_cast<float>(branches[i].visits);
    }
    node.value = total / static_cast<float>(node.visits);
    return children;
  }

  float ValueOfRoot() const { return SoftMinimax(tree_, tree_.root()); }

  Tree tree_{1};
};

TEST_F(SoftMinimaxTest, ABlunderThatWasTriedDoesNotShrinkALead) {
  Grow(tree_.root(), kWhite, {{0.8F, 10}, {-0.8F, 10}});
  EXPECT_NEAR(ValueOfRoot(), 0.8, 1e-4);
  tree_.root().chooser = kBlack;
  EXPECT_NEAR(ValueOfRoot(), -0.8, 1e-4);
}

TEST_F(SoftMinimaxTest, CloseMovesCountByTheirVisitsToo) {
  Grow(tree_.root(), kWhite, {{0, 30}, {0.1F, 10}, {1, 0}});
  // 0.1 * 10e / (30 + 10e)
  EXPECT_NEAR(ValueOfRoot(), 0.04754, 1e-4);
}

TEST_F(SoftMinimaxTest, TakesTheOpponentsBestAnswer) {
  const std::span<Node> moves =
      Grow(tree_.root(), kWhite, {{0.45F, 40}, {0.2F, 40}});
  Grow(moves[0], kBlack, {{0.9F, 30}, {-0.9F, 10}});
  EXPECT_NEAR(ValueOfRoot(), 0.2, 1e-4);
}

TEST_F(SoftMinimaxTest, NobodyChoosesARoll) {
  Grow(tree_.root(), kWhite, {{1, 5, 0.25F}, {-1, 5, 0.75F}});
  tree_.root().chance = true;
  tree_.root().tried = 0;
  EXPECT_FLOAT_EQ(ValueOfRoot(), -0.5F);
}

TEST_F(SoftMinimaxTest, AFewVisitsKeepTheirMean) {
  Grow(tree_.root(), kWhite, {{0.8F, 1}, {-0.4F, 1}});
  EXPECT_FLOAT_EQ(ValueOfRoot(), 0.2F);
}

TEST_F(SoftMinimaxTest, AProofStands) {
  Grow(tree_.root(), kWhite, {{0, 1}, {-0.1F, 20}});
  tree_.root().proof = Result::kDraw;
  tree_.root().value = 0;
  EXPECT_EQ(ValueOfRoot(), 0);
}

TEST_F(SoftMinimaxTest, LiesBetweenTheMeanAndTheBestMove) {
  Random random(1);
  for (int trial = 0; trial < 200; ++trial) {
    std::vector<Branch> branches(2 + RandomIndex(random, 30));
    for (Branch& branch : branches) {
      branch = {static_cast<float>(RandomIndex(random, 201)) / 100 - 1,
                static_cast<uint32_t>(3 + RandomIndex(random, 1000))};
    }
    tree_.Clear();
    Grow(tree_.root(), kWhite, branches);
    EXPECT_GE(ValueOfRoot(), tree_.root().value - 1e-5);
    EXPECT_LE(ValueOfRoot(),
              std::ranges::max(branches, {}, &Branch::value).value + 1e-5);
  }
}

}  // namespace
}  // namespace wildzero
