#include "tools/web/runs.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "engine/arena/elo.h"
#include "engine/util/checksum.h"
#include "engine/util/text.h"
#include "engine/variants/variant_compiler.h"

namespace wildzero {
namespace {

constexpr size_t kMostPoints = 300;

using Point = std::array<float, 2>;

// Each point is the mean of some neighbours.
std::vector<Point> Thinned(const std::vector<Point>& points) {
  const size_t group = points.size() / kMostPoints + 1;
  std::vector<Point> means;
  for (size_t i = 0; i < points.size(); ++i) {
    if (i % group == 0) means.emplace_back();
    for (const int axis : {0, 1}) {
      float& mean = means.back()[axis];
      mean += (points[i][axis] - mean) / static_cast<float>(i % group + 1);
    }
  }
  return means;
}

Json HistoryJson(const std::vector<proto::Event>& events) {
  std::map<std::string, std::vector<Point>> by_tag;
  for (const proto::Event& event : events) {
    const auto& scalars = event.summary().scalars();
    const auto seconds =
        std::ranges::find(scalars, kSecondsTag, &proto::Event::Scalar::tag);
    if (seconds == scalars.end()) continue;
    for (const proto::Event::Scalar& scalar : scalars)
      by_tag[scalar.tag()].push_back({seconds->value(), scalar.value()});
  }
  Json history = Json::object();
  for (const auto& [tag, points] : by_tag) history[tag] = Thinned(points);
  return history;
}

std::vector<Json> NetsJson(const proto::VariantStatus& variant) {
  std::vector<Json> nets;
  for (const proto::KeptNet& net : variant.nets()) {
    const int number = static_cast<int>(nets.size()) + 1;
    const EloEstimate elo = ChainedElo(variant.nets(), number);
    nets.push_back(
        Json{{"number", number},
             {"seconds", net.seconds_trained()},
             {"positions", net.positions()},
             {"hash", net.hash().substr(0, kHashShown)},
             {"match", RatingText(net)},
             {"elo", net.has_match() ? std::vector{elo.elo, elo.low, elo.high}
                                     : std::vector<double>()}});
  }
  return nets;
}

// What may be said of the net that leads the run.
std::string Standing(const proto::VariantStatus& variant) {
  if (variant.best() < 1 || variant.best() > variant.nets_size()) return "";
  const proto::KeptNet& best = variant.nets(variant.best() - 1);
  return DeservesTitle(best) ? "best" : StrengthText(best);
}

absl::Status NoSuchVariant(const std::string& name) {
  return absl::NotFoundError("The run has no variant " + Quote(name));
}

absl::StatusOr<proto::VariantStatus> VariantIn(const proto::RunStatus& status,
                                               const std::string& name) {
  const auto found =
      std::ranges::find(status.variants(), name, &proto::VariantStatus::name);
  if (found != status.variants().end()) return *found;
  return NoSuchVariant(name);
}

std::vector<RunDirectory> RunsIn(const Path& folder) {
  std::multimap<int64_t, Path, std::greater<>> by_time;
  for (const Path& path : ListDirectory(folder)) {
    if (const auto record = RunDirectory(path).ReadRecord(); record.ok())
      by_time.emplace(record->unix_seconds(), path);
  }
  std::vector<RunDirectory> directories;
  for (const auto& [time, path] : by_time) directories.emplace_back(path);
  return directories;
}

}  // namespace

std::vector<RunDirectory> Runs::UsersDirectories() const {
  if (sources_.only.empty()) return RunsIn("runs");
  return {RunDirectory(sources_.only)};
}

std::vector<RunDirectory> Runs::Directories() const {
  std::vector<RunDirectory> directories = UsersDirectories();
  for (const RunDirectory& own : RunsIn(own_folder_)) {
    if (std::ranges::count(directories, own.root(), &RunDirectory::root) == 0)
      directories.push_back(own);
  }
  return directories;
}

absl::StatusOr<RunDirectory> Runs::Find(const std::string& run) const {
  for (const RunDirectory& directory : Directories()) {
    if (directory.root().string() == run) return directory;
  }
  return absl::NotFoundError("There is no run " + Quote(run));
}

absl::StatusOr<proto::RunStatus> Runs::StatusOf(const std::string& run) const {
  if (IsCoordinator(run)) return sources_.coordinator->GetStatus({});
  ASSIGN_OR_RETURN(const RunDirectory directory, Find(run));
  return directory.ReadStatus();
}

absl::StatusOr<proto::VariantRecord> Runs::RecordOf(
    const std::string& run, const std::string& variant) const {
  ASSIGN_OR_RETURN(const RunDirectory directory, Find(run));
  ASSIGN_OR_RETURN(const proto::RunRecord record, directory.ReadRecord());
  for (const proto::VariantRecord& stored : record.variants()) {
    if (stored.variant().name() == variant) return stored;
  }
  return NoSuchVariant(variant);
}

absl::StatusOr<VariantPtr> Runs::VariantOf(const std::string& run,
                                           const std::string& variant) const {
  ASSIGN_OR_RETURN(const proto::VariantRecord stored, RecordOf(run, variant));
  return CompileVariant(stored.variant());
}

absl::StatusOr<KnownNet> Runs::NetOf(const std::string& run,
                                     const std::string& variant,
                                     int number) const {
  ASSIGN_OR_RETURN(const proto::VariantRecord stored, RecordOf(run, variant));
  if (number == 0) number = stored.best();
  if (number < 1 || number > stored.nets_size())
    return absl::NotFoundError(run + " has no such net yet.");
  KnownNet known{.net = nullptr,
                 .file = RunDirectory(run).NetFile(variant, number),
                 .kept = stored.nets(number - 1)};
  ASSIGN_OR_RETURN(known.net, Net::Read(known.file));
  return known;
}

Json Runs::List() const {
  std::vector<Json> tracks;
  const auto add = [&](const std::string& run,
                       const absl::StatusOr<proto::RunStatus>& status) {
    if (!status.ok()) return;
    for (const proto::VariantStatus& variant : status->variants())
      tracks.push_back(Json{{"run", run}, {"variant", variant.name()}});
  };
  if (sources_.coordinator != nullptr)
    add(sources_.coordinator_name, sources_.coordinator->GetStatus({}));
  for (const RunDirectory& directory : Directories())
    add(directory.root().string(), directory.ReadStatus());
  return Json{{"tracks", tracks}};
}

std::vector<proto::Event> Runs::Watched(const proto::RunStatus& status,
                                        const proto::VariantStatus& variant) {
  const absl::MutexLock lock(mutex_);
  Watch& watch = watches_[status.run_id() + variant.name()];
  if (auto event = watch.sampler.Sample(status, variant))
    watch.events.push_back(*std::move(event));
  return watch.events;
}

absl::StatusOr<Json> Runs::View(const std::string& run,
                                const std::string& variant) {
  ASSIGN_OR_RETURN(const proto::RunStatus status, StatusOf(run));
  ASSIGN_OR_RETURN(const proto::VariantStatus chosen,
                   VariantIn(status, variant));
  return Json{
      {"live", status.live()},
      {"local", !IsCoordinator(run)},
      {"workers", status.workers()},
      {"games", chosen.counts().games()},
      {"positions", chosen.counts().positions()},
      {"steps", chosen.counts().steps()},
      {"best", chosen.best()},
      {"standing", Standing(chosen)},
      {"nets", NetsJson(chosen)},
      {"history",
       HistoryJson(IsCoordinator(run)
                       ? Watched(status, chosen)
                       : ReadEvents(RunDirectory(run).Events(variant)))}};
}

absl::StatusOr<StoredGames> Runs::Games(const std::string& run,
                                        const std::string& variant) const {
  if (IsCoordinator(run))
    return absl::NotFoundError("Its games are with its trainers.");
  ASSIGN_OR_RETURN(const proto::RunStatus status, StatusOf(run));
  RETURN_IF_ERROR(VariantIn(status, variant).status());
  return StoredGames::Open(RunDirectory(run), variant);
}

}  // namespace wildzero
