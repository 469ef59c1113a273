// Answers the page's requests.
#pragma once

#include <list>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/synchronization/mutex.h"
#include "proto/variant.pb.h"
#include "tools/web/browser_game.h"
#include "tools/web/http.h"
#include "tools/web/runs.h"

namespace wildzero {

struct NamedVariant {
  VariantPtr variant;
  std::string argument;  // What a command would call it.
};

struct SiteOptions {
  // These come before those of the runs, and the shipped ones.
  std::vector<NamedVariant> variants;
  // Is tried before the runs' nets, and the shipped ones. May be "".
  std::string net;
  RunSources runs;
  int threads = 1;
  std::optional<uint64_t> seed;  // Without one, no two games are alike.
};

// Thread-safe.
class Site {
 public:
  explicit Site(const SiteOptions& options);

  absl::StatusOr<HttpReply> Answer(const HttpRequest& request);

 private:
  struct Seat {
    std::string id;
    BrowserGame game;
    absl::Mutex mutex = {};
  };

  absl::StatusOr<Json> Get(const HttpRequest& request);
  absl::StatusOr<Json> GetGames(const HttpRequest& request) const;
  absl::StatusOr<Json> GetPosition(const HttpRequest& request) const;
  uint64_t NextSeed();
  absl::StatusOr<Json> NewGame(const HttpRequest& request);
  absl::StatusOr<HttpReply> AtSeat(const HttpRequest& request);
  absl::StatusOr<std::shared_ptr<Seat>> FindSeat(const std::string& id);

  std::vector<proto::Variant> RunVariants() const;
  Json ListVariants() const;
  // Only by name: a request must not choose a file.
  absl::StatusOr<NamedVariant> FindVariant(const std::string& name) const;
  NetChoice NetFor(const Variant& variant) const;

  const SiteOptions options_;
  Runs runs_;
  absl::Mutex mutex_;
  Random random_ ABSL_GUARDED_BY(mutex_);
  // The most lately used come first.
  std::list<std::shared_ptr<Seat>> seats_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace wildzero
