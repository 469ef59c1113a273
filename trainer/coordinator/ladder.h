// One variant's nets: the newest for self-play, and those that are kept and
// rated.
#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "engine/util/notices.h"
#include "trainer/coordinator/rating_match.h"
#include "trainer/store/run_directory.h"

namespace wildzero {

class Ladder {
 public:
  // The arguments must outlive it. It changes `record`, but does not save it.
  Ladder(const RunDirectory& directory, proto::VariantRecord& record)
      : directory_(directory), record_(record) {}

  // Holds a net in memory, with the few before it that workers may yet ask for.
  void Publish(std::string net_file);
  // "" before the first.
  std::string newest() const {
    return recent_.empty() ? "" : recent_.back().first;
  }
  // The best net, while a wider one has yet to beat it. Self-play then uses it
  // in place of the newest.
  std::optional<std::string> StandIn() const;
  size_t newest_bytes() const {
    return recent_.empty() ? 0 : recent_.back().second->size();
  }
  // Null if it is not one of these.
  std::shared_ptr<const std::string> Find(const std::string& hash) const;

  // Stores a net, unless it is the last one again. Its match replaces any
  // other.
  absl::Status Keep(const std::string& net_file, double seconds_trained,
                    bool at_stop);
  // Takes back the last net if only a stop had it kept, and it is unrated.
  void ForgetNetOfStop();

  // The net that training begins from, which is kept as number 0.
  absl::Status KeepFirst(const Net& net);
  absl::StatusOr<std::string> ReadFirst() const;

  // Falls back on older nets if the last or the best is lost or damaged, and
  // says so. Any other error of reading changes nothing.
  absl::Status ForgetDamagedNets(Notices& notices);

  // Whether the last kept net still needs its match begun.
  bool AwaitsMatch() const;
  // Its opponent is the *anchor*: the one that the best net played, until the
  // best is far ahead of that and takes its place. Neighbouring nets differ by
  // less than a match's error, so a sum of their matches would be mostly noise.
  void BeginMatch(int games, uint64_t first_lease);
  // Null if there is none.
  RatingMatch* match() { return match_ ? &*match_ : nullptr; }
  bool Settled() const { return !match_ && !AwaitsMatch(); }
  // The hashes of the match's players.
  std::pair<std::string, std::string> Contestants() const;
  // Rates the net on the games played so far. It becomes the best unless they
  // show it to be weaker than that: more training is nearly always a gain,
  // often too small for a short match to prove. A wider net is slower, and so
  // plays the best itself, and must win.
  void ConcludeMatch();

 private:
  absl::Status Store(int number, const std::string& net_file) const;
  // Null for number 0, which in a match is the untrained player.
  const proto::KeptNet* Kept(int number) const;
  // The best net's number, or 0 until it has been rated.
  int RatedBest() const;
  int ChooseOpponent() const;
  bool ReplacesBest(const proto::KeptNet& net) const;
  absl::StatusOr<bool> IsSound(int number, Notices& notices) const;

  const RunDirectory& directory_;
  proto::VariantRecord& record_;
  std::deque<std::pair<std::string, std::shared_ptr<const std::string>>>
      recent_;  // Hash and file.
  std::optional<RatingMatch> match_;
  int opponent_ = 0;  // In that match.
};

}  // namespace wildzero
