#include "engine/player/perfect_play.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "absl/base/no_destructor.h"
#include "engine/game/plain_state.h"
#include "engine/player/folders.h"
#include "engine/solve/pawn_race/pawn_race.h"
#include "engine/solve/tables/tablebase.h"
#include "engine/util/stopwatch.h"

namespace wildzero {
namespace {

using RankedMove = Tablebase::RankedMove;

constexpr double kBuildingShare = 0.85;
// Enough for any four pieces without pawns.
constexpr absl::Duration kLongestBuilding = absl::Seconds(10);
constexpr int64_t kMostBytes = int64_t{1} << 31;

// All the players of a process share the tables of the rules last asked for.
struct SharedTables {
  std::timed_mutex mutex;
  std::string fingerprint;
  std::unique_ptr<Tablebase> tables;
};

std::vector<RankedMove> RankMoves(const Playthrough& play,
                                  const SearchLimits& limits) {
  static absl::NoDestructor<SharedTables> shared;
  const Stopwatch clock;
  const absl::Duration time =
      std::min(limits.steady_time() * kBuildingShare, kLongestBuilding);
  const std::unique_lock lock(
      shared->mutex,
      std::chrono::system_clock::now() + absl::ToChronoMicroseconds(time));
  if (!lock.owns_lock()) return {};
  if (shared->fingerprint != play.variant()->fingerprint()) {
    shared->fingerprint = play.variant()->fingerprint();
    shared->tables = Tablebase::Create(
        play.variant(),
        {.most_bytes = kMostBytes, .folder = UserCache(kTablesFolder)});
  }
  return shared->tables->Rank(play.game(), [&](int64_t /*positions*/) {
    return clock.Elapsed() < time && (limits.stop == nullptr || !*limits.stop);
  });
}

// The one move of a proven pawn race, or none.
std::vector<RankedMove> RaceMove(const Playthrough& play) {
  static absl::NoDestructor<std::map<std::string, RaceBook>> books;
  static std::mutex mutex;
  const StateRef state = play.game().state();
  const auto* plain = std::get_if<const PlainState<Bits64>*>(&state);
  if (plain == nullptr || !PawnRace::Suits((*plain)->position())) return {};
  const std::lock_guard lock(mutex);
  const auto [book, is_new] = books->try_emplace(play.variant()->fingerprint());
  if (is_new) {
    book->second = RaceBook::Read(
        std::array{ShippedFolder(), UserCache(kTablesFolder)}, book->first);
  }
  const std::optional<Action> move = book->second.Find((*plain)->position());
  if (!move || !play.game().Legal().contains(*move)) return {};
  return {{*move, {.sign = 1}}};
}

// The search may know of a quicker end. Otherwise only the tables' own move is
// sure to make headway.
void Correct(SearchReport& report, const RankedMove& best) {
  std::vector<SearchReport::Line>& lines = report.lines;
  if (best.prospect.sign != 0 && lines[0].plies_to_win <= 0) {
    auto own = std::ranges::find(
        lines, best.move, [](const auto& line) { return line.actions[0]; });
    if (own == lines.end()) *--own = {{best.move}};
    std::rotate(lines.begin(), own, own + 1);
  }
  lines[0].value_for_chooser = static_cast<float>(best.prospect.sign);
}

}  // namespace

SearchReport ThinkWithTables(
    const Playthrough& play, SearchLimits limits,
    absl::FunctionRef<SearchReport(const SearchLimits&)> search) {
  if (!limits.moves.empty() || limits.lines > 1) return search(limits);
  if (Tablebase::PlacementsOf(play.start()) > Tablebase::kLarge) {
    const std::vector<RankedMove> proven = RaceMove(play);
    SearchReport report = search(limits);
    if (!proven.empty()) Correct(report, proven[0]);
    return report;
  }
  // With no clock to bound the building, it is worth seeing if it is needed.
  if (limits.simulations != SearchLimits::kNone) {
    SearchReport report = search(limits);
    if (report.lines[0].plies_to_win != 0) return report;
  }
  const Stopwatch clock;
  const std::vector<RankedMove> ranked = RankMoves(play, limits);
  for (absl::Duration* time : {&limits.time, &limits.usual_time})
    *time = std::max(*time - clock.Elapsed(), *time * (1 - kBuildingShare));
  for (const auto& [move, prospect] : ranked) {
    if (prospect.sign == ranked[0].prospect.sign) limits.moves.push_back(move);
  }
  SearchReport report = search(limits);
  if (!ranked.empty()) Correct(report, ranked[0]);
  return report;
}

}  // namespace wildzero
