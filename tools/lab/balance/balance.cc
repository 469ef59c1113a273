#include "tools/lab/balance/balance.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_format.h"
#include "engine/notation/move_text.h"
#include "engine/player/thinker.h"
#include "tools/lab/balance/game_figures.h"
#include "tools/lab/balance/piece_values.h"
#include "tools/lab/provenance.h"

namespace wildzero {
namespace {

constexpr int kSampledPlies = 20;
constexpr int kBudgetStep = 4;
constexpr int kOutsiderOpeningPlies = 6;
constexpr absl::Duration kUsualTraining = absl::Minutes(4);
// Of a variant's time.
constexpr double kTrainingShare = 0.7;
constexpr double kDeepSearchShare = 0.02;
constexpr double kReserveShare = 0.05;
constexpr int64_t kDeepSearchMultiple = 5000;
constexpr int kDeepTreeMegabytes = 512;
constexpr float kNearlyWon = 0.9F;
// A significant difference matters if it is also this large.
constexpr double kLargeDifference = 0.03;
// Agreement shows nothing if a difference is known less well than this.
constexpr double kWidestMargin = 0.1;

void Append(Games& all, const Games& more) {
  all.insert(all.end(), more.begin(), more.end());
}

bool Differ(const Figure& a, const Figure& b) {
  const Estimate gap = Difference(a.estimate, b.estimate);
  return gap.Excludes(0) && std::abs(gap.value) > kLargeDifference;
}

// One variant's measurement.
class Study {
 public:
  Study(Lab& lab, const BalancePlan& plan, VariantPtr variant)
      : lab_(lab),
        plan_(plan),
        config_(plan.run.changes),
        variant_(std::move(variant)),
        report_{variant_->name()} {}

  absl::StatusOr<VariantReport> Run() && {
    for (int seed = 0; seed < plan_.seeds; ++seed) RETURN_IF_ERROR(Train(seed));
    RETURN_IF_ERROR(SearchStart());
    RETURN_IF_ERROR(Play());
    Describe();
    CompareBudgets();
    if (!plan_.second_opinions.empty())
      RETURN_IF_ERROR(AskOutsider(plan_.second_opinions.at(variant_->name())));
    if (plan_.seeds == 1) {
      report_.findings.emplace_back(
          "One net was used, so the intervals lack the spread between "
          "trainings; --seeds 3 adds it.");
    }
    return std::move(report_);
  }

 private:
  struct Setting {
    std::string key;
    std::string label;
    Games games = {};
  };

  absl::Duration TimeLeft() const {
    return plan_.run.time * (1 - kReserveShare) - clock_.Elapsed();
  }

  bool HasHalfTimeNets() const {
    return std::ranges::none_of(
        nets_, [](const TrainedNets& nets) { return nets.half_time.empty(); });
  }

  absl::Status Train(int seed) {
    RunPlan run = plan_.run;
    run.variants = {variant_};
    run.time = plan_.run.time * kTrainingShare / plan_.seeds;
    if (run.time == absl::InfiniteDuration() && run.positions == 0)
      run.time = kUsualTraining;
    if (seed > 0) {
      run.directory /= absl::StrCat("lab/seed-", seed + 1);
      run.changes = nets_[0].config;  // The nets differ only in their seeds.
      run.changes.set_seed(SubSeed(config_.seed(), seed));
    }
    ASSIGN_OR_RETURN(
        nets_.emplace_back(),
        lab_.Train(run, TrainingFor(plan_.run), plan_.initial_net));
    report_.nets.push_back(nets_.back().origin);
    return absl::OkStatus();
  }

  // Averages can hide one narrow win.
  absl::Status SearchStart() {
    ASSIGN_OR_RETURN(
        const Playthrough play,
        Playthrough::From(variant_,
                          DrawStarts(*variant_, 1, config_.seed())[0]));
    const Game& game = play.game();
    if (game.at_chance() || game.rules().hides()) {
      report_.findings.emplace_back(
          "The start was not searched for a forced win, since it depends on "
          "chance or hidden pieces.");
      return absl::OkStatus();
    }
    lab_.Report("searching the start of " + variant_->name(), 0);
    proto::SearchConfig search = config_.search();
    search.set_tree_megabytes(kDeepTreeMegabytes);
    const SearchReport found =
        Thinker(lab_.NetOf(nets_[0].best), search)
            .Think(play, {plan_.nodes * kDeepSearchMultiple,
                          plan_.run.time * kDeepSearchShare});
    const SearchReport::Line& line = found.lines[0];
    const Color leader =
        line.value_for_chooser > 0 ? game.chooser() : Other(game.chooser());
    const std::string where = variant_->FixedStart().empty()
                                  ? "the start " + play.start_fen()
                                  : "the start";
    if (line.plies_to_win != 0) {
      report_.forced_win = leader == kWhite ? 1 : -1;
      report_.findings.push_back(absl::StrFormat(
          "FORCED WIN: %s wins from %s in %d plies, beginning %s.",
          ColorName(leader), where, std::abs(line.plies_to_win),
          SanText(game, found.best())));
    } else {
      report_.findings.push_back(absl::StrFormat(
          "A search of %s proves no win in %d simulations; it expects White to "
          "score %.0f%%%s.",
          where, found.simulations,
          50 + 50 * (game.chooser() == kWhite ? line.value_for_chooser
                                              : -line.value_for_chooser),
          std::abs(line.value_for_chooser) > kNearlyWon
              ? ", so suspect a forced win"
              : ""));
    }
    return absl::OkStatus();
  }

  absl::Status Play() {
    const int64_t middle = std::max<int64_t>(plan_.nodes / kBudgetStep, 1);
    const int64_t low = std::max<int64_t>(middle / kBudgetStep, 1);
    settings_ = {{"low", absl::StrCat(low, " nodes")},
                 {"middle", absl::StrCat(middle, " nodes")},
                 {"full", absl::StrCat(plan_.nodes, " nodes")}};
    if (HasHalfTimeNets()) {
      settings_.push_back(
          {"half_time", absl::StrCat(plan_.nodes, " nodes, half-time net")});
    }
    std::vector<Series> series;
    for (int seed = 0; seed < plan_.seeds; ++seed) {
      const int64_t games = (plan_.games + seed) / plan_.seeds;
      const auto add = [&](const std::string& net, int64_t nodes,
                           int64_t count) {
        series.push_back(
            SelfPlaySeries(variant_, net, config_.search(), nodes, count,
                           SubSeed(config_.seed(), series.size())));
      };
      for (const int64_t nodes : {low, middle, plan_.nodes})
        add(nets_[seed].best, nodes, games);
      if (HasHalfTimeNets())
        add(nets_[seed].half_time, plan_.nodes, (games + 1) / 2);
    }
    ASSIGN_OR_RETURN(
        const std::vector<Games> played,
        lab_.Play("measuring " + variant_->name(), series,
                  TimeLeft() / (plan_.second_opinions.empty() ? 1 : 2)));
    for (size_t i = 0; i < played.size(); ++i) {
      Append(settings_[i % settings_.size()].games, played[i]);
      if (i % settings_.size() == kFull) by_seed_.push_back(played[i]);
    }
    return absl::OkStatus();
  }

  void Describe() {
    const Games& games = settings_[kFull].games;
    report_.games = std::ssize(games);
    report_.distinct_games = std::ssize(Distinct(games));
    report_.sections = GameSections(variant_, games);
    // Weaker play gives more positions with unequal material.
    Games all;
    for (const Setting& setting : settings_) Append(all, setting.games);
    const std::vector<Section> values =
        FitPieceValues(variant_->rules(), MaterialClusters(*variant_, all));
    report_.sections.insert(report_.sections.begin() + 1, values.begin(),
                            values.end());
    if (values.back().figures[0].estimate.low <= 0) {
      report_.findings.emplace_back(
          "The unit of piece values is not clearly a gain, so those values may "
          "mean little or be reversed.");
    }
    if (report_.games < plan_.games) {
      report_.findings.push_back(
          absl::StrCat("Time allowed only ", report_.games, " of the ",
                       plan_.games, " that --games asks for."));
    }
    if (plan_.seeds > 1) AddSpreadOfSeeds();
  }

  void AddSpreadOfSeeds() {
    std::vector<VariantReport> singles;
    for (const Games& games : by_seed_) {
      VariantReport& single = singles.emplace_back();
      single.sections = GameSections(variant_, games);
      std::ranges::copy(
          FitPieceValues(variant_->rules(), MaterialClusters(*variant_, games)),
          std::back_inserter(single.sections));
    }
    for (Section& section : report_.sections) {
      for (Figure& figure : section.figures) {
        std::vector<double> values;
        for (const VariantReport& single : singles) {
          if (const Figure* own = single.Find(section.key)->Find(figure.key))
            values.push_back(own->estimate.value);
        }
        figure.estimate = WithSpread(figure.estimate, values);
        if (figure.unit != Figure::kShare) continue;
        figure.estimate = {figure.estimate.value,
                           std::max(figure.estimate.low, 0.0),
                           std::min(figure.estimate.high, 1.0)};
      }
    }
  }

  // Adds a section of `measure` under each setting, and returns whether the
  // full setting agrees with its neighbours.
  bool Compare(Figure (*measure)(const Games&)) {
    const Figure full = measure(settings_[kFull].games);
    Section& section = report_.sections.emplace_back(
        full.key + "_by_strength", full.label + ", by strength of play");
    for (const Setting& setting : settings_) {
      Figure& figure = section.figures.emplace_back(measure(setting.games));
      figure.key = setting.key;
      figure.label = setting.label;
    }
    bool agrees = true;
    for (const Figure& other :
         {section.figures[kFull - 1], section.figures.back()}) {
      agrees &= !Differ(full, other);
      too_few_games_ |=
          Difference(full.estimate, other.estimate).margin() > kWidestMargin;
    }
    return agrees;
  }

  void CompareBudgets() {
    const bool score = Compare(WhiteScoreOf);
    const bool draws = Compare(DrawRateOf);
    if (!score || !draws) {
      report_.findings.push_back(
          absl::StrCat("NOT SETTLED: ",
                       score   ? "the draw rate"
                       : draws ? "White's score"
                               : "White's score, like the draw rate,",
                       " still moves with more search or training."));
    } else if (!HasHalfTimeNets()) {
      report_.findings.emplace_back(
          "NOT SETTLED: training was too short to keep a net from half-way to "
          "compare with.");
    } else if (plan_.nodes < kBudgetStep) {
      report_.findings.emplace_back(
          "NOT SETTLED: --nodes is too few to compare with a quarter of it.");
    } else if (too_few_games_) {
      report_.findings.emplace_back(
          "NOT SETTLED: there were too few different games to tell whether "
          "more search or training moves the figures.");
    } else {
      report_.settled = true;
      report_.findings.emplace_back(
          "Settled, within these intervals: a quarter of the search, or half "
          "the training, gives the same figures.");
    }
  }

  // An engine repeats itself, so it takes over from the openings of our own
  // games.
  absl::Status AskOutsider(const proto::JobPlayer& player) {
    Series series{variant_, {player}, report_.games, config_.seed()};
    for (const proto::PlayedGame& game : settings_[kFull].games) {
      ASSIGN_OR_RETURN(const Playthrough play,
                       Replay(variant_, game, kOutsiderOpeningPlies));
      series.openings.push_back(
          play.game().outcome().over() ? game.start_fen() : FenOf(play.game()));
    }
    ASSIGN_OR_RETURN(const std::vector<Games> played,
                     lab_.Play("the second opinion on " + variant_->name(),
                               {series}, TimeLeft()));
    CompareWithOutsider(played[0]);
    return absl::OkStatus();
  }

  // A forfeit says nothing of the variant, so it is left out.
  void CompareWithOutsider(Games games) {
    const std::string& name = plan_.second_opinion_name;
    if (std::ssize(games) < report_.games) {
      report_.findings.push_back(absl::StrCat("Time allowed ", name, " only ",
                                              games.size(), " games."));
    }
    if (const auto first = std::ranges::find_if(games, IsForfeit);
        first != games.end()) {
      report_.findings.push_back(absl::StrCat(
          name, " forfeited ", std::ranges::count_if(games, IsForfeit), " of ",
          games.size(), " games, which are left out; in the first, ",
          first->forfeit(), "."));
      std::erase_if(games, IsForfeit);
    }
    Section theirs{"second_opinion", "With " + name};
    if (!games.empty())
      theirs.figures = {WhiteScoreOf(games), DrawRateOf(games)};
    for (const Figure& figure : theirs.figures) {
      if (!Differ(figure, *report_.sections[0].Find(figure.key))) continue;
      report_.engine_disagrees = true;
      report_.findings.push_back(absl::StrCat("DISAGREEMENT: ", name, " gives ",
                                              figure.label, " ", figure.Text(),
                                              "."));
    }
    report_.sections.push_back(theirs);
  }

  static constexpr size_t kFull = 2;  // Among the settings.

  Lab& lab_;
  const BalancePlan& plan_;
  const proto::RunConfig& config_;
  const VariantPtr variant_;
  const Stopwatch clock_;
  std::vector<TrainedNets> nets_;
  std::vector<Setting> settings_;
  std::vector<Games> by_seed_;  // Under the full setting.
  bool too_few_games_ = false;
  VariantReport report_;
};

Section DifferenceFrom(const VariantReport& first, const VariantReport& other) {
  Section section{"difference", "Difference from " + first.name};
  for (Figure figure : other.sections[0].figures) {
    figure.estimate = Difference(figure.estimate,
                                 first.sections[0].Find(figure.key)->estimate);
    section.figures.push_back(figure);
  }
  return section;
}

// Only what holds for every variant; each gives its own games and training.
std::string Heading(const BalancePlan& plan) {
  return absl::StrCat(
      "Each variant: ", plan.seeds, plan.seeds == 1 ? " net" : " nets", " at ",
      plan.nodes, " nodes, with seed ", plan.run.changes.seed(),
      "; search settings: ", SettingsText(plan.run.changes.search()), ".");
}

}  // namespace

Series SelfPlaySeries(const VariantPtr& variant, const std::string& net,
                      const proto::SearchConfig& search, int64_t nodes,
                      int64_t games, uint64_t seed) {
  proto::JobPlayer player;
  player.set_net(net);
  *player.mutable_search() = search;
  player.set_nodes(nodes);
  player.set_sampled_plies(kSampledPlies);
  return {variant, {player}, games, seed, DrawStarts(*variant, games, seed)};
}

absl::StatusOr<Report> MeasureBalance(Lab& lab, const BalancePlan& plan) {
  RunPlan whole = plan.run;
  whole.own_schedule = true;
  // Checked as for a new run, which a variant gets if it does not fit this one.
  whole.directory /= "lab";
  RETURN_IF_ERROR(PlanRecord(whole).status());
  Report report{Heading(plan), {}};
  for (const VariantPtr& variant : plan.run.variants) {
    ASSIGN_OR_RETURN(VariantReport measured, Study(lab, plan, variant).Run());
    if (!report.variants.empty())
      measured.sections.insert(measured.sections.begin() + 1,
                               DifferenceFrom(report.variants[0], measured));
    report.variants.push_back(std::move(measured));
  }
  return report;
}

}  // namespace wildzero
