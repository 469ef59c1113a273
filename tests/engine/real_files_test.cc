// Files as real sites and programs save them. Their licences keep them out of
// the repository; WILDZERO_GAMES names their directory.
#include <cstdlib>

#include "engine/notation/epd.h"
#include "engine/notation/pgn.h"
#include "engine/util/text.h"
#include "engine/variants/opening_book.h"
#include "engine/variants/pgn_replayer.h"
#include "tests/support/delirious.h"

namespace wildzero {
namespace {

class RealFilesTest : public testing::Test {
 protected:
  void SetUp() override {
    const char* directory = std::getenv("WILDZERO_GAMES");
    if (directory == nullptr || !IsDirectory(directory))
      GTEST_SKIP() << "WILDZERO_GAMES is not set";
    games_ = directory;
  }

  Path games_;
};

// Programs disagree on the halfmove clock, and on the order of a pocket.
std::string Comparable(const std::string& fen) {
  const std::vector<std::string_view> fields = SplitWords(fen);
  std::string board(fields[0]);
  std::sort(std::ranges::find(board, '['), board.end());
  return absl::StrCat(board, fields[1], fields[2], fields[3], " ",
                      fields.back());
}

template <typename Check>
void CheckFile(const Path& path, Check check) {
  PgnReader reader(LineReader::Open(path).value());
  PgnReplayer replayer(nullptr);
  for (const std::vector<std::string>& row :
       ReadTable(Path(path).replace_extension(".tsv"))) {
    SCOPED_TRACE(path.filename().string() + " game " + row[0]);
    const PgnGame game = reader.Next().value_or(PgnGame());
    const auto play = replayer.Replay(reader, game);
    ASSERT_OK(play.status());
    check(game, *play, row);
  }
  EXPECT_FALSE(reader.Next().has_value());
}

void CheckOneBoard(const PgnGame& game, const Playthrough& play,
                   const std::vector<std::string>& row) {
  EXPECT_EQ(play.variant()->fingerprint(), Load(row[1])->fingerprint());
  EXPECT_EQ(absl::StrCat(play.plies()), row[2]);
  EXPECT_EQ(Comparable(FenOf(play.game())), Comparable(row[3]));
  EXPECT_EQ(game.StatedResult().empty() ? "*" : game.StatedResult(), row[4]);
}

TEST_F(RealFilesTest, EveryPgnAgreesWithItsTable) {
  const std::vector<Path> files = ListDirectory(games_, ".pgn");
  ASSERT_THAT(files, testing::Not(IsEmpty()));
  for (const Path& path : files) CheckFile(path, CheckOneBoard);
}

void CheckTwoBoards(const PgnGame& game, const Playthrough& play,
                    const std::vector<std::string>& row) {
  EXPECT_EQ(absl::StrCat(play.plies()), row[1]);
  for (const int board : {0, 1}) {
    const auto is_there = [&](Action action) {
      return action.is_move() && action.board() == board;
    };
    EXPECT_EQ(absl::StrCat(std::ranges::count_if(play.actions(), is_there)),
              row[2 + board]);
    EXPECT_EQ(Comparable(BoardFen(play.game(), board)),
              Comparable(row[4 + board]));
  }
  EXPECT_EQ(game.StatedResult(), row[6]);
  EXPECT_EQ(play.game().outcome().over(),
            game.moves.back().text.ends_with('#'));
}

TEST_F(RealFilesTest, EveryBpgnAgreesWithItsTable) {
  const std::vector<Path> files = ListDirectory(games_, ".bpgn");
  ASSERT_THAT(files, testing::Not(IsEmpty()));
  for (const Path& path : files) CheckFile(path, CheckTwoBoards);
  EXPECT_THAT(
      ReadBook(Load("bughouse"), games_ / "bughouse-p4-f12.epd").value(),
      testing::SizeIs(100));
}

TEST_F(RealFilesTest, EveryBookIsRead) {
  for (const std::string name : {"3check", "atomic", "crazyhouse", "giveaway",
                                 "kingofthehill", "losers", "shatranj"}) {
    const auto book = ReadBook(Load(name), games_ / (name + ".epd"));
    ASSERT_OK(book.status());
    EXPECT_EQ(book->size(), 100);
  }
}

}  // namespace
}  // namespace wildzero
