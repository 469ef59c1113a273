#include "trainer/coordinator/ladder.h"

#include <algorithm>
#include <cmath>

#include "engine/arena/elo.h"
#include "engine/util/checksum.h"
#include "engine/util/status.h"

namespace wildzero {
namespace {

constexpr size_t kRecentNets = 6;

// The best net is far ahead of the anchor with this many times its positions,
// or this lead in Elo.
constexpr int kFarMorePositions = 4;
constexpr double kFarStronger = 200;

bool IsFarAhead(const proto::KeptNet& best, const proto::KeptNet& anchor) {
  return best.positions() >= kFarMorePositions * anchor.positions() ||
         best.elo() - anchor.elo() >= kFarStronger;
}

// Both are over the same opponent.
bool IsClearlyLess(const EloEstimate& gain, const EloEstimate& other) {
  return other.elo - gain.elo >
         std::hypot(gain.high - gain.elo, other.elo - other.low);
}

bool IsOutgrown(const proto::KeptNet& net, int width) {
  return net.width() > 0 && net.width() < width;
}

}  // namespace

void Ladder::Publish(std::string net_file) {
  if (recent_.size() == kRecentNets) recent_.pop_front();
  std::string hash = Sha256(net_file);
  recent_.emplace_back(std::move(hash), std::make_shared<const std::string>(
                                            std::move(net_file)));
}

std::optional<std::string> Ladder::StandIn() const {
  const proto::KeptNet* best = Kept(RatedBest());
  if (best == nullptr || !IsOutgrown(*best, record_.counts().width()))
    return std::nullopt;
  return best->hash();
}

std::shared_ptr<const std::string> Ladder::Find(const std::string& hash) const {
  for (const auto& [known, file] : recent_) {
    if (known == hash) return file;
  }
  for (int number = 1; number <= record_.nets_size(); ++number) {
    if (record_.nets(number - 1).hash() != hash) continue;
    auto file = ReadFile(directory_.NetFile(record_.variant().name(), number),
                         kMaxNetBytes);
    if (file.ok()) return std::make_shared<const std::string>(*std::move(file));
  }
  return nullptr;
}

absl::Status Ladder::Keep(const std::string& net_file, double seconds_trained,
                          bool at_stop) {
  const std::string hash = Sha256(net_file);
  if (!record_.nets().empty() && record_.nets().rbegin()->hash() == hash)
    return absl::OkStatus();
  RETURN_IF_ERROR(Store(record_.nets_size() + 1, net_file));
  proto::KeptNet& net = *record_.add_nets();
  net.set_hash(hash);
  const proto::TrainingCounts& counts = record_.counts();
  net.set_steps(counts.steps());
  net.set_positions(counts.positions());
  net.set_seconds_trained(seconds_trained);
  net.set_width(counts.width());
  net.set_value_loss(counts.value_loss());
  net.set_policy_loss(counts.policy_loss());
  net.set_held_out_value_loss(counts.held_out_value_loss());
  net.set_held_out_policy_loss(counts.held_out_policy_loss());
  net.set_at_stop(at_stop);
  // Until one has been rated, any net is better than none.
  if (RatedBest() == 0) record_.set_best(record_.nets_size());
  match_.reset();
  return absl::OkStatus();
}

void Ladder::ForgetNetOfStop() {
  if (!AwaitsMatch() || !record_.nets().rbegin()->at_stop()) return;
  record_.mutable_nets()->RemoveLast();
  record_.set_best(std::min(record_.best(), record_.nets_size()));
}

absl::Status Ladder::KeepFirst(const Net& net) {
  const std::string net_file = net.Bytes();
  record_.set_initial_net(Sha256(net_file));
  return Store(0, net_file);
}

absl::StatusOr<std::string> Ladder::ReadFirst() const {
  const Path path = directory_.NetFile(record_.variant().name(), 0);
  ASSIGN_OR_RETURN(std::string net_file, ReadFile(path, kMaxNetBytes));
  if (Sha256(net_file) == record_.initial_net()) return net_file;
  return absl::DataLossError(path.string() + " is damaged");
}

absl::Status Ladder::Store(int number, const std::string& net_file) const {
  const Path path = directory_.NetFile(record_.variant().name(), number);
  RETURN_IF_ERROR(MakeDirectories(path.parent_path()));
  return WriteFileAtomically(path, net_file);
}

const proto::KeptNet* Ladder::Kept(int number) const {
  return number == 0 ? nullptr : &record_.nets(number - 1);
}

int Ladder::RatedBest() const {
  const proto::KeptNet* best = Kept(record_.best());
  return best != nullptr && best->has_match() ? record_.best() : 0;
}

bool Ladder::AwaitsMatch() const {
  return !match_ && !record_.nets().empty() &&
         !record_.nets().rbegin()->has_match();
}

int Ladder::ChooseOpponent() const {
  const proto::KeptNet* best = Kept(RatedBest());
  if (best == nullptr) return 0;
  const int anchor = best->opponent();
  Notices unheard;  // Old nets may have been deleted, to save room.
  const bool serves = anchor > 0 && anchor < record_.best() &&
                      !IsOutgrown(*best, record_.nets().rbegin()->width()) &&
                      !IsFarAhead(*best, *Kept(anchor)) &&
                      IsSound(anchor, unheard).value_or(false);
  return serves ? anchor : record_.best();
}

void Ladder::BeginMatch(int games, uint64_t first_lease) {
  opponent_ = ChooseOpponent();
  match_.emplace(games, first_lease);
}

std::pair<std::string, std::string> Ladder::Contestants() const {
  return {record_.nets().rbegin()->hash(),
          opponent_ == 0 ? "" : Kept(opponent_)->hash()};
}

bool Ladder::ReplacesBest(const proto::KeptNet& net) const {
  if (net.opponent() == 0) return true;
  const EloEstimate gain = EstimateElo(net.match());
  const proto::KeptNet& best = *Kept(record_.best());
  if (net.opponent() != record_.best())
    return !IsClearlyLess(gain, EstimateElo(best.match()));
  return IsOutgrown(best, net.width()) ? gain.elo > 0 : gain.high >= 0;
}

void Ladder::ConcludeMatch() {
  if (!match_ || GamesIn(match_->tally()) == 0) return;
  proto::KeptNet& net = *record_.mutable_nets()->rbegin();
  net.set_opponent(opponent_);
  *net.mutable_match() = match_->tally();
  net.set_elo(EstimateElo(net.match()).elo +
              (opponent_ == 0 ? 0 : Kept(opponent_)->elo()));
  if (ReplacesBest(net)) record_.set_best(record_.nets_size());
  match_.reset();
}

absl::StatusOr<bool> Ladder::IsSound(int number, Notices& notices) const {
  const Path path = directory_.NetFile(record_.variant().name(), number);
  const auto file = ReadFile(path, kMaxNetBytes);
  if (file.ok() && Sha256(*file) == record_.nets(number - 1).hash())
    return true;
  if (!file.ok() && !absl::IsNotFound(file.status())) return file.status();
  notices.Say(
      path.string(),
      absl::StrCat(path.string(), file.ok() ? " is damaged" : " is missing",
                   "; resuming without it"));
  return false;
}

absl::Status Ladder::ForgetDamagedNets(Notices& notices) {
  int sound = record_.nets_size();
  for (; sound > 0; --sound) {
    ASSIGN_OR_RETURN(const bool is_sound, IsSound(sound, notices));
    if (is_sound) break;
  }
  int best = std::min(record_.best(), sound);
  if (best > 0 && best < sound) {
    ASSIGN_OR_RETURN(const bool is_sound, IsSound(best, notices));
    if (!is_sound) best = sound;
  }
  while (record_.nets_size() > sound) record_.mutable_nets()->RemoveLast();
  if (best != record_.best()) record_.set_best(best);
  return absl::OkStatus();
}

}  // namespace wildzero
