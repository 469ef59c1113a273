#include "tests/support/helpers.h"

#include <algorithm>
#include <cstdlib>
#include <map>

#include "absl/log/check.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "engine/notation/move_entry.h"
#include "engine/notation/move_text.h"
#include "engine/util/text.h"

namespace wildzero {

VariantPtr Load(const std::string& name) {
  static auto& loaded = *new std::map<std::string, VariantPtr>();
  VariantPtr& variant = loaded[name];
  if (variant == nullptr) variant = LoadVariant(name).value();
  return variant;
}

Playthrough Play(const VariantPtr& variant, std::string_view fen,
                 std::string_view moves) {
  Playthrough play =
      Playthrough::From(variant, fen.empty() ? variant->start_fen() : fen)
          .value();
  for (const std::string_view move : SplitWords(moves))
    EXPECT_OK(PlayText(play, move));
  return play;
}

std::vector<std::string> LegalMoves(const Game& game, std::string_view from) {
  std::vector<std::string> moves;
  for (const Action action : game.Legal())
    moves.push_back(CoordinateText(game, action));
  std::erase_if(
      moves, [&](const std::string& move) { return !move.starts_with(from); });
  std::ranges::sort(moves);
  return moves;
}

Action RandomTry(const Game& game, Random& random) {
  if (game.at_chance()) return game.RandomAction(random);
  const ActionList choices = game.Choices();
  CHECK(!choices.empty()) << FenOf(game);
  return game.Attempt(choices[RandomIndex(random, choices.size())]);
}

const Encoder& EncoderOf(const Variant& variant) {
  static auto& encoders = *new std::map<std::string, Encoder>();
  const auto [found, is_new] = encoders.try_emplace(variant.fingerprint());
  if (is_new)
    found->second = Encoder::Create(variant.rules(), StandardInputs()).value();
  return found->second;
}

Path ScratchDirectory() {
  std::string pattern = testing::TempDir() + "scratch-XXXXXX";
  CHECK(mkdtemp(pattern.data()) != nullptr);
  return pattern;
}

Path WriteScratchFile(const std::string& name, std::string_view bytes) {
  Path path = ScratchDirectory() / name;
  CHECK_OK(WriteFileAtomically(path, bytes));
  return path;
}

std::vector<std::vector<std::string>> ReadTable(const Path& path) {
  const std::string text = ReadFile(path, 1 << 20).value();
  std::vector<std::vector<std::string>> rows;
  for (const std::string_view line :
       absl::StrSplit(text, '\n', absl::SkipEmpty())) {
    rows.push_back(absl::StrSplit(line, '\t'));
  }
  rows.erase(rows.begin());
  return rows;
}

std::string TestName(const testing::TestParamInfo<std::string>& info) {
  std::string name = Path(info.param).stem().string();
  std::ranges::replace_if(
      name, [](char c) { return !absl::ascii_isalnum(c); }, '_');
  return name;
}

}  // namespace wildzero
