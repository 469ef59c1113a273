#include "tools/bench/compare/peer_text.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "engine/util/text.h"

namespace wildzero {
namespace {

// The protocol numbers ten ranks from 0.
std::string SquareText(const Geometry& board, Square square) {
  return absl::StrCat(
      std::string(1, static_cast<char>('a' + board.FileOf(square))),
      board.RankOf(square) + (board.ranks == 10 ? 0 : 1));
}

// Castling is written as the king taking its rook where it could be mistaken.
Square TargetOf(const Game& game, Action move) {
  if (!move.castles()) return move.to();
  const auto is_alike = [&](Action other) {
    return other.type() == Action::kQuiet && other.from() == move.from() &&
           other.to() == move.to();
  };
  return game.rules().sides[game.side()].castling.king_takes_rook ||
                 std::ranges::any_of(game.Legal(), is_alike)
             ? game.CastlingPartner(move)
             : move.to();
}

std::string Suffix(const Rules& rules, Action move) {
  if (!move.has_extra()) return "";
  const std::string& letter = rules.kinds[move.extra_value()].letter;
  if (letter.starts_with('+')) return "+";
  if (move.promotes() && rules.kinds[move.piece()].letter == "+" + letter)
    return "-";
  return absl::AsciiStrToLower(letter);
}

}  // namespace

std::string PeerText(const Game& game, const PeerTurn& turn) {
  const Rules& rules = game.rules();
  const auto name = [&](Square square) {
    return SquareText(rules.board, square);
  };
  const Action move = turn.move;
  if (move.type() == Action::kRest || move.type() == Action::kWall)
    return "@@@@";
  if (move.type() == Action::kDrop)
    return absl::StrCat(rules.kinds[move.arriving()].letter, "@",
                        name(move.to()));
  if (move.extra() == Action::kGateAtRook) {
    return name(game.CastlingPartner(move)) + name(move.from()) +
           Suffix(rules, move);
  }
  const std::string to = name(TargetOf(game, move));
  std::string text = name(move.from()) + to;
  // A move that places no wall has one on a1.
  if (rules.places_walls())
    absl::StrAppend(&text, ",", to, name(turn.wall ? turn.wall->to() : 0));
  return text + Suffix(rules, move);
}

std::vector<std::string> PeerTexts(const Game& game) {
  std::vector<std::string> texts;
  for (const Action move : game.Legal()) {
    std::unique_ptr<Game> after;
    if (game.rules().places_walls()) {
      after = game.Clone();
      after->Apply(move);
    }
    if (after == nullptr || !after->memory().wall_due) {
      texts.push_back(PeerText(game, {move, std::nullopt}));
      continue;
    }
    for (const Action wall : after->Legal())
      texts.push_back(PeerText(game, {move, wall}));
  }
  std::ranges::sort(texts);
  return texts;
}

CommonFen::CommonFen(std::string_view fen) {
  std::vector<std::string_view> fields = SplitWords(fen);
  std::erase_if(fields, [](std::string_view field) {
    return absl::StrContains(field, ':');
  });
  fields.resize(std::max<size_t>(fields.size(), 6));
  const size_t open = std::min(fields[0].find('['), fields[0].size());
  board = fields[0].substr(0, open);
  std::erase(board, '~');
  // An import has a rank of holes above a single rank.
  if (std::ranges::count(board, '/') == 1 &&
      board.find_first_not_of('*') == board.find('/'))
    board.erase(0, board.find('/') + 1);
  std::ranges::copy_if(fields[0].substr(open), std::back_inserter(hands),
                       absl::ascii_isalpha);
  std::ranges::sort(hands);
  side = fields[1];
  if (std::ranges::all_of(fields[3], absl::ascii_isdigit)) limit = fields[3];
  if (!absl::SimpleAtoi(fields[fields.size() - 2], &clock)) clock = -1;
}

}  // namespace wildzero
