// The games that people play, each in a file that follows every move.
#pragma once

#include <functional>
#include <list>
#include <memory>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/synchronization/mutex.h"
#include "tools/web/browser_game.h"

namespace wildzero {

// Thread-safe.
class SavedGames {
 public:
  using OpponentFinder =
      std::function<Opponent(const Variant&, const proto::SavedGame&)>;
  using Visitor = absl::FunctionRef<absl::Status(BrowserGame&)>;

  SavedGames(Path folder, OpponentFinder find_opponent)
      : folder_(std::move(folder)), find_opponent_(std::move(find_opponent)) {}

  // Returns its id.
  absl::StatusOr<std::string> Add(VariantPtr variant, proto::SavedGame record);

  // Lends out the game, with its clock up to date, and then saves it. Returns
  // why it could not be saved, or "": play goes on without a folder.
  absl::StatusOr<std::string> Use(const std::string& id, Visitor visit);

  // Those that have begun, the last played first.
  Json List(int skipped, int count) const;

 private:
  struct Table {
    std::string id;
    std::unique_ptr<BrowserGame> game;
    std::string saved = {};  // The record that the file holds.
    absl::Mutex mutex = {};
  };

  Path FileOf(const std::string& id) const;
  absl::StatusOr<std::shared_ptr<Table>> Seat(const std::string& id,
                                              VariantPtr variant,
                                              proto::SavedGame record);
  // Null unless the game is in memory.
  std::shared_ptr<Table> Recall(const std::string& id)
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  absl::StatusOr<std::shared_ptr<Table>> Find(const std::string& id);
  absl::Status Save(Table& table) const;

  const Path folder_;
  const OpponentFinder find_opponent_;
  absl::Mutex mutex_;
  // The most lately used come first.
  std::list<std::shared_ptr<Table>> tables_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace wildzero
