#include <cstdlib>

#include "absl/strings/str_cat.h"
#include "engine/game/null_move.h"
#include "engine/notation/action_text.h"
#include "engine/notation/move_text.h"

namespace wildzero {
namespace {

std::string CastlingCoordinates(const Game& game, Action move) {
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
  const Rules& rules = game.rules();
  const std::string& letter = rules.kinds[move.piece()].letter;
  const bool unnamed = letter == "P";
  const std::string piece = unnamed ? "" : letter;
  const std::string target = rules.board.Name(move.to());
  if (move.type() == Action::kDrop) {
    return unnamed && move.marks() == 0 ? "@" + target
                                        : ActionText(rules, game.side(), move);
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
                      CheckSign(game, action));
}

}  // namespace wildzero
