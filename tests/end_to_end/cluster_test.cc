// Certificates, Slurm's scripts, `verify`, and convolutional runs.
#include <csignal>

#include "tests/end_to_end/program_fixture.h"

namespace wildzero {
namespace {

using testing::Not;

TEST_F(ProgramTest, CertificatesLetInOnlyThoseWhoHaveThem) {
  EXPECT_THAT(Run("certs --output s localhost 127.0.0.1"), EndsWith("exit 0"));
  EXPECT_THAT(Run("certs --output s localhost"),
              AllOf(HasSubstr("exists"), EndsWith("exit 1")));
  EXPECT_THAT(Run("certs --output t 'a,DNS:b'"),
              AllOf(HasSubstr("is not a host"), EndsWith("exit 1")));
  EXPECT_THAT(Run("certs --output other localhost 127.0.0.1"),
              EndsWith("exit 0"));
  EXPECT_EQ(Rest(*Shell("stat -c %a s/key.pem s/token")), "600\n600");

  const std::string server =
      " --run r --listen 127.0.0.1:0 --tls-cert s/cert.pem --tls-key s/key.pem";
  const std::string client = " --tls-ca s/ca.pem --token-file s/token";
  const auto coordinator =
      Start(absl::StrCat("coordinator three-check", server, client, kSmall));
  const std::string at = " --coordinator " + AddressOf(*coordinator);
  const auto trainer = Start("trainer" + at + server + client);
  const auto worker = Start("worker --spool w --threads 1" + at + client);
  EXPECT_TRUE(Eventually([&] { return Status("r").counts().steps() > 0; }));

  const std::string token =
      ReadFile(home_ / "s/token", 100).value().substr(0, 64);
  for (const char* flags :
       {" --token-file s/token", " --tls-ca s/ca.pem",
        " --tls-ca other/ca.pem --token-file s/token",
        " --tls-ca s/ca.pem --token-file other/token",
        " --tls-ca s/ca.pem --token-file s/token --tls-name x"}) {
    EXPECT_THAT(Run("status" + at + flags),
                AllOf(Not(HasSubstr(token)), EndsWith("exit 1")))
        << flags;
  }
  coordinator->Signal(SIGTERM);
  EXPECT_THAT(Rest(*coordinator), Not(HasSubstr(token)));
}

TEST_F(ProgramTest, ADryRunPrintsEachRolesOptionsAndMakesNothing) {
  const std::string scripts =
      Run("launch slurm chess atomic --run 'a $(b)' --workers 40 --time 2h "
          "--dry-run --partition cpu --account lab --preset conv "
          "--trainer-partition gpu --trainer-gpus 1 --worker-wall-time 90m "
          "--worker-sbatch mem=2G --weight atomic=2");
  EXPECT_THAT(scripts, EndsWith("exit 0"));
  const size_t trainer = scripts.find("job-name=wildzero-trainer-2");
  const size_t worker = scripts.find("job-name=wildzero-worker");
  EXPECT_THAT(scripts.substr(0, scripts.find("wildzero-trainer-1")),
              AllOf(HasSubstr("--partition=cpu\n#SBATCH --account=lab"),
                    HasSubstr("--total-seconds 7200"), Not(HasSubstr("gres"))));
  EXPECT_THAT(scripts.substr(trainer, worker - trainer),
              AllOf(HasSubstr("--partition=gpu"), HasSubstr("--gres=gpu:1"),
                    HasSubstr("cuda")));
  EXPECT_THAT(scripts.substr(worker),
              AllOf(HasSubstr("--array=1-40"), HasSubstr("--mem=2G"),
                    HasSubstr("--time=90\n"), HasSubstr("--requeue"),
                    HasSubstr("/a $(b)/slurm' || exit")));
  EXPECT_THAT(
      Run("launch slurm chess --run r --workers 1 --dry-run --partition 'a b'"),
      EndsWith("exit 1"));
  EXPECT_THAT(ListDirectory(home_), IsEmpty());
}

TEST_F(ProgramTest, VerifyFindsDamageToEachKindOfFile) {
  ASSERT_THAT(
      Run(absl::StrCat(
          "train three-check --run sound --lockstep --positions 2000", kSmall)),
      EndsWith("exit 0"));
  EXPECT_THAT(Run("verify --run sound"), EndsWith("all sound.\nexit 0"));
  EXPECT_THAT(Run("verify --run nowhere"),
              AllOf(HasSubstr("holds no run"), EndsWith("exit 1")));
  for (const std::string file :
       {"coordinator/run.wzrun", "coordinator/nets/*1.wznet",
        "trainers/*/trainer.wzrun", "trainers/*/games/*1.wzgames",
        "trainers/*/checkpoints/*0000.wzcheckpoint",
        "trainers/*/catalogue.sqlite"}) {
    for (const std::string harm :
         {"printf rot | dd of=$f bs=1 seek=20 conv=notrunc 2>/dev/null",
          "truncate -s -4100 $f"}) {
      Rest(*Shell(absl::StrCat("rm -rf r; cp -R sound r; f=$(echo r/", file,
                               "); test -f $f && ", harm)));
      EXPECT_THAT(Run("verify --run r"), EndsWith("exit 1"))
          << harm << " " << file;
    }
  }
  for (const std::string file :
       {"coordinator/run.wzrun", "coordinator/nets/*", "trainers/*/games/*",
        "trainers/*/checkpoints/*"}) {
    Rest(*Shell("rm -rf r; cp -R sound r; rm r/" + file));
    EXPECT_THAT(Run("verify --run r"), EndsWith("exit 1")) << file;
  }
}

TEST_F(ProgramTest, AConvolutionalRunTrainsResumesAndPlays) {
  const std::string train = absl::StrCat(
      "train three-check --run r --preset conv-small", kSmall,
      " --set net.width=16 --set net.blocks=1 --set self_play.least_games=8");
  EXPECT_THAT(Run(train + " --positions 600"), EndsWith("exit 0"));
  EXPECT_THAT(Run(train + " --positions 1500"),
              AllOf(HasSubstr("resuming"), EndsWith("exit 0")));
  EXPECT_THAT(
      Run("match three-check r random --games 4 --nodes 8 --device cpu"),
      EndsWith("exit 0"));
  EXPECT_THAT(Run("verify --run r"), EndsWith("exit 0"));
  EXPECT_THAT(Run("train three-check --run r --preset sparse"),
              AllOf(HasSubstr("cannot change"), EndsWith("exit 1")));

  const std::string engine = ShellWord(
      std::filesystem::absolute("tools/engine/wildzero-engine").string());
  EXPECT_THAT(Rest(*Shell(engine + " --net r 2>&1 </dev/null")),
              HasSubstr("sparse nets only"));
  EXPECT_THAT(Rest(*Shell("echo go nodes 9 | " + engine)),
              HasSubstr("bestmove "));
}

}  // namespace
}  // namespace wildzero
