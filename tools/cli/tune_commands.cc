// Tuning the search, the training and the rules.
#include <iostream>
#include <nlohmann/json.hpp>

#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "engine/messages/settings.h"
#include "engine/messages/textproto.h"
#include "engine/util/text.h"
#include "engine/variants/catalog.h"
#include "proto/variant.pb.h"
#include "tools/cli/commands.h"
#include "tools/cli/lab_flags.h"
#include "tools/cli/match_flags.h"
#include "tools/lab/tuning/tune_rules.h"
#include "tools/lab/tuning/tune_search.h"
#include "tools/lab/tuning/tune_training.h"
#include "tools/util/json_text.h"

namespace wildzero {
namespace {

constexpr absl::Duration kUsualTime = absl::Minutes(10);

// The flags and the steps that the three share.
class TuneCommand : public Command {
 public:
  absl::Status Run() final {
    if (run_.variants.size() != 1) return BadUsage("give one variant");
    ASSIGN_OR_RETURN(plan_, run_.Plan());
    file_ =
        output_.empty() ? plan_.directory / "lab" / UsualName() : Path(output_);
    // The usual place is made later.
    if (!output_.empty() || Exists(file_)) RETURN_IF_ERROR(CheckOutput(file_));
    training_ = TrainingFor(plan_);
    if (plan_.time == absl::InfiniteDuration()) plan_.time = kUsualTime;
    ASSIGN_OR_RETURN(model_,
                     series_.Model(plan_.variants[0], plan_.changes.seed()));
    *model_.players[0].mutable_search() = plan_.changes.search();
    ASSIGN_OR_RETURN(const std::unique_ptr<Lab> lab,
                     lab_.Open(plan_.directory));
    ASSIGN_OR_RETURN(const Findings findings, Tune(*lab));
    lab_.Finish();
    if (findings.file)
      RETURN_IF_ERROR(WriteFileAtomically(file_, *findings.file));
    Json json = findings.json;
    json["output"] = findings.file ? file_.string() : "";
    std::cout << (lab_.json ? JsonText(json)
                            : absl::StrCat(
                                  findings.text, "Wrote ",
                                  findings.file ? file_.string() : "nothing."))
              << "\n";
    return absl::OkStatus();
  }

 protected:
  struct Findings {
    std::optional<std::string> file;
    std::string text = {};
    Json json = Json::object();
  };

  virtual std::string UsualName() const = 0;  // Of the output.
  virtual absl::StatusOr<Findings> Tune(Lab& lab) = 0;

  void DeclareShared(Flags& flags, const std::string& games_help) {
    run_.Declare(flags, Flags::kOptional);
    series_.Declare(flags, games_help);
    flags.Text("--output FILE", output_,
               "Where the result goes; by default under the run's lab/");
    lab_.Declare(flags);
  }

  const std::string& argument() const { return run_.variants[0]; }

  SeriesFlags series_;
  Path file_;  // To be written.
  RunPlan plan_;
  Series model_;
  std::vector<std::string> choices_;
  std::string net_;
  Lab::Training training_ = Lab::Training::kIfMissing;

 private:
  absl::Status CheckOutput(const Path& output) const {
    return lab_.Guard(plan_.directory)
        .Reads(run_)
        .Reads(series_.book)
        .Reads(net_)
        .Writes("--output", output)
        .Check();
  }

  RunFlags run_;
  LabFlags lab_;
  std::string output_;
};

class TuneSearchCommand final : public TuneCommand {
 public:
  void Declare(Flags& flags) override {
    series_.games = 6000;
    DeclareShared(flags, "Games for SPSA; the test may add half as many");
    flags.Text("--net NET", net_,
               "By default the run's, which is trained up to --time");
    flags.List("--try NAME=LOW,HIGH", choices_,
               "A setting to tune, and its range; by default the three that "
               "matter most");
    flags.Text("--sprt LOW,HIGH", sprt_,
               "The Elo gains that the test decides between");
  }

 private:
  std::string UsualName() const override { return "search.textproto"; }

  absl::StatusOr<Findings> Tune(Lab& lab) override {
    ASSIGN_OR_RETURN(const Sprt test, ParseSprt(sprt_));
    std::vector<Knob> knobs;
    for (const std::string& choice : choices_) {
      ASSIGN_OR_RETURN(knobs.emplace_back(), ParseKnob(choice));
    }
    ASSIGN_OR_RETURN(const std::string origin, SeatNet(lab));
    ASSIGN_OR_RETURN(
        const TunedSearch tuned,
        TuneSearch(lab, model_, knobs.empty() ? UsualKnobs() : knobs, test));
    const EloEstimate gain = EstimateElo(tuned.confirmation);
    const bool confirmed = tuned.verdict == Sprt::kHigh;
    const std::string verdict = absl::StrFormat(
        "%+.0f Elo [%+.0f, %+.0f] over the start in %d games: %s.\n", gain.elo,
        gain.low, gain.high, GamesIn(tuned.confirmation),
        confirmed ? "confirmed by SPRT" : "NOT confirmed by SPRT");
    proto::RunConfig config;
    *config.mutable_search() = tuned.config;
    Findings findings{
        "# " + verdict + PrintTextproto(config),
        "Net: " + origin + "\n" + PrintTextproto(config) + verdict};
    findings.json["confirmed"] = confirmed;
    findings.json["elo"] = EstimateJson({gain.elo, gain.low, gain.high});
    findings.json["games"] = GamesIn(tuned.confirmation);
    findings.json["net"] = origin;
    return findings;
  }

  // Returns where it came from.
  absl::StatusOr<std::string> SeatNet(Lab& lab) {
    proto::JobPlayer& player = model_.players[0];
    if (!net_.empty()) {
      RETURN_IF_ERROR(SeatOwnPlayer(lab, net_, model_.variant, player));
      return net_;
    }
    ASSIGN_OR_RETURN(const TrainedNets nets, lab.Train(plan_, training_));
    player.set_net(nets.best);
    return nets.origin;
  }

  std::string sprt_ = "0,20";
};

class TuneTrainingCommand final : public TuneCommand {
 public:
  void Declare(Flags& flags) override {
    series_.nodes = 100;
    DeclareShared(
        flags,
        "Games between each two candidates in each round, over all seeds");
    flags.Number("--seeds N", seeds_, 1, 100,
                 "Nets for each candidate, by default 4, whose spread is in "
                 "the intervals");
    flags.List("--try KEY=A,B", choices_,
               "A setting, and its values; all combinations are tried",
               Flags::kRequired);
  }

 private:
  std::string UsualName() const override { return "training.textproto"; }

  absl::StatusOr<Findings> Tune(Lab& lab) override {
    ASSIGN_OR_RETURN(
        const std::vector<TrainingTrial> trials,
        TuneTraining(lab, plan_, choices_, static_cast<int>(seeds_), model_));
    Findings findings{
        PrintTextproto(trials[0].config),
        "Round  Trained  Positions  Elo within that round   Settings\n"};
    std::vector<Json> rows;
    for (const TrainingTrial& trial : trials) {
      const std::string elo =
          absl::StrFormat("%+.0f [%+.0f, %+.0f]", trial.elo.value,
                          trial.elo.low, trial.elo.high);
      absl::StrAppendFormat(&findings.text, "%5d %6.0f s  %9d  %-22s  %s\n",
                            trial.round, trial.seconds, trial.positions, elo,
                            trial.label);
      rows.push_back(Json{{"settings", trial.label},
                          {"round", trial.round},
                          {"seconds", trial.seconds},
                          {"positions", trial.positions},
                          {"elo", EstimateJson(trial.elo)},
                          {"elo_by_seed", trial.elo_by_seed}});
    }
    const size_t seeds = trials[0].elo_by_seed.size();
    const bool decided = seeds > 1 && trials[0].elo.Excludes(0);
    findings.text += Verdict(trials[0].label, seeds, decided);
    findings.json["trials"] = rows;
    findings.json["seeds"] = seeds;
    findings.json["decided"] = decided;
    return findings;
  }

  static std::string Verdict(const std::string& best, size_t seeds,
                             bool decided) {
    if (seeds == 1) {
      return "With one seed the intervals leave out the luck of training, so "
             "they show no difference.\n";
    }
    return absl::StrCat("The intervals include the spread between ", seeds,
                        " seeds, and hold all at once.\n",
                        decided
                            ? "Of the last two, " + best + " is the better.\n"
                            : "The last two are too close to tell apart.\n");
  }

  int64_t seeds_ = 0;
};

class TuneRulesCommand final : public TuneCommand {
 public:
  void Declare(Flags& flags) override {
    series_.games = series_.nodes = 0;
    DeclareShared(flags,
                  "Games for each candidate in each round; by default all that "
                  "--time allows");
    flags.List("--try CHOICE", choices_,
               "Like white.win.checks=3,4 or pieces.knight.moves=N,NW; without "
               "any, it proposes its own");
    flags.Number("--white-score PERCENT", score_, 0, 100,
                 "The goal for White's score");
    flags.Number("--draws PERCENT", draws_, 0, 100,
                 "The goal for the draw rate");
    flags.Number("--draw-weight PERCENT", draw_weight_, 0, 10000,
                 "How much a miss in draws counts, beside one in score");
  }

 private:
  static Json Describe(const RulesTrial& trial, std::string& text) {
    absl::StrAppendFormat(&text, "  %-22s %-22s %s\n", trial.white_score.Text(),
                          trial.draw_rate.Text(), trial.change.label);
    return Json{{"changes", trial.change.label},
                {"white_score", EstimateJson(trial.white_score.estimate)},
                {"draw_rate", EstimateJson(trial.draw_rate.estimate)},
                {"distance", trial.distance},
                {"games", trial.white_score.games},
                {"net", trial.nets[0].origin}};
  }

  // Only what differs from the parent, which it names as seen from its own
  // place.
  std::string FileText(proto::Variant fields) const {
    const bool is_shipped = LoadShippedVariant(argument()).ok();
    fields.set_parent(is_shipped
                          ? plan_.variants[0]->name()
                          : std::filesystem::relative(
                                std::filesystem::absolute(argument()),
                                std::filesystem::absolute(file_).parent_path())
                                .string());
    return PrintTextproto(fields);
  }

  std::string UsualName() const override {
    return TunedName(*plan_.variants[0]) + ".textproto";
  }

  absl::StatusOr<Findings> Tune(Lab& lab) override {
    if (!series_.book.empty() || series_.milliseconds > 0)
      return BadUsage("rules are measured from their own starts, by --nodes");
    const auto share = [](int64_t percent) {
      return static_cast<double>(percent) / 100;
    };
    ASSIGN_OR_RETURN(
        const TunedRules tuned,
        TuneRules(lab, {plan_,
                        training_,
                        choices_,
                        {share(score_), share(draws_), share(draw_weight_)},
                        series_.games,
                        series_.nodes}));
    for (const std::string& reason : tuned.refused) Warn("left out " + reason);
    Findings findings{std::nullopt,
                      absl::StrFormat("  %-22s %-22s %s\n", "White's score",
                                      "Draws", "Rules")};
    std::vector<Json> rows;
    rows.reserve(tuned.trials.size());
    for (const RulesTrial& trial : tuned.trials)
      rows.push_back(Describe(trial, findings.text));
    findings.text += "With new nets, on new games:\n";
    findings.json["trials"] = rows;
    findings.json["winner"] = Describe(tuned.winner, findings.text);
    findings.json["parent"] = Describe(tuned.parent, findings.text);
    findings.json["confirmed"] = tuned.confirmed;
    if (tuned.confirmed) findings.file = FileText(tuned.winner.change.fields);
    absl::StrAppend(
        &findings.text, "The winner's first net: ", tuned.winner.nets[0].origin,
        "\nThe parent's first net: ", tuned.parent.nets[0].origin, "\n");
    findings.text +=
        tuned.confirmed
            ? "The winner is nearer the goal than its parent.\n"
            : "The winner is NOT measurably nearer the goal than its parent.\n";
    return findings;
  }

  int64_t score_ = 50;
  int64_t draws_ = 0;
  int64_t draw_weight_ = 25;
};

}  // namespace

CommandInfo TuneSearchInfo() {
  return Describe<TuneSearchCommand>(
      "tune search", "Finds better search settings for a net",
      "atomic --nodes 200 --output search.textproto");
}

CommandInfo TuneTrainingInfo() {
  return Describe<TuneTrainingCommand>(
      "tune training", "Finds better training settings",
      "atomic --time 20m --try training.reuse=2,4 --try net.width=128,256");
}

CommandInfo TuneRulesInfo() {
  return Describe<TuneRulesCommand>(
      "tune rules", "Finds the version of a variant that is nearest a goal",
      "three-check --output even.textproto");
}

}  // namespace wildzero
