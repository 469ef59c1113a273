#include <nlohmann/json.hpp>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "engine/variants/start.h"
#include "tests/support/helpers.h"
#include "tools/web/metrics.h"
#include "tools/web/site.h"

namespace wildzero {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::Not;

BrowserGame GameAt(const std::string& variant, std::string_view fen = "",
                   std::string_view moves = "", uint64_t seed = 1) {
  return {Play(Load(variant), fen, moves), {kWhite, 1, {}, "", 1, seed}};
}

// Each text that the key has, anywhere in the JSON.
std::vector<std::string> TextsOf(const std::string& json,
                                 std::string_view key) {
  std::vector<std::string> texts =
      absl::StrSplit(json, absl::StrCat("\"", key, "\": \""));
  texts.erase(texts.begin());
  for (std::string& text : texts) text.resize(text.find('"'));
  return texts;
}

TEST(BrowserGameTest, GamesThatDifferOnlyInSecretsLookTheSame) {
  BrowserGame one = GameAt("kriegspiel", "", "e4 a6 d3 Nf6");
  BrowserGame other = GameAt("kriegspiel", "", "e4 h5 d3 b6");
  EXPECT_EQ(JsonText(one.State()), JsonText(other.State()));
  // Only one has a pawn on h5, but no error says so.
  for (const char* text : {"Qxh5", "e4e6", "Qh5"})
    EXPECT_EQ(one.Move(text), other.Move(text));
  EXPECT_THAT(ErrorOf(one.Pgn()), HasSubstr("hidden"));
  one.Resign();
  EXPECT_THAT(one.Pgn().value(), HasSubstr("Nf6 0-1"));
  EXPECT_THAT(JsonText(one.State()), HasSubstr("rnbqkb1r"));
}

TEST(BrowserGameTest, TheOpponentsRefusalsAreNotTold) {
  EXPECT_EQ(JsonText(GameAt("kriegspiel", "", "e4 e5 a3 try:e5e4 a6").State()),
            JsonText(GameAt("kriegspiel", "", "e4 e5 a3 a6").State()));
}

TEST(BrowserGameTest, TheWearerOfARingStaysUnseen) {
  const std::string fen =
      "4k3/8/8/3(n?)4/8/8/P7/4K3[] b - - 0 1 | 4k3/8/8/8/8/8/P7/4K3[] w - - 0 "
      "1 roll:2";
  EXPECT_EQ(JsonText(GameAt("delirious", fen, "d5f6").State()),
            JsonText(GameAt("delirious", fen, "d5b6").State()));
}

TEST(BrowserGameTest, ARefusedTryKeepsTheTurn) {
  BrowserGame game = GameAt("kriegspiel", "", "e4 e5");
  ASSERT_OK(game.Move("e4e5"));
  const std::string state = JsonText(game.State());
  EXPECT_THAT(state,
              AllOf(HasSubstr(R"("actor": "you")"), HasSubstr("try:e4e5")));
  EXPECT_THAT(TextsOf(state, "move"), Not(testing::Contains("e4e5")));
}

TEST(BrowserGameTest, AnEmptyBoardGetsNoHintAndNoReply) {
  EXPECT_THAT(ErrorOf(GameAt("empty-board").Hint()),
              HasSubstr("no move to make"));
  BrowserGame game = GameAt("empty-board", "8/8/8/8/8/8/8/8 b - - 0 1");
  const std::string before = JsonText(game.State());
  game.Reply();
  EXPECT_EQ(JsonText(game.State()), before);
}

TEST(BrowserGameTest, UndoGoesBackToTheSameRoll) {
  BrowserGame game = GameAt("dice");
  const std::string before = JsonText(game.State());
  const std::string move = TextsOf(before, "move")[0];
  ASSERT_OK(game.Move(move));
  const std::string after = JsonText(game.State());
  EXPECT_THAT(ErrorOf(game.Move(move)), HasSubstr("not your turn"));
  game.Reply();
  game.Undo();
  EXPECT_EQ(JsonText(game.State()), before);
  ASSERT_OK(game.Move(move));
  EXPECT_EQ(JsonText(game.State()), after);
}

TEST(BrowserGameTest, EveryOptionOfEveryVariantIsTaken) {
  Random random(1);
  for (const proto::Variant& spec : ShippedVariants()) {
    if (!CheckPlayable(*Load(spec.name())).ok()) continue;
    BrowserGame game = GameAt(spec.name(), "", "", random());
    for (int turn = 0; turn < (Load(spec.name())->rules().magic ? 150 : 12);
         ++turn) {
      const std::string state = JsonText(game.State());
      const std::vector<std::string> moves = TextsOf(state, "move");
      ASSERT_EQ(moves.empty(), TextsOf(state, "actor")[0] != "you") << state;
      if (moves.empty()) {
        game.Reply();
      } else {
        ASSERT_OK(game.Move(moves[RandomIndex(random, moves.size())])) << state;
      }
    }
  }
}

TEST(SiteTest, RequestsChooseNoFiles) {
  const Path file = WriteScratchFile("own.textproto", "parent: 'atomic'");
  Site site({});
  const auto error = [&](const HttpRequest& request) {
    return ErrorOf(site.Answer(request));
  };
  EXPECT_THAT(
      error({true, "/api/play/new", {{"variant", file}, {"level", "1"}}}),
      HasSubstr("unknown variant"));
  EXPECT_THAT(
      error({false,
             "/api/run",
             {{"run", "tests/data/formats/run-1"}, {"variant", "tiny"}}}),
      HasSubstr("no run"));
  EXPECT_THAT(error({false, "/../BUILD"}), HasSubstr("no such page"));
  EXPECT_THAT(
      error({true, "/api/play/new", {{"variant", "chess"}, {"level", "99"}}}),
      HasSubstr("from 1 to 8"));
}

TEST(SiteTest, AVariantWithoutANetOffersItsCommand) {
  SiteOptions options;
  const Path file =
      WriteScratchFile("my rules.textproto", "name: 'horde' parent: 'horde'");
  options.variants = {{Load(file), file}};
  const std::string state =
      Site(options)
          .Answer(
              {true, "/api/play/new", {{"variant", "horde"}, {"level", "1"}}})
          ->body;
  EXPECT_THAT(TextsOf(state, "train"),
              ElementsAre("wildzero train '" + file.string() + "' --time 5m"));
}

TEST(SiteTest, ShowsARunOfVersionOne) {
  SiteOptions options;
  options.runs.only = "tests/data/formats/run-1";
  Site site(options);
  const auto get = [&](const std::string& path) {
    return site
        .Answer({false,
                 path,
                 {{"run", options.runs.only},
                  {"variant", "tiny"},
                  {"from", "3"},
                  {"count", "8"},
                  {"number", "2"}}})
        ->body;
  };
  EXPECT_THAT(get("/api/run"),
              AllOf(HasSubstr(R"("live": false)"), HasSubstr(R"("best": 1)")));
  EXPECT_EQ(TextsOf(get("/api/games"), "result").size(), 3);
  EXPECT_THAT(get("/api/game"), ContainsRegex(R"("top": \[\{"text": "[KW])"));
}

TEST(MetricsTest, NamesAreEscaped) {
  proto::RunStatus status;
  status.add_variants()->set_name("a\"b\\");
  status.mutable_variants(0)->mutable_counts()->set_games(12345678901);
  EXPECT_THAT(
      MetricsText(status),
      HasSubstr("# TYPE wildzero_games_total counter\n"
                R"(wildzero_games_total{variant="a\"b\\"} 12345678901)"));
}

}  // namespace
}  // namespace wildzero
