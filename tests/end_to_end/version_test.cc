#include "engine/util/version.h"

#include "tests/end_to_end/program_fixture.h"

namespace wildzero {
namespace {

TEST_F(ProgramTest, BothProgramsGiveTheirVersion) {
  EXPECT_EQ(Run("--version"), absl::StrCat("wildzero ", kVersion, "\nexit 0"));
  const Path engine = std::filesystem::absolute("tools/engine/wildzero-engine");
  EXPECT_EQ(Rest(*Shell(ShellWord(engine.string()) + " --version </dev/null")),
            absl::StrCat("wildzero-engine ", kVersion));
}

}  // namespace
}  // namespace wildzero
