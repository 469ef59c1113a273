// Runs shell scripts among mock programs.
#pragma once

#include "tests/end_to_end/program_fixture.h"

namespace wildzero {

class ScriptTest : public ProgramTest {
 protected:
  void WriteScript(const std::string& name, const std::string& body) const {
    ASSERT_OK(MakeDirectories((home_ / name).parent_path()));
    Write(name, "#!/usr/bin/env bash\n" + body + "\n");
    std::filesystem::permissions(home_ / name,
                                 std::filesystem::perms::owner_all);
  }
  void Mock(const std::string& program, const std::string& body) const {
    WriteScript("mocks/" + program, body);
  }

  // All that it prints, and then "exit N". $HOME is the test's directory.
  std::string Script(const std::string& script) const {
    return Rest(
        *Shell("unset XDG_CACHE_HOME WILDZERO_ENV WILDZERO_CUDA; "
               "export HOME=\"$PWD\" PATH=\"$PWD/mocks:$PATH\"; (" +
               script + ") </dev/null 2>&1; echo exit $?"));
  }
};

}  // namespace wildzero
