// Tournaments, books and analysis.
#include <iostream>
#include <nlohmann/json.hpp>

#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "engine/messages/settings.h"
#include "engine/notation/epd.h"
#include "engine/notation/move_text.h"
#include "engine/player/options.h"
#include "engine/player/thinker.h"
#include "engine/util/text.h"
#include "tools/cli/commands.h"
#include "tools/cli/lab_flags.h"
#include "tools/engine/net_finder.h"
#include "tools/engine/train_hint.h"
#include "tools/lab/books/book.h"
#include "tools/lab/tournaments/tournament.h"
#include "tools/util/json_text.h"

namespace wildzero {
namespace {

constexpr size_t kMostPlayers = 100;
constexpr size_t kMovesShown = 8;

// VARIANT, and where finished games are kept.
struct VariantFlags {
  void Declare(Flags& flags) {
    flags.Text("VARIANT", name, "A name, an alias or a .textproto file",
               Flags::kRequired);
    flags.Text(
        "--run DIR", directory,
        "Keeps the games, so that the command resumes; by default runs/NAME");
    flags.Seed(seed);
  }

  absl::Status Choose() {
    Random random(seed.value_or(kDefaultSeed));
    ASSIGN_OR_RETURN(variant, ChooseVariant(name, random));
    if (directory.empty()) directory = Path("runs") / variant->name();
    return absl::OkStatus();
  }

  std::string name;
  std::string directory;
  std::optional<uint64_t> seed;
  VariantPtr variant;
};

class TournamentCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    chosen_.Declare(flags);
    flags.List(
        "PLAYER", names_,
        "Nets, runs, shipped, untrained, random, uci:COMMAND or xboard:COMMAND",
        Flags::kRequired);
    series_.games = 100;
    series_.Declare(flags, "Games between each two players");
    flags.Text(
        "--anchor PLAYER", anchor_,
        "Rates the others against this one, by name or by number from 1");
    flags.Number("--anchor-elo N", anchor_elo_, -100000, 100000, "Its rating");
    flags.List("--option PLAYER:NAME=VALUE", options_,
               "An option of one player, as in `match`, like 2:Threads=4");
    flags.List("--budget PLAYER:LIMIT", budgets_,
               "One player's own limit, like 1:nodes=800 or 2:movetime=20");
    lab_.Declare(flags);
  }

  absl::Status Run() override {
    if (names_.size() < 2 || names_.size() > kMostPlayers)
      return BadUsage(
          absl::StrCat("give from 2 to ", kMostPlayers, " players"));
    RETURN_IF_ERROR(chosen_.Choose());
    ASSIGN_OR_RETURN(
        const Series model,
        series_.Model(chosen_.variant, chosen_.seed.value_or(kDefaultSeed)));
    ASSIGN_OR_RETURN(const std::unique_ptr<Lab> lab,
                     lab_.Open(chosen_.directory));
    std::optional<int> anchor;
    if (!anchor_.empty()) {
      ASSIGN_OR_RETURN(anchor, IndexOf(anchor_));
    } else if (anchor_elo_ != 0) {
      return BadUsage("--anchor-elo needs --anchor");
    }
    ASSIGN_OR_RETURN(const std::vector<proto::JobPlayer> players,
                     Seat(*lab, model));
    ASSIGN_OR_RETURN(std::vector<Standing> standings,
                     PlayTournament(*lab, players, model, anchor));
    for (Standing& standing : standings) {
      Estimate& elo = standing.elo;
      for (double* rating : {&elo.value, &elo.low, &elo.high})
        *rating += static_cast<double>(anchor_elo_);
    }
    lab_.Finish();
    Print(standings);
    return absl::OkStatus();
  }

 private:
  // For each player, its NAME=VALUE texts.
  using Settings = std::vector<std::vector<std::string>>;

  absl::StatusOr<int> IndexOf(const std::string& player) const {
    if (std::ranges::count(names_, player) == 1)
      return static_cast<int>(std::ranges::find(names_, player) -
                              names_.begin());
    if (int number = 0; absl::SimpleAtoi(player, &number) && number >= 1 &&
                        number <= std::ssize(names_))
      return number - 1;
    return BadUsage(absl::StrCat(Quote(player),
                                 " is not just one of the players; give a "
                                 "number from 1 to ",
                                 names_.size()));
  }

  // It also adds them to the players' labels.
  absl::StatusOr<Settings> ByPlayer(const std::vector<std::string>& given) {
    Settings settings(names_.size());
    for (const std::string& text : given) {
      const size_t colon = text.rfind(':', text.find('='));
      if (colon == std::string::npos)
        return BadUsage("write " + Quote(text) + " as PLAYER:NAME=VALUE");
      ASSIGN_OR_RETURN(const int player, IndexOf(text.substr(0, colon)));
      absl::StrAppend(&labels_[player], " ",
                      settings[player].emplace_back(text.substr(colon + 1)));
    }
    return settings;
  }

  static absl::Status SetBudget(const std::string& text,
                                proto::JobPlayer& player) {
    ASSIGN_OR_RETURN(const KeyValue limit, SplitKeyValue(text));
    const bool by_nodes = FoldName(limit.key) == "nodes";
    int amount = 0;
    if ((!by_nodes && FoldName(limit.key) != "movetime") ||
        !absl::SimpleAtoi(limit.value, &amount) || amount < 1)
      return BadUsage(Quote(text) +
                      " is not a limit; write nodes=N or movetime=MS");
    player.clear_nodes();
    player.clear_move_seconds();
    by_nodes ? player.set_nodes(amount) : player.set_move_seconds(amount / 1e3);
    return absl::OkStatus();
  }

  absl::StatusOr<std::vector<proto::JobPlayer>> Seat(Lab& lab,
                                                     const Series& model) {
    labels_ = names_;
    ASSIGN_OR_RETURN(const Settings budgets, ByPlayer(budgets_));
    ASSIGN_OR_RETURN(const Settings options, ByPlayer(options_));
    std::vector<proto::JobPlayer> players(names_.size(), model.players[0]);
    for (size_t i = 0; i < names_.size(); ++i) {
      for (const std::string& budget : budgets[i])
        RETURN_IF_ERROR(SetBudget(budget, players[i]));
      RETURN_IF_ERROR(
          SeatPlayer(lab, names_[i], model.variant, players[i], options[i]));
    }
    return players;
  }

  void Print(const std::vector<Standing>& standings) const {
    std::string text = "  Elo  95% interval   Score  Games  Player\n";
    std::string forfeits;
    std::vector<Json> rows;
    for (const Standing& standing : standings) {
      const std::string& name = labels_[standing.player];
      absl::StrAppendFormat(&text, "%+5.0f  %+5.0f, %+5.0f  %5.1f%%  %5d  %s\n",
                            standing.elo.value, standing.elo.low,
                            standing.elo.high, 100 * standing.score,
                            standing.games, name);
      Json& row = rows.emplace_back();
      row["player"] = name;
      row["elo"] = EstimateJson(standing.elo);
      row["score"] = standing.score;
      row["games"] = standing.games;
      row["forfeits"] = standing.forfeits;
      if (standing.forfeits == 0) continue;
      row["first_forfeit"] = standing.first_forfeit;
      absl::StrAppend(&forfeits, name, " forfeited ", standing.forfeits, " of ",
                      standing.games,
                      " games, which count as losses; in the first, ",
                      standing.first_forfeit, ".\n");
    }
    std::cout << (lab_.json ? JsonText(Json{{"players", rows}}) + "\n"
                            : text + forfeits);
  }

  VariantFlags chosen_;
  std::vector<std::string> names_;
  std::vector<std::string> labels_;  // With their own settings.
  std::string anchor_;
  int64_t anchor_elo_ = 0;
  std::vector<std::string> options_;
  std::vector<std::string> budgets_;
  SeriesFlags series_;
  LabFlags lab_;
};

// The file of the net that is given, or else of the strongest known, or
// "untrained". `run` may be "", and `source` is what the variant was called.
absl::StatusOr<std::string> NetName(const std::string& given,
                                    const std::string& run,
                                    const Variant& variant,
                                    const std::string& source) {
  if (given == "untrained") return given;
  NetChoice choice;
  if (given.empty()) {
    choice = ChooseNet({run}, variant);
  } else {
    ASSIGN_OR_RETURN(choice.chosen, FindKnownNet(given, variant));
  }
  for (const std::string& error : choice.errors) Warn(error);
  for (const std::string& other : choice.outplayed)
    Warn("passed over: " + other);
  if (choice.chosen.net == nullptr) {
    Warn(
        "using the untrained player, which sees only short wins, for want of a "
        "net" +
        TrainHint(variant, source));
    return "untrained";
  }
  Warn("using " + choice.chosen.Name());
  return choice.chosen.borrowed ? std::string(kShipped)
                                : choice.chosen.file.string();
}

class BookCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    chosen_.Declare(flags);
    flags.Text("--output FILE.epd", output_, "The book to write",
               Flags::kRequired);
    flags.Number("--count N", count_, 1, 100000, "Openings");
    flags.Number("--plies N", plies_, 0, 200,
                 "The net's own moves, after about four random ones");
    flags.Text("--net NET", net_, "The judge; by default the strongest known");
    flags.Number("--nodes N", series_.nodes = 1000, 1, 1000000000,
                 "Its simulations a move");
    lab_.Declare(flags);
  }

  absl::Status Run() override {
    RETURN_IF_ERROR(chosen_.Choose());
    RETURN_IF_ERROR(lab_.Guard(chosen_.directory)
                        .ReadsVariant(chosen_.name)
                        .Reads(net_)
                        .Writes("--output", output_)
                        .Check());
    ASSIGN_OR_RETURN(
        Series model,
        series_.Model(chosen_.variant, chosen_.seed.value_or(kDefaultSeed)));
    ASSIGN_OR_RETURN(const std::unique_ptr<Lab> lab,
                     lab_.Open(chosen_.directory));
    const bool own_run =
        IsDirectory(chosen_.directory) &&
        chosen_.directory != Path("runs") / model.variant->name();
    ASSIGN_OR_RETURN(const std::string net,
                     NetName(net_, own_run ? chosen_.directory : "",
                             *model.variant, chosen_.name));
    RETURN_IF_ERROR(SeatOwnPlayer(*lab, net, model.variant, model.players[0]));
    ASSIGN_OR_RETURN(const std::vector<Opening> book,
                     MakeBook(*lab, model.variant, model.players[0], count_,
                              static_cast<int>(plies_), model.seed));
    lab_.Finish();
    if (book.empty())
      return BadInput("every opening was decided; try fewer --plies");
    std::string lines;
    for (const Opening& opening : book) lines += opening.fen + "\n";
    RETURN_IF_ERROR(WriteFileAtomically(output_, lines));
    const double worst = 0.5 + std::abs(book.back().value) / 2;
    std::cout << (lab_.json
                      ? JsonText(Json{{"openings", book.size()},
                                      {"highest_score", worst}})
                      : absl::StrFormat("Wrote %d openings, in which neither "
                                        "side expects more than %.0f%%.",
                                        book.size(), 100 * worst))
              << "\n";
    return absl::OkStatus();
  }

 private:
  VariantFlags chosen_;
  SeriesFlags series_;
  LabFlags lab_;
  std::string output_;
  std::string net_;
  int64_t count_ = 200;
  int64_t plies_ = 2;
};

class AnalyseCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    position_.Declare(flags);
    flags.Text("--epd FILE", epd_, "Positions, one on each line");
    flags.Text("--net NET", net_name_,
               "A net, a run or untrained; by default the strongest known");
    flags.Number("--nodes N", nodes_, 0, 1000000000,
                 "Simulations for each position");
    flags.Text("--config FILE", config_file_,
               "Search settings, as `tune search` writes them");
    flags.Number("--threads N", threads_, 1, 1024,
                 "Threads for the search; with one, it repeats exactly");
    device_.Declare(flags);
    flags.Switch("--json", json_,
                 "Print one JSON object a position, and nothing else");
  }

  absl::Status Run() override {
    RETURN_IF_ERROR(device_.Use(1));
    ASSIGN_OR_RETURN(const PositionFlags::Choice choice, position_.Choose());
    if (choice.given && !epd_.empty())
      return BadUsage("give a position or --epd, but not both");
    if (!config_file_.empty())
      RETURN_IF_ERROR(SetSearchOption(config_, "Config", config_file_));
    if (threads_ > 1) config_.set_threads(static_cast<int>(threads_));
    ASSIGN_OR_RETURN(
        const std::string name,
        NetName(net_name_, "", *choice.variant, position_.variant));
    if (name != "untrained") {
      ASSIGN_OR_RETURN(net_, FindNet(name, *choice.variant));
    }
    if (epd_.empty()) return Analyse(choice.variant, choice.fen);
    ASSIGN_OR_RETURN(LineReader lines, LineReader::Open(epd_));
    return ForEachEpdRecord(std::move(lines), [&](const EpdRecord& record) {
      return Analyse(choice.variant, record.fen);
    });
  }

 private:
  struct Analysis {
    Wdl wdl;
    std::vector<std::pair<std::string, float>> policy =
        {};  // The likeliest first.
    std::vector<std::string> line = {};
    float value = 0;  // For the chooser.
  };

  SearchReport Think(const Playthrough& play, const proto::SearchConfig& config,
                     int64_t nodes) const {
    Thinker thinker(net_, config);
    thinker.Forget(position_.seed.value_or(kDefaultSeed));
    return thinker.Think(play, {.simulations = nodes});
  }

  Analysis Search(const Playthrough& play) const {
    proto::SearchConfig unflattened;
    unflattened.set_policy_temperature(1);
    const SearchReport view = Think(play, unflattened, 0);
    Analysis analysis{view.net_opinion};
    for (const SearchReport::Line& line : view.lines)
      analysis.policy.emplace_back(CoordinateText(play.game(), line.actions[0]),
                                   line.prior);
    const SearchReport::Line best = Think(play, config_, nodes_).lines[0];
    analysis.value = best.value_for_chooser;
    const std::unique_ptr<Game> future = play.game().Clone();
    for (const Action action : best.actions) {
      analysis.line.push_back(CoordinateText(*future, action));
      future->Apply(future->Attempt(action));
    }
    return analysis;
  }

  absl::Status Analyse(const VariantPtr& variant,
                       const std::string& fen) const {
    ASSIGN_OR_RETURN(const Playthrough play, Playthrough::From(variant, fen));
    const Game& game = play.game();
    if (game.Legal().empty()) {
      const float value = ValueFor(game.mover(), game.outcome().result);
      Print(game, {{std::max(value, 0.0F), 1 - std::abs(value),
                    std::max(-value, 0.0F)},
                   {},
                   {},
                   value});
    } else if (game.at_chance()) {
      return BadInput("chance acts next in ", FenOf(game),
                      "; end the FEN with a roll, like roll:3");
    } else {
      Print(game, Search(play));
    }
    return absl::OkStatus();
  }

  void Print(const Game& game, const Analysis& analysis) const {
    const Wdl& wdl = analysis.wdl;
    if (json_) {
      Json policy = Json::object();
      for (const auto& [move, probability] : analysis.policy)
        policy[move] = probability;
      Json json = Json::object();
      json["fen"] = FenOf(game);
      json["wdl"] = std::array{wdl.win, wdl.draw, wdl.loss};
      json["policy"] = policy;
      json["best"] = analysis.line.empty() ? "" : analysis.line[0];
      json["pv"] = analysis.line;
      json["value"] = analysis.value;
      std::cout << JsonText(json) << "\n";
      return;
    }
    std::cout << absl::StrFormat(
        "%s\n  Net:    win %.1f%%, draw %.1f%%, loss %.1f%%;", FenOf(game),
        100 * wdl.win, 100 * wdl.draw, 100 * wdl.loss);
    for (const auto& [move, probability] :
         std::span(analysis.policy)
             .first(std::min(analysis.policy.size(), kMovesShown))) {
      std::cout << absl::StrFormat(" %s %.0f%%", move, 100 * probability);
    }
    std::cout << absl::StrFormat(
        "\n  Search: expects %.1f%%; %s\n", 50 + 50 * analysis.value,
        analysis.line.empty() ? "the game is over"
                              : absl::StrJoin(analysis.line, " "));
  }

  PositionFlags position_;
  DeviceFlag device_;
  std::string epd_;
  std::string net_name_;
  std::string config_file_;
  int64_t nodes_ = 20000;
  int64_t threads_ = 1;
  bool json_ = false;
  NetPtr net_;
  proto::SearchConfig config_;
};

}  // namespace

CommandInfo TournamentInfo() {
  return Describe<TournamentCommand>(
      "tournament", "Rates many players together",
      "atomic runs/atomic/coordinator/nets/*.wznet untrained --games 100");
}

CommandInfo BookInfo() {
  return Describe<BookCommand>("book", "Writes varied, balanced openings",
                               "atomic --output atomic.epd");
}

CommandInfo AnalyseInfo() {
  return Describe<AnalyseCommand>(
      "analyse", "Gives the net's view of positions, and the search's",
      "atomic --net runs/atomic --epd atomic.epd --nodes 5000");
}

}  // namespace wildzero
