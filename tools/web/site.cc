#include "tools/web/site.h"

#include <algorithm>
#include <limits>
#include <nlohmann/json.hpp>

#include "absl/strings/numbers.h"
#include "engine/notation/fen.h"
#include "engine/util/text.h"
#include "engine/variants/catalog.h"
#include "engine/variants/start.h"
#include "engine/variants/variant_compiler.h"
#include "tools/engine/net_finder.h"
#include "tools/engine/train_hint.h"
#include "tools/web/board_json.h"
#include "tools/web/game_viewer.h"
#include "tools/web/page.h"

namespace wildzero {
namespace {

constexpr size_t kMostSeats = 16;
constexpr int kMostGamesListed = 100;

absl::StatusOr<int64_t> NumberIn(
    const HttpRequest& request, const std::string& field,
    int64_t most = std::numeric_limits<int64_t>::max()) {
  int64_t number = 0;
  if (absl::SimpleAtoi(request.Field(field), &number) && number >= 1 &&
      number <= most)
    return number;
  return BadInput(field, " must be a number from 1 to ", most);
}

absl::StatusOr<HttpReply> AsReply(const absl::StatusOr<Json>& json) {
  if (!json.ok()) return json.status();
  return HttpReply{"application/json", JsonText(*json)};
}

// It cannot be guessed, even where the games follow a seed.
std::string NewSeatId() {
  std::random_device device;
  return absl::StrCat(absl::Hex(device()), absl::Hex(device()),
                      absl::Hex(device()), absl::Hex(device()));
}

Json StateWithId(const BrowserGame& game, const std::string& id) {
  Json state = game.State();
  state["id"] = id;
  return state;
}

absl::Status Act(const HttpRequest& request, BrowserGame& game) {
  if (request.path == "/api/play/move") return game.Move(request.Field("move"));
  if (request.path == "/api/play/reply") {
    game.Reply();
  } else if (request.path == "/api/play/undo") {
    game.Undo();
  } else if (request.path == "/api/play/resign") {
    game.Resign();
  } else if (request.path == "/api/play/level") {
    ASSIGN_OR_RETURN(const int64_t level,
                     NumberIn(request, "level", BrowserGame::kLevels));
    game.SetLevel(static_cast<int>(level));
  } else {
    return absl::NotFoundError("there is no such request");
  }
  return absl::OkStatus();
}

}  // namespace

Site::Site(const SiteOptions& options)
    : options_(options),
      runs_(options.runs),
      random_(options.seed.value_or(std::random_device()())) {}

absl::StatusOr<HttpReply> Site::Answer(const HttpRequest& request) {
  if (request.posts && request.path == "/api/play/new")
    return AsReply(NewGame(request));
  if (request.path.starts_with("/api/play")) return AtSeat(request);
  return request.path.starts_with("/api/") ? AsReply(Get(request))
                                           : PageFile(request.path);
}

absl::StatusOr<Json> Site::Get(const HttpRequest& request) {
  if (request.path == "/api/variants") return ListVariants();
  if (request.path == "/api/position") return GetPosition(request);
  if (request.path == "/api/runs") return runs_.List();
  if (request.path == "/api/run")
    return runs_.View(request.Field("run"), request.Field("variant"));
  if (request.path == "/api/games" || request.path == "/api/game")
    return GetGames(request);
  return absl::NotFoundError("there is no such request");
}

absl::StatusOr<Json> Site::GetGames(const HttpRequest& request) const {
  const absl::StatusOr<StoredGames> stored =
      runs_.Games(request.Field("run"), request.Field("variant"));
  if (request.path == "/api/game") {
    RETURN_IF_ERROR(stored.status());
    ASSIGN_OR_RETURN(const int64_t number, NumberIn(request, "number"));
    return ViewGame(*stored, number);
  }
  if (absl::IsNotFound(stored.status()))
    return Json{{"total", 0}, {"games", std::vector<int>()}};
  RETURN_IF_ERROR(stored.status());
  ASSIGN_OR_RETURN(const int64_t newest, NumberIn(request, "from"));
  ASSIGN_OR_RETURN(const int64_t count,
                   NumberIn(request, "count", kMostGamesListed));
  return ListGames(*stored, newest, static_cast<int>(count));
}

// For the editor, so the position need not be possible. It has one board.
absl::StatusOr<Json> Site::GetPosition(const HttpRequest& request) const {
  ASSIGN_OR_RETURN(const NamedVariant named,
                   FindVariant(request.Field("variant")));
  const Variant& variant = *named.variant;
  std::string fen = request.Field("fen");
  if (fen.empty()) fen = variant.start_fen();
  ASSIGN_OR_RETURN(const Setup setup,
                   ParseFen(variant.rules(), fen.substr(0, fen.find('|'))));
  return Json{{"rules", RulesJson(variant)},
              {"board", BoardJson(variant.rules(), setup)},
              {"fen", fen}};
}

uint64_t Site::NextSeed() {
  const absl::MutexLock lock(mutex_);
  return random_();
}

absl::StatusOr<Json> Site::NewGame(const HttpRequest& request) {
  ASSIGN_OR_RETURN(const NamedVariant named,
                   FindVariant(request.Field("variant")));
  ASSIGN_OR_RETURN(const int64_t level,
                   NumberIn(request, "level", BrowserGame::kLevels));
  Random random(NextSeed());
  ASSIGN_OR_RETURN(const VariantPtr variant,
                   DrawVariant(named.variant, random));
  const std::string fen = request.Field("fen");
  if (fen.empty() && !CheckPlayable(*variant).ok())
    return Json{{"needs_position", true}};
  ASSIGN_OR_RETURN(
      Playthrough start,
      Playthrough::From(variant,
                        fen.empty() ? DrawStart(*variant, random) : fen));
  if (start.game().outcome().over()) {
    return BadInput("The game would be over at once, by ",
                    EndingText(start.game().outcome().ending), ".");
  }
  BrowserGame::Terms terms{request.Field("side") == "black" ? kBlack : kWhite,
                           static_cast<int>(level),
                           NetFor(*variant),
                           TrainCommandFor(*variant, named.argument),
                           options_.threads,
                           random()};
  const absl::MutexLock lock(mutex_);
  if (seats_.size() == kMostSeats) seats_.pop_back();
  const Seat& seat = *seats_.emplace_front(std::make_shared<Seat>(
      NewSeatId(), BrowserGame(std::move(start), std::move(terms))));
  return StateWithId(seat.game, seat.id);
}

absl::StatusOr<std::shared_ptr<Site::Seat>> Site::FindSeat(
    const std::string& id) {
  const absl::MutexLock lock(mutex_);
  const auto seat = std::ranges::find(seats_, id, &Seat::id);
  if (seat == seats_.end())
    return absl::NotFoundError(
        "The server no longer has this game; start a new one.");
  seats_.splice(seats_.begin(), seats_, seat);
  return seats_.front();
}

absl::StatusOr<HttpReply> Site::AtSeat(const HttpRequest& request) {
  ASSIGN_OR_RETURN(const std::shared_ptr<Seat> seat,
                   FindSeat(request.Field("id")));
  const absl::MutexLock lock(seat->mutex);
  BrowserGame& game = seat->game;
  if (request.path == "/api/play/pgn") {
    ASSIGN_OR_RETURN(std::string pgn, game.Pgn());
    return HttpReply{
        "application/x-chess-pgn", std::move(pgn),
        game.variant().rules().teams.enabled ? "game.bpgn" : "game.pgn"};
  }
  if (request.posts && request.path == "/api/play/hint")
    return AsReply(game.Hint());
  if (request.posts) RETURN_IF_ERROR(Act(request, game));
  return AsReply(StateWithId(game, seat->id));
}

std::vector<proto::Variant> Site::RunVariants() const {
  std::vector<proto::Variant> specs;
  for (const RunDirectory& run : runs_.Directories()) {
    const proto::RunRecord record =
        run.ReadRecord().value_or(proto::RunRecord());
    for (const proto::VariantRecord& stored : record.variants())
      specs.push_back(stored.variant());
  }
  return specs;
}

// The page opens on the first that was named or trained, or else has a net.
Json Site::ListVariants() const {
  std::vector<std::string> names;
  for (const NamedVariant& named : options_.variants)
    names.push_back(named.variant->name());
  for (const proto::Variant& spec : RunVariants()) names.push_back(spec.name());
  const std::string first =
      names.empty() ? FirstWithNet(options_.net) : names[0];
  names.push_back(first);
  for (const proto::Variant& spec : ShippedVariants())
    names.push_back(spec.name());
  std::vector<std::string> distinct;
  for (const std::string& name : names) {
    if (std::ranges::count(distinct, name) == 0) distinct.push_back(name);
  }
  return Json{{"variants", distinct},
              {"first", first},
              {"levels", BrowserGame::kLevels}};
}

absl::StatusOr<NamedVariant> Site::FindVariant(const std::string& name) const {
  for (const NamedVariant& named : options_.variants) {
    if (named.variant->name() == name) return named;
  }
  const std::vector<proto::Variant> trained = RunVariants();
  const auto spec = std::ranges::find(trained, name, &proto::Variant::name);
  ASSIGN_OR_RETURN(VariantPtr variant, spec == trained.end()
                                           ? LoadShippedVariant(name)
                                           : CompileVariant(*spec));
  return NamedVariant{std::move(variant), name};
}

NetChoice Site::NetFor(const Variant& variant) const {
  std::vector<std::string> places = {options_.runs.only.string()};
  if (!options_.net.empty()) places.insert(places.begin(), options_.net);
  return ChooseNet(places, variant);
}

}  // namespace wildzero
