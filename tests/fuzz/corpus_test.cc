#include "tests/fuzz/targets.h"
#include "tests/support/helpers.h"

namespace wildzero {
namespace {

// A target that finds a fault ends the process.
TEST(FuzzCorpusTest, EveryInputIsHandled) {
  for (const fuzz::Target& target : fuzz::kTargets) {
    const std::vector<Path> inputs =
        ListDirectory(Path("tests/fuzz/corpus") / target.name);
    EXPECT_THAT(inputs, testing::Not(IsEmpty())) << target.name;
    for (const Path& input : inputs)
      target.run(ReadFile(input, 1 << 20).value());
  }
}

}  // namespace
}  // namespace wildzero
