// One game between a person and a net. The true position stays here, and the
// browser gets only what the person's team may know.
#pragma once

#include <memory>
#include <string>

#include "engine/player/thinker.h"
#include "engine/util/stopwatch.h"
#include "proto/studio.pb.h"
#include "tools/engine/net_finder.h"
#include "tools/util/json_text.h"
#include "tools/web/story.h"

namespace wildzero {

struct Opponent {
  NetChoice net = {};
  int threads = 1;
};

// For one thread at a time.
class BrowserGame {
 public:
  static constexpr int kLevels = 8;

  // Begins or resumes the game of `record`, whose variant `variant` is.
  static absl::StatusOr<std::unique_ptr<BrowserGame>> Open(
      VariantPtr variant, proto::SavedGame record, Opponent opponent);

  // All that is needed to resume it.
  const proto::SavedGame& record() const { return record_; }
  const VariantPtr& variant() const { return play_.variant(); }
  Json State() const;
  // These two are errors while anything is hidden.
  absl::StatusOr<const Playthrough*> Revealed() const;
  absl::StatusOr<std::string> Pgn() const;

  // Takes the time since the last call off the person's clock, if that runs.
  // The net pays only for its thinking.
  void RunClock();
  // A try that the umpire refuses is no error.
  absl::Status Move(std::string_view text);
  // Makes one of the net's choices, with any wall after it, if one is due.
  void Reply();
  absl::StatusOr<Json> Hint();
  // Goes back to before the person's last choice. Chance will repeat itself.
  absl::Status Undo();
  void Resign();
  // A game that is over keeps its level.
  void SetLevel(int level);

 private:
  BrowserGame(Playthrough play, proto::SavedGame record, Opponent opponent);

  const Game& game() const { return play_.game(); }
  Color team() const { return record_.black() ? kBlack : kWhite; }
  Viewer viewer() const;
  Result result() const;
  bool over() const { return result() != Result::kOngoing; }
  bool persons_turn() const {
    return !over() && viewer().Plays(game().chooser(), game().board());
  }
  bool secret() const { return game().rules().hides() && !over(); }
  bool clock_runs() const {
    return record_.has_clock() && record_.begun() && !over();
  }
  bool HasMoveToChoose() const;
  // Why it is not possible, or "".
  std::string_view UndoObstacle() const;
  absl::Duration TimeLeft(Color side) const;
  std::string NetName() const;

  void AddTime(Color side, absl::Duration time);
  void Choose(Action choice);
  void Record(Action action);
  // Lets chance act, and brings the record's summary up to date.
  void Settle();
  void AddStory(Json& state) const;
  std::string WhyOver() const;

  Playthrough play_;
  proto::SavedGame record_;
  const Opponent opponent_;
  Thinker thinker_;
  Random random_;
  Stopwatch since_charged_;
};

}  // namespace wildzero
