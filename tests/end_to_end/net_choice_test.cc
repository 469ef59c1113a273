// Which net plays. The strong net is the shipped atomic one, which sweeps the
// untrained player, and the weak one has random weights.
#include "engine/nn/sparse/float_weights.h"
#include "engine/util/random.h"
#include "tests/end_to_end/program_fixture.h"

namespace wildzero {
namespace {

constexpr std::string_view kShippedPlays =
    "playing atomic with the shipped atomic.wznet";

// An installation, with the programs in bin/ and nets in configs/nets.
class NetChoiceTest : public ProgramTest {
 protected:
  void SetUp() override {
    ASSERT_OK(MakeDirectories(home_ / "bin"));
    ASSERT_OK(MakeDirectories(home_ / "configs/nets"));
    ASSERT_OK(MakeDirectories(home_ / "runs"));
    for (const Path program :
         {"tools/cli/wildzero", "tools/engine/wildzero-engine"})
      std::filesystem::copy_file(program, home_ / "bin" / program.filename());
  }

  static std::string Strong() {
    return ReadFile("configs/nets/atomic.wznet", kMaxNetBytes).value();
  }
  static std::string Weak(int64_t steps = 1) {
    Random random(1);
    const VariantPtr atomic = Load("atomic");
    return WriteNet(*atomic, EncoderOf(*atomic),
                    FloatWeights::Initial(FeaturesOf(*atomic), 64, random),
                    steps);
  }

  void Ship(const std::string& net) { Write("configs/nets/atomic.wznet", net); }

  void ShipAll() {
    for (const Path& file : ListDirectory("configs/nets"))
      std::filesystem::copy_file(file, home_ / file);
  }

  void MakeRun(const std::string& name, const std::string& net, double elo) {
    const RunDirectory run(home_ / name);
    proto::RunRecord record;
    proto::VariantRecord& stored = *record.add_variants();
    *stored.mutable_variant() = Load("atomic")->spec();
    stored.add_nets()->set_elo(elo);
    stored.set_best(1);
    ASSERT_OK(MakeDirectories(run.NetFile("atomic", 1).parent_path()));
    ASSERT_OK(WriteFileAtomically(run.NetFile("atomic", 1), net));
    ASSERT_OK(run.WriteRecord(record));
  }

  std::unique_ptr<Subprocess> Installed(const std::string& command) const {
    return Shell("export XDG_CACHE_HOME=$PWD/cache PATH=$PWD/bin:$PATH; " +
                 command + " 2>&1");
  }
  std::string Uci(const std::string& options,
                  const std::string& variant = "atomic") const {
    Write("input", absl::StrCat(options, "\nsetoption name UCI_Variant value ",
                                variant, "\nisready\n"));
    return Rest(*Installed("wildzero-engine <input"));
  }
  static std::string EvalFile(const std::string& place) {
    return "setoption name EvalFile value " + place;
  }
  // A slow machine needs several starts to finish a playoff.
  bool ComesToSay(const std::string& options, const std::string& text) const {
    return Eventually([&] { return absl::StrContains(Uci(options), text); });
  }

  // The state of a new game of atomic in the browser.
  std::string NewWebGame(const std::string& flags) const {
    const auto web =
        Installed("exec wildzero web --listen 127.0.0.1:0 " + flags);
    const std::string url = AddressOf(*web);
    const size_t colon = url.rfind(':');
    const std::string port = url.substr(colon + 1, url.size() - colon - 2);
    const std::string form = "variant=atomic&level=1";
    Write("request",
          absl::StrCat("POST /api/play/new HTTP/1.0\r\nHost: 127.0.0.1:", port,
                       "\r\nContent-Type: application/x-www-form-urlencoded"
                       "\r\nContent-Length: ",
                       form.size(), "\r\n\r\n", form));
    return Rest(*Shell("bash --norc -c 'exec 3<>/dev/tcp/127.0.0.1/" + port +
                       "; cat request >&3; cat <&3; echo'"));
  }
};

TEST_F(NetChoiceTest, TheShippedNetPlaysWhereThePlaceHasNone) {
  Ship(Strong());
  EXPECT_THAT(Uci(EvalFile("runs")), HasSubstr(kShippedPlays));
  EXPECT_THAT(Uci(EvalFile("lost.wznet")),
              AllOf(HasSubstr("lost.wznet"), HasSubstr(kShippedPlays)));
  EXPECT_THAT(Uci(EvalFile("untrained")),
              HasSubstr("playing atomic with the untrained player"));
}

TEST_F(NetChoiceTest, OtherRulesBorrowTheNearestShippedNet) {
  Ship(Strong());
  Write("wide.textproto", R"(name: "wide" parent: "capablanca"
                             captures { explode: true })");
  constexpr char kBorrows[] = "the shipped atomic.wznet, borrowed";
  EXPECT_THAT(Uci("", "wide.textproto"),
              AllOf(HasSubstr(kBorrows), HasSubstr("wide.textproto --time")));
  EXPECT_THAT(
      Rest(*Installed("wildzero analyse wide.textproto --nodes 1")),
      AllOf(HasSubstr(kBorrows), testing::Not(HasSubstr("rules differ"))));
  EXPECT_THAT(Rest(*Installed("wildzero match wide.textproto shipped random "
                              "--games 6 --nodes 8")),
              HasSubstr("+6 =0 -0"));
}

TEST_F(NetChoiceTest, TheNearestNetIsOneWithNothingToUnlearn) {
  ShipAll();
  for (const auto& [variant, lender] :
       {std::pair("self-capture", "chess"),
        {"suicide", "antichess"},
        {"chesscom-bughouse", "bughouse"},
        {"bughouse-worst-move", "delirious-bughouse"}}) {
    EXPECT_THAT(
        Rest(*Installed(absl::StrCat("wildzero match ", variant,
                                     " shipped random --games 2 --nodes 1"))),
        HasSubstr(absl::StrCat("the shipped ", lender, ".wznet, borrowed")));
  }
}

TEST_F(NetChoiceTest, TheSideToMoveWinsThreePawnsByTheShippedProof) {
  ShipAll();
  EXPECT_THAT(
      Rest(*Installed(
          "wildzero match three-pawns shipped shipped --games 2 --nodes 3000 "
          "--option1 Search=alphabeta --option2 Search=alphabeta --pgn won.pgn "
          "--fen '4k3/5ppp/8/8/8/8/PPP5/3K4 w'; grep -c 'Result \"1-0' "
          "won.pgn")),
      EndsWith("\n2"));
}

TEST_F(NetChoiceTest, AWeakRunDoesNotDisplaceTheShippedNet) {
  Ship(Strong());
  MakeRun("runs/atomic", Weak(1'000'000'000), 3000);
  EXPECT_TRUE(ComesToSay("", "games against the shipped atomic.wznet"));
  EXPECT_THAT(Uci(""), HasSubstr(kShippedPlays));
  EXPECT_THAT(Uci(EvalFile("runs")), HasSubstr(kShippedPlays));
  EXPECT_THAT(NewWebGame(""),
              HasSubstr(R"("net": "the shipped atomic.wznet")"));
  EXPECT_THAT(Rest(*Installed("wildzero status --run runs/atomic")),
              HasSubstr("games against the shipped atomic.wznet"));
  EXPECT_THAT(Rest(*Installed("wildzero analyse atomic --nodes 1")),
              HasSubstr("using the shipped atomic.wznet"));
  EXPECT_THAT(Rest(*Installed(
                  "wildzero match atomic runs shipped --games 2 --nodes 1")),
              AllOf(HasSubstr("runs is runs/atomic/"),
                    HasSubstr("shipped is the shipped atomic.wznet")));
  EXPECT_THAT(Uci(EvalFile("runs/atomic")),
              HasSubstr("playing atomic with runs/atomic/"));
}

TEST_F(NetChoiceTest, AStrongerRunDoes) {
  Ship(Weak(1'000'000'000));
  MakeRun("runs/mine", Strong(), 1);
  EXPECT_TRUE(ComesToSay("", "playing atomic with runs/mine/"));
  EXPECT_THAT(Uci(EvalFile("shipped")), HasSubstr(kShippedPlays));

  // The stored result is of the nets, and not of their names.
  Ship(Strong());
  MakeRun("runs/mine", Weak(), 1);
  EXPECT_THAT(Uci(""), HasSubstr(kShippedPlays));
}

TEST_F(NetChoiceTest, GamesOutweighRatingsAndTraining) {
  MakeRun("runs/atomic", Weak(1'000'000'000), 3000);
  MakeRun("runs/other", Strong(), 1);
  EXPECT_TRUE(ComesToSay("", "playing atomic with runs/other/"));
}

TEST_F(NetChoiceTest, ANetWeakerThanUntrainedIsNeitherBestNorPlayed) {
  MakeRun("runs/atomic", Weak(), -120);
  for (const std::string& options : {std::string(), EvalFile("runs/atomic")}) {
    EXPECT_THAT(Uci(options),
                AllOf(HasSubstr("playing untrained"),
                      HasSubstr("120 Elo weaker than untrained")));
  }
  EXPECT_THAT(Run("status --run runs/atomic"), HasSubstr("Best net: none yet"));
}

TEST_F(NetChoiceTest, TrainCallsBestOnlyWhatItHasShownToBe) {
  const std::string said =
      Run(absl::StrCat("train atomic --lockstep --positions 1000", kSmall));
  const proto::VariantStatus run = Status("runs/atomic");
  ASSERT_GT(run.best(), 0) << said;
  proto::RunRecord record =
      RunDirectory(home_ / "runs/atomic").ReadRecord().value();
  for (const double elo : {-3000, 3000}) {
    for (proto::KeptNet& net : *record.mutable_variants(0)->mutable_nets())
      net.set_elo(elo);
    ASSERT_OK(RunDirectory(home_ / "runs/atomic").WriteRecord(record));
    const std::string again = Run("train atomic --lockstep --positions 1000");
    EXPECT_EQ(absl::StrContains(again, "The best net is"), elo > 0) << again;
    EXPECT_EQ(absl::StrContains(again, "weaker than untrained"), elo < 0);
  }
}

TEST_F(NetChoiceTest, TheBrowserTakesNoOtherRunThanItIsGiven) {
  MakeRun("runs/atomic", Strong(), 900);
  const Path tiny = std::filesystem::absolute("tests/data/formats/run-1");
  EXPECT_THAT(NewWebGame("--run " + ShellWord(tiny.string())),
              HasSubstr(R"("net": "the untrained player")"));
  EXPECT_THAT(NewWebGame(""), HasSubstr(R"("net": "runs/atomic/)"));
}

TEST_F(NetChoiceTest, TheEngineFindsARunOfVersionOne) {
  const Path formats = std::filesystem::absolute("tests/data/formats");
  EXPECT_THAT(Uci(EvalFile(formats / "run-1"), formats / "tiny.textproto"),
              HasSubstr("run-1/coordinator/nets/tiny-0001.wznet"));
}

TEST_F(NetChoiceTest, TheHintToTrainAVariantWorks) {
  ASSERT_OK(MakeDirectories(home_ / "my own"));
  Write("my own/a.textproto",
        "name: 'hill' parent: 'atomic' win { king_reaches: ['d4'] }");
  Write("variants.ini", "[nocastle2:chess]\ncastling = false\n");
  for (const auto& [path, name] : {std::pair("my own", "hill"),
                                   {"variants.ini", "nocastle2"},
                                   {"", "my own/a.textproto"}}) {
    const std::string said =
        Uci(absl::StrCat("setoption name VariantPath value ", path), name);
    const size_t start = said.find('`') + 1;
    const size_t end = said.find(" --time 5m`");
    ASSERT_NE(end, std::string::npos) << said;
    EXPECT_THAT(Rest(*Installed(absl::StrCat(
                    "cd runs; ", said.substr(start, end - start),
                    " --positions 300", kSmall, " 2>&1; echo exit $?"))),
                EndsWith("exit 0"));
  }
}

}  // namespace
}  // namespace wildzero
