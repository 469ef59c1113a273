#include <iostream>
#include <nlohmann/json.hpp>

#include "absl/strings/str_split.h"
#include "configs/study_files.h"
#include "engine/util/text.h"
#include "tools/cli/commands.h"
#include "tools/cli/lab_flags.h"
#include "tools/cli/match_flags.h"
#include "tools/engine/net_finder.h"
#include "tools/lab/balance/balance.h"
#include "tools/util/json_text.h"

namespace wildzero {
namespace {

// A study's name stands for its variants.
std::vector<std::string> Expanded(const std::vector<std::string>& names) {
  std::vector<std::string> variants;
  for (const std::string& name : names) {
    const auto* study = std::ranges::find(
        kStudyFiles, FoldName(name), [](const EmbeddedFile& file) {
          return FoldName(Path(file.path).stem().string());
        });
    if (study == std::end(kStudyFiles)) {
      variants.push_back(name);
    } else {
      for (const std::string_view variant : SplitWords(study->text))
        variants.emplace_back(variant);
    }
  }
  return variants;
}

Json FigureJson(const Figure& figure) {
  Json json = EstimateJson(figure.estimate);
  json["known"] = figure.known();
  if (!figure.known()) json["needs"] = figure.remedy;
  return json;
}

Json VariantJson(const VariantReport& variant) {
  constexpr std::array kWinners = {"", "white", "black", ""};
  constexpr std::array kTrends = {"unclear", "rising", "falling"};
  Json json = Json::object();
  json["verdict"] = variant.verdict;
  json["next_steps"] = variant.next_steps;
  json["games"] = variant.games;
  json["distinct_games"] = variant.distinct_games;
  for (const Section& section : variant.sections) {
    Json own = Json::object();
    Json& holder = &section == variant.sections.data() ? json : own;
    for (const Figure& figure : section.figures)
      holder[figure.key] = FigureJson(figure);
    if (&holder == &own) json[section.key] = own;
  }
  for (const auto& [key, trend] : variant.trends)
    json["trends"][key] = kTrends[static_cast<int>(trend)];
  json["settled"] = variant.settled;
  json["engine_disagrees"] = variant.engine_disagrees;
  json["forced_win"] = kWinners[static_cast<int>(variant.result)];
  json["proven_draw"] = variant.result == Result::kDraw;
  json["nets"] = variant.nets;
  json["findings"] = variant.findings;
  return json;
}

class BalanceCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    run_.Declare(flags, Flags::kOptional);
    flags.Number("--games N", plan_.games, 1, 10000000,
                 "Games at each strength of play; by default all that --time "
                 "allows, or 1000");
    flags.Number("--nodes N", plan_.nodes, 1, 1000000000,
                 "The most a move, by default to suit --time; a quarter and a "
                 "sixteenth are played too");
    flags.Number(
        "--seeds N", plan_.seeds, 1, 100,
        "Nets to train, by default 6, whose spread is in the intervals");
    flags.Text("--player PLAYER", player_,
               "Repeats the measurement with this player, such as uci:COMMAND");
    flags.Number(
        "--movetime MS", milliseconds_, 1, 1000000000,
        "That player's milliseconds a move, if it is an outside engine");
    flags.Text("--init NET", initial_net_, "Trains from this net");
    flags.Switch("--lockstep", lockstep_, "As for `train`");
    flags.Text("--report FILE.html", html_, "Writes a page with plots");
    flags.Text("--csv FILE", csv_, "Writes every figure as a row");
    flags.Text("--pgn FILE", pgn_, "Writes the games of the strongest play");
    lab_.Declare(flags);
  }

  absl::Status Run() override {
    run_.variants = Expanded(run_.variants);
    ASSIGN_OR_RETURN(plan_.run, run_.Plan());
    RETURN_IF_ERROR(lab_.Guard(plan_.run.directory)
                        .Reads(run_)
                        .Reads(initial_net_)
                        .ReadsPlayer(player_)
                        .Writes("--report", html_)
                        .Writes("--csv", csv_)
                        .Writes("--pgn", pgn_)
                        .Check());
    ASSIGN_OR_RETURN(const std::unique_ptr<Lab> lab,
                     lab_.Open(plan_.run.directory));
    RETURN_IF_ERROR(CompletePlan(*lab));
    ASSIGN_OR_RETURN(const Report report, MeasureBalance(*lab, plan_));
    lab_.Finish();
    Json variants = Json::object();
    for (const VariantReport& variant : report.variants)
      variants[variant.name] = VariantJson(variant);
    std::cout << (lab_.json ? JsonText(Json{{"variants", variants},
                                            {"settings", report.settings}}) +
                                  "\n"
                            : ReportAsText(report));
    return WriteFiles(report);
  }

 private:
  absl::Status WriteFiles(const Report& report) const {
    std::string games;
    for (const VariantReport& variant : report.variants) games += variant.pgn;
    absl::Status status;
    if (!html_.empty())
      status.Update(WriteFileAtomically(html_, ReportAsHtml(report)));
    if (!csv_.empty())
      status.Update(WriteFileAtomically(csv_, ReportAsCsv(report)));
    if (!pgn_.empty()) status.Update(WriteFileAtomically(pgn_, games));
    return status;
  }

  absl::Status CompletePlan(Lab& lab) {
    plan_.arguments = run_.variants;
    plan_.writes_pgn = !pgn_.empty();
    plan_.run.lockstep = lockstep_;
    if (plan_.games > 0 && plan_.games < plan_.seeds)
      return BadUsage("--games must be at least --seeds");
    if (!initial_net_.empty()) RETURN_IF_ERROR(TakeInitialNet());
    if (player_.empty()) return absl::OkStatus();
    for (const VariantPtr& variant : plan_.run.variants) {
      proto::JobPlayer& player = plan_.second_opinions[variant->name()];
      RETURN_IF_ERROR(SeatPlayer(lab, player_, variant, player));
      if (IsOutsideEngine(player_))
        player.set_move_seconds(static_cast<double>(milliseconds_) / 1000);
    }
    plan_.second_opinion_name = player_;
    return absl::OkStatus();
  }

  absl::Status TakeInitialNet() {
    ASSIGN_OR_RETURN(plan_.initial_net, FindAnyNet(initial_net_));
    const int width = plan_.initial_net->width();
    proto::NetConfig& shape = *plan_.run.changes.mutable_net();
    if (shape.has_width() && shape.width() != width)
      return BadInput(initial_net_, " is ", width,
                      " wide; leave net.width unset");
    shape.set_width(width);
    return absl::OkStatus();
  }

  RunFlags run_;
  LabFlags lab_;
  BalancePlan plan_;
  int64_t milliseconds_ = 5;
  bool lockstep_ = false;
  std::string player_;
  std::string initial_net_;
  std::string html_;
  std::string csv_;
  std::string pgn_;
};

}  // namespace

CommandInfo BalanceInfo() {
  return Describe<BalanceCommand>(
      "balance", "Measures how balanced variants are",
      "chess torpedo --time 10m --report balance.html");
}

}  // namespace wildzero
