#include "tools/web/board_json.h"

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "absl/strings/str_join.h"
#include "engine/notation/move_text.h"
#include "engine/notation/piece_guide.h"
#include "engine/notation/piece_text.h"
#include "proto/variant.pb.h"

namespace wildzero {
namespace {

constexpr int kPromotedMark = 1 << kMarkCount;

std::string SquarePlace(int board, Square square) {
  return absl::StrCat(board, ":", square);
}

Json KindJson(const Rules& rules, Kind kind) {
  const Color owner = OwnerOf(rules, kind);
  const bool ownerless = Has(rules.ownerless(), kind);
  std::vector<std::string> codes;
  for (const Color color : kColors) {
    const bool has =
        Has(rules.sides[color].kinds, kind) && !(ownerless && color == kBlack);
    codes.push_back(has ? FenPiece(rules, {kind, color}) : "");
  }
  std::vector<Json> steps;
  for (const ZonedStride& stride : rules.sides[owner].pieces[kind].strides) {
    if (stride.from != rules.board.All()) continue;
    steps.push_back(Json{{"files", stride.files},
                         {"ranks", stride.ranks},
                         {"range", stride.range},
                         {"quiet", stride.quiet},
                         {"capture", stride.capture}});
  }
  return Json{{"name", rules.kinds[kind].name},
              {"letter", rules.kinds[kind].letter},
              {"look", LookOf(rules, kind)},
              {"ownerless", ownerless},
              {"codes", codes},
              {"text", ExplainPiece(rules, kind)},
              {"steps", steps}};
}

// What a player needs to know to use the board.
std::vector<std::string_view> Notes(const Rules& rules) {
  const SideRules& side = rules.sides[kWhite];
  const std::pair<bool, std::string_view> all[] = {
      {side.must_capture, "A side that can capture must."},
      {side.captures_explode,
       "A capture also removes the captor, and all but pawns around it."},
      {side.castling.HasChoiceOfSquares() || side.castling.king_takes_rook,
       "To castle, move the king onto its rook."},
      {rules.has_hands(),
       "To drop a piece, choose it in your hand and then its square."},
      {rules.teams.enabled, "You play both seats of your team."},
      {rules.progressive,
       "Each turn has one move more than the last, unless a check ends it."},
      {!rules.dice.empty(),
       "If the pieces that are drawn have no move, any piece may move."},
      {rules.hides_enemies,
       "You see no enemy piece. Try a move; if the umpire refuses it, try "
       "another."},
  };
  std::vector<std::string_view> notes;
  for (const auto& [applies, note] : all) {
    if (applies) notes.push_back(note);
  }
  return notes;
}

std::string FaceText(const Rules& rules, KindSet face) {
  std::vector<std::string_view> names;
  for (Kind kind = 0; kind < rules.kind_count(); ++kind) {
    if (Has(face, kind)) names.push_back(rules.kinds[kind].name);
  }
  if (std::ssize(names) == rules.kind_count() || names.empty())
    return "any piece";
  return names.size() > 2 ? absl::StrCat(names[0], " class")
                          : absl::StrJoin(names, " or ");
}

// Each is a count, a kind, a colour and marks.
std::vector<std::array<int, 4>> Hands(const Setup& setup) {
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
    if (count > 0) hands.push_back({count, piece[0], piece[1], piece[2]});
  }
  return hands;
}

std::string OriginPlace(const Game& game, Action action) {
  const bool picks = action.type() == Action::kPick;
  if (action.type() == Action::kDrop ||
      (picks && action.whereabouts() == Action::kInHand)) {
    return absl::StrCat(action.board(), ":", int{game.side()}, ",",
                        action.piece(), ",", int{action.marks()});
  }
  if (picks && action.whereabouts() == Action::kOnBoard)
    return SquarePlace(action.board(), action.to());
  return action.is_move() ? SquarePlace(action.board(), action.from()) : "";
}

}  // namespace

Json RulesJson(const Variant& variant) {
  const Rules& rules = variant.rules();
  std::vector<Json> kinds;
  kinds.reserve(rules.kinds.size());
  for (Kind kind = 0; kind < rules.kind_count(); ++kind)
    kinds.push_back(KindJson(rules, kind));
  std::vector<std::string> faces;
  for (const KindSet face : rules.dice) faces.push_back(FaceText(rules, face));
  return Json{{"name", variant.name()},
              {"summary", variant.spec().summary()},
              {"notes", Notes(rules)},
              {"kinds", kinds},
              {"faces", faces}};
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
  return Json{{"files", rules.board.files}, {"ranks", rules.board.ranks},
              {"cylinder", rules.cylinder}, {"side", int{setup.side}},
              {"checked", checked},         {"checks_left", setup.checks_left},
              {"pieces", pieces},           {"hands", Hands(setup)}};
}

std::vector<Json> BoardsJson(const Game& game, const Game& view) {
  std::vector<Json> boards(game.rules().boards());
  for (int i = 0; i < std::ssize(boards); ++i)
    boards[i] = BoardJson(view.RulesOf(i), view.Snapshot(i), game.InCheckOn(i));
  return boards;
}

Json MoveJson(const Game& game, Action action, bool blind) {
  const std::string coordinates = CoordinateText(game, action);
  const int board = action.board();
  return Json{{"move", coordinates},
              {"text", blind ? coordinates : SanText(game, action)},
              {"from", OriginPlace(game, action)},
              {"to", action.is_move() ? SquarePlace(board, action.to()) : ""},
              {"rook", action.castles()
                           ? SquarePlace(board, game.CastlingPartner(action))
                           : ""},
              {"becomes",
               action.is_move() && !action.castles() ? action.arriving() : -1}};
}

void LastMoves::Note(Action action, bool shown) {
  std::vector<std::string>& places = by_board_[action.board()];
  // A gift may move the squares themselves.
  if (action.is_move() || action.type() == Action::kGift) places.clear();
  if (!action.is_move() || !shown) return;
  places.push_back(SquarePlace(action.board(), action.to()));
  if (action.type() != Action::kDrop)
    places.push_back(SquarePlace(action.board(), action.from()));
}

std::vector<std::string> LastMoves::Places() const {
  std::vector<std::string> places = by_board_[0];
  places.insert(places.end(), by_board_[1].begin(), by_board_[1].end());
  return places;
}

}  // namespace wildzero
