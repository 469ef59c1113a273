#include "tools/web/board_json.h"

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <utility>

#include "absl/strings/str_cat.h"
#include "engine/notation/move_text.h"
#include "engine/notation/piece_guide.h"
#include "engine/notation/piece_text.h"
#include "engine/rules/with_parts.h"
#include "proto/variant.pb.h"
#include "tools/web/situation.h"
#include "tools/web/turn_of.h"
#include "tools/words/rule_words.h"

namespace wildzero {
namespace {

constexpr int kPromotedMark = 1 << kMarkCount;

std::string SquarePlace(int board, Square square) {
  return absl::StrCat(board, ":", square);
}

std::vector<Square> SquaresOf(SquareSet region) {
  std::vector<Square> squares;
  for (const Square square : Each(region)) squares.push_back(square);
  return squares;
}

// Null stands for the whole board.
Json RegionJson(const Rules& rules, SquareSet region) {
  region &= rules.board.All();
  return region == rules.board.All() ? Json() : Json(SquaresOf(region));
}

// One side's piece of a kind, or null if the side has none.
Json ArmedJson(const Rules& rules, const proto::Variant& spec, Kind kind,
               Color color) {
  const bool ownerless = Has(rules.ownerless(), kind);
  if (!Has(rules.sides[color].kinds, kind) || (ownerless && color == kBlack))
    return {};
  const PieceRules& piece = rules.sides[color].pieces[kind];
  std::vector<Json> steps;
  for (const ZonedStride& stride : piece.strides) {
    steps.push_back(
        Json{{"files", stride.files},
             {"ranks", stride.ranks},
             {"range", stride.range},
             {"way", int{stride.way}},
             {"quiet", stride.quiet},
             {"capture", stride.capture},
             {"course", int{stride.course}},
             {"next", std::array{stride.next_files, stride.next_ranks}},
             {"near_hurdle", stride.hurdle_is_adjacent},
             {"from", RegionJson(rules, stride.from)},
             {"to", RegionJson(rules, stride.to)}});
  }
  return Json{{"code", FenPiece(rules, {kind, color})},
              {"text", ExplainKind(rules, spec, color, kind)},
              {"steps", steps},
              {"region", RegionJson(rules, piece.region)},
              {"wraps", rules.cylinder || piece.cylindrical},
              {"bounces", piece.reflective}};
}

Json KindJson(const Rules& rules, const proto::Variant& spec, Kind kind) {
  return Json{
      {"name", rules.kinds[kind].name},
      {"letter", rules.kinds[kind].letter},
      {"look", LookOf(rules, kind)},
      {"ownerless", Has(rules.ownerless(), kind)},
      {"sides", std::vector<Json>{ArmedJson(rules, spec, kind, kWhite),
                                  ArmedJson(rules, spec, kind, kBlack)}}};
}

// Each is a count, a kind, a colour and marks. A count of 0 has no limit.
std::vector<std::array<int, 4>> Hands(const Rules& rules, const Setup& setup) {
  std::map<std::array<int, 3>, int> counts;
  for (const Color color : kColors) {
    for (Kind kind = 0; kind < kMaxKinds; ++kind)
      counts[{kind, color, 0}] = setup.hands[color][kind];
  }
  for (const Piece& piece : setup.marked_in_hand) {
    --counts[{piece.kind, piece.color, 0}];
    ++counts[{piece.kind, piece.color, piece.marks}];
  }
  std::vector<std::array<int, 4>> hands;
  for (const auto& [piece, count] : counts) {
    const SideRules& side = rules.sides[piece[1]];
    const bool unlimited = side.unlimited_drops && Has(side.kinds, piece[0]) &&
                           side.pieces[piece[0]].drop_region != 0;
    if (count > 0 || unlimited)
      hands.push_back({count, piece[0], piece[1], piece[2]});
  }
  return hands;
}

// Whether it takes a piece from one place to another.
bool Travels(Action action) {
  return action.is_move() && action.type() != Action::kRest;
}

// The kind that tells it from others between the same places, or -1.
int TellingKind(Action action) {
  if (action.gates()) return action.extra_value();
  return Travels(action) && !action.castles() ? action.arriving() : -1;
}

std::string OriginPlace(const Game& game, Action action) {
  const bool picks = action.type() == Action::kPick;
  if (action.type() == Action::kDrop ||
      (picks && action.whereabouts() == Action::kInHand)) {
    return absl::StrCat(action.board(), ":", int{game.side()}, ",",
                        action.piece(), ",", int{action.marks()});
  }
  if (action.type() == Action::kWall ||
      (picks && action.whereabouts() == Action::kOnBoard))
    return SquarePlace(action.board(), action.to());
  return Travels(action) ? SquarePlace(action.board(), action.from()) : "";
}

Json EventJson(const Event& event, int board, const std::string& number,
               bool yours) {
  std::vector<std::string> blast;
  for (const Square square : event.blast)
    blast.push_back(SquarePlace(board, square));
  return Json{
      {"type", event.type},   {"number", number},   {"text", event.text},
      {"words", event.words}, {"call", event.call}, {"face", event.face},
      {"card", event.card},   {"blast", blast},     {"yours", yours}};
}

}  // namespace

Json RulesJson(const Rules& rules, const proto::Variant& spec) {
  std::vector<Json> kinds;
  kinds.reserve(rules.kinds.size());
  for (Kind kind = 0; kind < rules.kind_count(); ++kind)
    kinds.push_back(KindJson(rules, spec, kind));
  std::vector<std::string> faces;
  for (const KindSet face : rules.dice) faces.push_back(FaceWords(rules, face));
  Sentences notes = ExplainPlay(rules, spec);
  Append(notes, ExplainControls(rules));
  return Json{{"name", spec.name()},
              {"summary", spec.summary()},
              {"goals", ExplainGoals(rules, spec)},
              {"notes", notes},
              {"kinds", kinds},
              {"faces", faces},
              {"worst_move", rules.worst_move}};
}

Json RulesJson(const Variant& variant) {
  return RulesJson(variant.rules(), variant.spec());
}

Json BoardJson(const Rules& rules, const Setup& setup, bool in_check) {
  std::vector<std::array<int, 4>> pieces;
  for (Square square = 0; square < rules.board.squares(); ++square) {
    const Piece& piece = setup.board[square];
    if (piece.empty()) continue;
    pieces.push_back({square, piece.kind, piece.color,
                      piece.marks | (piece.promoted ? kPromotedMark : 0)});
  }
  std::vector<int> checked;
  for (const Square square :
       Each(setup.Find(setup.side, rules.sides[setup.side].royals))) {
    if (in_check) checked.push_back(square);
  }
  const std::array goals = {SquaresOf(rules.sides[kWhite].goal.region),
                            SquaresOf(rules.sides[kBlack].goal.region)};
  return Json{
      {"files", rules.board.files},
      {"ranks", rules.board.ranks},
      {"cylinder", rules.cylinder},
      {"side", int{setup.side}},
      {"checked", checked},
      {"checks_left", setup.checks_left},
      {"pieces", pieces},
      {"hands", Hands(rules, setup)},
      {"goals", goals},
      {"holes", SquaresOf(rules.holes)},
      {"walls", SquaresOf(setup.walls & ~rules.holes)},
      {"duck", HasDuck(rules)},
      {"gates", SquaresOf(setup.gates)},
      {"second", rules.alice ? Json(SquaresOf(setup.second_board)) : Json()}};
}

std::vector<Json> BoardsJson(const Game& game, const Game& view) {
  std::vector<Json> boards(game.rules().boards());
  for (int i = 0; i < std::ssize(boards); ++i) {
    boards[i] = BoardJson(view.RulesOf(i), view.Snapshot(i), game.InCheckOn(i));
    if (game.rules().teams.clock > 0)
      boards[i]["ticks"] = TurnOf(game).clocks[i];
  }
  return boards;
}

Json MoveJson(const Game& game, Action action, bool blind) {
  const int board = action.board();
  return Json{{"move", CoordinateText(game, action)},
              {"text", ChoiceText(game, action, blind)},
              {"from", OriginPlace(game, action)},
              {"to", Travels(action) ? SquarePlace(board, action.to()) : ""},
              {"rook", action.castles()
                           ? SquarePlace(board, game.CastlingPartner(action))
                           : ""},
              {"via", action.captures_on_the_way()
                          ? SquarePlace(board, VictimOnTheWay(
                                                   game.rules().board, action))
                          : ""},
              {"becomes", TellingKind(action)}};
}

Json TurnJson(const Game& game, bool open, bool blind) {
  std::vector<Json> options;
  for (const Action action : open ? game.Choices() : ActionList())
    options.push_back(MoveJson(game, action, blind));
  return Json{{"options", options},
              {"instructions", open ? Instructions(game) : ""},
              {"restricted", open && IsRestricted(game)},
              {"series", SeriesWords(game)}};
}

Json Chronicle::Open(const Game& start) const {
  return EventJson(TellStart(start), start.board(), "", false);
}

Json Chronicle::Follow(Game& game, Action action) {
  const int board = action.board();
  game.TurnTo(board);
  const Event event = Tell(game, action, viewer_);
  std::string number = absl::StrCat(game.move_number(), ".");
  if (event.type.empty() || std::exchange(numbered_, number) == number)
    number = "";
  const bool yours = !action.is_chance() && !action.refused() &&
                     viewer_.Plays(game.chooser(), board);
  const bool begins_turn = !game.memory().mid_turn();
  game.Apply(action);

  std::vector<std::string>& places = last_by_board_[board];
  // A gift may move the squares themselves.
  const bool builds = action.type() == Action::kWall;
  if (((action.is_move() || builds) && begins_turn) ||
      action.type() == Action::kGift)
    places.clear();
  if ((Travels(action) || builds) && event.seen) {
    places.push_back(SquarePlace(board, action.to()));
    if (action.type() < Action::kDrop)
      places.push_back(SquarePlace(board, action.from()));
  }
  return EventJson(event, board, number, yours);
}

std::vector<std::string> Chronicle::LastPlaces() const {
  std::vector<std::string> places = last_by_board_[0];
  places.insert(places.end(), last_by_board_[1].begin(),
                last_by_board_[1].end());
  return places;
}

}  // namespace wildzero
