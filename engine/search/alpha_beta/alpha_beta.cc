#include "engine/search/alpha_beta/alpha_beta.h"

#include <atomic>
#include <deque>
#include <utility>

#include "engine/search/alpha_beta/iterative_deepening.h"
#include "engine/util/stopwatch.h"
#include "engine/util/thread_pool.h"

namespace wildzero {
namespace {

constexpr absl::Duration kTimePerNode = absl::Microseconds(1);

// The threads for one variant. All search the same root, and help each other
// only through the table.
template <typename Bits>
class LazySmp final : public Search {
 public:
  LazySmp(const Variant& variant, const Position<Bits>& any,
          Evaluators evaluators, const AlphaBetaSettings& settings)
      : table_(settings.table_megabytes),
        shared_{settings, table_,
                StaticExchange<Bits>(variant, *evaluators[0])},
        pool_(static_cast<int>(evaluators.size())) {
    for (const std::unique_ptr<Evaluator>& evaluator : evaluators)
      workers_.emplace_back(variant, any, *evaluator, shared_);
  }

  SearchReport Think(const Playthrough& play, const SearchLimits& limits,
                     const Observer& observer) override {
    stopwatch_.Restart();
    table_.BeginSearch(ExpectedNodes(limits));
    std::atomic<bool> done = false;
    shared_.nodes = 0;
    shared_.must_end = [&] {
      return done || shared_.nodes >= limits.simulations ||
             stopwatch_.Elapsed() >= limits.time || limits.stopped();
    };
    const auto& root = *std::get<const PlainState<Bits>*>(play.game().state());
    std::deque<IterativeDeepening<Bits>> searches;
    for (Negamax<Bits>& worker : workers_)
      searches.emplace_back(worker, root, limits);
    pool_.Run([&](int i) {
      if (i > 0) return Help(searches[i], limits);
      Lead(searches[0], limits, observer);
      done = true;
    });
    return ReportOf(BestOf(searches));
  }

  void Forget(uint64_t /*seed*/) override {
    table_.Clear();
    for (Negamax<Bits>& worker : workers_) worker.Forget();
  }

 private:
  double ExpectedNodes(const SearchLimits& limits) const {
    const absl::Duration time = limits.steady_time();
    return std::min(static_cast<double>(limits.simulations),
                    absl::FDivDuration(time * workers_.size(), kTimePerNode));
  }

  static bool MayDeepen(const IterativeDeepening<Bits>& search,
                        const SearchLimits& limits) {
    return search.depth() < std::clamp<int64_t>(limits.depth, 1, kMaxPly - 1);
  }

  static void Help(IterativeDeepening<Bits>& search,
                   const SearchLimits& limits) {
    while (MayDeepen(search, limits) && search.Deepen()) continue;
  }

  void Lead(IterativeDeepening<Bits>& search, const SearchLimits& limits,
            const Observer& observer) const {
    // Where time cannot be saved, a lone move is searched like any other. That
    // gives it a true score, and fills the table for the next.
    const bool hurries =
        !search.has_choice() && limits.usual_time != absl::InfiniteDuration();
    while (MayDeepen(search, limits) && search.Deepen()) {
      const absl::Duration elapsed = stopwatch_.Elapsed();
      if (search.IsSettled() || hurries ||
          elapsed > limits.usual_time * search.Patience())
        return;
      if (observer && elapsed > kFirstReport) observer(ReportOf(search));
    }
  }

  // The leader's, unless another has gone deeper and found no less.
  static const IterativeDeepening<Bits>& BestOf(
      const std::deque<IterativeDeepening<Bits>>& searches) {
    const IterativeDeepening<Bits>* best = &searches[0];
    for (const IterativeDeepening<Bits>& search : searches) {
      if (search.depth() > best->depth() && search.score() >= best->score())
        best = &search;
    }
    return *best;
  }

  SearchReport ReportOf(const IterativeDeepening<Bits>& search) const {
    SearchReport report = search.Report();
    report.simulations = shared_.nodes;
    report.elapsed = stopwatch_.Elapsed();
    return report;
  }

  TranspositionTable table_;
  SharedWork<Bits> shared_;
  std::deque<Negamax<Bits>> workers_;
  Stopwatch stopwatch_;
  ThreadPool pool_;
};

// Starts its threads when it learns the variant.
class AlphaBeta final : public Search {
 public:
  AlphaBeta(Evaluators evaluators, const AlphaBetaSettings& settings)
      : evaluators_(evaluators), settings_(settings) {}

  SearchReport Think(const Playthrough& play, const SearchLimits& limits,
                     const Observer& observer) override {
    if (play.variant() == variant_)
      return threads_->Think(play, limits, observer);
    const Stopwatch preparing;
    threads_.reset();
    variant_ = play.variant();
    Start(play.game());
    SearchLimits rest = limits;
    rest.time = std::max(limits.time - preparing.Elapsed(), limits.time / 2);
    return threads_->Think(play, rest, observer);
  }

  void Forget(uint64_t seed) override {
    if (threads_ != nullptr) threads_->Forget(seed);
  }

 private:
  void Start(const Game& game) {
    WithWidthOf(game.rules(), [&]<typename Bits>(Bits) {
      threads_ = std::make_unique<LazySmp<Bits>>(
          *variant_,
          std::get<const PlainState<Bits>*>(game.state())->position(),
          evaluators_, settings_);
    });
  }

  const Evaluators evaluators_;
  const AlphaBetaSettings settings_;
  VariantPtr variant_;
  std::unique_ptr<Search> threads_;
};

}  // namespace

std::unique_ptr<Search> NewAlphaBeta(Evaluators evaluators,
                                     const AlphaBetaSettings& settings) {
  return std::make_unique<AlphaBeta>(evaluators, settings);
}

}  // namespace wildzero
