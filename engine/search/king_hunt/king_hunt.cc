#include "engine/search/king_hunt/king_hunt.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "engine/game/hidden/visibility.h"
#include "engine/rules/move_generator.h"
#include "engine/util/stopwatch.h"

namespace wildzero {
namespace {

// Scores are roughly in moves to mate, and negative. The weights were fitted to
// mate soonest with a rook, against kings that make for the centre.
constexpr float kMate = 0;
constexpr float kDraw = -200;
constexpr float kPerSquareRoot = 3;
constexpr float kPerKingStep = 0.75F;
constexpr float kPerStepToCorner = 3.5F;
constexpr float kPerStepToEdge = 2.5F;
constexpr float kHunterOnEdge = 1.5F;
constexpr float kFencerBesideHunter = 1;
constexpr float kPerMove = 0.3F;
constexpr float kPerVisit = 2;
// How much likelier the king is on a square, for each step from the edge.
constexpr float kChancePerStepFromEdge = 0.5F;
// How far the score of a try is drawn from the mean of its calls to the worst.
constexpr float kCaution = 0.2F;
// What each position on the way counts for, beside those that follow. Without
// it, progress that is in sight would be put off for ever.
constexpr float kUrgency = 0.35F;
constexpr size_t kFollowedTries = 4;
constexpr float kPerPawnStep = 3;
constexpr float kLostPiece = -40;
constexpr int kDeepest = 12;
constexpr int kNodesPerCheck = 64;

template <typename Bits>
Bits Fencers(const Position<Bits>& position) {
  const SideRules& rules = position.rules(position.side);
  return (position.straight & position.by_color[position.side]) |
         position.PiecesOf(position.side, rules.pawns);
}

template <typename Bits>
class Hunt {
 public:
  Hunt(const Position<Bits>& root, const SearchLimits& limits)
      : tables_(*root.tables),
        board_(root.rules().board),
        us_(root.side),
        limits_(limits),
        not_first_file_(tables_.all & ~static_cast<Bits>(board_.File(0))),
        not_last_file_(tables_.all &
                       ~static_cast<Bits>(board_.File(board_.files - 1))) {}

  bool ended() const { return ended_; }
  int64_t nodes() const { return nodes_; }

  // `position` has only the hunter's pieces, and the king is on one of `kings`.
  float ScoreOfTry(const Position<Bits>& position, Bits kings, Action move,
                   int depth) {
    const Bits obstructing = kings & Umpire<Bits>::Obstructing(position, move);
    if (obstructing == kings) return 2 * kDraw;
    Position<Bits> after = position;
    MovePieces(after, move);
    const Bits attacked = AttackMap(after, us_);
    const Bits passed = kings & ~obstructing;
    const Bits checked = passed & attacked;
    // The umpire tells checks along a rank or a file from the others.
    const Bits by_file = checked & tables_.lines.AlongFile(move.to(), 0);
    const Bits by_rank =
        checked & tables_.lines.Straight(move.to(), 0) & ~by_file;
    Spread spread;
    if (obstructing != 0)
      spread.Add(Chance(obstructing), Score(position, obstructing, depth - 1));
    for (const Bits call :
         {passed ^ checked, by_rank, by_file, checked ^ by_rank ^ by_file}) {
      if (call != 0) AddReplies(after, attacked, call, depth - 1, spread);
    }
    return spread.Score();
  }

 private:
  // The scores of all that may come of a try.
  struct Spread {
    void Add(float chance, float score) {
      if (chance == 0) return;
      total += chance;
      sum += chance * score;
      worst = std::min(worst, score);
    }
    float Score() const { return std::lerp(sum / total, worst, kCaution); }

    float total = 0;
    float sum = 0;
    float worst = kMate;
  };

  // In proportion to how likely the king is on one of these.
  float Chance(Bits squares) const {
    return static_cast<float>(Count(squares)) +
           kChancePerStepFromEdge * Steps(edges_, squares);
  }

  // The squares that are a king's step from any of these.
  Bits Around(Bits squares) const {
    const Bits beside =
        (squares & not_first_file_) >> 1 | (squares & not_last_file_) << 1;
    const Bits row = beside | squares;
    return (beside | row << board_.files | row >> board_.files) & tables_.all;
  }

  // A king that can take a piece is expected to.
  void AddReplies(const Position<Bits>& position, Bits attacked, Bits kings,
                  int depth, Spread& spread) {
    const Bits free = tables_.all & ~attacked;
    const Bits stuck = kings & ~Around(free);
    spread.Add(Chance(stuck), (kings & attacked) != 0 ? kMate : kDraw);
    const Bits prey = position.occupied() & free;
    const Bits takers = kings & Around(prey);
    if (takers != 0) {
      spread.Add(Chance(takers),
                 (Fencers(position) & ~(prey & Around(takers))) == 0
                     ? kDraw
                     : kLostPiece + Estimate(position, takers));
    }
    if (const Bits rest = kings & ~stuck & ~takers; rest != 0) {
      spread.Add(Chance(rest),
                 Score(position, Around(rest) & free, depth) - kPerMove);
    }
  }

  // With the hunter to move.
  float Score(const Position<Bits>& position, Bits kings, int depth) {
    if (depth == 0) return Estimate(position, kings);
    if (++nodes_ % kNodesPerCheck == 0) {
      ended_ = nodes_ >= limits_.simulations ||
               stopwatch_.Elapsed() >= limits_.steady_time() ||
               limits_.stopped();
    }
    if (ended_) return kDraw;
    const uint64_t key = position.piece_key + Fold(kings) + Scramble(depth);
    if (const auto found = known_.find(key); found != known_.end())
      return found->second;
    GenerateMoves(position, moves_);
    absl::InlinedVector<std::pair<float, Action>, 64> tries;
    for (const Action move : moves_)
      tries.emplace_back(ScoreOfTry(position, kings, move, 1), move);
    const size_t followed =
        std::min(depth > 1 ? kFollowedTries : 1, tries.size());
    std::partial_sort(tries.begin(), tries.begin() + followed, tries.end(),
                      std::greater());
    float best = kDraw;
    for (const auto& [score, move] : std::span(tries).first(followed)) {
      best = std::max(
          best, depth > 1 ? ScoreOfTry(position, kings, move, depth) : score);
    }
    return known_[key] = std::lerp(best, Estimate(position, kings), kUrgency);
  }

  // The fewer the king's squares, and the nearer to an edge, a corner and the
  // hunter's king, the better. That king drives it from inside the board, and
  // needs the squares beside it.
  float Estimate(const Position<Bits>& position, Bits kings) const {
    const Bits hunter = position.Royals(us_);
    const auto count = static_cast<float>(Count(kings));
    const float steps = kPerKingStep * Steps(hunter, kings) +
                        kPerStepToCorner * Steps(corners_, kings) +
                        kPerStepToEdge * Steps(edges_, kings);
    return -steps / count - kPerSquareRoot * std::sqrt(count) -
           ((hunter & edges_) != 0 ? kHunterOnEdge : 0) -
           ((Around(hunter) & position.straight) != 0 ? kFencerBesideHunter
                                                      : 0) -
           kPerPawnStep * StepsToPromotion(position);
  }

  // The sum over `squares` of a king's steps from the nearest of `from`.
  float Steps(Bits from, Bits squares) const {
    int steps = 0;
    for (; from != 0 && (squares & ~from) != 0; from |= Around(from))
      steps += Count(squares & ~from);
    return static_cast<float>(steps);
  }

  // Until there are two pieces that fence, a pawn's promotion comes first.
  float StepsToPromotion(const Position<Bits>& position) const {
    const int wanted = 2 - Count(position.straight);
    int fewest = board_.ranks;
    for (const Square pawn : Each(Fencers(position) & ~position.straight)) {
      const int rank = board_.RankOf(pawn);
      fewest = std::min(fewest, us_ == kWhite ? board_.ranks - 1 - rank : rank);
    }
    return wanted <= 0
               ? 0
               : static_cast<float>(fewest + (wanted - 1) * 2 * board_.ranks) /
                     4;
  }

  const Stopwatch stopwatch_;
  const Tables<Bits>& tables_;
  const Geometry board_;
  const Color us_;
  const SearchLimits& limits_;
  const Bits not_first_file_;
  const Bits not_last_file_;
  const Bits side_files_ = tables_.all & ~(not_first_file_ & not_last_file_);
  const Bits end_ranks_ =
      static_cast<Bits>(board_.Rank(0) | board_.Rank(board_.ranks - 1));
  const Bits edges_ = side_files_ | end_ranks_;
  const Bits corners_ = side_files_ & end_ranks_;
  absl::flat_hash_map<uint64_t, float> known_;
  ActionList moves_;
  int64_t nodes_ = 0;
  bool ended_ = false;
};

template <typename Bits>
SearchReport Chase(const GameState<Bits>& state, const SearchLimits& limits,
                   std::vector<uint64_t>& visited) {
  const Stopwatch stopwatch;
  Position<Bits> own = Visibility<Bits>::SeenBoard(state, 0, state.mover());
  own.castling = 0;
  const Bits kings = state.umpire.memories[own.side].king_squares;
  if (state.refused.empty()) visited.push_back(own.piece_key);
  ActionList choices;
  state.Choices(choices);
  choices.Prefer(
      [&](Action move) { return std::ranges::count(limits.moves, move) > 0; });
  choices.Prefer([](Action move) { return !move.castles(); });
  SearchReport report;
  report.lines = {{{choices[0]}}};
  if (choices[0].castles()) return report;
  Hunt<Bits> hunt(own, limits);
  for (; report.depth < std::clamp<int64_t>(limits.depth, 1, kDeepest);
       ++report.depth) {
    std::pair<float, Action> best = {4 * kDraw, choices[0]};
    for (const Action move : choices) {
      Position<Bits> after = own;
      MovePieces(after, move);
      const auto visits = std::ranges::count(visited, after.piece_key);
      best =
          std::max(best, {hunt.ScoreOfTry(own, kings, move, report.depth + 1) -
                              kPerVisit * static_cast<float>(visits),
                          move});
    }
    if (hunt.ended()) break;
    report.lines[0] = {{best.second}, std::max(1 - best.first / kDraw, 0.0F)};
  }
  report.simulations = hunt.nodes();
  report.elapsed = stopwatch.Elapsed();
  return report;
}

}  // namespace

bool KingHunt::Suits(const Game& game) {
  const Rules& rules = game.rules();
  const SideRules& prey = rules.sides[Other(game.side())];
  if (!HasUmpire(rules) || rules.progressive ||
      prey.checkmated != Verdict::kLoses || prey.stalemated != Verdict::kDraws)
    return false;
  return WithGameState(game, [](const auto& state) {
    return state.umpire.FacesLoneKing(state.position(), state.mover()) &&
           Fencers(state.position()) != 0;
  });
}

SearchReport KingHunt::Think(const Game& game, const SearchLimits& limits) {
  return WithGameState(
      game, [&](const auto& state) { return Chase(state, limits, visited_); });
}

}  // namespace wildzero
