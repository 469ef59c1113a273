// A change to the inputs or to a variant's rules must not strand a shipped net.
#include <cstdint>
#include <filesystem>
#include <set>
#include <vector>

#include "engine/nn/net.h"
#include "engine/nn/sparse/borrowed_net.h"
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

TEST(ShippedNetsTest, EveryWildHasANetForItsRules) {
  std::set<std::string> fingerprints;
  for (const Path& file : NetFiles())
    fingerprints.insert(Load(file.stem().string())->fingerprint());
  for (int wild = 1; wild <= 29; ++wild) {
    EXPECT_TRUE(
        fingerprints.contains(Load("w" + std::to_string(wild))->fingerprint()))
        << wild;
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
  EXPECT_LE(total, 64 * kMegabyte);
}

float ValueOf(const Net& net, const Playthrough& play) {
  Inputs inputs;
  net.encoder().Encode(play.game(), inputs);
  return net.NewEvaluator()->Value(inputs).value();
}

TEST(BorrowedNetTest, ForTheSamePiecesItIsItsLender) {
  const NetPtr chess = Net::Read("configs/nets/chess.wznet").value();
  const NetPtr torpedo = BorrowNet(*chess, *Load("torpedo")).value();
  ASSERT_OK(torpedo->CheckPlays(*Load("torpedo")));
  EXPECT_NEAR(ValueOf(*torpedo, Play(Load("torpedo"), "", "e4 Nf6 Qh5 Nxh5")),
              ValueOf(*chess, Play(Load("chess"), "", "e4 Nf6 Qh5 Nxh5")),
              0.001);
}

TEST(BorrowedNetTest, ItKnowsThatAStrangePieceIsWorthHaving) {
  const VariantPtr wide = Load("capablanca");
  const NetPtr net =
      BorrowNet(*Net::Read("configs/nets/chess.wznet").value(), *wide).value();
  EXPECT_GT(ValueOf(*net, Play(wide, "5k4/ppp4ppp/10/10/10/10/PPP4PPP/5K3C w")),
            0.6);
  EXPECT_LT(ValueOf(*net, Play(wide, "5k3a/ppp4ppp/10/10/10/10/PPP4PPP/5K4 w")),
            -0.6);
}

TEST(PackedNetTest, ItHoldsWhatVersionOneDoes) {
  const NetPtr plain =
      Net::Read("tests/data/formats/run-1/coordinator/nets/tiny-0001.wznet")
          .value();
  EXPECT_EQ(Net::Read("tests/data/formats/net-2/tiny.wznet").value()->Bytes(),
            plain->Bytes());
  const std::string packed = plain->PackedBytes();
  EXPECT_LT(packed.size(), plain->Bytes().size());
  EXPECT_EQ(Net::Parse(packed).value()->Bytes(), plain->Bytes());
  EXPECT_THAT(ErrorOf(Net::Parse(packed.substr(0, packed.size() - 1))),
              HasSubstr("damaged"));
}

}  // namespace
}  // namespace wildzero
