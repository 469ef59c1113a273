#include "engine/solve/solver.h"

#include <array>
#include <type_traits>
#include <vector>

#include "engine/game/plain_state.h"
#include "engine/solve/pawn_race/pawn_race.h"
#include "engine/solve/proof_number_search.h"
#include "engine/solve/safety_search.h"

namespace wildzero {
namespace {

constexpr int64_t kPositionsPerTurn = 1 << 17;
// A pawn race's positions are sets, which cost far less and prove far more.
constexpr int64_t kPawnRaceTurns = 32;
// Before any table, since a short win is found long before one is built.
constexpr int kFirstRounds = 2;
constexpr std::string_view kPawnRace = "pawn race";

Result ResultOf(Prospect prospect, Color side) {
  if (prospect.sign == 0) return Result::kDraw;
  return WinFor(prospect.sign > 0 ? side : Other(side));
}

// The searches of one position, which take turns.
template <typename Bits>
class Searches {
 public:
  Searches(const Position<Bits>& root, int64_t bytes, KeepGoing keep_going)
      : root_(root), keep_going_(keep_going) {
    for (const Color color : kColors) {
      wins_[color].emplace(root, color, bytes / 4);
      if (CyclesAreDraws(root.rules()))
        holds_[color].emplace(root, color, bytes / 4);
      if constexpr (std::is_same_v<Bits, Bits64>) {
        if (PawnRace::Suits(root)) races_[color].emplace(root, color);
      }
    }
  }

  // Returns false once there is a solution, or no more to do.
  bool Round() {
    busy_ = false;
    for (const Color color : {root_.side, Other(root_.side)}) {
      if (!held_[Other(color)]) {
        Take(Turn(wins_[color]), color, "proof-number search");
        // One at a time, for the memory's sake.
        if (color == root_.side || !IsOpen(races_[root_.side]))
          Take(Turn(races_[color], kPawnRaceTurns), color, kPawnRace);
      }
      if (!held_[color]) held_[color] = Turn(holds_[color]);
      if (holds_[color])
        Take(holds_[color]->Refutation(), Other(color), "safety search");
    }
    if (held_[kWhite] && held_[kBlack])
      solution_ = {Result::kDraw, held_[root_.side]->move, "safety search"};
    return busy_ && !stopped_ && !solved();
  }

  const Solution& solution() const { return solution_; }
  // Of a win that the pawn race has proven.
  void KeepBook(const Path& folder, const std::string& fingerprint) {
    if constexpr (std::is_same_v<Bits, Bits64>) {
      if (solution_.method != kPawnRace) return;
      const Color winner = solution_.result == WinFor(kWhite) ? kWhite : kBlack;
      if (std::optional<RaceBook> book = races_[winner]->Book(keep_going_))
        book->Write(folder, fingerprint, root_).IgnoreError();
    }
  }

  bool solved() const { return solution_.result != Result::kOngoing; }

 private:
  template <typename Search>
  static bool IsOpen(const std::optional<Search>& search) {
    return search && !search->has_failed();
  }

  template <typename Search>
  std::optional<Proof> Turn(std::optional<Search>& search, int64_t turns = 1) {
    if (stopped_ || solved() || !IsOpen(search)) return std::nullopt;
    busy_ = true;
    int64_t left = turns * kPositionsPerTurn;
    return search->Run([&](int64_t positions) {
      stopped_ = stopped_ || !keep_going_(positions);
      left -= positions;
      return left > 0 && !stopped_;
    });
  }

  void Take(const std::optional<Proof>& proof, Color winner,
            std::string_view method) {
    if (proof && !solved()) solution_ = {WinFor(winner), proof->move, method};
  }

  const Position<Bits> root_;
  const KeepGoing keep_going_;
  // By the side whose aim it is.
  std::array<std::optional<ProofNumberSearch<Bits>>, 2> wins_;
  std::array<std::optional<PawnRace>, 2> races_;
  std::array<std::optional<SafetySearch<Bits>>, 2> holds_;
  std::array<std::optional<Proof>, 2> held_;
  Solution solution_;
  bool busy_ = false;
  bool stopped_ = false;
};

template <typename Bits>
Solution SolveAs(const VariantPtr& variant, const Game& game,
                 const SolverOptions& options, KeepGoing keep_going) {
  const auto& state = *std::get<const PlainState<Bits>*>(game.state());
  const auto searches = std::make_unique<Searches<Bits>>(
      state.position(), options.search_bytes, keep_going);
  for (int round = 0; round < kFirstRounds && searches->Round(); ++round)
    continue;
  if (!searches->solved() &&
      Tablebase::PlacementsOf(game) <= Tablebase::kLarge) {
    const std::vector<Tablebase::RankedMove> moves =
        Tablebase::Create(variant, options.tables)->Rank(game, keep_going);
    if (!moves.empty()) {
      const auto [move, prospect] = moves[0];
      return {ResultOf(prospect, game.side()),
              prospect.sign < 0 ? std::nullopt : std::optional(move),
              "retrograde tables"};
    }
  }
  while (searches->Round()) continue;
  if (options.tables.writes && !options.tables.folder.empty())
    searches->KeepBook(options.tables.folder, variant->fingerprint());
  return searches->solution();
}

}  // namespace

Solution Solve(const VariantPtr& variant, const Game& game,
               const SolverOptions& options, KeepGoing keep_going) {
  if (const Outcome end = game.outcome(); end.over())
    return {end.result, std::nullopt, "the rules"};
  return WithWidthOf(variant->rules(), [&]<typename Bits>(Bits) {
    return SolveAs<Bits>(variant, game, options, keep_going);
  });
}

}  // namespace wildzero
