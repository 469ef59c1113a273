// Stored games hold actions as bits, in the layout of proto/game.proto.
#include "engine/game/old_actions.h"
#include "tests/support/helpers.h"

namespace wildzero {
namespace {

struct Case {
  std::string variant;
  std::string fen;
  std::string moves;
  uint32_t bits;
  uint32_t bits_of_version_1;
};

uint32_t LastBits(const std::string& variant, std::string_view fen,
                  std::string_view moves) {
  return Play(Load(variant), fen, moves).actions().back().bits();
}

TEST(StoredActionsTest, KeepTheirBitsInEachVersion) {
  const std::vector<Case> cases = {
      {"chess", "r3k3/1P6/8/8/8/8/8/4K3 w", "bxa8=R",
       56 | 49 << 8 | 1 << 16 | 4 << 24, 56 | 49 << 7 | 1 << 14 | 4 << 23},
      {"crazyhouse", "4k3/8/8/8/8/8/8/4K3[N] w", "N@c3", 18 | 5 << 16 | 1 << 19,
       18 | 5 << 14 | 1 << 18},
      {"bughouse", "", "A:e2e4 B:d2d4", 27 | 11 << 8 | 1 << 30,
       27 | 11 << 7 | 1 << 28},
      {"kriegspiel", "", "e4 e5 try:e4e5", 36 | 28 << 8 | 1U << 31,
       36 | 28 << 7 | 1 << 29},
      {"dice", "", "roll:2", 1 | 6 << 16, 1 | 6 << 14},
      {"duck", "", "e4,d5", 35 | 6 << 16 | 8 << 24, 35 | 14 << 14},
      {"janggi", "", "pass", 13 | 13 << 8 | 6 << 16 | 6 << 19 | 9 << 24,
       13 | 13 << 7 | 15 << 14 | 6 << 18},
      {"seirawan", "", "g1f3h", 21 | 6 << 8 | 1 << 19 | 33 << 24,
       21 | 6 << 7 | 1 << 18 | 7 << 23 | 1 << 30},
      {"seirawan", "4k3/8/8/8/8/8/8/4K2R[E] w K", "h1e1e",
       6 | 4 << 8 | 3 << 16 | 5 << 19 | 8 << 24,
       6 | 4 << 7 | 3 << 14 | 5 << 18 | 8 << 23 | 2U << 30},
  };
  for (const Case& c : cases) {
    EXPECT_EQ(LastBits(c.variant, c.fen, c.moves), c.bits) << c.moves;
    EXPECT_EQ(ActionOfVersion1(c.bits_of_version_1).bits(), c.bits) << c.moves;
  }
}

TEST(StoredActionsTest, ReachTheLastSquareOfTheLargestBoard) {
  EXPECT_EQ(LastBits("tests/data/variants/vast.textproto", "", "P@h8 p16p15"),
            239U | 255U << 8 | 3U << 19);
}

TEST(StoredActionsTest, EveryTypeKeepsItsFields) {
  for (int number = 0; number <= Action::kRest; ++number) {
    const auto type = static_cast<Action::Type>(number);
    const Action action = Action(type, 25, 255, 254).OnBoard(1).Refused();
    EXPECT_EQ(std::tuple(action.type(), action.piece(), action.from(),
                         action.to(), action.board(), action.has_extra()),
              std::tuple(type, 25, 255, 254, 1, false));
  }
}

TEST(StoredActionsTest, EveryExtraKeepsItsValue) {
  for (const auto& [type, extra, values] :
       {std::tuple(Action::kCapture, Action::kNewKind, kMaxKinds),
        std::tuple(Action::kQuiet, Action::kGateAtOrigin, kMaxKinds),
        std::tuple(Action::kKingside, Action::kGateAtOrigin, kMaxKinds),
        std::tuple(Action::kQueenside, Action::kGateAtRook, kMaxKinds),
        std::tuple(Action::kCapture, Action::kVictimOnTheWay, 9)}) {
    for (int value = 0; value < values; ++value) {
      const Action move = Action(type, 3, 200, 201).With(extra, value);
      EXPECT_EQ(std::tuple(move.type(), move.extra(), move.extra_value()),
                std::tuple(type, extra, value));
    }
  }
}

}  // namespace
}  // namespace wildzero
