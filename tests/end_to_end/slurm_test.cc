// `launch slurm` and its jobs' scripts, with a mock Slurm.
#include "absl/strings/str_split.h"
#include "tests/end_to_end/script_fixture.h"

namespace wildzero {
namespace {

using testing::Not;

// Numbers its jobs from 1, and notes each one's arguments and variables.
constexpr const char* kSbatch = R"sh(
[[ $1 != --version ]] || exit 0
if [[ -f $HOME/whole-nodes && "$* $(grep SBATCH "${!#}")" == *--mem=* ]]; then
  echo "sbatch: error: Memory specification can not be satisfied"
  exit 1
fi
id=$(($(wc -l <"$HOME/queue") + 1))
{ printf '%s\n' "$@"; env | grep ^SBATCH_; } >"$HOME/job-$id"
echo "$id" | tee -a "$HOME/queue"
)sh";

class SlurmTest : public ScriptTest {
 protected:
  SlurmTest() {
    Write("queue", "");
    Write("calls", "");
    Mock("sbatch", kSbatch);
    Mock("squeue", R"([[ ! $SQUEUE_STATES ]] && cat "$HOME/queue")");
    Mock("scontrol", R"([[ $1 == show ]] || echo "$*" >>"$HOME/calls")");
    Mock("scancel", R"(echo "cancel $*" >>"$HOME/calls")");
    Mock("sleep", R"(PATH=${PATH#*:} exec sleep 0.05)");
  }

  std::string Launch(const std::string& flags,
                     const std::string& variables = "") const {
    return Script(variables + " " +
                  Command("launch slurm chess --run r --workers 2 " + flags));
  }

  // Runs a launched job's script, with `role` in place of the program.
  std::string RunJob(const std::string& name, int id, const std::string& role,
                     const std::string& variables = "") const {
    WriteScript("role", role);
    return Script(absl::StrCat(
        R"(sed -E 's|^(run_[a-z]+) [^ ]+|\1 "$HOME/role"|' r/slurm/)", name,
        ".sh >job; ", variables, " SLURM_JOB_ID=", id, " bash job"));
  }

  std::vector<int> MemoryOf(int id) const {
    std::vector<int> requests;
    for (const std::string_view word :
         absl::StrSplit(Read(absl::StrCat("job-", id)), '\n')) {
      if (word.starts_with("--mem="))
        requests.push_back(std::stoi(std::string(word.substr(6))));
    }
    return requests;
  }
};

// A role that is told of its time limit, and one that only waits to be stopped.
const std::string kWaits = "while :; do sleep 1; done";
const std::string kMeetsItsLimit = "sleep 1; kill -USR1 $PPID; " + kWaits;

TEST_F(SlurmTest, FlagsAreOnTheCommandLineWhereTheyBeatVariables) {
  ASSERT_THAT(Launch("--partition mine --account lab --wall-time 2h",
                     "SBATCH_PARTITION=site SBATCH_QOS=long SBATCH_WAIT=1 "
                     "SBATCH_GRES=gpu:4 SBATCH_ARRAY_INX=1-9"),
              EndsWith("exit 0"));
  for (const char* job : {"job-1", "job-2", "job-3"}) {
    EXPECT_THAT(
        Read(job),
        AllOf(HasSubstr("\n--partition=mine\n--account=lab\n--time=120\n"),
              HasSubstr("\n--requeue\n--signal=B:USR1@"),
              HasSubstr("SBATCH_QOS=long"), Not(HasSubstr("SBATCH_WAIT")),
              Not(HasSubstr("SBATCH_GRES")), Not(HasSubstr("SBATCH_ARRAY"))));
  }
}

TEST_F(SlurmTest, EachRoleAsksForMemoryAndATrainerForMoreThanItsWindow) {
  ASSERT_THAT(Launch("--set training.window_megabytes=20000"),
              EndsWith("exit 0"));
  const auto modest = AllOf(testing::Gt(550), testing::Lt(2000));
  EXPECT_THAT(MemoryOf(1), ElementsAre(modest));
  EXPECT_THAT(MemoryOf(2), ElementsAre(testing::Gt(20550)));
  EXPECT_THAT(MemoryOf(3), ElementsAre(modest));
}

TEST_F(SlurmTest, TheUsersRequestForMemoryReplacesOurs) {
  ASSERT_THAT(Launch("--trainer-sbatch mem-per-cpu=9G --worker-sbatch mem=77"),
              EndsWith("exit 0"));
  EXPECT_THAT(MemoryOf(2), IsEmpty());
  EXPECT_THAT(MemoryOf(3), ElementsAre(77));
  EXPECT_THAT(Launch("--dry-run", "SBATCH_MEM_PER_CPU=9G"),
              AllOf(Not(HasSubstr("--mem=")), EndsWith("exit 0")));
}

TEST_F(SlurmTest, AClusterThatTakesNoRequestForMemoryStillGetsTheJobs) {
  Write("whole-nodes", "");
  EXPECT_THAT(Launch(""), AllOf(HasSubstr("without --mem="),
                                HasSubstr("jobs 1, 2, 3"), EndsWith("exit 0")));
}

TEST_F(SlurmTest, GpusThatWouldIdleAreRefused) {
  for (const char* flags :
       {"--trainer-gpus 1", "--worker-gpus 1", "--gpus 1", "--device cuda"}) {
    EXPECT_THAT(Launch(flags),
                AllOf(HasSubstr("--preset conv"), EndsWith("exit 1")));
  }
  for (const std::string flags :
       {"--coordinator-gpus 1", "--gpus 1 --device CPU"}) {
    EXPECT_THAT(Launch("--preset conv " + flags), EndsWith("exit 1"));
  }
  EXPECT_EQ(Read("queue"), "");
  EXPECT_THAT(Launch("--gpus 0"), EndsWith("exit 0"));
}

TEST_F(SlurmTest, SetUpLinesRunFirstAndThePrefixStartsTheRole) {
  Mock("module", R"(echo "module $*"; [[ $2 != absent ]])");
  Mock("apptainer", R"(echo "$COLOUR in $2 runs $3 $4")");
  ASSERT_THAT(
      Launch("--setup 'module load cuda # a note' --worker-setup "
             "\"export COLOUR='a b'\" --trainer-setup 'module load "
             "absent' --prefix 'apptainer exec w.sif' --program /opt/w"),
      EndsWith("exit 0"));
  EXPECT_EQ(Script("SLURM_JOB_ID=3 bash r/slurm/worker.sh"),
            "module load cuda\na b in w.sif runs /opt/w worker\nexit 0");
  EXPECT_THAT(Script("SLURM_JOB_ID=2 bash r/slurm/trainer-1.sh"),
              EndsWith("failed at: module load absent\nexit 1"));
}

TEST_F(SlurmTest, TheCoordinatorGetsTheFirstNetAndTheGames) {
  const Path net = std::filesystem::absolute("configs/nets/chess.wznet");
  const std::string flags =
      "--init " + ShellWord(net.string()) + " --games 'a $b.pgn'";
  EXPECT_THAT(Launch(flags), AllOf(HasSubstr("a $b.pgn"), EndsWith("exit 1")));
  Write("a $b.pgn", "1. e4 1-0");
  ASSERT_THAT(Launch(flags), EndsWith("exit 0"));
  EXPECT_THAT(
      RunJob("coordinator", 1, R"(printf '%s\n' "$@")"),
      HasSubstr("--init\ninit.wznet\n--games\n" +
                std::filesystem::canonical(home_).string() + "/a $b.pgn\n"));
  EXPECT_TRUE(Read("r/slurm/init.wznet") == Net::Read(net).value()->Bytes());
}

TEST_F(SlurmTest, ARunThatIsStillQueuedIsNotLaunchedTwice) {
  ASSERT_THAT(Launch(""), EndsWith("exit 0"));
  EXPECT_THAT(Launch(""),
              AllOf(HasSubstr("`scancel 1 2 3`"), EndsWith("exit 1")));
  Write("queue", "11\n");
  EXPECT_THAT(Launch(""), EndsWith("exit 0"));
}

TEST_F(SlurmTest, TheThirdCrashInARowIsTheLast) {
  ASSERT_THAT(Launch(""), EndsWith("exit 0"));
  const auto crash = [&](const std::string& variables = "") {
    return RunJob("trainer-1", 2, "kill -KILL $$", variables);
  };
  const auto requeued = EndsWith("requeueing job 2\nexit 0");
  EXPECT_THAT(crash(), AllOf(HasSubstr("memory"), requeued));
  EXPECT_THAT(crash(), requeued);
  EXPECT_THAT(RunJob("trainer-1", 2, kMeetsItsLimit), requeued);
  EXPECT_THAT(crash(), requeued);
  EXPECT_THAT(crash(), requeued);
  EXPECT_THAT(crash("SECONDS=7200"), requeued);
  EXPECT_THAT(crash(), requeued);
  Write("calls", "");
  EXPECT_THAT(crash(), AllOf(HasSubstr("giving up"), EndsWith("exit 137")));
  EXPECT_EQ(Read("calls"), "");
}

TEST_F(SlurmTest, ARunEndsOnceOneOfItsJobsIsGone) {
  ASSERT_THAT(Launch(""), EndsWith("exit 0"));
  Write("queue", "1\n3\n");
  const auto ends = AllOf(HasSubstr("job 2 has ended"), EndsWith("exit 1"));
  EXPECT_THAT(RunJob("worker", 3, kMeetsItsLimit), ends);
  EXPECT_THAT(RunJob("coordinator", 1, kWaits, "SQUEUE_STATES=running"), ends);
  EXPECT_EQ(Read("calls"), "cancel 2 3\n");
}

TEST_F(SlurmTest, ASlurmThatDoesNotAnswerEndsNothing) {
  ASSERT_THAT(Launch(""), EndsWith("exit 0"));
  Mock("squeue", "exit 1");
  EXPECT_THAT(RunJob("coordinator", 1, kMeetsItsLimit), EndsWith("exit 0"));
  EXPECT_EQ(Read("calls"), "requeue 1\n");
}

}  // namespace
}  // namespace wildzero
