#include "tools/lab/result_file.h"

#include <algorithm>
#include <array>
#include <string_view>

#include "engine/game/old_actions.h"
#include "engine/messages/stored_message.h"

namespace wildzero {
namespace {

constexpr Envelope kResultFile = {"WZLB", 3, "lab result", 1};

// Version 1 has one field, of these words in the order of Ending, or else the
// reason for a forfeit.
void MigrateEnding(proto::PlayedGame& game) {
  constexpr std::array<std::string_view, 13> kWords = {
      "not over",        "checkmate",   "stalemate",
      "king lost",       "checks",      "goal",
      "extinction",      "bare king",   "repetition",
      "perpetual check", "no progress", "dead material",
      "move cap"};
  constexpr int kField = 5;
  const auto& fields = game.unknown_fields();
  if (fields.empty() || fields.field(0).number() != kField) return;
  const std::string_view text = fields.field(0).length_delimited();
  if (const auto* word = std::ranges::find(kWords, text);
      word != kWords.end()) {
    game.set_ending(word - kWords.begin());
  } else {
    game.set_forfeit(text);
  }
  game.DiscardUnknownFields();
}

void Migrate(proto::GamesResult& result, uint32_t version) {
  for (proto::PlayedGame& game : *result.mutable_games()) {
    if (version == 1) MigrateEnding(game);
    MigrateActions(*game.mutable_actions());
  }
}

}  // namespace

absl::Status WriteResultFile(const Path& path,
                             const proto::GamesResult& result) {
  return WriteMessage(path, kResultFile, result);
}

absl::StatusOr<proto::GamesResult> ReadResultFile(const Path& path) {
  return ReadMessage(path, kResultFile, Migrate);
}

}  // namespace wildzero
