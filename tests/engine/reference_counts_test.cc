// Rules against figures from outside: other generators' counts, and
// python-chess.
#include "engine/notation/epd.h"
#include "engine/notation/move_text.h"
#include "tests/support/helpers.h"

namespace wildzero {
namespace {

std::vector<std::string> PerftFiles() {
  const std::vector<Path> paths = ListDirectory("tests/data/perft", ".epd");
  return {paths.begin(), paths.end()};
}

class PerftTest : public testing::TestWithParam<std::string> {};

TEST_P(PerftTest, MatchesEveryCount) {
  const VariantPtr variant = Load(Path(GetParam()).stem());
  int checked = 0;
  EXPECT_OK(ForEachEpdRecord(
      LineReader::Open(GetParam()).value(), [&](const EpdRecord& record) {
        const Playthrough play = Play(variant, record.fen);
        const std::vector<PerftCount> counts = PerftCounts(record).value();
        for (const auto& [depth, nodes] : counts) {
          EXPECT_EQ(play.game().Perft(depth), nodes)
              << record.fen << " at depth " << depth;
          ++checked;
        }
        return absl::OkStatus();
      }));
  EXPECT_GE(checked, 90);
}

INSTANTIATE_TEST_SUITE_P(Files, PerftTest, testing::ValuesIn(PerftFiles()),
                         TestName);

TEST(StartCountsTest, MatchFairyStockfish) {
  const std::vector<std::pair<int, std::array<uint64_t, 4>>> wilds = {
      {5, {4, 16, 176, 1936}},         {7, {10, 100, 1030, 10606}},
      {8, {41, 1668, 68883, 2821232}}, {10, {20, 380, 8456, 182612}},
      {11, {19, 380, 8082, 179085}},   {12, {20, 400, 8802, 195056}},
      {13, {21, 420, 9402, 208725}},   {14, {18, 360, 7382, 163473}},
      {17, {20, 400, 8067, 152955}},   {18, {16, 256, 5762, 128148}},
      {19, {18, 122, 2044, 10697}},    {23, {20, 400, 8902, 197281}},
      {25, {20, 400, 8902, 197281}},   {26, {20, 400, 8067, 153299}},
      {27, {20, 400, 8902, 197779}},   {28, {16, 256, 4176, 68122}}};
  for (const auto& [wild, counts] : wilds) {
    const Playthrough play = Play(Load(absl::StrCat("w", wild)));
    for (int depth = 1; depth <= 4; ++depth) {
      EXPECT_EQ(play.game().Perft(depth), counts[depth - 1]) << "wild " << wild;
    }
  }
}

std::string Answer(const Game& game, const std::string& question) {
  const size_t space = question.find(' ');
  const std::string verb = question.substr(0, space);
  const std::string move = question.substr(space + 1);
  if (verb == "result") return std::string(ResultText(game.outcome().result));
  if (verb == "fen-after") return FenOf(game);
  if (verb == "legal-count") return absl::StrCat(game.Legal().size());
  if (verb == "san") return SanText(game, ParseAction(game, move).value());
  const bool legal = std::ranges::count(LegalMoves(game), move) == 1;
  EXPECT_EQ(ParseAction(game, move).ok(), legal);
  return legal == (verb == "legal") ? "true" : "false";
}

TEST(RuleCasesTest, AllHold) {
  const auto rows = ReadTable("tests/data/rule-cases.tsv");
  ASSERT_GE(rows.size(), 40);
  for (const std::vector<std::string>& row : rows) {
    EXPECT_EQ(Answer(Play(Load(row[0]), row[1], row[2]).game(), row[3]), row[4])
        << row[5];
  }
}

}  // namespace
}  // namespace wildzero
