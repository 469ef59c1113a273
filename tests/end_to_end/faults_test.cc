// Three roles under kills, partitions, a full disk and damaged files.
// Afterwards every acknowledged game is stored exactly once, and training goes
// on.
//
// WILDZERO_KILLS and WILDZERO_OUTAGE_SECONDS ask for the long form.
#include <sched.h>
#include <sys/wait.h>

#include <csignal>
#include <map>

#include "absl/strings/str_split.h"
#include "tests/end_to_end/program_fixture.h"

namespace wildzero {
namespace {

int Setting(const char* name, int usual) {
  const char* text = std::getenv(name);
  return text == nullptr ? usual : std::stoi(text);
}

class FaultsTest : public ProgramTest {
 protected:
  void StartRole(const std::string& role) {
    const std::map<std::string, std::string> arguments = {
        {"coordinator",
         absl::StrCat(
             "coordinator three-check --run run --address-file address "
             "--listen 127.0.0.1:",
             coordinator_port_,
             " --set rating.interval_seconds=1 --set "
             "training.checkpoint_seconds=1 --set storage.shard_megabytes=1",
             kSmall)},
        {"trainer", absl::StrCat("trainer --run run --coordinator @address "
                                 "--threads 2 --listen 127.0.0.1:",
                                 trainer_port_)},
        {"worker",
         "worker --coordinator @address --threads 1 --spool spool --receipts "
         "receipts"}};
    roles_[role] = Shell(absl::StrCat("exec >>", role, ".log; exec ",
                                      Command(arguments.at(role))));
  }
  void StartAll() {
    for (const char* role : {"worker", "trainer", "coordinator"})
      StartRole(role);
    ExpectProgress();
  }
  void Stop(const std::string& role, int signal) {
    roles_[role]->Signal(signal);
    siginfo_t ended{};
    waitid(P_PID, roles_[role]->pid(), &ended, WEXITED | WNOWAIT);
    // It had not given up by itself, and if it was asked to stop it did so
    // cleanly.
    EXPECT_EQ(ended.si_status, signal == SIGKILL ? SIGKILL : 0) << Log(role);
    roles_.erase(role);
  }
  std::string Log(const std::string& role) const {
    return ReadFile(home_ / (role + ".log"), 1 << 24).value_or("");
  }

  std::vector<std::string> Receipts() const {
    return absl::StrSplit(ReadFile(home_ / "receipts", 1 << 28).value_or(""),
                          '\n', absl::SkipEmpty());
  }
  size_t Spooled() const {
    return ListDirectory(home_ / "spool", ".wzspool").size();
  }

  void ExpectProgress() const {
    const size_t games = Receipts().size();
    ASSERT_TRUE(Eventually([&] { return Receipts().size() > games + 20; }))
        << Log("trainer") << Log("worker");
    const int64_t steps = Status("run").counts().steps();
    ASSERT_TRUE(Eventually([&] {
      return Status("run").counts().steps() > steps;
    })) << Log("trainer");
  }

  void ExpectRecovery() {
    ExpectProgress();
    for (const char* role : {"worker", "trainer", "coordinator"})
      Stop(role, SIGTERM);
    std::map<std::string, int> stored;
    for (const proto::GameRecord& game : StoredGames("run"))
      EXPECT_EQ(++stored[absl::StrCat(game.id())], 1);
    for (const std::string& id : Receipts())
      EXPECT_TRUE(stored.contains(id)) << id;
    EXPECT_EQ(Status("run").counts().games(), stored.size());
    EXPECT_THAT(Run("verify --run run"), EndsWith("all sound.\nexit 0"));
  }

  // Runs a script that must succeed.
  void Do(const std::string& script) const {
    EXPECT_EQ(Rest(*Shell("PATH=$PATH:/usr/sbin:/sbin; (" + script +
                          ") 2>&1 && echo done")),
              "done")
        << script;
  }

  // Gives this test a network and mounts of its own, if it may have them.
  bool Isolate() {
    if (Rest(*Shell("PATH=$PATH:/usr/sbin:/sbin; command -v ip && command -v "
                    "nft && echo found"))
            .ends_with("found") &&
        unshare(CLONE_NEWNET | CLONE_NEWNS) == 0) {
      Do("mount --make-rprivate / && ip link set lo up");
      return !HasFailure();
    }
    return false;
  }

  const Path trainer_ = home_ / "run/trainers/three-check";
  std::map<std::string, std::unique_ptr<Subprocess>> roles_;
  int coordinator_port_ = 0;
  int trainer_port_ = 0;
};

TEST_F(FaultsTest, KillsOfAnyRoleAtAnyMoment) {
  StartAll();
  Random random(Setting("WILDZERO_SEED", 1));
  for (int kills = Setting("WILDZERO_KILLS", 8); kills > 0 && !HasFailure();
       --kills) {
    const std::string role =
        std::next(roles_.begin(), RandomIndex(random, roles_.size()))->first;
    // Half of the kills fall among the restarts, and half on a run in full
    // swing.
    if (RandomIndex(random, 2) == 0) ExpectProgress();
    absl::SleepFor(absl::Milliseconds(RandomIndex(random, 500)));
    Stop(role, SIGKILL);
    StartRole(role);
  }
  ExpectRecovery();
}

TEST_F(FaultsTest, ATornTailALostCatalogueAndADamagedCheckpoint) {
  StartAll();
  const auto checkpoints = [&] {
    return ListDirectory(trainer_ / "checkpoints", ".wzcheckpoint");
  };
  ASSERT_TRUE(Eventually([&] { return checkpoints().size() == 2; }));
  Stop("trainer", SIGKILL);
  const std::string shard =
      ShellWord(ListDirectory(trainer_ / "games", ".wzgames").back().string());
  Do("head -c 100 " + shard + " >tail && cat tail >>" + shard);
  EXPECT_THAT(Run("verify --run run"),
              AllOf(HasSubstr("unfinished batch"), EndsWith("exit 0")));
  RemoveFile(trainer_ / "catalogue.sqlite");
  std::filesystem::resize_file(checkpoints().back(), 1000);
  EXPECT_THAT(Run("verify --run run"),
              AllOf(HasSubstr(".wzcheckpoint"), EndsWith("exit 1")));
  StartRole("trainer");
  ExpectRecovery();
  EXPECT_THAT(Log("trainer"), HasSubstr("resuming from the one before"));
}

TEST_F(FaultsTest, AWorkerPlaysOnThroughAPartitionAndDeliversAfterwards) {
  if (!Isolate())
    GTEST_SKIP() << "this needs ip, nft and the right to make namespaces";
  coordinator_port_ = 7400;
  trainer_port_ = 7401;
  StartAll();
  Do("nft add table inet cut && nft add chain inet cut input '{ type filter "
     "hook input priority 0; }' && "
     "nft add rule inet cut input tcp dport '{ 7400, 7401 }' drop");
  absl::SleepFor(absl::Seconds(Setting("WILDZERO_OUTAGE_SECONDS", 6)));
  const size_t delivered = Receipts().size();
  const std::vector<Path> waiting = ListDirectory(home_ / "spool", ".wzspool");
  ASSERT_TRUE(Eventually([&] {
    const std::vector<Path> now = ListDirectory(home_ / "spool", ".wzspool");
    return now.size() > 10 && (waiting.empty() || now.back() > waiting.back());
  }));
  EXPECT_EQ(Receipts().size(), delivered);
  const std::vector<Path> kept = ListDirectory(home_ / "spool", ".wzspool");
  Do("nft delete table inet cut");
  for (size_t i = 0; i < kept.size(); i += 100)
    ASSERT_TRUE(Eventually([&] { return !Exists(kept[i]); }));
  ASSERT_TRUE(Eventually([&] { return !Exists(kept.back()); }));
  EXPECT_GT(Receipts().size(), delivered + kept.size());
  EXPECT_THAT(Log("worker"), testing::Not(HasSubstr("rejected")));
  ExpectRecovery();
}

TEST_F(FaultsTest, AFullDisk) {
  if (!Isolate())
    GTEST_SKIP() << "this needs ip, nft and the right to make namespaces";
  Do("mkdir run && mount -t tmpfs -o size=200m none run");
  ASSERT_FALSE(HasFailure())
      << "without the mount, this would fill a real disk";
  StartAll();
  // Files that are replaced free some room, so it is filled again and again.
  ASSERT_TRUE(Eventually([&] {
    Do("cat /dev/zero >>run/filler 2>/dev/null || true");
    return Spooled() > 30 && absl::StrContains(Log("trainer"), "waiting") &&
           absl::StrContains(Log("coordinator"), "space");
  }));
  RemoveFile(home_ / "run/filler");
  ExpectRecovery();
  Do("umount run");
}

}  // namespace
}  // namespace wildzero
