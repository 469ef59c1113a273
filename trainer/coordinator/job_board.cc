#include "trainer/coordinator/job_board.h"

#include <algorithm>

#include "engine/util/checksum.h"

namespace wildzero {
namespace {

constexpr absl::Duration kMemory = absl::Seconds(30);
constexpr size_t kMostJobs = 4096;
constexpr size_t kMostNetBytes = size_t{1} << 30;

}  // namespace

void JobBoard::TakeNets(const proto::GamesRequest& request,
                        absl::Duration now) {
  std::erase_if(nets_, [&](const auto& net) {
    return now - net.second.needed_at > kMemory;
  });
  size_t bytes = 0;
  for (const auto& [hash, net] : nets_) bytes += net.content->size();
  for (const std::string& content : request.nets()) {
    bytes += content.size();
    if (bytes <= kMostNetBytes)
      nets_[Sha256(content)] = {std::make_shared<const std::string>(content),
                                now};
  }
}

bool JobBoard::HasNetsFor(const proto::NamedJob& named, absl::Duration now,
                          proto::GamesReply& reply) {
  bool has_all = true;
  std::vector<std::string> hashes = {named.self_play().self_play().net()};
  for (const proto::JobPlayer& player : named.job().players())
    hashes.push_back(player.net());
  for (const std::string& hash : hashes) {
    if (const auto net = nets_.find(hash); net != nets_.end()) {
      net->second.needed_at = now;
    } else if (!hash.empty()) {
      has_all = false;
      if (std::ranges::count(reply.missing_nets(), hash) == 0)
        reply.add_missing_nets(hash);
    }
  }
  return has_all;
}

proto::GamesReply JobBoard::Ask(const proto::GamesRequest& request,
                                absl::Duration now) {
  std::erase_if(jobs_, [&](const auto& job) {
    return now - job.second.asked_at > kMemory;
  });
  TakeNets(request, now);
  proto::GamesReply reply;
  for (const proto::NamedJob& named : request.jobs()) {
    if (!HasNetsFor(named, now, reply) ||
        (jobs_.size() == kMostJobs && !jobs_.contains(named.id())))
      continue;
    const auto entry =
        jobs_.try_emplace(named.id(), Job{named, now, now, std::nullopt}).first;
    entry->second.asked_at = now;
    if (const std::optional<proto::FinishedJob>& finished =
            entry->second.finished) {
      *reply.add_finished() = *finished;
      jobs_.erase(entry);
    }
  }
  return reply;
}

const proto::NamedJob* JobBoard::Lease(absl::Duration now,
                                       absl::Duration term) {
  for (auto& [id, job] : jobs_) {
    if (job.finished || job.free_at > now || now - job.asked_at > kMemory)
      continue;
    job.free_at = now + term;
    return &job.named;
  }
  return nullptr;
}

void JobBoard::Finish(const proto::FinishedJob& finished) {
  const auto job = jobs_.find(finished.id());
  if (job != jobs_.end() && !job->second.finished)
    job->second.finished = finished;
}

std::shared_ptr<const std::string> JobBoard::FindNet(
    const std::string& hash) const {
  const auto net = nets_.find(hash);
  return net == nets_.end() ? nullptr : net->second.content;
}

}  // namespace wildzero
