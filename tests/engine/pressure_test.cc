// The inputs that tell a net of threats and checks.
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "engine/game/plain_state.h"
#include "engine/nn/features/feature_set.h"
#include "engine/rules/attack_maps.h"
#include "tests/support/helpers.h"

namespace wildzero {
namespace {

// The names of a position's inputs in one block, without the block's own.
std::vector<std::string> Told(const std::string& variant, std::string_view fen,
                              std::string_view block) {
  const FeatureSet& features = FeaturesOf(*Load(variant));
  const std::vector<std::string> names = features.inputs.Names();
  Inputs inputs;
  Encode(Play(Load(variant), fen).game(), inputs);
  std::vector<std::string> told;
  for (const FeatureIndex row : inputs.used()) {
    if (absl::StartsWith(names[row], block))
      told.push_back(names[row].substr(block.size() + 1));
  }
  return told;
}

TEST(PressureTest, AThreatNamesItsWeakestAttackerAndCountsBothSides) {
  EXPECT_THAT(Told("chess", "4k3/8/2n5/1B1P4/8/8/8/4K2R w - - 0 1", "threat"),
              ElementsAre("own/pawn/knight/twice/loose"));
  EXPECT_THAT(Told("chess", "3rk3/3q4/8/8/8/8/8/3RK3 b - - 0 1", "threat"),
              UnorderedElementsAre("own/queen/rook/once/defended",
                                   "enemy/rook/queen/once/defended-twice"));
}

TEST(PressureTest, ARingCountsAttackedSquaresAndEscapes) {
  // The rook holds g8 and g7, and Black's own pawn h7.
  EXPECT_THAT(Told("chess", "7k/7p/8/8/8/8/8/K5R1 w - - 0 1", "ring"),
              UnorderedElementsAre("own/2/0", "enemy/0/3"));
}

TEST(PressureTest, ACheckIsSafeIfItCannotBeTaken) {
  EXPECT_THAT(Told("chess", "6k1/5ppp/8/8/8/8/8/KR6 w - - 0 1", "aim"),
              ElementsAre("own/rook/no-drop/safe-check/far"));
  EXPECT_THAT(Told("chess", "6k1/3n1ppp/8/8/8/8/8/KR6 w - - 0 1", "aim"),
              ElementsAre("own/rook/no-drop/check/far"));
}

TEST(PressureTest, AKingCannotTakeAPieceThatIsSupported) {
  EXPECT_THAT(Told("chess", "5bk1/5ppp/8/7Q/8/8/8/K7 w - - 0 1", "aim"),
              ElementsAre("own/queen/no-drop/check/capture"));
  EXPECT_THAT(Told("chess", "5bk1/5ppp/8/6NQ/8/8/8/K7 w - - 0 1", "aim"),
              UnorderedElementsAre("own/queen/no-drop/safe-contact/capture",
                                   "own/knight/no-drop/no-check/capture"));
}

TEST(PressureTest, APieceInHandAimsByItsDrops) {
  EXPECT_THAT(Told("crazyhouse", "6rk/6pp/8/8/8/8/8/K7[N] w - - 0 1", "aim"),
              UnorderedElementsAre("own/knight/safe-drop/no-check/far",
                                   "enemy/rook/no-drop/safe-check/far"));
}

TEST(PressureTest, WithoutAKingThereAreOnlyThreats) {
  constexpr std::string_view kFen = "4k3/8/8/3p4/4P3/8/8/4K3 w - - 0 1";
  EXPECT_THAT(Told("antichess", kFen, "threat"), testing::SizeIs(2));
  EXPECT_THAT(Told("antichess", kFen, "ring"), IsEmpty());
  EXPECT_THAT(Told("antichess", kFen, "aim"), IsEmpty());
}

template <typename Bits>
void ExpectControlsMatchAttackers(const std::string& name) {
  Random random(1);
  Playthrough play = Play(Load(name));
  for (int ply = 0; ply < 200 && !play.game().outcome().over(); ++ply) {
    const Position<Bits>& position =
        std::get<const PlainState<Bits>*>(play.game().state())->position();
    const SideAttacks<Bits> control(position, position.side);
    for (const Square square : Each(position.tables->all)) {
      const Bits attackers =
          Attackers(position, square, position.side, position.occupied());
      ASSERT_EQ(Has(control.attacked, square), attackers != 0) << name;
      ASSERT_EQ(Has(control.twice, square), HasSeveral(attackers)) << name;
      ASSERT_EQ(Has(control.guarded, square),
                (attackers & ~position.Royals(position.side)) != 0)
          << name;
    }
    play.Apply(play.game().RandomAction(random));
  }
}

TEST(PressureTest, ControlAgreesWithTheAttackersOfEachSquare) {
  for (const char* name : {"chess", "shatranj", "horde"})
    ExpectControlsMatchAttackers<Bits64>(name);
  ExpectControlsMatchAttackers<Bits128>("wildebeest");
}

}  // namespace
}  // namespace wildzero
