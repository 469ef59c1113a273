// The launcher and the toolchain's set-up, on a copy, with a mock conda.
#include "tests/end_to_end/script_fixture.h"

namespace wildzero {
namespace {

using testing::Not;

// Like Miniconda, it stops at the terms of its own channels unless they are
// overridden, which `env create` has no option for.
constexpr const char* kConda = R"sh(
[[ $1 == create && " $* " == *" --override-channels "* ]] ||
  { echo CondaToSNonInteractiveError; exit 1; }
printf '%s\n' "$@" >>"$HOME/conda.log"
while [[ $1 != --prefix ]]; do shift; done
mkdir -p "$2/conda-meta" "$2/bin"
cp "$HOME/bazel" "$2/bin/bazel-real"
)sh";

constexpr const char* kBazel = R"sh(
case " $* " in
  *" info "*) echo "$HOME/built" ;;
  *" build "*) echo "bazel builds" ;;
esac
)sh";

class SetupTest : public ScriptTest {
 protected:
  SetupTest() {
    for (const char* file : {"wildzero", "environment.yml", "tools/bazel/run",
                             "tools/bazel/setup.sh"}) {
      const Path copy = home_ / "clone" / file;
      std::filesystem::create_directories(copy.parent_path());
      std::filesystem::copy_file(file, copy);
    }
    for (const char* client : {"micromamba", "mamba", "conda"})
      Mock(client, kConda);
    WriteScript("bazel", kBazel);
    WriteScript("built/tools/cli/wildzero", "echo program");
    WriteScript("built/tools/engine/wildzero-engine", "echo uciok");
    EXPECT_EQ(Script("cd clone; chmod u+w *; ln -s wildzero wildzero-engine; "
                     "touch .bazelrc BUILD WORKSPACE; "
                     "mkdir configs engine proto selfplay trainer"),
              "exit 0");
  }

  // Makes a source newer than the build, however coarse the clock.
  void Pull() const {
    EXPECT_EQ(Script("touch -d 2001-01-01 clone/.build/stamp"), "exit 0");
  }
};

TEST_F(SetupTest, AsksCondaForThePinnedPackagesFromCondaForgeAlone) {
  EXPECT_THAT(Script("clone/wildzero"), EndsWith("program\nexit 0"));
  EXPECT_THAT(Read("conda.log"),
              AllOf(HasSubstr("\n--channel\nconda-forge\nbazel="),
                    HasSubstr("=cpu_mkl*\n"), HasSubstr("\nshellcheck="),
                    Not(HasSubstr("#"))));
}

TEST_F(SetupTest, AFailedInstallIsNotBlamedOnLuckAndIsRedone) {
  Mock("micromamba", "echo no such package; exit 1");
  EXPECT_THAT(Script("clone/wildzero"),
              AllOf(HasSubstr("no such package"), Not(HasSubstr("retry")),
                    EndsWith("exit 1")));
  Mock("micromamba", kConda);
  EXPECT_THAT(Script("clone/wildzero"), EndsWith("program\nexit 0"));
}

TEST_F(SetupTest, NeitherCudaNorAnUpdateDeletesAnEnvironmentInUse) {
  EXPECT_THAT(Script(R"sh(set -e; export WILDZERO_ENV=$HOME/env
      clone/wildzero
      library=$(cat clone/.build/stamp)/libtorch.so; touch "$library"
      WILDZERO_CUDA=1 clone/wildzero
      test -f "$library"
      echo '  - another' >>clone/environment.yml
      touch -d 2001-01-01 clone/.build/stamp
      clone/wildzero
      test -f "$library"; ls -d env/*/conda-meta | wc -l)sh"),
              EndsWith("\n3\nexit 0"));
}

TEST_F(SetupTest, CudaSetToZeroIsOff) {
  EXPECT_THAT(Script("WILDZERO_CUDA=0 clone/wildzero"), EndsWith("exit 0"));
  EXPECT_THAT(Read("conda.log"), Not(HasSubstr("cuda")));
}

TEST_F(SetupTest, AFilesystemWithoutLocksIsNamedAndARealLockIsAwaited) {
  Mock("flock", "echo 'flock: 9: Function not implemented' >&2; exit 71");
  for (const char* command : {"clone/wildzero", "clone/tools/bazel/run info"}) {
    EXPECT_THAT(Script(command),
                AllOf(HasSubstr("cannot lock"), Not(HasSubstr("waiting")),
                      EndsWith("exit 1")));
  }
  Mock("flock", "[[ $1 != --nonblock ]]");
  EXPECT_THAT(Script("clone/wildzero"), AllOf(HasSubstr("waiting for another"),
                                              EndsWith("program\nexit 0")));
}

TEST_F(SetupTest, AnEngineThatAGuiStartsIsBuiltOnceAndNeverRebuilt) {
  EXPECT_THAT(Script("clone/wildzero-engine"),
              AllOf(HasSubstr("bazel builds"), EndsWith("uciok\nexit 0")));
  Pull();
  EXPECT_THAT(Script("clone/wildzero-engine"),
              AllOf(Not(HasSubstr("bazel builds")), HasSubstr("newer"),
                    EndsWith("uciok\nexit 0")));
  EXPECT_THAT(Script("clone/wildzero"), HasSubstr("bazel builds"));
  EXPECT_EQ(Script("clone/wildzero-engine"), "uciok\nexit 0");
}

}  // namespace
}  // namespace wildzero
