// What most tests need.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/nn/features/encoder.h"
#include "engine/notation/playthrough.h"
#include "engine/variants/catalog.h"

#define ASSERT_OK(expression) ASSERT_EQ(expression, absl::OkStatus())
#define EXPECT_OK(expression) EXPECT_EQ(expression, absl::OkStatus())

namespace wildzero {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

// A shipped variant or a file, loaded once.
VariantPtr Load(const std::string& name);

// From `fen`, or the variant file's if that is empty, after `moves`.
Playthrough Play(const VariantPtr& variant, std::string_view fen = "",
                 std::string_view moves = "");

// As coordinates, sorted. `from` keeps those that start with it.
std::vector<std::string> LegalMoves(const Game& game,
                                    std::string_view from = "");

// An outcome of chance, or what comes of one of the chooser's tries.
Action RandomTry(const Game& game, Random& random);

// With the standard input features, and made once.
const Encoder& EncoderOf(const Variant& variant);
inline const FeatureSet& FeaturesOf(const Variant& variant) {
  return EncoderOf(variant).features();
}
inline void Encode(const Game& game, Inputs& inputs,
                   std::span<const Action> moves = {},
                   MoveFeatures* encoded = nullptr) {
  EncoderOf(game.variant()).Encode(game, inputs, moves, encoded);
}

// The error's message, or "ok".
inline std::string ErrorOf(const absl::Status& status) {
  return status.ok() ? "ok" : std::string(status.message());
}
template <typename T>
std::string ErrorOf(const absl::StatusOr<T>& result) {
  return ErrorOf(result.status());
}

// A new, empty directory.
Path ScratchDirectory();
Path WriteScratchFile(const std::string& name, std::string_view bytes);

// The lines of a file, split at tabs, without the first.
std::vector<std::vector<std::string>> ReadTable(const Path& path);

// For naming parameterised tests.
std::string TestName(const testing::TestParamInfo<std::string>& info);

}  // namespace wildzero
