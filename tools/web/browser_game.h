// One game between a person and a net. The true position stays here, and the
// browser gets only what the person's team may know.
#pragma once

#include <cstdint>
#include <string>

#include "engine/player/thinker.h"
#include "tools/engine/net_finder.h"
#include "tools/util/json_text.h"

namespace wildzero {

// For one thread at a time.
class BrowserGame {
 public:
  static constexpr int kLevels = 8;

  struct Terms {
    Color team;  // The person's.
    int level;   // From 1.
    NetChoice net;
    std::string train_command;  // That makes a net, or "".
    int threads;
    uint64_t seed;
  };

  BrowserGame(Playthrough start, Terms terms);

  Json State() const;
  // An error while anything is hidden.
  absl::StatusOr<std::string> Pgn() const;
  const Variant& variant() const { return *play_.variant(); }

  // A try that the umpire refuses is no error.
  absl::Status Move(std::string_view text);
  // Makes one of the opponent's choices, if one is due.
  void Reply();
  absl::StatusOr<Json> Hint();
  // Goes back to before the person's last choice. Chance will repeat itself.
  void Undo();
  void Resign() { resigned_ |= !over(); }
  void SetLevel(int level) { terms_.level = level; }

 private:
  bool HasMoveToChoose() const;
  const Game& game() const { return play_.game(); }
  Result result() const;
  bool over() const { return result() != Result::kOngoing; }
  bool persons_turn() const {
    return !over() && game().chooser() == terms_.team;
  }
  bool secret() const { return game().rules().hides() && !over(); }

  void Apply(Action action);
  void LetChanceAct();
  void AddStory(Json& state) const;

  Playthrough play_;
  Terms terms_;
  Thinker thinker_;
  Random random_;
  std::vector<size_t> undo_points_;
  bool resigned_ = false;
};

}  // namespace wildzero
