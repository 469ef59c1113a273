// What leads out of the program and into it: files, HTTP and the engine.
#include "tests/end_to_end/program_fixture.h"

namespace wildzero {
namespace {

using testing::ContainsRegex;
using testing::Not;
using testing::StartsWith;

class OutletsTest : public ProgramTest {
 protected:
  // The rest of the line in which `server` gives its URL.
  static std::string PortOf(Subprocess& server) {
    constexpr std::string_view kStart = "http://127.0.0.1:";
    std::string line;
    while (!absl::StrContains(line, kStart))
      line = server.ReadLine(kPatience).value();
    line.erase(0, line.find(kStart) + kStart.size());
    return line.substr(0, line.find('/'));
  }

  std::string Fetch(const std::string& port, std::string_view path,
                    std::string_view headers) const {
    Write("request", absl::StrCat("GET ", path, " HTTP/1.1\r\n", headers,
                                  "\r\nConnection: close\r\n\r\n"));
    return Rest(*Shell("bash --norc -c 'exec 3<>/dev/tcp/127.0.0.1/" + port +
                       "; cat request >&3; cat <&3; echo'"));
  }

  const std::string engine_ =
      std::filesystem::absolute("tools/engine/wildzero-engine");
};

TEST_F(OutletsTest, ThePageAnswersOnlyItsOwnHostAndOrigin) {
  const auto web = Start("web --listen 127.0.0.1:0");
  const std::string port = PortOf(*web);
  const std::string host = "Host: localhost:" + port;
  EXPECT_THAT(Fetch(port, "/", host),
              AllOf(StartsWith("HTTP/1.1 200"), HasSubstr("default-src 'self'"),
                    HasSubstr("<title>wildzero")));
  EXPECT_THAT(
      Fetch(port, "/api/runs", host + "\r\nOrigin: http://localhost:" + port),
      StartsWith("HTTP/1.1 200"));
  for (const std::string& headers :
       {"Host: rebound.invalid:" + port,
        host + "\r\nOrigin: http://other.invalid", host + "\r\nOrigin: null",
        host + "\r\nOrigin: http://localhost:1"}) {
    EXPECT_THAT(Fetch(port, "/api/runs", headers), StartsWith("HTTP/1.1 403"));
  }
  EXPECT_THAT(Run("web --listen 127.0.0.1:" + port),
              AllOf(HasSubstr("in use"), EndsWith("exit 1")));
  EXPECT_THAT(Run("web --listen 0.0.0.0:0"),
              AllOf(HasSubstr("--insecure"), EndsWith("exit 1")));
}

TEST_F(OutletsTest, ALiveRunHasMetricsAndADashboard) {
  const auto coordinator = Start(
      "coordinator atomic --run c --listen 127.0.0.1:0 --metrics 127.0.0.1:0");
  const std::string metrics = PortOf(*coordinator);
  const std::string address = AddressOf(*coordinator);
  EXPECT_TRUE(Eventually([&] {
    return absl::StrContains(Fetch(metrics, "/metrics", "Host: localhost"),
                             R"(wildzero_games_total{variant="atomic"} 0)");
  }));
  const auto web =
      Start("web --listen 127.0.0.1:0 --run c --coordinator " + address);
  const std::string port = PortOf(*web);
  for (const std::string& run : {address, std::string("c")}) {
    EXPECT_THAT(
        Fetch(port, "/api/run?variant=atomic&run=" + run, "Host: localhost"),
        HasSubstr(R"("live": true)"));
  }
}

TEST_F(OutletsTest, ExportedGamesReplayAndStartANewRun) {
  for (const std::string variant : {"bughouse", "kriegspiel", "worst-move"}) {
    ASSERT_THAT(
        Run(absl::StrCat("train ", variant, " --positions 600", kSmall)),
        EndsWith("exit 0"));
    EXPECT_THAT(Run(absl::StrCat(
                    "export --run runs/", variant, " ", variant,
                    " --pgn g.pgn --games 3 --net n.wznet --positions p.npz")),
                AllOf(HasSubstr("wrote 3 games"), EndsWith("exit 0")));
    EXPECT_THAT(Run("replay g.pgn"),
                AllOf(HasSubstr("3: " + variant), EndsWith("exit 0")));
    EXPECT_EQ(Read("n.wznet"), Read(RunDirectory(home_ / "runs" / variant)
                                        .BestNet(*Load(variant))
                                        .value()));
    EXPECT_THAT(Run(absl::StrCat("train ", variant, " --run new-", variant,
                                 " --games g.pgn --positions 100", kSmall)),
                AllOf(HasSubstr("learned from 3 games"), EndsWith("exit 0")));
  }
  EXPECT_THAT(Run("export --run runs/bughouse atomic --pgn g.pgn"),
              AllOf(HasSubstr("it has bughouse"), EndsWith("exit 1")));
  EXPECT_THAT(Run("export --run runs/bughouse bughouse"), EndsWith("exit 2"));
  EXPECT_EQ(Rest(*Shell(
                "mkfifo pipe; grep -c Event pipe & " +
                Command("export --run runs/bughouse w24 --games 2 --pgn pipe") +
                " | sed d; wait")),
            "2");
  EXPECT_THAT(ListDirectory(home_, ".staging"), IsEmpty());
}

TEST_F(OutletsTest, ANetLearnsTheMovesAndResultsOfAFile) {
  std::string games =
      "\xEF\xBB\xBF"
      "1. e4 e4 0-1\r\n\r\n1. d4 *\r\n\r\n";
  for (int i = 0; i < 3000; ++i) games += "1. h3 e5 2. g4 d5 0-1\r\n\r\n";
  Write("g.pgn", games);
  EXPECT_THAT(
      Run(absl::StrCat("train chess --games g.pgn --lockstep --positions 1",
                       kSmall)),
      AllOf(HasSubstr("learned from 3000 games and 12000 positions"),
            HasSubstr("skipped 2"), EndsWith("exit 0")));
  EXPECT_THAT(Run("analyse chess --net runs/chess --nodes 0"),
              ContainsRegex("loss (9[0-9]|100).[0-9]%; h2h3"));
  EXPECT_THAT(
      Run("train horde --games g.pgn"),
      AllOf(HasSubstr("no finished game of horde"), EndsWith("exit 1")));
  EXPECT_FALSE(Exists(home_ / "runs/horde"));
}

TEST_F(OutletsTest, MatchesTakeEitherProtocol) {
  const std::string players = absl::StrCat(" ", ShellWord("xboard:" + engine_),
                                           " ", ShellWord("uci:" + engine_));
  for (const std::string game :
       {"wildebeest", "3check", "crazyhouse", "chess960"}) {
    EXPECT_THAT(Run("match " + game + players +
                    " --games 2 --nodes 20 --max-plies 80 --json --option1 "
                    "'Skill Level=19'"),
                AllOf(HasSubstr(R"("forfeits": 0)"), EndsWith("exit 0")));
  }
  EXPECT_THAT(Run("match dice" + players + " --games 2 --nodes 20"),
              AllOf(HasSubstr("cannot play dice"), EndsWith("exit 1")));
}

TEST_F(OutletsTest, TheEngineTakesVariantsFromAnIniFile) {
  Write("variants.ini",
        "[onecheck:chess]\ncheckCounting = true\n"
        "startFen = 4k3/8/8/8/8/8/P7/R3K3 w - - 1+1 0 1\n");
  Write("input",
        "setoption name VariantPath value variants.ini\nuci\n"
        "setoption name UCI_Variant value onecheck\nposition startpos\ngo "
        "nodes 5000\n");
  EXPECT_THAT(Rest(*Shell(ShellWord(engine_) + " <input")),
              AllOf(HasSubstr("var onecheck"),
                    HasSubstr("wildzero train onecheck.textproto"),
                    HasSubstr("score mate"), Not(HasSubstr("error"))));
}

}  // namespace
}  // namespace wildzero
