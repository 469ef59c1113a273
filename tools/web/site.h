// Answers the page's requests.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/synchronization/mutex.h"
#include "tools/web/analysis.h"
#include "tools/web/http.h"
#include "tools/web/jobs.h"
#include "tools/web/runs.h"
#include "tools/web/saved_games.h"
#include "tools/web/variant_shelf.h"

namespace wildzero {

struct SiteOptions {
  // These come before all others.
  std::vector<VariantPtr> variants;
  // Is tried before the runs' nets, and the shipped ones. May be "".
  std::string net;
  RunSources runs;
  Path folder = "studio";  // All that it writes goes here.
  Path program;            // That trains and measures.
  int threads = 1;
  std::optional<uint64_t> seed;  // Without one, no two games are alike.
};

// Thread-safe.
class Site {
 public:
  explicit Site(const SiteOptions& options);

  absl::StatusOr<HttpReply> Answer(const HttpRequest& request);

 private:
  using Request = const HttpRequest&;
  using Answered = absl::StatusOr<Json>;

  // Only requests that are posted may change anything or start a search.
  Answered Get(Request request);
  Answered Post(Request request);
  absl::StatusOr<HttpReply> Download(Request request);

  Answered GetSelfPlay(Request request) const;
  Answered GetPosition(Request request);
  Answered NewGame(Request request);
  Answered AtGame(const std::string& id, SavedGames::Visitor act);
  Answered Play(Request request);
  Answered Design(Request request);
  Answered ManageJobs(Request request);
  Answered OpenAnalysis(Request request);
  Answered Analyse(Request request);

  // That of the request's saved game or run, or else the one that it names.
  absl::StatusOr<VariantPtr> VariantFor(Request request);
  // A net of `run`, if that is not "", or else the strongest known.
  NetChoice NetFor(const Variant& variant, const std::string& run,
                   int number) const;
  uint64_t NextSeed();

  const SiteOptions options_;
  Runs runs_;
  VariantShelf shelf_;
  SavedGames games_;
  Jobs jobs_;
  Analyst analyst_;
  absl::Mutex mutex_;
  Random random_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace wildzero
