#include "tools/lab/result_file.h"

#include "engine/arena/games_job.h"
#include "tests/support/helpers.h"

namespace wildzero {
namespace {

TEST(ResultFileTest, EachVersionHasTheEndingsThatItsMovesReach) {
  const VariantPtr tiny = Load("tests/data/formats/tiny.textproto");
  for (const Path run : {"lab-1", "lab-2", "lab-3"}) {
    const auto result = ReadResultFile(
        ListDirectory("tests/data/formats" / run / "lab/games").at(0));
    ASSERT_EQ(ErrorOf(result), "ok");
    ASSERT_EQ(result->games_size(), 10);
    for (const proto::PlayedGame& game : result->games()) {
      const Outcome end = Replay(tiny, game)->game().outcome();
      EXPECT_EQ(EndingOf(game), end.over() ? end.ending : Ending::kMoveCap);
      EXPECT_FALSE(IsForfeit(game));
    }
  }
}

}  // namespace
}  // namespace wildzero
