// Which rows learn together, as their names tell.
#include "trainer/learner/sparse/factor.h"

#include <map>

#include "absl/strings/str_split.h"
#include "engine/util/random.h"
#include "tests/support/helpers.h"

namespace wildzero {
namespace {

constexpr size_t kWidth = 64;
using Labels = std::vector<std::string>;
// What the rows of one group have in common.
using Likeness = Labels (*)(const Labels& labels);

// The rows that move when `row` alone has a gradient.
std::vector<int> MovedWith(Factor factor, int rows, int row) {
  Parameter table(std::vector<float>(rows * kWidth), kWidth);
  table.gradient[row * kWidth] = 2;
  table.touched[row] = 1;
  factor.Touch(table);
  factor.Step(BestRowKernels(), {0.25F, 1, {true, 0, 0}}, {0, kWidth}, table);
  EXPECT_EQ(table.gradient[row * kWidth], 2);
  std::vector<int> moved;
  for (int i = 0; i < rows; ++i) {
    if (table.values[i * kWidth] == 0) continue;
    EXPECT_EQ(table.values[i * kWidth], -0.5F);
    moved.push_back(i);
  }
  return moved;
}

void ExpectGroups(const Factor& factor, const FeatureTable& table,
                  const std::string& block, Likeness likeness) {
  const std::vector<std::string> names = table.Names();
  const FeatureTable::Range rows = table.Find(block);
  const auto group = [&](int row) {
    return likeness(absl::StrSplit(names[row], '/'));
  };
  std::map<Labels, std::vector<int>> groups;
  for (int row = rows.first; row < rows.first + rows.count; ++row)
    groups[group(row)].push_back(row);
  Random random(1);
  for (int trial = 0; trial < 4; ++trial) {
    const int row = rows.first + RandomIndex(random, rows.count);
    EXPECT_EQ(MovedWith(factor, table.size(), row), groups[group(row)])
        << factor.name() << " of " << names[row];
  }
}

class FactorTest : public testing::TestWithParam<std::string> {
 protected:
  const VariantPtr variant_ = Load(GetParam());
  const FeatureSet& features_ = FeaturesOf(*variant_);
};

// A name is like piece/white/own/rook/c5/1.
TEST_P(FactorTest, APiecesInputsShareBySquareThreatRankAndFile) {
  const std::map<std::string, Likeness> likenesses = {
      {"square_factors",
       [](const Labels& l) { return Labels{l[1], l[2], l[3], l[4]}; }},
      {"threat_factors",
       [](const Labels& l) { return Labels{l[1], l[2], l[3], l[5]}; }},
      {"rank_factors",
       [](const Labels& l) {
         return Labels{l[1], l[2], l[3], l[4].substr(1)};
       }},
      {"file_factors", [](const Labels& l) {
         return Labels{l[1], l[2], l[3], l[4].substr(0, 1)};
       }}};
  const std::vector<Factor> factors =
      InputFactors(features_, variant_->rules().LargestBoard(), kWidth);
  ASSERT_EQ(factors.size(), likenesses.size());
  for (const Factor& factor : factors)
    ExpectGroups(factor, features_.inputs, "piece",
                 likenesses.at(factor.name()));
}

// A name is like to/best/white/rook/c5.
TEST_P(FactorTest, PolicySlotsShareByPieceAndBySquareWithinTheirBank) {
  const Likeness piece = [](const Labels& l) {
    return Labels{l[1], l[2], l[3]};
  };
  const Likeness square = [](const Labels& l) {
    return Labels{l[1], l[2], l[4]};
  };
  const std::vector<Factor> factors = PolicyFactors(features_, kWidth);
  ASSERT_EQ(factors.size(), 4);
  for (const Factor& factor : factors) {
    const Labels words = absl::StrSplit(factor.name(), '_');
    ExpectGroups(factor, features_.policy, words[0],
                 words[1] == "piece" ? piece : square);
  }
}

INSTANTIATE_TEST_SUITE_P(Variants, FactorTest,
                         testing::Values("chess", "wildebeest", "horde",
                                         "worst-move", "duck", "delirious"),
                         TestName);

TEST(RateTest, RisesGeometricallyFromItsFirstToItsLast) {
  const Rate rate(0.25F, 4);
  EXPECT_FLOAT_EQ(rate.At(0), 0.25F);
  EXPECT_FLOAT_EQ(rate.At(20000), 1);
  EXPECT_NEAR(rate.At(2000000000), 4, 0.001);
  EXPECT_EQ(Rate(3).At(77), 3);
}

}  // namespace
}  // namespace wildzero
