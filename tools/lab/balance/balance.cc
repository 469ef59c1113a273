#include "tools/lab/balance/balance.h"

#include <algorithm>
#include <utility>

#include "engine/nn/net_config.h"
#include "engine/notation/pgn.h"
#include "tools/lab/balance/game_figures.h"
#include "tools/lab/balance/material_trials.h"
#include "tools/lab/balance/panel.h"
#include "tools/lab/balance/second_opinion.h"
#include "tools/lab/balance/start_search.h"
#include "tools/lab/balance/trends.h"
#include "tools/lab/balance/verdict.h"
#include "tools/lab/provenance.h"

namespace wildzero {
namespace {

constexpr int kNodesStep = 4;  // From one level to the next.
constexpr absl::Duration kUsualTraining = absl::Minutes(4);
constexpr int64_t kSlowNetNodes = 256;
constexpr int64_t kUsualGames = 1000;
// Under --time. More would not outweigh the spread between nets.
constexpr int64_t kMostGames = 6000;
// Of a variant's time.
constexpr double kTrainingShare = 0.4;
constexpr double kStartSearchShare = 0.02;
constexpr double kReserveShare = 0.03;
// Of what is left after those.
constexpr double kTrialsShare = 0.4;
constexpr int kTrialsPerGame = 3;
// Drawing trials takes time too. If time allowed fewer games than were asked
// for, it will not allow this many trials for each.
constexpr int kMostTrialsPerGamePlayed = 12;
// For each net. They are its first, so that more time leaves the trials the
// same.
constexpr size_t kGamesForTrials = 100;

// One variant's measurement.
class Study {
 public:
  Study(Lab& lab, const BalancePlan& plan, VariantPtr variant)
      : lab_(lab),
        plan_(plan),
        variant_(std::move(variant)),
        games_(plan.games > 0                              ? plan.games
               : plan.run.time == absl::InfiniteDuration() ? kUsualGames
                                                           : kMostGames),
        middle_nodes_(std::max<int64_t>(plan.nodes / kNodesStep, 1)),
        low_nodes_(std::max<int64_t>(middle_nodes_ / kNodesStep, 1)),
        report_{variant_->name()} {}

  absl::StatusOr<VariantReport> Run() && {
    RETURN_IF_ERROR(Train());
    RETURN_IF_ERROR(SearchStart(lab_, variant_,
                                PlayerOf(nets_[0].best, plan_.nodes), seed(),
                                plan_.run.time * kStartSearchShare, report_));
    RETURN_IF_ERROR(PlayLevels());
    Describe();
    AddTrends(levels_, report_);
    if (!plan_.second_opinions.empty()) RETURN_IF_ERROR(AskOutsider());
    RETURN_IF_ERROR(ValuePieces());
    if (plan_.writes_pgn) RETURN_IF_ERROR(WriteGames());
    return std::move(report_);
  }

 private:
  uint64_t seed() const { return plan_.run.changes.seed(); }
  int64_t ShareOf(int64_t games, size_t net) const {
    return (games + static_cast<int64_t>(net)) / plan_.seeds;
  }
  absl::Duration TimeLeft() const {
    return plan_.run.time * (1 - kReserveShare) - clock_.Elapsed();
  }
  absl::Duration TimeForGames() const {
    return TimeLeft() * (variant_->rules().plain ? 1 - kTrialsShare : 1);
  }
  proto::JobPlayer PlayerOf(const std::string& net, int64_t nodes) const {
    return MeasuringPlayer(lab_, net, plan_.run.changes.search(), nodes);
  }

  absl::Status Train() {
    PanelPlan panel{plan_.run, static_cast<int>(plan_.seeds),
                    TrainingFor(plan_.run), plan_.initial_net};
    panel.run.variants = {variant_};
    panel.run.time = panel.training == Lab::Training::kIfMissing
                         ? kUsualTraining
                         : plan_.run.time * kTrainingShare;
    ASSIGN_OR_RETURN(nets_, TrainPanel(lab_, panel));
    for (const TrainedNets& nets : nets_) report_.nets.push_back(nets.origin);
    return absl::OkStatus();
  }

  absl::Status PlayLevels() {
    const auto label = [](int64_t nodes) {
      return absl::StrCat(nodes, " nodes");
    };
    levels_ = {{"low", label(low_nodes_)},
               {"middle", label(middle_nodes_)},
               {"full", label(plan_.nodes)},
               {"half_time", label(middle_nodes_) + ", half-time nets"}};
    const bool has_half_time = std::ranges::none_of(
        nets_, [](const TrainedNets& nets) { return nets.half_time.empty(); });
    std::vector<Series> series;
    std::vector<Level*> owners;
    for (size_t i = 0; i < nets_.size(); ++i) {
      const auto add = [&](Level& level, const std::string& net,
                           int64_t nodes) {
        series.push_back(SelfPlaySeries(variant_, PlayerOf(net, nodes),
                                        ShareOf(games_, i),
                                        SubSeed(seed(), series.size())));
        owners.push_back(&level);
      };
      add(levels_.low, nets_[i].best, low_nodes_);
      add(levels_.middle, nets_[i].best, middle_nodes_);
      add(levels_.full, nets_[i].best, plan_.nodes);
      if (has_half_time)
        add(levels_.half_time, nets_[i].half_time, middle_nodes_);
    }
    ASSIGN_OR_RETURN(
        std::vector<Games> played,
        lab_.Play("measuring " + variant_->name(), series,
                  TimeForGames() / (plan_.second_opinions.empty() ? 1 : 2)));
    for (size_t i = 0; i < played.size(); ++i)
      owners[i]->by_net.push_back(std::move(played[i]));
    return absl::OkStatus();
  }

  void Describe() {
    const Games games = Joined(levels_.full.by_net);
    report_.games = std::ssize(games);
    report_.distinct_games = std::ssize(Distinct(games));
    report_.sections = AcrossNets(levels_.full.by_net, [&](const Games& some) {
      return GameSections(variant_, some);
    });
    if (report_.games < plan_.games) {
      report_.findings.push_back(
          absl::StrCat("Time allowed only ", report_.games, " of the ",
                       plan_.games, " that --games asks for."));
    }
  }

  absl::Status AskOutsider() {
    proto::JobPlayer player = plan_.second_opinions.at(variant_->name());
    player.set_nodes(plan_.nodes);
    if (!player.has_outside()) player = PlayerOf(player.net(), plan_.nodes);
    return AddSecondOpinion(lab_, plan_.second_opinion_name,
                            {variant_, {player}, report_.games, seed()},
                            Joined(levels_.full.by_net),
                            TimeForGames() * (1 - kTrialsShare), report_);
  }

  // By net, at the middle level and at the low one.
  using Evidence = std::array<std::vector<Clusters>, 2>;

  absl::StatusOr<Evidence> PlayTrials() {
    std::vector<MaterialTrials> trials;
    std::vector<Series> series;
    for (size_t i = 0; i < nets_.size(); ++i) {
      Games games = levels_.middle.by_net[i];
      const int64_t count =
          std::min(kTrialsPerGame * ShareOf(games_, i),
                   int64_t{kMostTrialsPerGamePlayed} * std::ssize(games));
      games.resize(std::min(games.size(), kGamesForTrials));
      const uint64_t own_seed = SubSeed(~seed(), i);
      const std::vector<std::string>& starts =
          trials.emplace_back(variant_, games, count, own_seed, lab_.stop())
              .starts();
      for (const int64_t nodes : {middle_nodes_, low_nodes_}) {
        series.push_back({variant_,
                          {PlayerOf(nets_[i].best, nodes)},
                          std::ssize(starts),
                          own_seed,
                          starts});
      }
    }
    ASSIGN_OR_RETURN(const std::vector<Games> played,
                     lab_.Play("valuing the pieces of " + variant_->name(),
                               series, TimeLeft()));
    Evidence evidence;
    for (size_t i = 0; i < played.size(); ++i)
      evidence[i % 2].push_back(trials[i / 2].ClustersOf(played[i]));
    return evidence;
  }

  Evidence Observe() const {
    Evidence evidence;
    for (size_t i = 0; i < nets_.size(); ++i) {
      evidence[0].push_back(
          ObservedClusters(*variant_, levels_.full.by_net[i]));
      evidence[1].push_back(
          ObservedClusters(*variant_, levels_.middle.by_net[i]));
    }
    return evidence;
  }

  absl::Status ValuePieces() {
    const bool by_trials = variant_->rules().plain;
    ASSIGN_OR_RETURN(const Evidence evidence,
                     by_trials ? PlayTrials() : Observe());
    const Kind unit = ValueUnit(variant_->rules(), Joined(evidence[0]));
    const auto fit = [&](const Clusters& clusters) {
      return FitPieceValues(*variant_, unit, clusters);
    };
    const std::vector<Section> values = AcrossNets(evidence[0], fit);
    report_.sections.insert(report_.sections.begin() + 1, values.begin(),
                            values.end());
    for (Section& weaker : AcrossNets(evidence[1], fit)) {
      if (weaker.key == "army_shares")
        AddPieceTrends(std::move(weaker), report_);
    }
    report_.findings.push_back(absl::StrCat(
        "Piece values are from ", Joined(evidence[0]).size(),
        by_trials ? absl::StrCat(" games with changed material, at ",
                                 middle_nodes_, " nodes.")
                  : " ordinary games, and read low where material is given up "
                    "on purpose."));
    if (values[0].figures.empty()) {
      report_.findings.emplace_back(
          "No piece is clearly a gain, so none can be the unit of the others' "
          "values.");
    }
    return absl::OkStatus();
  }

  absl::Status WriteGames() {
    for (size_t net = 0, round = 0; net < nets_.size(); ++net) {
      const std::string player = absl::StrCat("net ", net + 1);
      for (const proto::PlayedGame& game : levels_.full.by_net[net]) {
        ASSIGN_OR_RETURN(const Playthrough play, Replay(variant_, game));
        const PgnTags tags = {{"Event", "wildzero balance"},
                              {"Round", absl::StrCat(++round)},
                              {"White", player},
                              {"Black", player}};
        report_.pgn += WritePgn(play, static_cast<Result>(game.result()), tags,
                                EndingText(EndingOf(game)));
      }
    }
    return absl::OkStatus();
  }

  Lab& lab_;
  const BalancePlan& plan_;
  const VariantPtr variant_;
  const int64_t games_;  // At each level.
  const int64_t middle_nodes_;
  const int64_t low_nodes_;
  const Stopwatch clock_;
  std::vector<TrainedNets> nets_;
  Levels levels_;
  VariantReport report_;
};

Section DifferenceFrom(const VariantReport& first, const VariantReport& other) {
  Section section{"difference", "Difference from " + first.name};
  for (Figure figure : other.sections[0].figures) {
    figure.estimate = Difference(figure.estimate,
                                 first.sections[0].Find(figure.key)->estimate);
    section.figures.push_back(figure);
  }
  for (const std::string key : {"white_score", "draw_rate"}) {
    const auto overall = [&](const VariantReport& report) {
      return *report.Find(key + "_by_strength")->Find("all");
    };
    Figure figure = overall(other);
    figure.key = key + "_overall";
    figure.label = section.Find(key)->label + ", over all strengths of play";
    figure.estimate = Difference(figure.estimate, overall(first).estimate);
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

absl::StatusOr<Report> MeasureBalance(Lab& lab, BalancePlan plan) {
  if (plan.nodes == 0) {
    plan.nodes = ArchitectureName(plan.run.changes.net()) == kSparse
                     ? NodesFor(plan.run.time, lab.options().threads)
                     : kSlowNetNodes;
  }
  if (plan.seeds == 0) plan.seeds = SeedsFor(plan.run.time * kTrainingShare);
  if (plan.games > 0) plan.seeds = std::min(plan.seeds, plan.games);
  RunPlan whole = plan.run;
  whole.own_schedule = true;
  // Checked as for a new run, which a variant gets if it does not fit this one.
  whole.directory /= "lab";
  RETURN_IF_ERROR(PlanRecord(whole).status());
  Report report{Heading(plan), {}};
  for (size_t i = 0; i < plan.run.variants.size(); ++i) {
    ASSIGN_OR_RETURN(VariantReport measured,
                     Study(lab, plan, plan.run.variants[i]).Run());
    if (i > 0)
      measured.sections.insert(measured.sections.begin() + 1,
                               DifferenceFrom(report.variants[0], measured));
    const bool time_ran_out = plan.games == 0 || measured.games < plan.games;
    const Spending spent{
        time_ran_out ? plan.run.time : absl::InfiniteDuration(), measured.games,
        plan.nodes};
    MarkUnknown(spent, measured);
    AddVerdict(spent, plan.arguments[i], measured);
    report.variants.push_back(std::move(measured));
  }
  return report;
}

}  // namespace wildzero
