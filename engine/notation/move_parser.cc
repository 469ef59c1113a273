#include <optional>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "engine/notation/action_text.h"
#include "engine/notation/game_fen.h"
#include "engine/notation/move_text.h"
#include "engine/notation/piece_text.h"
#include "engine/util/status.h"
#include "engine/util/text.h"

namespace wildzero {
namespace {

constexpr size_t kLongestMove = 60;
constexpr size_t kMostHints = 12;

// Without check marks and annotations, and with plain hyphens and letters.
std::string Tidy(std::string_view written) {
  std::string text = absl::StrReplaceAll(written, {{"\u2010", "-"},
                                                   {"\u2011", "-"},
                                                   {"\u2013", "-"},
                                                   {"\u00d7", "x"},
                                                   {"\u2654", "K"},
                                                   {"\u2655", "Q"},
                                                   {"\u2656", "R"},
                                                   {"\u2657", "B"},
                                                   {"\u2658", "N"},
                                                   {"\u2659", ""},
                                                   {"e.p.", ""}});
  text.erase(text.find_last_not_of("+#!?") + 1);
  return text;
}

// What a move's text says about it.
struct Pattern {
  bool Matches(const Rules& rules, Action move) const {
    if (move.gates() || move.captures_on_the_way()) return false;
    if (move.to() != to || (!drop && !Has(origins, move.from()))) return false;
    if (drop ? move.type() != Action::kDrop
             : move.type() > Action::kEnPassant) {
      return false;
    }
    const bool any_piece = piece.empty() && !HasSeveral(origins) && !drop;
    const std::optional<Piece> named =
        ParsePieceLetter(rules, piece.empty() ? "P" : piece);
    if (!any_piece &&
        !(named && named->kind == (drop ? move.arriving() : move.piece()) &&
          (!drop || named->marks == move.marks()))) {
      return false;
    }
    if (drop || !move.promotes()) return promotion.empty();
    return ParsePieceLetter(rules, promotion).value_or(Piece()).kind ==
           move.arriving();
  }

  std::string piece;
  std::string promotion;
  SquareSet origins = 0;
  Square to = kNoSquare;
  bool drop = false;
};

// The squares that a file, a rank, both or neither stand for.
SquareSet ParseOrigin(const Geometry& board, std::string_view text) {
  if (text.empty()) return board.All();
  std::string region(text);
  if (absl::ascii_isdigit(text[0])) region = absl::StrCat("rank ", text);
  if (text.size() == 1 && absl::ascii_islower(text[0]))
    region = "file " + region;
  return board.ParseRegion(region).value_or(0);
}

// How much of the text before a move's target names its piece. A name of
// several letters is followed by a whole square.
size_t PieceLength(std::string_view head) {
  const size_t first = head.starts_with('+') ? 1 : 0;
  if (head.size() <= first || !absl::ascii_isupper(head[first])) return 0;
  const size_t digit = head.find_first_of("0123456789");
  return digit != std::string_view::npos && digit > first + 2 ? digit - 1
                                                              : first + 1;
}

// Reads from the end, where the target is.
std::optional<Pattern> ParsePattern(const Geometry& board,
                                    std::string_view text) {
  const size_t last_digit = text.find_last_of("0123456789");
  if (last_digit == std::string_view::npos) return std::nullopt;
  const size_t file = text.find_last_not_of("0123456789", last_digit);
  if (file == std::string_view::npos) return std::nullopt;
  Pattern pattern;
  std::string_view rest = text.substr(file);
  pattern.to = board.ConsumeSquare(rest);
  pattern.promotion = absl::AsciiStrToUpper(rest);
  std::erase_if(pattern.promotion,
                [](char c) { return absl::StrContains("=()/", c); });

  std::string_view head = text.substr(0, file);
  pattern.drop = absl::ConsumeSuffix(&head, "@");
  if (!head.empty() && absl::StrContains("x-:", head.back()))
    head.remove_suffix(1);
  const size_t length = pattern.drop ? head.size() : PieceLength(head);
  pattern.piece = head.substr(0, length);
  head.remove_prefix(length);
  pattern.origins = ParseOrigin(board, head);
  return pattern;
}

bool NamesCastling(const Game& game, Action move, std::string_view text) {
  const Geometry& board = game.rules().board;
  const std::string lower = absl::AsciiStrToLower(text);
  const std::string from = board.Name(move.from());
  const std::string to = board.Name(move.to());
  if (lower == from + to ||
      lower == from + board.Name(game.CastlingPartner(move))) {
    return true;
  }
  std::string wing(absl::StripSuffix(lower, "/" + to));
  absl::StrReplaceAll({{"0", "o"}, {"-", ""}}, &wing);
  return wing == (move.type() == Action::kKingside ? "oo" : "ooo");
}

bool NamesExactly(const Game& game, Action move, std::string_view text) {
  const std::string written = Tidy(SanText(game, move));
  std::string_view bare = written;
  ConsumeBoard(game, bare);
  return bare ==
         absl::StrReplaceAll(text, {{"0-0-0", "O-O-O"}, {"0-0", "O-O"}});
}

std::vector<Action> MatchSan(const Game& game, const ActionList& legal,
                             std::string_view text) {
  std::vector<Action> matches;
  if (const auto pattern = ParsePattern(game.rules().board, text)) {
    for (const Action move : legal) {
      if (pattern->Matches(game.rules(), move)) matches.push_back(move);
    }
    // A pawn's capture always names its origin.
    if (pattern->piece.empty() &&
        pattern->origins == game.rules().board.All()) {
      std::erase_if(matches, [](Action move) { return move.captures(); });
    }
  }
  if (!matches.empty()) return matches;
  for (const Action move : legal) {
    if (move.castles() && !move.gates() && NamesCastling(game, move, text))
      matches.push_back(move);
  }
  if (!matches.empty()) return matches;
  for (const Action move : legal) {
    const bool is_unusual = move.gates() || move.captures_on_the_way() ||
                            move.type() == Action::kRest;
    if (is_unusual && NamesExactly(game, move, text)) matches.push_back(move);
  }
  return matches;
}

std::optional<Action> MatchCoordinates(const Game& game,
                                       const ActionList& legal,
                                       std::string_view text) {
  const std::string lower = absl::AsciiStrToLower(text);
  std::string_view rest = lower;
  const Square from = game.rules().board.ConsumeSquare(rest);
  // "B1c3" is SAN, but "B1C3" is coordinates.
  const bool like_san = !text.empty() && absl::ascii_isupper(text[0]) &&
                        text != absl::AsciiStrToUpper(text);
  for (const Action action : legal) {
    const bool could_be = action.type() >= Action::kDrop ||
                          action.extra() == Action::kGateAtRook ||
                          (action.from() == from && !like_san);
    if (!could_be) continue;
    const std::string written = CoordinateText(game, action);
    std::string_view bare = written;
    ConsumeBoard(game, bare);
    if (absl::EqualsIgnoreCase(bare, text)) return action;
  }
  return std::nullopt;
}

template <typename Actions>
std::vector<std::string> Texts(const Game& game, const Actions& actions) {
  std::vector<std::string> texts;
  for (const Action action : actions)
    texts.push_back(CoordinateText(game, action));
  return texts;
}

absl::Status Illegal(const Game& game, const ActionList& legal,
                     std::string_view text) {
  std::vector<std::string> names = Texts(game, legal);
  std::string hint = "; the game is over";
  if (legal.size() > kMostHints) {
    for (const Action action : legal) names.push_back(SanText(game, action));
    hint = SuggestName(text, names);
  } else if (!legal.empty()) {
    hint = "; the legal moves are " + absl::StrJoin(names, " ");
  }
  return BadInput(Quote(text), " is not a legal move in ", FenOf(game), hint);
}

absl::StatusOr<Action> ParseRefusal(const Game& game, std::string_view text) {
  const std::optional<Action> tried =
      game.Legal().empty() ? std::nullopt
                           : MatchCoordinates(game, game.Choices(), text);
  if (!tried) return BadInput(Quote(text), " cannot be tried in ", FenOf(game));
  const Action action = game.Attempt(*tried);
  if (action.refused()) return action;
  return BadInput(Quote(text), " is legal in ", FenOf(game),
                  "; write it without try:");
}

}  // namespace

std::string_view WithoutMoveNumber(std::string_view word) {
  const size_t digits = word.find_first_not_of("0123456789");
  // Four zeros are a null move.
  if (digits == std::string_view::npos) return word == "0000" ? word : "";
  std::string_view rest = word.substr(digits);
  const size_t before = rest.size();
  while (absl::ConsumePrefix(&rest, ".") ||
         absl::ConsumePrefix(&rest, "\u2026")) {
  }
  return rest.size() < before ? rest : word;
}

int ConsumeBoard(const Game& game, std::string_view& text) {
  for (int board = 0; game.rules().teams.enabled && board < 2; ++board) {
    if (absl::StartsWithIgnoreCase(text,
                                   std::string{BoardLetter(board), ':'})) {
      text.remove_prefix(2);
      return board;
    }
  }
  return game.board();
}

absl::StatusOr<Action> ParseAction(const Game& game, std::string_view written) {
  const ActionList legal = game.Legal();
  std::string_view rest = written;
  if (ConsumeBoard(game, rest) != game.board() && !legal.empty()) {
    return BadInput(Quote(written), " is out of turn: board ",
                    std::string(1, BoardLetter(game.board())),
                    " is to move in ", FenOf(game));
  }
  if (rest.size() > kLongestMove) return Illegal(game, legal, rest);
  if (absl::ConsumePrefix(&rest, "try:")) return ParseRefusal(game, rest);
  const std::string text = absl::StrReplaceAll(rest, {{"card:10", "card:T"}});
  if (const auto action = MatchCoordinates(game, legal, text)) return *action;
  const std::vector<Action> matches = MatchSan(game, legal, Tidy(text));
  if (matches.empty()) return Illegal(game, legal, text);
  if (matches.size() == 1) return matches[0];
  return BadInput(Quote(text), " is ambiguous in ", FenOf(game),
                  "; it could be ",
                  absl::StrJoin(Texts(game, matches), " or "));
}

absl::StatusOr<Action> ParseChoice(const Game& game, std::string_view written) {
  absl::StatusOr<Action> action = ParseAction(game, written);
  if (action.ok() || ConsumeBoard(game, written) != game.board()) return action;
  const absl::StatusOr<Action> refusal = ParseRefusal(game, written);
  return refusal.ok() ? refusal : action;
}

}  // namespace wildzero
