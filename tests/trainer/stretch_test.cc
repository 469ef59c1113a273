// What a run records of each start.
#include "trainer/coordinator/stretch.h"

#include <string>
#include <vector>

#include "tests/support/helpers.h"

namespace wildzero {
namespace {

proto::SelfPlayConfig RecordedDefaults(const std::vector<std::string>& variants,
                                       proto::RunRecord record = {}) {
  for (const std::string& name : variants)
    *record.add_variants()->mutable_variant() = Load(name)->spec();
  const StretchLog log(record, /*lockstep=*/false);
  return record.stretches(0).defaults().self_play();
}

// The numbers are those that proto/config.proto gives.
TEST(StretchTest, ItStatesTheDefaultsThatTheVariantUses) {
  EXPECT_EQ(RecordedDefaults({"atomic"}).last_simulations(), 128);
  EXPECT_EQ(RecordedDefaults({"kriegspiel"}).last_simulations(), 16);
  EXPECT_EQ(RecordedDefaults({"kriegspiel", "fog-of-war"}).first_simulations(),
            16);
}

TEST(StretchTest, ItStatesNoDefaultInWhichVariantsDiffer) {
  const proto::SelfPlayConfig mixed =
      RecordedDefaults({"atomic", "kriegspiel"});
  EXPECT_FALSE(mixed.has_first_simulations());
  EXPECT_FALSE(mixed.has_last_simulations());
  EXPECT_TRUE(mixed.has_max_plies());
}

TEST(StretchTest, ASettingThatWasGivenIsNoDefault) {
  proto::RunRecord record;
  record.mutable_config()->mutable_self_play()->set_first_simulations(8);
  const proto::SelfPlayConfig defaults =
      RecordedDefaults({"kriegspiel"}, record);
  EXPECT_FALSE(defaults.has_first_simulations());
  EXPECT_EQ(defaults.last_simulations(), 128);
}

}  // namespace
}  // namespace wildzero
