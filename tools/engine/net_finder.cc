#include "tools/engine/net_finder.h"

#include <algorithm>
#include <functional>
#include <tuple>
#include <utility>

#include "absl/strings/str_format.h"
#include "absl/time/clock.h"
#include "engine/arena/elo.h"
#include "engine/util/status.h"
#include "engine/variants/catalog.h"
#include "tools/engine/nearest_net.h"
#include "tools/engine/playoff.h"
#include "tools/engine/train_hint.h"
#include "trainer/store/run_record.h"

namespace wildzero {
namespace {

constexpr std::string_view kRunsFolder = "runs";

// Only the order of the playoffs, and so who holds the title meanwhile.
void Seed(std::vector<KnownNet>& nets) {
  std::ranges::stable_sort(nets, std::greater(), [](const KnownNet& known) {
    return std::tuple(known.shipped, known.kept.elo(),
                      known.net->training_steps());
  });
}

void Challenge(KnownNet challenger, const Variant& variant, absl::Time deadline,
               NetChoice& choice) {
  const proto::MatchTally tally =
      PlayOff(challenger.net, choice.chosen.net, variant, deadline);
  if (!IsDecided(tally)) {
    choice.outplayed.push_back(absl::StrCat(challenger.Name(),
                                            " has yet to finish its playoff "
                                            "against ",
                                            choice.chosen.Name()));
    return;
  }
  const double score = EstimateElo(tally).score;
  if (score > 0.5) std::swap(challenger, choice.chosen);
  choice.outplayed.push_back(absl::StrFormat(
      "%s scored %.0f%% in %d games against %s", challenger.Name(),
      100 * std::min(score, 1 - score), GamesIn(tally), choice.chosen.Name()));
}

// `nets` must not be empty.
void PlayOffAll(std::vector<KnownNet> nets, const Variant& variant,
                absl::Time deadline, NetChoice& choice) {
  Seed(nets);
  choice.chosen = nets[0];
  for (size_t i = 1; i < nets.size(); ++i)
    Challenge(nets[i], variant, deadline, choice);
}

bool IsWeak(const KnownNet& known) { return IsWeakerThanUntrained(known.kept); }

}  // namespace

NetChoice Strongest(std::vector<KnownNet> nets, const Variant& variant,
                    absl::Duration patience) {
  const absl::Time deadline = absl::Now() + patience;
  NetChoice choice;
  for (const KnownNet& known : nets) {
    if (IsWeak(known)) choice.outplayed.push_back(known.Name());
  }
  std::erase_if(nets, IsWeak);
  if (nets.empty()) return choice;
  PlayOffAll(std::move(nets), variant, deadline, choice);
  if (!choice.chosen.shipped && !choice.chosen.kept.has_elo())
    Challenge({nullptr}, variant, deadline, choice);
  return choice;
}

NetChoice ChooseNet(const std::vector<std::string>& places,
                    const Variant& variant) {
  std::vector<KnownNet> nets;
  std::vector<std::string> errors;
  const auto take = [&](const std::string& place) {
    const FoundNets found = NetsIn(place, variant);
    nets.insert(nets.end(), found.nets.begin(), found.nets.end());
    for (const absl::Status& error : found.errors)
      errors.emplace_back(error.message());
  };
  for (const std::string& place : places) {
    if (place == "untrained") return {};
    if (place == kShipped) break;
    if (place.empty() && !IsDirectory(kRunsFolder)) continue;
    take(place.empty() ? std::string(kRunsFolder) : place);
    if (nets.empty()) continue;
    if (NamesOneNet(place) && !IsWeak(nets[0])) return {nets[0], {}, errors};
    break;
  }
  take(std::string(kShipped));
  NetChoice choice = Strongest(std::move(nets), variant);
  if (choice.chosen.net == nullptr) {
    choice.chosen = BorrowShippedNet(variant);
    if (choice.chosen.net != nullptr)
      Challenge({nullptr}, variant, absl::Now() + kPlayoffTime, choice);
  }
  choice.errors = std::move(errors);
  return choice;
}

absl::StatusOr<KnownNet> FindKnownNet(const std::string& place,
                                      const Variant& variant) {
  const bool shipped = place.empty() || place == kShipped;
  FoundNets found = NetsIn(shipped ? std::string(kShipped) : place, variant);
  if (found.nets.empty() && !found.errors.empty()) return found.errors[0];
  if (found.nets.empty() && shipped) {
    if (KnownNet lent = BorrowShippedNet(variant); lent.net != nullptr)
      return lent;
  }
  if (found.nets.empty()) {
    return absl::NotFoundError(
        absl::StrCat("there is no net for ", variant.name(),
                     shipped ? " among those shipped" : " in " + place,
                     TrainHint(variant, "")));
  }
  // A measurement must repeat, so its playoffs run to their end.
  NetChoice choice;
  PlayOffAll(std::move(found.nets), variant, absl::InfiniteFuture(), choice);
  return choice.chosen;
}

absl::StatusOr<NetPtr> FindNet(const std::string& place,
                               const Variant& variant) {
  ASSIGN_OR_RETURN(const KnownNet known, FindKnownNet(place, variant));
  return known.net;
}

absl::StatusOr<NetPtr> FindAnyNet(const Path& where) {
  if (!IsDirectory(where)) return Net::Read(where);
  ASSIGN_OR_RETURN(const proto::RunRecord record, ReadRunRecord(where));
  for (const proto::VariantRecord& stored : record.variants()) {
    if (stored.best() == 0) continue;
    return Net::Read(
        KeptNetFile(where, stored.variant().name(), stored.best()));
  }
  return BadInput(where.string(), " has no net yet; train it for longer");
}

std::string FirstWithNet(const std::string& folder) {
  const bool shipped = folder.empty() || folder == kShipped;
  if (shipped &&
      Exists(ShippedFolder() / absl::StrCat(kDefaultVariant, kNetExtension)))
    return std::string(kDefaultVariant);
  std::vector<std::string> names;
  for (const Path& file :
       ListDirectory(shipped ? ShippedFolder() : Path(folder), kNetExtension)) {
    const absl::StatusOr<NetPtr> net = Net::Read(file);
    if (net.ok() && LoadShippedVariant((*net)->variant()->name()).ok())
      names.push_back((*net)->variant()->name());
  }
  const bool usual =
      names.empty() || std::ranges::count(names, kDefaultVariant) > 0;
  return usual ? std::string(kDefaultVariant) : names[0];
}

}  // namespace wildzero
