// Runs that repeat and can be cited, comparisons, and ways into a run.
#include <csignal>
#include <set>

#include "engine/util/checksum.h"
#include "engine/util/version.h"
#include "tests/end_to_end/program_fixture.h"

namespace wildzero {
namespace {

using testing::ContainsRegex;
using testing::Not;

class ResearchTest : public ProgramTest {
 protected:
  // Of all its variants, each with its rating.
  std::vector<std::string> NetsOf(const std::string& run) const {
    const proto::RunRecord record =
        RunDirectory(home_ / run).ReadRecord().value();
    std::vector<std::string> nets;
    for (const proto::VariantRecord& variant : record.variants()) {
      for (const proto::KeptNet& net : variant.nets())
        nets.push_back(absl::StrCat(net.hash(), " ", net.elo()));
    }
    return nets;
  }

  void Train(const std::string& flags) const {
    const std::string said = Run(absl::StrCat("train ", kSmall, " ", flags));
    EXPECT_THAT(said, EndsWith("exit 0"));
  }
};

TEST_F(ResearchTest, LockstepGivesTheSameNetsAcrossStops) {
  const std::string train = absl::StrCat(
      "train three-check dice --lockstep --positions 20000 --set "
      "rating.interval_positions=2500 --set training.window_min_positions=900 "
      "--set training.held_out_one_in=4",
      kSmall, " --run ");
  ASSERT_THAT(Run(train + "whole"), EndsWith("exit 0"));
  int stops = 0;
  for (const int64_t positions : {1000, 3000, 5000}) {
    const auto process = Start(train + "stopped --threads 1");
    process->ReadLine(kPatience).IgnoreError();
    ASSERT_TRUE(Eventually(
        [&] { return Status("stopped").counts().positions() >= positions; }));
    process->Signal(SIGINT);
    stops += absl::StrContains(Rest(*process), "the same command resumes");
  }
  EXPECT_GT(stops, 0);
  Run(train + "stopped --time 1s");
  ASSERT_THAT(Run(train + "stopped"), EndsWith("exit 0"));
  EXPECT_GT(NetsOf("whole").size(), 4);
  EXPECT_EQ(NetsOf("stopped"), NetsOf("whole"));
  EXPECT_THAT(Run("verify --run stopped"), EndsWith("exit 0"));
}

TEST_F(ResearchTest, EachSettingOfTheOptimiserChangesTheNet) {
  std::set<std::vector<std::string>> nets;
  for (const std::string setting :
       {"schedule=linear", "schedule=cosine", "schedule=constant",
        "optimizer=sgd", "momentum=0.5", "beta2=0.9", "value_weight=3"}) {
    Train("three-check --lockstep --positions 900 --run " + setting +
          " --set training." + setting);
    EXPECT_TRUE(nets.insert(NetsOf(setting)).second) << setting;
  }
  EXPECT_THAT(
      Run("train three-check --run beta2=0.9 --set training.optimizer=sgd"),
      AllOf(HasSubstr("another optimizer"), EndsWith("exit 1")));
}

TEST_F(ResearchTest, ASettingWithoutEffectIsRefusedBeforeAnyWork) {
  for (const std::string command :
       {"train chess --set net.blocks=3",
        "train chess --preset conv --set net.max_width=512",
        "train chess --set training.optimizer=sgd --set training.beta2=0.9",
        "launch slurm chess --run r --workers 1 --set net.blocks=3",
        "tune training chess --try net.blocks=2,4",
        "tune training chess --try storage.checkpoints=1,2",
        ("tune training chess --set self_play.simulations=8 --try "
         "self_play.last_simulations=8,16")}) {
    EXPECT_THAT(Run(command),
                AllOf(HasSubstr("has no effect"), EndsWith("exit 1")));
  }
  EXPECT_THAT(Run("tune training chess --try search.reduction=0.1,1"),
              HasSubstr("does not use reduction"));
  Write("m.pt", "not a module");
  EXPECT_THAT(Run("train chess --set net.module=m.pt --set net.width=64"),
              HasSubstr("net.width has no effect on a module net"));
  EXPECT_THAT(Run("train chess --set net.module=m.pt"),
              AllOf(HasSubstr("torch.jit.script"), EndsWith("exit 1")));
  EXPECT_FALSE(Exists(home_ / "runs"));
}

TEST_F(ResearchTest, StatusGivesEachStretch) {
  Train("three-check --run r --positions 600 --seed 7 --threads 1");
  Train("three-check --run r --positions 1500 --set training.reuse=2.5");
  const std::string json = Run("status --run r --json");
  const size_t second = json.rfind("\"began\"");
  const std::string program =
      Sha256(ReadFile("tools/cli/wildzero", 1 << 30).value());
  const std::string cpu =
      Rest(*Shell("sed -n 's/^model name.*: //p' /proc/cpuinfo | head -n 1"));
  EXPECT_THAT(
      json.substr(0, second),
      AllOf(ContainsRegex(R"("elo": -?[0-9.]+, "losses": ."value": [0-9])"),
            HasSubstr(R"("seed": 7)"), HasSubstr(R"("td_lambda": 0.5)"),
            Not(HasSubstr(R"("reuse": 2.5)")),
            HasSubstr(
                absl::StrCat(R"("role": "worker", "version": ")", kVersion)),
            HasSubstr(absl::StrCat(program, R"(", "cpu": ")", cpu,
                                   R"(", "device": "cpu", "threads": 1)"))));
  EXPECT_THAT(json.substr(second),
              AllOf(HasSubstr(R"("seed": 7)"), HasSubstr(R"("reuse": 2.5)")));
}

TEST_F(ResearchTest, ALossThatHasNotBeenMeasuredIsADash) {
  Train("three-check --run r --positions 600 --set training.held_out_one_in=0");
  EXPECT_THAT(Run("status --run r"),
              ContainsRegex(R"(Loss: value [0-9.]+ \(held out -\))"));
}

TEST_F(ResearchTest, ATournamentHasAnAnchorAndEachPlayerItsOwnTerms) {
  const std::string tournament =
      "tournament three-check untrained untrained random --games 20 --nodes 1 ";
  EXPECT_THAT(
      Run(tournament + "--anchor random --anchor-elo 500 --budget 2:nodes=400 "
                       "--option 2:Hash=8 --json"),
      AllOf(HasSubstr(R"([{"player": "untrained nodes=400 Hash=8")"),
            HasSubstr(R"("player": "random", "elo": {"value": 500.0, "low": )"
                      R"(500.0, "high": 500.0})")));
  EXPECT_THAT(Run(tournament + "--anchor untrained"),
              AllOf(HasSubstr("from 1 to 3"), EndsWith("exit 2")));
  EXPECT_THAT(Run(tournament + "--option 1:explorashun=2"),
              AllOf(HasSubstr("exploration"), EndsWith("exit 1")));
  EXPECT_THAT(Run(tournament + "--budget 1:depth=2"), EndsWith("exit 2"));
}

TEST_F(ResearchTest, ACoordinatorBeginsFromANetAndGamesAndItsRolesEndWithIt) {
  Train("three-check --run old --positions 300");
  ASSERT_THAT(Run("export --run old three-check --weights w.safetensors --pgn "
                  "g.pgn --net n.wznet"),
              EndsWith("exit 0"));
  for (const std::string run : {"init", "games"}) {
    const auto coordinator = Start(absl::StrCat(
        "coordinator three-check --listen 127.0.0.1:0 --positions 900 --init "
        "w.safetensors --run ",
        run, run == "games" ? " --games g.pgn" : "", kSmall));
    const std::string at = " --coordinator " + AddressOf(*coordinator);
    const auto trainer =
        Shell(Command("trainer --listen 127.0.0.1:0 --run t-" + run + at) +
              "; echo exit $?");
    EXPECT_THAT(Run("worker --threads 1 --spool w" + at),
                EndsWith("the run has ended\nexit 0"));
    EXPECT_THAT(Rest(*trainer), EndsWith("the run has ended\nexit 0"));
    Rest(*coordinator);
    const NetPtr first =
        Net::Read(RunDirectory(home_ / run).NetFile("three-check", 0)).value();
    const auto weights = [](const NetPtr& net) {
      return net->stored().sparse().inputs();
    };
    EXPECT_EQ(weights(first) == weights(Net::Read(home_ / "n.wznet").value()),
              run == "init");
    // The trainer, which has no other way to that net, began with its weights.
    const Path checkpoint = ListDirectory(
        home_ / ("t-" + run) / "trainers/three-check/checkpoints")[0];
    const auto& biases = first->stored().sparse().value_bias();
    EXPECT_THAT(ReadFile(checkpoint, 1 << 30)
                    .value()
                    .find(BytesOf(biases[0]) + BytesOf(biases[1])),
                testing::Ne(std::string::npos));
    EXPECT_NE(biases[0], 0);
  }
}

}  // namespace
}  // namespace wildzero
