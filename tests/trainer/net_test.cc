// What a net sees, and what becomes of its weights under other rules.
#include "engine/nn/net.h"

#include <set>

#include "tests/trainer/examples.h"

namespace wildzero {
namespace {

// The rows of a position, less the one that tells the colour, and of its moves.
std::pair<std::multiset<FeatureIndex>,
          std::multiset<std::array<FeatureIndex, 3>>>
RowsOf(const Game& game) {
  const FeatureSet& features = FeaturesOf(game.variant());
  const ActionList legal = game.Legal();
  Inputs inputs;
  std::vector<MoveFeatures> rows(legal.size());
  Encode(game, inputs, legal, rows.data());
  const FeatureTable::Range castling = features.inputs.Find("castling");
  std::replace_if(
      inputs.slots.begin(), inputs.slots.begin() + inputs.size,
      [&](int row) {
        return row >= castling.first && row < castling.first + castling.count;
      },
      0);
  std::multiset<std::array<FeatureIndex, 3>> moves;
  for (const MoveFeatures& move : rows)
    moves.insert({move.from, move.to, move.feature});
  return {{inputs.slots.begin(), inputs.slots.begin() + features.slot_count},
          moves};
}

TEST(FeatureTest, BothColoursSeeOnePositionAlike) {
  // With castling, promotions, en passant, drops and a promoted piece.
  EXPECT_EQ(RowsOf(Play(Load("zh"),
                        "1n2k3/P7/8/3pP3/8/2q~5/3B4/R3K2R[NPb] w KQ d6 0 9")
                       .game()),
            RowsOf(Play(Load("zh"),
                        "r3k2r/3b4/2Q~5/8/3Pp3/8/p7/1N2K3[Bnp] b kq d3 0 9")
                       .game()));
}

TEST(FeatureTest, ARaceIsNotFlipped) {
  EXPECT_EQ(RowsOf(Play(Load("racing-kings"), "8/6K1/8/8/8/8/k7/8 w").game()),
            RowsOf(Play(Load("racing-kings"), "8/6k1/8/8/8/8/K7/8 b").game()));
}

TEST(NetTest, WeightsCarryOverToOtherRulesByName) {
  const FloatWeights chess = BusyWeights(*Load("chess"));
  const FeatureSet& wide = FeaturesOf(*Load("capablanca"));
  Random random(2);
  FloatWeights weights = FloatWeights::Initial(wide, kWidth, random);
  weights.CopyByName(wide, chess, FeaturesOf(*Load("chess")));
  const auto first_weight = [](const FloatWeights& net,
                               const FeatureSet& features) {
    const std::vector<std::string> names = features.inputs.Names();
    return net.inputs.at(
        (std::ranges::find(names, "piece/white/enemy/rook/c5/1") -
         names.begin()) *
        kWidth);
  };
  EXPECT_EQ(first_weight(weights, wide),
            first_weight(chess, FeaturesOf(*Load("chess"))));
}

// Black's own rules do not touch this position, so the net must see it as
// before.
TEST(NetTest, BothColoursCarryOverToUnequalSides) {
  const VariantPtr chess = Load("chess");
  const VariantPtr unequal = Load(
      WriteScratchFile(
          "unequal.textproto",
          "name: 'unequal' parent: 'chess' black { win { stalemated: WINS } }")
          .string());
  ASSERT_EQ(FeaturesOf(*unequal).movers, 2);
  const FloatWeights source = BusyWeights(*chess);
  Random random(2);
  FloatWeights weights =
      FloatWeights::Initial(FeaturesOf(*unequal), kWidth, random);
  weights.CopyByName(FeaturesOf(*unequal), source, FeaturesOf(*chess));
  const auto used = [](const VariantPtr& variant, const FloatWeights& net,
                       const char* moves) {
    const auto [inputs, policy] = RowsOf(Play(variant, "", moves).game());
    std::multiset<float> numbers;
    for (const FeatureIndex row : inputs)
      numbers.insert(net.inputs[size_t{row} * kWidth]);
    for (const auto& [from, to, feature] : policy)
      numbers.insert({net.policy[size_t{from} * kWidth],
                      net.policy[size_t{to} * kWidth],
                      net.move_features[feature]});
    return numbers;
  };
  for (const char* moves : {"e4 c5", "e4 c5 Nf3"})
    EXPECT_EQ(used(unequal, weights, moves), used(chess, source, moves))
        << moves;
}

TEST(NetTest, DamageAndOtherRulesAreNamed) {
  std::string file = WriteNet(*Load("chess"), EncoderOf(*Load("chess")),
                              BusyWeights(*Load("chess")), 7);
  EXPECT_OK(Net::Parse(file).value()->CheckPlays(*Load("queen-odds")));
  EXPECT_THAT(ErrorOf(Net::Parse(file).value()->CheckPlays(*Load("atomic"))),
              HasSubstr("trained on chess"));
  EXPECT_THAT(ErrorOf(Net::Parse(file.substr(0, 1000))), HasSubstr("damaged"));
  EXPECT_THAT(ErrorOf(Net::Parse("hello")), HasSubstr("not a wildzero net"));
  file[5000] ^= 1;
  EXPECT_THAT(ErrorOf(Net::Parse(file)), HasSubstr("checksum"));
  file[4] = 9;
  EXPECT_THAT(ErrorOf(Net::Parse(file)), HasSubstr("format version 9"));
}

}  // namespace
}  // namespace wildzero
