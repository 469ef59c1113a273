#include "tools/web/saved_games.h"

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <random>

#include "absl/strings/ascii.h"
#include "engine/messages/stored_message.h"
#include "engine/variants/variant_compiler.h"

namespace wildzero {
namespace {

constexpr Envelope kGameFile = {"WZSG", 1, "saved game"};
constexpr std::string_view kExtension = ".wzgame";
// In memory, with their searches. The others are read again when asked for.
constexpr size_t kMostTables = 16;

// It cannot be guessed, even where the games follow a seed.
std::string NewId() {
  std::random_device device;
  std::string id;
  for (int i = 0; i < 3; ++i)
    absl::StrAppend(&id, absl::Hex(device(), absl::kZeroPad8));
  return id;
}

Json SummaryJson(const std::string& id, const proto::SavedGame& record) {
  return Json{{"id", id},
              {"variant", record.variant().name()},
              {"team", record.black() ? 1 : 0},
              {"level", record.level()},
              {"plies", record.plies()},
              {"result", record.result()},
              {"unix_seconds", record.unix_seconds()}};
}

}  // namespace

Path SavedGames::FileOf(const std::string& id) const {
  return folder_ / absl::StrCat(id, kExtension);
}

absl::StatusOr<std::string> SavedGames::Add(VariantPtr variant,
                                            proto::SavedGame record) {
  const std::string id = NewId();
  *record.mutable_variant() = variant->spec();
  RETURN_IF_ERROR(Seat(id, std::move(variant), std::move(record)).status());
  return id;
}

std::shared_ptr<SavedGames::Table> SavedGames::Recall(const std::string& id) {
  const auto table = std::ranges::find(tables_, id, &Table::id);
  if (table == tables_.end()) return nullptr;
  tables_.splice(tables_.begin(), tables_, table);
  return tables_.front();
}

absl::StatusOr<std::shared_ptr<SavedGames::Table>> SavedGames::Seat(
    const std::string& id, VariantPtr variant, proto::SavedGame record) {
  std::string saved = Exists(FileOf(id)) ? record.SerializeAsString() : "";
  Opponent opponent = find_opponent_(*variant, record);
  ASSIGN_OR_RETURN(std::unique_ptr<BrowserGame> game,
                   BrowserGame::Open(std::move(variant), std::move(record),
                                     std::move(opponent)));
  const absl::MutexLock lock(mutex_);
  // Another request may have read it meanwhile.
  if (std::shared_ptr<Table> table = Recall(id)) return table;
  while (tables_.size() >= kMostTables && tables_.back().use_count() == 1)
    tables_.pop_back();
  return tables_.emplace_front(
      std::make_shared<Table>(id, std::move(game), std::move(saved)));
}

absl::StatusOr<std::shared_ptr<SavedGames::Table>> SavedGames::Find(
    const std::string& id) {
  {
    const absl::MutexLock lock(mutex_);
    if (std::shared_ptr<Table> table = Recall(id)) return table;
  }
  if (!std::ranges::all_of(id, absl::ascii_isxdigit) || !Exists(FileOf(id))) {
    return absl::NotFoundError(absl::StrCat(
        "There is no such game in ", folder_.string(), "; start a new one."));
  }
  ASSIGN_OR_RETURN(proto::SavedGame record,
                   ReadMessage<proto::SavedGame>(FileOf(id), kGameFile));
  ASSIGN_OR_RETURN(VariantPtr variant, CompileVariant(record.variant()));
  return Seat(id, std::move(variant), std::move(record));
}

absl::Status SavedGames::Save(Table& table) const {
  std::string bytes = table.game->record().SerializeAsString();
  if (bytes == table.saved) return absl::OkStatus();
  RETURN_IF_ERROR(MakeDirectories(folder_));
  RETURN_IF_ERROR(WriteFileAtomically(FileOf(table.id), kGameFile.Seal(bytes)));
  table.saved = std::move(bytes);
  return absl::OkStatus();
}

absl::StatusOr<std::string> SavedGames::Use(const std::string& id,
                                            Visitor visit) {
  ASSIGN_OR_RETURN(const std::shared_ptr<Table> table, Find(id));
  const absl::MutexLock lock(table->mutex);
  table->game->RunClock();
  const absl::Status visited = visit(*table->game);
  const absl::Status saved = Save(*table);
  RETURN_IF_ERROR(visited);
  return std::string(saved.message());
}

Json SavedGames::List(int skipped, int count) const {
  std::multimap<std::filesystem::file_time_type, Path, std::greater<>> files;
  for (const Path& file : ListDirectory(folder_, kExtension)) {
    std::error_code ignored;
    files.emplace(std::filesystem::last_write_time(file, ignored), file);
  }
  std::vector<Json> games;
  std::vector<std::string> errors;
  bool more = false;
  for (const auto& [time, file] : files) {
    const auto record = ReadMessage<proto::SavedGame>(file, kGameFile);
    if (!record.ok()) errors.emplace_back(record.status().message());
    if (!record.ok() || !record->begun() || skipped-- > 0) continue;
    more = std::ssize(games) == count;
    if (more) break;
    games.push_back(SummaryJson(file.stem(), *record));
  }
  return Json{{"games", games}, {"more", more}, {"errors", errors}};
}

}  // namespace wildzero
