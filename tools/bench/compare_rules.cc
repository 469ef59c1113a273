// Imports the definitions of a variants.ini, or with "-" the built-in ones, and
// compares each with the Fairy-Stockfish that reads the same file: in perft,
// and in random games. docs/importing.md has the details.
//
// Usage: compare_rules PEER VARIANTS.ini [GAMES [NAME...]]
#include <algorithm>
#include <atomic>
#include <iostream>
#include <map>
#include <thread>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/synchronization/mutex.h"
#include "engine/game/game.h"
#include "engine/notation/game_fen.h"
#include "engine/util/status.h"
#include "engine/variants/import/definition.h"
#include "engine/variants/import/importer.h"
#include "engine/variants/variant_compiler.h"
#include "proto/variant.pb.h"
#include "tools/bench/compare/game_comparison.h"

namespace wildzero {
namespace {

// Perft goes one ply deeper until it has this many nodes.
constexpr uint64_t kEnoughNodes = 5000;
constexpr int kMaxDepth = 8;
// One game in this many is compared at every ply.
constexpr int kThoroughEvery = 20;
// For this many games, there is one more in which moves are taken back.
constexpr int kGamesPerRepeatingGame = 4;

struct Tally {
  int imported = 0;
  int agreeing = 0;
  int games = 0;
  int ended = 0;
  int64_t plies = 0;
  std::map<std::string, int> known_differences;  // In how many games.
};

// The peer plays one board of two, to which nothing comes from the other.
absl::StatusOr<VariantPtr> OnOneBoard(const VariantPtr& variant) {
  if (!variant->rules().teams.enabled) return variant;
  proto::Variant spec = variant->spec();
  spec.clear_teams();
  spec.mutable_captures()->clear_to_hand();
  return CompileVariant(spec);
}

absl::Status ComparePerft(Peer& peer, const Variant& variant) {
  const auto game = NewGame(variant, variant.FixedStart()).value();
  int depth = 1;
  uint64_t ours = game->Perft(depth);
  while (ours < kEnoughNodes && depth < kMaxDepth) ours = game->Perft(++depth);
  ASSIGN_OR_RETURN(const uint64_t theirs, peer.Perft(depth));
  if (ours == theirs) return absl::OkStatus();
  return BadInput("perft ", depth, " is ", ours, ", and the peer's ", theirs);
}

absl::Status Compare(Peer& peer, const VariantPtr& imported, int games,
                     Tally& tally) {
  ASSIGN_OR_RETURN(const VariantPtr variant, OnOneBoard(imported));
  RETURN_IF_ERROR(peer.Choose(variant->name()));
  const int repeating =
      (games + kGamesPerRepeatingGame - 1) / kGamesPerRepeatingGame;
  for (int seed = 0; seed < games + repeating; ++seed) {
    const GamePlan plan{.seed = seed,
                        .takes_back = seed >= games,
                        .thorough = seed % kThoroughEvery == 0};
    ASSIGN_OR_RETURN(const ComparedGame game,
                     CompareGame(peer, *variant, plan));
    ++tally.games;
    tally.ended += game.ended ? 1 : 0;
    tally.plies += game.plies;
    if (game.known_difference.empty()) continue;
    ++tally.known_differences[absl::StrCat(
        game.known_difference, plan.takes_back ? " (taking back)" : "")];
  }
  return ComparePerft(peer, *variant);
}

std::string KnownDifferences(const Tally& tally) {
  return absl::StrJoin(tally.known_differences, ", ",
                       absl::PairFormatter(": "));
}

// Thread-safe.
class Report {
 public:
  void Add(const std::string& name, const Tally& tally,
           const absl::Status& status) {
    const absl::MutexLock lock(mutex_);
    const char* failure = tally.imported > 0 ? "DIFFERS " : "refused ";
    std::cout << (status.ok() ? "agrees  " : failure) << name << " "
              << (status.ok() ? KnownDifferences(tally) : status.message())
              << '\n'
              << std::flush;
    total_.imported += tally.imported;
    total_.agreeing += status.ok() ? 1 : 0;
    total_.games += tally.games;
    total_.ended += tally.ended;
    total_.plies += tally.plies;
    for (const auto& [difference, games] : tally.known_differences)
      total_.known_differences[difference] += games;
  }

  absl::Status Finish(size_t definitions) {
    const absl::MutexLock lock(mutex_);
    std::cout << "Of " << definitions << " definitions, " << total_.imported
              << " import and " << total_.agreeing << " agree, over "
              << total_.games << " games of " << total_.plies
              << " plies, of which " << total_.ended
              << " ended.\nResults changed by a known difference: "
              << KnownDifferences(total_) << '\n';
    return total_.imported == total_.agreeing
               ? absl::OkStatus()
               : BadInput("some definitions differ");
  }

 private:
  absl::Mutex mutex_;
  Tally total_ ABSL_GUARDED_BY(mutex_);
};

absl::StatusOr<std::vector<IniSection>> ReadFile(const std::string& path) {
  if (path == "-") return std::vector<IniSection>();
  ASSIGN_OR_RETURN(LineReader lines, LineReader::Open(path));
  return ReadIni(std::move(lines));
}

absl::Status CompareAll(const std::vector<std::string>& arguments) {
  int games = 5;
  if (arguments.size() < 2 ||
      (arguments.size() > 2 && !absl::SimpleAtoi(arguments[2], &games))) {
    return BadInput("usage: compare_rules PEER VARIANTS.ini [GAMES [NAME...]]");
  }
  ASSIGN_OR_RETURN(const std::vector<IniSection> file, ReadFile(arguments[1]));
  std::vector<std::string> names;
  if (arguments[1] == "-") names = BuiltInNames();
  for (const IniSection& section : file) names.push_back(section.name);
  if (arguments.size() > 3)
    names.assign(arguments.begin() + 3, arguments.end());
  Report report;
  std::atomic<size_t> next = 0;
  const auto work = [&] {
    Peer peer(arguments[0], file.empty() ? "" : arguments[1]);
    for (size_t i = next++; i < names.size(); i = next++) {
      const absl::StatusOr<ImportedVariant> result =
          ImportVariant(file, names[i]);
      Tally tally;
      tally.imported = result.ok() ? 1 : 0;
      const absl::Status status =
          result.ok() ? Compare(peer, result->variant, games, tally)
                      : result.status();
      report.Add(names[i], tally, status);
    }
  };
  std::vector<std::thread> workers(std::clamp<size_t>(
      std::thread::hardware_concurrency(), 1, names.size() + 1));
  for (std::thread& worker : workers) worker = std::thread(work);
  for (std::thread& worker : workers) worker.join();
  return report.Finish(names.size());
}

}  // namespace
}  // namespace wildzero

int main(int argc, char** argv) {
  const absl::Status status = wildzero::CompareAll({argv + 1, argv + argc});
  if (!status.ok()) std::cerr << status.message() << "\n";
  return status.ok() ? 0 : 1;
}
