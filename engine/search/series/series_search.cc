#include "engine/search/series/series_search.h"

#include <algorithm>
#include <bit>
#include <tuple>

#include "engine/search/series/beam.h"
#include "engine/util/stopwatch.h"

namespace wildzero {
namespace {

// The beam that proposes is this much wider than those that answer.
constexpr size_t kProposalWidth = 4;
constexpr size_t kWidestAnswer = 1 << 14;
// A round ends once this many series, and one more for each earlier round, have
// met no winning answer.
constexpr int kSurvivors = 2;
// What the net's own value of a series counts for, beside that of its answer.
constexpr float kStaticShare = 0.3F;

// The best that has been found against a series.
struct Answer {
  size_t width = 0;
  float value = 0;  // For the player of the series.
  int plies_to_loss = 0;
};

template <typename Bits>
uint64_t KeyOf(const GameState<Bits>& state) {
  return SubSeed(state.position().KeyWithMarks(),
                 state.turn.number << 8 | state.turn.moves_left);
}

// What lasts from one move of a series to the next.
struct Findings {
  uint64_t key = 0;  // Of the position that `rest` begins from.
  MoveSeries rest;
  absl::flat_hash_map<uint64_t, Answer> answers;  // By a series' key.
};

template <typename Bits>
class Widening {
 public:
  Widening(const GameState<Bits>& root, Evaluator& evaluator,
           const SearchLimits& limits, Findings& findings)
      : root_(root),
        limits_(limits),
        answers_(findings.answers),
        beam_(root, evaluator, [this] { return MustEnd(); }) {
    Inputs inputs;
    evaluator.encoder().Encode(root, inputs);
    opinion_ = evaluator.Value(inputs);
    if (findings.key == KeyOf(root) && limits.moves.empty() &&
        !findings.rest.moves.empty()) {
      pool_.push_back(findings.rest);
    } else {
      answers_.clear();
    }
    Propose(1);
  }

  // Returns false if there is no more to do, or no more time.
  bool Widen() {
    if (width_ > kWidestAnswer || Wins(pool_[0]) ||
        !Propose(kProposalWidth * width_) || Wins(pool_[0]))
      return false;
    int wanted = kSurvivors + depth();
    for (size_t i = 0; i < pool_.size() && wanted > 0; ++i) {
      if (!SeekAnswer(pool_[i])) return false;
      if (AnswerTo(pool_[i]).plies_to_loss == 0) --wanted;
    }
    width_ *= 2;
    return depth() <= limits_.depth;
  }

  // Of those that were tested in the last whole round or since, if any stand.
  const MoveSeries& Best() const {
    return *std::ranges::max_element(pool_, {}, [&](const MoveSeries& series) {
      const Answer answer = AnswerTo(series);
      return std::tuple(Wins(series), answer.plies_to_loss == 0,
                        std::min(answer.width, width_ / 2), Value(series),
                        answer.plies_to_loss);
    });
  }

  SearchReport Report() const {
    const MoveSeries& best = Best();
    const int plies = static_cast<int>(best.moves.size());
    return {.lines = {{.actions = {best.moves.begin(), best.moves.end()},
                       .value_for_chooser = Value(best),
                       .plies_to_win = Wins(best) ? plies : 0}},
            .net_opinion = opinion_,
            .simulations = nodes_,
            .depth = depth(),
            .elapsed = stopwatch_.Elapsed()};
  }

 private:
  int depth() const { return std::bit_width(width_); }
  bool Wins(const MoveSeries& series) const {
    return series.result == WinFor(root_.mover());
  }

  bool MustEnd() {
    return ++nodes_ > limits_.simulations ||
           stopwatch_.Elapsed() >= limits_.steady_time() || limits_.stopped();
  }

  Answer AnswerTo(const MoveSeries& series) const {
    if (series.result != Result::kOngoing) return {kWidestAnswer, series.value};
    const auto found = answers_.find(series.key);
    return found == answers_.end() ? Answer{0, series.value} : found->second;
  }

  float Value(const MoveSeries& series) const {
    const Answer answer = AnswerTo(series);
    return answer.plies_to_loss > 0
               ? -1
               : std::lerp(answer.value, series.value, kStaticShare);
  }

  // Leaves the pool in the order of its values, with a win first.
  bool Propose(size_t width) {
    const std::vector<MoveSeries> found =
        beam_.Run(root_, width, limits_.moves);
    pool_.insert(pool_.end(), found.begin(), found.end());
    std::ranges::stable_sort(pool_, {}, &MoveSeries::key);
    const auto repeats = std::ranges::unique(pool_, {}, &MoveSeries::key);
    pool_.erase(repeats.begin(), repeats.end());
    std::ranges::sort(pool_, std::greater(), [&](const MoveSeries& series) {
      return std::pair(Wins(series), Value(series));
    });
    return !found.empty();
  }

  bool SeekAnswer(const MoveSeries& series) {
    const Answer known = AnswerTo(series);
    if (known.width >= width_ || known.plies_to_loss > 0) return true;
    if (MustEnd()) return false;
    GameState<Bits> after = root_;
    for (const Action move : series.moves) after.Apply(move);
    const std::vector<MoveSeries> replies = beam_.Run(after, width_);
    if (replies.empty()) return false;
    const bool loses = replies[0].result == WinFor(after.mover());
    answers_[series.key] = {
        width_, -replies[0].value,
        loses ? static_cast<int>(replies[0].moves.size()) : 0};
    return true;
  }

  const Stopwatch stopwatch_;
  const GameState<Bits>& root_;
  const SearchLimits& limits_;
  absl::flat_hash_map<uint64_t, Answer>& answers_;
  Beam<Bits> beam_;
  Wdl opinion_;
  std::vector<MoveSeries> pool_;
  size_t width_ = 1;  // Of the answers in the round that is next.
  int64_t nodes_ = 0;
};

class SeriesSearch final : public Search {
 public:
  explicit SeriesSearch(Evaluator& evaluator) : evaluator_(evaluator) {}

  SearchReport Think(const Playthrough& play, const SearchLimits& limits,
                     const Observer& observer) override {
    return WithGameState(play.game(), [&](const auto& root) {
      return ThinkFrom(root, limits, observer);
    });
  }
  void Forget(uint64_t /*seed*/) override { findings_ = {}; }

 private:
  template <typename Bits>
  SearchReport ThinkFrom(const GameState<Bits>& root,
                         const SearchLimits& limits, const Observer& observer) {
    const auto search =
        std::make_unique<Widening<Bits>>(root, evaluator_, limits, findings_);
    while (search->Widen()) {
      const SearchReport report = search->Report();
      if (observer && report.elapsed > kFirstReport) observer(report);
    }
    MoveSeries rest = search->Best();
    GameState<Bits> next = root;
    next.Apply(rest.moves[0]);
    rest.moves.erase(rest.moves.begin());
    findings_.key = KeyOf(next);
    findings_.rest = std::move(rest);
    return search->Report();
  }

  Evaluator& evaluator_;
  Findings findings_;
};

}  // namespace

std::unique_ptr<Search> NewSeriesSearch(Evaluator& evaluator) {
  return std::make_unique<SeriesSearch>(evaluator);
}

}  // namespace wildzero
