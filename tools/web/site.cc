#include "tools/web/site.h"

#include <algorithm>
#include <limits>
#include <nlohmann/json.hpp>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/time/clock.h"
#include "engine/notation/fen.h"
#include "engine/variants/catalog.h"
#include "engine/variants/start.h"
#include "tools/engine/net_finder.h"
#include "tools/web/board_json.h"
#include "tools/web/design.h"
#include "tools/web/game_viewer.h"
#include "tools/web/page.h"
#include "tools/web/replay.h"
#include "tools/web/situation.h"
#include "tools/web/typed_move.h"

namespace wildzero {
namespace {

constexpr size_t kMostFieldBytes = 1 << 20;
constexpr int kMostListed = 100;
constexpr int kMostClockSeconds = 3 * 60 * 60;
constexpr int kLongestAnalysisMilliseconds = 5000;

// A field that is absent reads as 0.
template <typename Number = int>
absl::StatusOr<Number> NumberIn(
    const HttpRequest& request, const std::string& field, int least,
    Number most = std::numeric_limits<Number>::max()) {
  const std::string text = request.Field(field);
  Number number = 0;
  if ((text.empty() || absl::SimpleAtoi(text, &number)) && number >= least &&
      number <= most)
    return number;
  return BadInput(field, " must be a number from ", least, " to ", most);
}

absl::Status NoSuchRequest() {
  return absl::NotFoundError("there is no such request");
}

// Who sits where, and with how much time.
absl::StatusOr<proto::SavedGame> TermsIn(const HttpRequest& request,
                                         const Rules& rules) {
  proto::SavedGame terms;
  terms.set_chosen_name(request.Field("variant"));
  terms.set_unix_seconds(absl::ToUnixSeconds(absl::Now()));
  terms.set_black(request.Field("side") == "black");
  if (rules.teams.enabled && !request.Field("seat").empty()) {
    ASSIGN_OR_RETURN(const int board, NumberIn(request, "seat", 0, 1));
    terms.set_board(board);
  }
  ASSIGN_OR_RETURN(const int level,
                   NumberIn(request, "level", 1, BrowserGame::kLevels));
  terms.set_level(level);
  ASSIGN_OR_RETURN(const int net, NumberIn(request, "net", 0));
  terms.set_run(request.Field("run"));
  terms.set_net(net);
  ASSIGN_OR_RETURN(const int base,
                   NumberIn(request, "base", 0, kMostClockSeconds));
  ASSIGN_OR_RETURN(const int increment,
                   NumberIn(request, "increment", 0, kMostClockSeconds));
  if (base == 0) return terms;
  proto::GameClock& clock = *terms.mutable_clock();
  clock.set_base_seconds(base);
  clock.set_increment_seconds(increment);
  clock.set_person_seconds(base);
  clock.set_opponent_seconds(base);
  return terms;
}

absl::Status Act(const HttpRequest& request, BrowserGame& game) {
  if (request.path == "/api/play/move") return game.Move(request.Field("move"));
  if (request.path == "/api/play/undo") return game.Undo();
  if (request.path == "/api/play/reply") {
    game.Reply();
  } else if (request.path == "/api/play/resign") {
    game.Resign();
  } else if (request.path == "/api/play/level") {
    ASSIGN_OR_RETURN(const int level,
                     NumberIn(request, "level", 1, BrowserGame::kLevels));
    game.SetLevel(level);
  } else {
    return NoSuchRequest();
  }
  return absl::OkStatus();
}

// For the editor, so the position need not be possible.
absl::StatusOr<Json> EditedBoard(const Variant& variant, std::string_view fen) {
  const Rules& usual = variant.rules();
  const bool tall = (usual.structures & kTallShape) != 0 &&
                    std::ranges::count(fen, '/') == usual.board.ranks;
  const Rules& rules = variant.rules(tall ? kTallShape : 0);
  ASSIGN_OR_RETURN(const Setup setup, In("FEN", ParseFen(rules, fen)));
  return BoardJson(rules, setup);
}

}  // namespace

Site::Site(const SiteOptions& options)
    : options_(options),
      runs_(options.runs, options.folder / "runs"),
      shelf_(options.variants, runs_, options.folder / "variants"),
      games_(options.folder / "games",
             [this](const Variant& variant, const proto::SavedGame& game) {
               return Opponent{NetFor(variant, game.run(), game.net()),
                               options_.threads};
             }),
      jobs_({options.program, options.folder / "jobs", options.folder / "runs",
             options.threads}),
      analyst_(options.threads),
      random_(options.seed.value_or(std::random_device()())) {}

absl::StatusOr<HttpReply> Site::Answer(const HttpRequest& request) {
  if (!request.path.starts_with("/api/")) return PageFile(request.path);
  for (const auto& [name, value] : request.fields) {
    if (value.size() > kMostFieldBytes)
      return BadInput("The text is longer than the limit of 1 MB.");
  }
  if (request.path == "/api/play/pgn" || request.path == "/api/jobs/report")
    return Download(request);
  ASSIGN_OR_RETURN(const Json json,
                   request.posts ? Post(request) : Get(request));
  return HttpReply{"application/json", JsonText(json)};
}

Site::Answered Site::Get(Request request) {
  const std::string& path = request.path;
  if (path == "/api/variants") return shelf_.List(FirstWithNet(options_.net));
  if (path == "/api/runs") return runs_.List();
  if (path == "/api/run")
    return runs_.View(request.Field("run"), request.Field("variant"));
  if (path == "/api/games" || path == "/api/game") return GetSelfPlay(request);
  if (path == "/api/jobs") return jobs_.List();
  if (path == "/api/play") {
    return AtGame(request.Field("id"),
                  [](BrowserGame&) { return absl::OkStatus(); });
  }
  if (path != "/api/play/list") return NoSuchRequest();
  ASSIGN_OR_RETURN(const int skipped, NumberIn(request, "skip", 0));
  ASSIGN_OR_RETURN(const int count, NumberIn(request, "count", 1, kMostListed));
  return games_.List(skipped, count);
}

Site::Answered Site::Post(Request request) {
  const std::string& path = request.path;
  if (path == "/api/position") return GetPosition(request);
  if (path == "/api/play/new") return NewGame(request);
  if (path.starts_with("/api/play/")) return Play(request);
  if (path.starts_with("/api/design/")) return Design(request);
  if (path.starts_with("/api/jobs/")) return ManageJobs(request);
  if (path == "/api/analysis/open") return OpenAnalysis(request);
  if (path.starts_with("/api/analysis/")) return Analyse(request);
  return NoSuchRequest();
}

absl::StatusOr<HttpReply> Site::Download(Request request) {
  if (request.path == "/api/jobs/report") {
    ASSIGN_OR_RETURN(const int number, NumberIn(request, "number", 1));
    ASSIGN_OR_RETURN(std::string report, jobs_.Report(number));
    return HttpReply{"text/html; charset=utf-8", std::move(report),
                     "balance.html"};
  }
  HttpReply reply{"application/x-chess-pgn", ""};
  const auto write = [&](BrowserGame& game) -> absl::Status {
    ASSIGN_OR_RETURN(reply.body, game.Pgn());
    reply.download_name =
        game.record().variant().teams().enabled() ? "game.bpgn" : "game.pgn";
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(games_.Use(request.Field("id"), write).status());
  return reply;
}

Site::Answered Site::GetSelfPlay(Request request) const {
  const absl::StatusOr<StoredGames> stored =
      runs_.Games(request.Field("run"), request.Field("variant"));
  if (request.path == "/api/game") {
    RETURN_IF_ERROR(stored.status());
    ASSIGN_OR_RETURN(const int64_t number,
                     NumberIn<int64_t>(request, "number", 1));
    return ViewGame(*stored, number);
  }
  if (absl::IsNotFound(stored.status()))
    return Json{{"total", 0}, {"games", std::vector<int>()}};
  RETURN_IF_ERROR(stored.status());
  ASSIGN_OR_RETURN(const int64_t newest, NumberIn<int64_t>(request, "from", 1));
  ASSIGN_OR_RETURN(const int count, NumberIn(request, "count", 1, kMostListed));
  return ListGames(*stored, newest, count);
}

Site::Answered Site::GetPosition(Request request) {
  ASSIGN_OR_RETURN(const VariantPtr variant, VariantFor(request));
  std::string fen = request.Field("fen");
  if (fen.empty()) fen = variant->start_fen();
  const std::vector<std::string_view> parts = absl::StrSplit(fen, '|');
  const int count = variant->rules().boards();
  if (std::ssize(parts) > count)
    return BadInput("The FEN has more boards than ", variant->name(), ".");
  std::vector<Json> boards(count);
  // One FEN alone stands for both boards.
  for (int i = 0; i < count; ++i) {
    ASSIGN_OR_RETURN(boards[i], EditedBoard(*variant, parts[i % parts.size()]));
  }
  return Json{{"rules", RulesJson(*variant)}, {"boards", boards}, {"fen", fen}};
}

uint64_t Site::NextSeed() {
  const absl::MutexLock lock(mutex_);
  return random_();
}

Site::Answered Site::NewGame(Request request) {
  ASSIGN_OR_RETURN(const VariantPtr chosen, VariantFor(request));
  std::string fen = request.Field("fen");
  Random random(NextSeed());
  ASSIGN_OR_RETURN(const VariantPtr variant,
                   fen.empty() ? DrawVariant(chosen, random) : chosen);
  ASSIGN_OR_RETURN(proto::SavedGame terms, TermsIn(request, variant->rules()));
  if (!terms.run().empty()) {
    RETURN_IF_ERROR(
        runs_.NetOf(terms.run(), variant->name(), terms.net()).status());
  }
  if (fen.empty() && !CheckPlayable(*variant).ok())
    return Json{{"needs_position", true}};
  if (fen.empty()) fen = DrawStart(*variant, random);
  ASSIGN_OR_RETURN(const Playthrough start, Playthrough::From(variant, fen));
  if (start.game().outcome().over()) {
    return BadInput("The game would be over at once. ",
                    EndingWords(start, start.game().outcome()));
  }
  if (start.game().Legal().empty())
    return BadInput("The board is empty; put pieces on it.");
  terms.set_start_fen(fen);
  terms.set_seed(random());
  ASSIGN_OR_RETURN(const std::string id, games_.Add(variant, std::move(terms)));
  return AtGame(id, [](BrowserGame&) { return absl::OkStatus(); });
}

Site::Answered Site::AtGame(const std::string& id, SavedGames::Visitor act) {
  Json state;
  const auto visit = [&](BrowserGame& game) {
    RETURN_IF_ERROR(act(game));
    state = game.State();
    return absl::OkStatus();
  };
  ASSIGN_OR_RETURN(const std::string unsaved, games_.Use(id, visit));
  state["id"] = id;
  state["unsaved"] = unsaved;
  return state;
}

Site::Answered Site::Play(Request request) {
  const std::string id = request.Field("id");
  if (request.path != "/api/play/hint")
    return AtGame(id, [&](BrowserGame& game) { return Act(request, game); });
  Answered hint;
  const auto ask = [&](BrowserGame& game) {
    hint = game.Hint();
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(games_.Use(id, ask).status());
  return hint;
}

Site::Answered Site::Design(Request request) {
  const std::string& path = request.path;
  const std::string text = request.Field("text");
  const std::string name = request.Field("name");
  if (path == "/api/design/open") return OpenDraft(shelf_, name, false);
  if (path == "/api/design/derive") return OpenDraft(shelf_, name, true);
  if (path == "/api/design/check") return CheckDraft(shelf_, text);
  if (path == "/api/design/definitions") return ListDefinitions(text);
  if (path == "/api/design/import") return ImportDraft(text, name);
  if (path != "/api/design/save") return NoSuchRequest();
  ASSIGN_OR_RETURN(const std::string saved, shelf_.Save(text, name));
  return Json{{"name", saved}};
}

Site::Answered Site::ManageJobs(Request request) {
  if (request.path == "/api/jobs/start") {
    const std::string name = request.Field("variant");
    ASSIGN_OR_RETURN(const VariantPtr variant, shelf_.Find(name));
    ASSIGN_OR_RETURN(const int train,
                     NumberIn(request, "train_seconds", 0, Jobs::kMostSeconds));
    ASSIGN_OR_RETURN(const int measure, NumberIn(request, "measure_seconds", 0,
                                                 Jobs::kMostSeconds));
    const std::string shipped(kShipped);
    const bool has_net = ChooseNet({shipped}, *variant).chosen.net != nullptr;
    RETURN_IF_ERROR(jobs_.Start({variant, shelf_.ParentOf(name),
                                 has_net ? shipped : "", train, measure}));
    return jobs_.List();
  }
  ASSIGN_OR_RETURN(const int number, NumberIn(request, "number", 1));
  RETURN_IF_ERROR(request.path == "/api/jobs/stop"     ? jobs_.Stop(number)
                  : request.path == "/api/jobs/resume" ? jobs_.Resume(number)
                                                       : NoSuchRequest());
  return jobs_.List();
}

Site::Answered Site::OpenAnalysis(Request request) {
  analyst_.Forget();
  if (!request.Field("game").empty()) {
    Json replay;
    const auto show = [&](BrowserGame& game) -> absl::Status {
      ASSIGN_OR_RETURN(const Playthrough* play, game.Revealed());
      replay = ReplayJson(*play, play->game().outcome());
      replay["result"] = game.record().result();
      return absl::OkStatus();
    };
    RETURN_IF_ERROR(games_.Use(request.Field("game"), show).status());
    return replay;
  }
  ASSIGN_OR_RETURN(const VariantPtr variant, VariantFor(request));
  ASSIGN_OR_RETURN(const int number, NumberIn(request, "number", 1));
  return ReadForAnalysis(shelf_, variant, request.Field("text"), number);
}

Site::Answered Site::Analyse(Request request) {
  ASSIGN_OR_RETURN(const VariantPtr variant, VariantFor(request));
  ASSIGN_OR_RETURN(Playthrough play, PlayLine(variant, request.Field("fen"),
                                              request.Field("moves")));
  const Game& game = play.game();
  const std::string move = request.Field("move");
  if (request.path == "/api/analysis/turn") {
    return Json{{"fen", FenOf(game)},
                {"turn", TurnJson(game, !game.Legal().empty(),
                                  game.HidesFrom(game.chooser()))}};
  }
  if (request.path == "/api/analysis/move") {
    if (game.Legal().empty()) return BadInput("There is no move to make.");
    ASSIGN_OR_RETURN(const Action choice, ReadTypedMove(game, move));
    play.Apply(game.Attempt(choice));
    return ReplayJson(play, play.game().outcome());
  }
  const std::string run = request.Field("run");
  const std::string net_key = variant->fingerprint() + variant->name() + run;
  const auto find_net = [&] { return NetFor(*variant, run, 0).chosen; };
  if (request.path == "/api/analysis/judge")
    return analyst_.Judge(play, move, net_key, find_net);
  if (request.path != "/api/analysis/lines") return NoSuchRequest();
  ASSIGN_OR_RETURN(const int time, NumberIn(request, "milliseconds", 1,
                                            kLongestAnalysisMilliseconds));
  return analyst_.Lines(play, absl::Milliseconds(time), net_key, find_net);
}

absl::StatusOr<VariantPtr> Site::VariantFor(Request request) {
  const std::string name = request.Field("variant");
  if (!request.Field("run").empty())
    return runs_.VariantOf(request.Field("run"), name);
  if (request.Field("game").empty()) return shelf_.Find(name);
  VariantPtr variant;
  const auto take = [&](BrowserGame& game) {
    variant = game.variant();
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(games_.Use(request.Field("game"), take).status());
  return variant;
}

NetChoice Site::NetFor(const Variant& variant, const std::string& run,
                       int number) const {
  absl::Status missing;
  if (!run.empty()) {
    const absl::StatusOr<KnownNet> known =
        runs_.NetOf(run, variant.name(), number);
    missing = known.ok() ? known->net->CheckPlays(variant) : known.status();
    if (missing.ok()) return {*known};
  }
  std::vector<std::string> places = {options_.runs.only.string()};
  if (!options_.net.empty()) places.insert(places.begin(), options_.net);
  if (const Path own = options_.folder / "runs"; IsDirectory(own))
    places.push_back(own);
  NetChoice choice = ChooseNet(places, variant);
  if (!missing.ok()) choice.errors.emplace_back(missing.message());
  return choice;
}

}  // namespace wildzero
