// No output replaces an input, a run's data or another output.
#include "tests/end_to_end/program_fixture.h"

namespace wildzero {
namespace {

class OutputsTest : public ProgramTest {
 protected:
  void SetUp() override {
    Write("base.textproto", "parent: 'three-check'");
    Write("v.textproto", "parent: 'base.textproto'");
    Write("c.textproto", "training { reuse: 2 }");
    Write("b.epd", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -\n");
  }

  // Every name, and every file's contents.
  std::string Snapshot() const {
    return Rest(
        *Shell("find . | sort; find . -type f | sort | xargs -d '\\n' cksum"));
  }

  void ExpectRefused(const std::string& arguments,
                     const std::string& reason = "would overwrite") const {
    const std::string before = Snapshot();
    EXPECT_THAT(Run(arguments),
                AllOf(HasSubstr(reason), testing::Not(EndsWith("exit 0"))))
        << arguments;
    EXPECT_EQ(Snapshot(), before) << arguments;
  }

  const std::string brief_ =
      absl::StrCat(" --positions 100 --games 2 --nodes 2", kSmall);
  const std::string match_ = "match v.textproto random --games 2 --nodes 1 ";
};

TEST_F(OutputsTest, NoRoleReplacesItsInput) {
  ExpectRefused(
      "coordinator v.textproto --run r --listen 127.0.0.1:0 --positions 1 "
      "--address-file "
      "v.textproto");
  Write("address", "127.0.0.1:1\n");
  ExpectRefused("worker --coordinator @address --time 1s --receipts address");
}

TEST_F(OutputsTest, StandardOutputThatLeadsToAFileIsWrittenAsAStream) {
  Write("log", "first\n");
  Run("book atomic --count 1 --nodes 2 --output /dev/fd/3 3>>log");
  EXPECT_THAT(Rest(*Shell("cat log")),
              AllOf(testing::StartsWith("first\n"), HasSubstr(" KQ")));
}

TEST_F(OutputsTest, NoCommandReplacesItsInput) {
  ExpectRefused("balance v.textproto --csv v.textproto" + brief_);
  ExpectRefused("balance atomic --config c.textproto --report c.textproto" +
                brief_);
  ExpectRefused(
      "tune rules v.textproto --try win.checks=1,2 --output v.textproto" +
      brief_);
  ExpectRefused("tune search atomic --config c.textproto --output c.textproto" +
                brief_);
  ExpectRefused(
      "tune training atomic --try training.reuse=1,2 --book b.epd --output "
      "b.epd" +
      brief_);
  ExpectRefused("book v.textproto --count 1 --nodes 2 --output v.textproto");
  ExpectRefused(match_ + "random --book b.epd --pgn b.epd");
  ExpectRefused(match_ + "random --library b.epd --pgn b.epd");
  ExpectRefused(match_ +
                "untrained --option2 Config=c.textproto --pgn c.textproto");
  Write("v.ini", "[mine:chess]\n");
  ExpectRefused("import v.ini mine --output ./v.ini");
}

TEST_F(OutputsTest, AnInputIsKnownByAnyOfItsNames) {
  Rest(*Shell(
      "mkdir d; ln -s v.textproto soft; ln v.textproto hard; ln -s .. d/up"));
  for (const std::string name :
       {"soft", "hard", "d/../v.textproto", "d/up/v.textproto",
        "\"$PWD\"/v.textproto", "base.textproto"})
    ExpectRefused(match_ + "random --pgn " + name);
  Write("out.staging", "");
  ExpectRefused("balance atomic --config out.staging --csv out" + brief_);
}

TEST_F(OutputsTest, AnEngineIsAnInput) {
  Write("my engine.sh", "exit");
  Write("plain.sh", "exit");
  ExpectRefused(match_ + "'uci:my engine.sh' --pgn 'my engine.sh'");
  ExpectRefused(match_ + "\"xboard:sh 'my engine.sh'\" --pgn 'my engine.sh'");
  ExpectRefused("balance atomic --player 'uci:sh plain.sh -x' --csv plain.sh" +
                brief_);
}

TEST_F(OutputsTest, TheUsualOutputIsGuardedToo) {
  ASSERT_OK(MakeDirectories(home_ / "runs/atomic/lab"));
  Write("runs/atomic/lab/search.textproto", "training { reuse: 2 }");
  ExpectRefused("tune search atomic --config runs/atomic/lab/search.textproto" +
                brief_);
}

TEST_F(OutputsTest, TwoOutputsNeedTwoFiles) {
  ExpectRefused("balance atomic --csv x --report ./x" + brief_, "named twice");
  Rest(*Shell("ln -s x link"));
  ExpectRefused("balance atomic --csv x --report link" + brief_, "named twice");
  ExpectRefused("balance atomic --csv x --run x" + brief_, "cannot write");
}

TEST_F(OutputsTest, ARunsDataIsNeverAnOutput) {
  ASSERT_THAT(
      Run(absl::StrCat("train three-check --run r --positions 200", kSmall)),
      EndsWith("exit 0"));
  const std::string shard = "r/trainers/three-check/games/000001.wzgames";
  const std::string net = "r/coordinator/nets/three-check-0001.wznet";
  Rest(*Shell("ln " + shard +
              " hard; ln -s r/trainers/three-check/games games"));
  const std::string export_to = "export --run r three-check ";
  ExpectRefused(export_to + "--pgn " + shard);
  ExpectRefused(export_to + "--pgn games/000002.wzgames");
  ExpectRefused(export_to + "--net " + net);
  ExpectRefused(export_to + "--weights r/coordinator/run.wzrun");
  ExpectRefused(export_to +
                "--positions r/trainers/three-check/catalogue.sqlite");
  ExpectRefused(export_to + "--pgn x --weights ./x", "named twice");
  ExpectRefused(match_ + "random --pgn hard");
  ExpectRefused("book atomic --count 1 --nodes 2 --output " + shard);

  // Beside the data is no harm, and a new export replaces an old one.
  for (int time = 0; time < 2; ++time) {
    EXPECT_THAT(Run(export_to + "--pgn r/games.pgn --net n.wznet"),
                EndsWith("exit 0"));
  }
  ExpectRefused(match_ + "n.wznet --pgn n.wznet");
  ExpectRefused(match_ + ". --pgn n.wznet");
}

}  // namespace
}  // namespace wildzero
