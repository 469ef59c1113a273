#include <cstdlib>

#include "absl/strings/str_cat.h"
#include "engine/game/null_move.h"
#include "engine/notation/action_text.h"
#include "engine/notation/move_text.h"
#include "engine/notation/piece_text.h"
#include "engine/rules/with_parts.h"

namespace wildzero {
namespace {

std::string UngatedCastling(const Game& game, Action move) {
  const Rules& rules = game.rules();
  const CastlingRules& castling = rules.sides[game.side()].castling;
  const std::string from = rules.board.Name(move.from());
  if (castling.HasChoiceOfSquares()) {
    return absl::StrCat(from, rules.board.Name(move.to()), "c");
  }
  const bool like_a_step = std::abs(move.to() - move.from()) < 2;
  return from + rules.board.Name(castling.king_takes_rook || like_a_step
                                     ? game.CastlingPartner(move)
                                     : move.to());
}

// A piece that enters on the rook's square is written as the rook's move.
std::string CastlingCoordinates(const Game& game, Action move) {
  if (!move.gates()) return UngatedCastling(game, move);
  const Geometry& board = game.rules().board;
  return absl::StrCat(
      move.extra() == Action::kGateAtOrigin
          ? UngatedCastling(game, move)
          : board.Name(game.CastlingPartner(move)) + board.Name(move.from()),
      PieceLetter(game.rules(), kBlack, move.extra_value()));
}

std::string GateSan(const Game& game, Action move) {
  if (!move.gates()) return "";
  const Rules& rules = game.rules();
  const Square gate = move.extra() == Action::kGateAtOrigin
                          ? move.from()
                          : game.CastlingPartner(move);
  return absl::StrCat("/", rules.kinds[move.extra_value()].letter,
                      move.castles() ? rules.board.Name(gate) : "");
}

std::string CastlingSan(const Game& game, Action move) {
  const Rules& rules = game.rules();
  std::string text = move.type() == Action::kKingside ? "O-O" : "O-O-O";
  if (rules.sides[game.side()].castling.HasChoiceOfSquares()) {
    absl::StrAppend(&text, "/", rules.board.Name(move.to()));
  }
  return text;
}

// As much of the origin as tells `move` from others of its kind to its target.
std::string Origin(const Game& game, Action move, bool needs_file) {
  const Geometry& board = game.rules().board;
  bool rival = false;
  bool shares_file = false;
  bool shares_rank = false;
  for (const Action other : game.Legal()) {
    if (other.type() > Action::kEnPassant || other.piece() != move.piece() ||
        other.to() != move.to() || other.from() == move.from()) {
      continue;
    }
    rival = true;
    shares_file |= board.FileOf(other.from()) == board.FileOf(move.from());
    shares_rank |= board.RankOf(other.from()) == board.RankOf(move.from());
  }
  std::string name = board.Name(move.from());
  if (!shares_file) return name.substr(0, rival || needs_file ? 1 : 0);
  return shares_rank || needs_file ? name : name.substr(1);
}

std::string SanWithoutSuffix(const Game& game, Action move) {
  if (move.castles()) return CastlingSan(game, move);
  if (move.type() == Action::kRest) return "pass";
  const Rules& rules = game.rules();
  const std::string& letter = rules.kinds[move.piece()].letter;
  const bool unnamed = letter == "P";
  const std::string piece = unnamed ? "" : letter;
  const std::string target = rules.board.Name(move.to());
  if (move.type() == Action::kDrop) {
    return unnamed && move.marks() == 0 && !move.promotes()
               ? "@" + target
               : ActionText(rules, game.side(), move);
  }
  if (move.captures_on_the_way()) {
    return absl::StrCat(letter, rules.board.Name(move.from()), "x",
                        rules.board.Name(VictimOnTheWay(rules.board, move)),
                        move.captures() ? "x" : "-", target);
  }
  // The whole origin keeps a second letter from being read as a file.
  const bool long_name = letter.size() > 1 && letter[0] != '+';
  return absl::StrCat(
      piece,
      long_name ? rules.board.Name(move.from())
                : Origin(game, move, unnamed && move.captures()),
      move.captures() ? "x" : "", target,
      move.promotes() ? "=" + rules.kinds[move.arriving()].letter : "");
}

std::string BoardPrefix(const Game& game, Action action) {
  const bool named = game.rules().teams.enabled && !action.is_chance() &&
                     action.type() != Action::kPass;
  return named ? std::string{BoardLetter(action.board()), ':'} : "";
}

// A game that the other board ends is not ended by this move.
std::string_view CheckSign(const Game& game, Action move) {
  const std::unique_ptr<Game> after = game.Clone();
  after->Apply(move);
  const Outcome outcome = after->outcome();
  const bool decisive = outcome.over() && outcome.result != Result::kDraw &&
                        !MustBeClaimed(outcome.ending);
  const bool checks = after->InCheckOn(move.board());
  if (decisive && (checks || !game.rules().teams.enabled)) return "#";
  return checks ? "+" : "";
}

}  // namespace

std::string CoordinateText(const Game& game, Action action) {
  if (action == kNullMove) return "0000";
  return absl::StrCat(BoardPrefix(game, action), action.refused() ? "try:" : "",
                      action.castles()
                          ? CastlingCoordinates(game, action)
                          : ActionText(game.rules(), game.side(), action));
}

std::string SanText(const Game& game, Action action) {
  if (action == kNullMove) return "--";
  if (!action.is_move()) return CoordinateText(game, action);
  return absl::StrCat(BoardPrefix(game, action), SanWithoutSuffix(game, action),
                      GateSan(game, action), CheckSign(game, action));
}

std::vector<std::string> TurnTexts(const Game& start,
                                   std::span<const Action> actions) {
  const std::unique_ptr<Game> game = start.Clone();
  const Geometry& board = game->rules().board;
  std::vector<std::string> texts;
  for (const Action action : actions) {
    const SquareSet own =
        action.type() == Action::kWall
            ? game->Snapshot(0).Find(game->side(), ~KindSet{0})
            : 0;
    if (action.type() == Action::kWall && game->memory().wall_due &&
        !texts.empty()) {
      absl::StrAppend(&texts.back(), ",",
                      board.Name(game->memory().last_move.to()),
                      board.Name(action.to()));
    } else if (own != 0 && !game->memory().wall_due) {
      // In place of a move, the first piece stays where it is.
      const std::string idle = board.Name(First(own));
      texts.push_back(
          absl::StrCat(idle, idle, ",", idle, board.Name(action.to())));
    } else {
      texts.push_back(CoordinateText(*game, action));
    }
    game->Apply(action);
  }
  return texts;
}

}  // namespace wildzero
