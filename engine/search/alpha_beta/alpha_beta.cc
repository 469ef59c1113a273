#include "engine/search/alpha_beta/alpha_beta.h"

#include <atomic>
#include <deque>
#include <utility>

#include "engine/search/alpha_beta/deepening.h"
#include "engine/util/stopwatch.h"
#include "engine/util/threads.h"

namespace wildzero {
namespace {

constexpr absl::Duration kTimePerNode = absl::Microseconds(1);

// The threads for one variant. All search the same root, and help each other
// only through the table.
template <typename Bits>
class Team final : public Search {
 public:
  Team(const Variant& variant, const Position<Bits>& any, Evaluators evaluators,
       const proto::SearchConfig& config)
      : table_(config.tree_megabytes()),
        shared_{config, table_, Exchange<Bits>(variant, *evaluators[0])} {
    for (const std::unique_ptr<Evaluator>& evaluator : evaluators)
      members_.emplace_back(variant, any, *evaluator, shared_);
  }

  SearchReport Think(const Playthrough& play, const SearchLimits& limits,
                     const Observer& observer) override {
    stopwatch_.Restart();
    table_.BeginSearch(ExpectedNodes(limits));
    std::atomic<bool> done = false;
    shared_.nodes = 0;
    shared_.must_end = [&] {
      return done || shared_.nodes >= limits.simulations ||
             stopwatch_.Elapsed() >= limits.time ||
             (limits.stop != nullptr && *limits.stop);
    };
    const auto& root = *std::get<const PlainState<Bits>*>(play.game().state());
    std::deque<Deepening<Bits>> searches;
    for (Negamax<Bits>& member : members_)
      searches.emplace_back(member, root, limits);
    RunOnThreads(static_cast<int>(members_.size()), [&](int i) {
      if (i > 0) return Help(searches[i], limits);
      Lead(searches[0], limits, observer);
      done = true;
    });
    return ReportOf(BestOf(searches));
  }

  void Forget(uint64_t /*seed*/) override {
    table_.Clear();
    for (Negamax<Bits>& member : members_) member.Forget();
  }

 private:
  double ExpectedNodes(const SearchLimits& limits) const {
    const absl::Duration time = limits.steady_time();
    return std::min(static_cast<double>(limits.simulations),
                    absl::FDivDuration(time * members_.size(), kTimePerNode));
  }

  static bool MayDeepen(const Deepening<Bits>& search,
                        const SearchLimits& limits) {
    return search.depth() < std::clamp<int64_t>(limits.depth, 1, kMaxPly - 1);
  }

  static void Help(Deepening<Bits>& search, const SearchLimits& limits) {
    while (MayDeepen(search, limits) && search.Deepen()) continue;
  }

  void Lead(Deepening<Bits>& search, const SearchLimits& limits,
            const Observer& observer) const {
    while (MayDeepen(search, limits) && search.Deepen()) {
      const absl::Duration elapsed = stopwatch_.Elapsed();
      if (search.IsSettled() || (limits.timed() && !search.has_choice()) ||
          elapsed > limits.usual_time * search.Patience())
        return;
      if (observer && elapsed > kFirstReport) observer(ReportOf(search));
    }
  }

  // The leader's, unless another has gone deeper and found no less.
  static const Deepening<Bits>& BestOf(
      const std::deque<Deepening<Bits>>& searches) {
    const Deepening<Bits>* best = &searches[0];
    for (const Deepening<Bits>& search : searches) {
      if (search.depth() > best->depth() && search.score() >= best->score())
        best = &search;
    }
    return *best;
  }

  SearchReport ReportOf(const Deepening<Bits>& search) const {
    SearchReport report = search.Report();
    report.simulations = shared_.nodes;
    report.elapsed = stopwatch_.Elapsed();
    return report;
  }

  Transpositions table_;
  SharedWork<Bits> shared_;
  std::deque<Negamax<Bits>> members_;
  Stopwatch stopwatch_;
};

// Makes a team when it learns the variant.
class AlphaBeta final : public Search {
 public:
  AlphaBeta(Evaluators evaluators, proto::SearchConfig config)
      : evaluators_(evaluators), config_(std::move(config)) {}

  SearchReport Think(const Playthrough& play, const SearchLimits& limits,
                     const Observer& observer) override {
    if (play.variant() == variant_) return team_->Think(play, limits, observer);
    const Stopwatch preparing;
    team_.reset();
    variant_ = play.variant();
    if (!TryToForm<Bits64>(play.game())) TryToForm<Bits128>(play.game());
    SearchLimits rest = limits;
    rest.time = std::max(limits.time - preparing.Elapsed(), limits.time / 2);
    return team_->Think(play, rest, observer);
  }

  void Forget(uint64_t seed) override {
    if (team_ != nullptr) team_->Forget(seed);
  }

 private:
  template <typename Bits>
  bool TryToForm(const Game& game) {
    const StateRef state = game.state();
    const auto* plain = std::get_if<const PlainState<Bits>*>(&state);
    if (plain == nullptr) return false;
    team_ = std::make_unique<Team<Bits>>(*variant_, (*plain)->position(),
                                         evaluators_, config_);
    return true;
  }

  const Evaluators evaluators_;
  const proto::SearchConfig config_;
  VariantPtr variant_;
  std::unique_ptr<Search> team_;
};

}  // namespace

std::unique_ptr<Search> NewAlphaBeta(Evaluators evaluators,
                                     const proto::SearchConfig& config) {
  return std::make_unique<AlphaBeta>(evaluators, config);
}

}  // namespace wildzero
