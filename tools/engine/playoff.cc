#include "tools/engine/playoff.h"

#include <string>

#include "absl/time/clock.h"
#include "engine/arena/elo.h"
#include "engine/arena/match.h"
#include "engine/messages/stored_message.h"
#include "engine/player/folders.h"
#include "engine/player/thinker.h"
#include "engine/util/version.h"
#include "engine/variants/start.h"
#include "engine/variants/variant_compiler.h"

namespace wildzero {
namespace {

constexpr Envelope kPlayoffFile = {"WZPO", 1, "playoff"};
constexpr int kFewestGames = 8;
constexpr int kMostGames = 200;
constexpr Sprt kClearGap = {-40, 40};
constexpr int kMctsNodes = 32;
constexpr int kAlphaBetaNodes = 128;
// A convolutional net's nodes cost far more, so it plays by time.
constexpr absl::Duration kMoveTime = absl::Milliseconds(5);
constexpr int kTreeMegabytes = 2;

// Named by all that decides the games. Empty if there is no cache.
Path CacheFile(const NetPtr& challenger, const NetPtr& holder,
               const Variant& variant) {
  const Path folder = UserCache("playoffs");
  if (folder.empty()) return {};
  const auto hash = [](const NetPtr& net) {
    return Sha256(net == nullptr ? "" : net->Bytes());
  };
  return folder / Sha256(absl::StrCat(kVersion, kMctsNodes, kAlphaBetaNodes,
                                      hash(challenger), hash(holder),
                                      variant.spec().SerializeAsString()));
}

// A variant that starts from an empty board borrows a net's start.
VariantPtr VariantToPlay(const Variant& variant, const Net& net) {
  if (!CheckPlayable(variant).ok()) return net.variant();
  return CompileVariant(variant.spec()).value_or(net.variant());
}

MatchPlan PlanPair(const NetPtr& challenger, const NetPtr& holder,
                   const Variant& variant) {
  MatchPlan plan;
  plan.variant =
      VariantToPlay(variant, holder == nullptr ? *challenger : *holder);
  const Rules& rules = plan.variant->rules();
  const PlayoffTerms first = TermsFor(challenger, holder, rules);
  const PlayoffTerms second = TermsFor(holder, challenger, rules);
  plan.players = {NetPlayer(challenger, first.search),
                  NetPlayer(holder, second.search)};
  plan.allowances = {first.allowance, second.allowance};
  plan.games = 2;
  return plan;
}

}  // namespace

PlayoffTerms TermsFor(const NetPtr& net, const NetPtr& opponent,
                      const Rules& rules) {
  PlayoffTerms terms;
  terms.search.set_tree_megabytes(kTreeMegabytes);
  if (IsBatched(net) || IsBatched(opponent)) {
    terms.allowance.move_time = kMoveTime;
  } else if (rules.plain && SuitsAlphaBeta(net) && SuitsAlphaBeta(opponent)) {
    terms.search = AsUnderClock(terms.search, net);
    terms.allowance.nodes = NodesInEqualTime(kAlphaBetaNodes, net);
  } else {
    terms.allowance.nodes = kMctsNodes;
  }
  return terms;
}

proto::MatchTally PlayOff(const NetPtr& challenger, const NetPtr& holder,
                          const Variant& variant, absl::Time deadline) {
  const Path file = CacheFile(challenger, holder, variant);
  proto::MatchTally tally =
      ReadMessage<proto::MatchTally>(file, kPlayoffFile).value_or(EmptyTally());
  const auto goes_on = [&] {
    return !IsDecided(tally) && absl::Now() < deadline;
  };
  if (!goes_on()) return tally;

  MatchPlan plan = PlanPair(challenger, holder, variant);
  const StopSignal never;
  do {
    plan.seed = GamesIn(tally);
    const absl::StatusOr<proto::MatchTally> pair =
        PlayMatch(plan, never, nullptr);
    if (!pair.ok()) break;
    AddTally(tally, *pair);
  } while (goes_on());
  // Without a cache, the games are only played again.
  if (!file.empty() && MakeDirectories(file.parent_path()).ok())
    WriteMessage(file, kPlayoffFile, tally).IgnoreError();
  return tally;
}

bool IsDecided(const proto::MatchTally& tally) {
  return GamesIn(tally) >= kMostGames ||
         (GamesIn(tally) >= kFewestGames &&
          kClearGap.Decide(tally) != Sprt::kUndecided);
}

}  // namespace wildzero
