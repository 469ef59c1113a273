// The games that labs are waiting for. Nothing here is stored: a lab keeps
// asking for what it lacks, and whatever it stops asking for is forgotten.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "absl/time/time.h"
#include "proto/services.pb.h"

namespace wildzero {

// Times are on any steady clock.
class JobBoard {
 public:
  proto::GamesReply Ask(const proto::GamesRequest& request, absl::Duration now);

  // A job that nobody is playing, or whose lease has run out; else null.
  const proto::NamedJob* Lease(absl::Duration now, absl::Duration term);
  // Ignores a job that is not ours, or is done already.
  void Finish(const proto::FinishedJob& finished);
  // Null if no lab has sent it.
  std::shared_ptr<const std::string> FindNet(const std::string& hash) const;

 private:
  struct Job {
    proto::NamedJob named;
    absl::Duration asked_at;
    absl::Duration free_at;
    std::optional<proto::FinishedJob> finished;
  };
  struct NetFile {
    std::shared_ptr<const std::string> content;
    absl::Duration needed_at;
  };

  void TakeNets(const proto::GamesRequest& request, absl::Duration now);
  bool HasNetsFor(const proto::NamedJob& named, absl::Duration now,
                  proto::GamesReply& reply);

  std::map<std::string, Job> jobs_;
  std::map<std::string, NetFile> nets_;
};

}  // namespace wildzero
