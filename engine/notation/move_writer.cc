#include <cstdlib>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "engine/notation/move_text.h"

namespace wildzero {
namespace {

std::string RollText(Action roll) {
  return absl::StrCat("roll:", roll.to() + 1, roll.from() == 1 ? "-worst" : "");
}

std::string CastlingCoordinates(const Game& game, Action move) {
  const Rules& rules = game.rules();
  const CastlingRules& castling = rules.sides[game.mover()].castling;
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
  if (rules.sides[game.mover()].castling.HasChoiceOfSquares()) {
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
  if (move.type() == Action::kDrop) return absl::StrCat(piece, "@", target);
  return absl::StrCat(
      piece, Origin(game, move, unnamed && move.captures()),
      move.captures() ? "x" : "", target,
      move.promotes() ? "=" + rules.kinds[move.arriving()].letter : "");
}

}  // namespace

std::string CoordinateText(const Game& game, Action action) {
  if (action.type() == Action::kRoll) return RollText(action);
  if (action.castles()) return CastlingCoordinates(game, action);
  const Rules& rules = game.rules();
  const std::string& letter = rules.kinds[action.arriving()].letter;
  const std::string target = rules.board.Name(action.to());
  if (action.type() == Action::kDrop) return absl::StrCat(letter, "@", target);
  const KindSet choices =
      rules.sides[game.mover()].pieces[action.piece()].promotes_to;
  std::string promotion =
      action.promotes() ? absl::AsciiStrToLower(letter) : "";
  if (promotion.starts_with('+') && !HasSeveral(choices)) promotion = "+";
  return absl::StrCat(rules.board.Name(action.from()), target, promotion);
}

std::string SanText(const Game& game, Action action) {
  if (action.type() == Action::kRoll) return RollText(action);
  const std::unique_ptr<Game> after = game.Clone();
  after->Apply(action);
  const Outcome outcome = after->outcome();
  std::string text = SanWithoutSuffix(game, action);
  if (outcome.over() && outcome.result != Result::kDraw &&
      outcome.ending < Ending::kRepetition) {
    return text + "#";
  }
  return after->in_check() ? text + "+" : text;
}

}  // namespace wildzero
