// A change to the inputs or to a variant's rules must not strand a shipped net.
#include <cstdint>
#include <filesystem>
#include <vector>

#include "engine/nn/net.h"
#include "gtest/gtest.h"
#include "tests/support/helpers.h"

namespace wildzero {
namespace {

std::vector<Path> NetFiles() {
  return ListDirectory("configs/nets", kNetExtension);
}

TEST(ShippedNetsTest, EachPlaysTheVariantThatItIsNamedFor) {
  ASSERT_FALSE(NetFiles().empty());
  for (const Path& file : NetFiles()) {
    SCOPED_TRACE(file.string());
    const absl::StatusOr<NetPtr> net = Net::Read(file);
    ASSERT_EQ(net.status(), absl::OkStatus());
    EXPECT_EQ((*net)->variant()->name(), file.stem().string());
    EXPECT_EQ((*net)->CheckPlays(*Load(file.stem().string())),
              absl::OkStatus());
  }
}

TEST(ShippedNetsTest, TheyKeepACloneSmall) {
  constexpr uintmax_t kMegabyte = 1'000'000;
  uintmax_t total = 0;
  for (const Path& file : NetFiles()) {
    const uintmax_t bytes = std::filesystem::file_size(file);
    EXPECT_LE(bytes, 8 * kMegabyte) << file;
    total += bytes;
  }
  EXPECT_LE(total, 48 * kMegabyte);
}

}  // namespace
}  // namespace wildzero
