// Reads positions and games, and judges their moves.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "absl/synchronization/mutex.h"
#include "engine/player/thinker.h"
#include "tools/engine/known_net.h"
#include "tools/util/json_text.h"
#include "tools/web/variant_shelf.h"

namespace wildzero {

// `text` is a FEN, a PGN or BPGN file whose game `number` is meant, or "" for
// the start. A game's tags may name another variant than `variant`.
absl::StatusOr<Json> ReadForAnalysis(const VariantShelf& shelf,
                                     const VariantPtr& variant,
                                     std::string_view text, int number);

// `moves` are those of ReplayJson(), with spaces between them.
absl::StatusOr<Playthrough> PlayLine(VariantPtr variant, std::string_view fen,
                                     std::string_view moves);

// Thread-safe, with one search at a time. Values are for White, from -1 to 1.
class Analyst {
 public:
  using NetFinder = std::function<KnownNet()>;

  explicit Analyst(int threads) : threads_(threads) {}

  // Makes it look for its net again, in case a better one has been trained.
  void Forget();

  // The best lines. It calls `find_net` if `net_key` has changed.
  Json Lines(const Playthrough& play, absl::Duration time,
             const std::string& net_key, const NetFinder& find_net);
  // The position's value, and how much of it the chooser gives away by `move`.
  // Both searches are of this position, so that later luck counts for nothing.
  absl::StatusOr<Json> Judge(const Playthrough& play, std::string_view move,
                             const std::string& net_key,
                             const NetFinder& find_net);

 private:
  void UseNet(const Rules& rules, const std::string& key,
              const NetFinder& find_net) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);

  const int threads_;
  absl::Mutex mutex_;
  std::string net_key_ ABSL_GUARDED_BY(mutex_);
  KnownNet net_ ABSL_GUARDED_BY(mutex_) = {nullptr};
  std::optional<Thinker> thinker_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace wildzero
