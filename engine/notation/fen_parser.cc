#include <algorithm>
#include <cstdlib>
#include <span>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "engine/notation/fen.h"
#include "engine/notation/part_fen.h"
#include "engine/notation/piece_text.h"
#include "engine/util/status.h"
#include "engine/util/text.h"

namespace wildzero {
namespace {

constexpr size_t kMaxFenBytes = 8192;
constexpr int kMaxCounter = 1000000;

// Takes up to three digits off the front of `text`; -1 if there are none.
int ConsumeNumber(std::string_view& text) {
  int number = -1;
  for (int i = 0; i < 3 && !text.empty() && absl::ascii_isdigit(text[0]); ++i) {
    number = std::max(number, 0) * 10 + (text[0] - '0');
    text.remove_prefix(1);
  }
  return number;
}

// In books of shogi, the counters follow the side to move.
bool SkipsRights(std::span<const std::string_view> fields) {
  return fields.size() >= 4 &&
         std::ranges::all_of(fields[2], absl::ascii_isdigit) &&
         std::ranges::all_of(fields[3], absl::ascii_isdigit);
}

class Parser {
 public:
  explicit Parser(const Rules& rules) : rules_(rules), board_(rules.board) {
    for (const Color color : kColors) {
      setup_.checks_left[color] = rules.sides[color].checks_to_win;
    }
  }

  absl::StatusOr<Setup> Parse(std::span<const std::string_view> fields) {
    if (fields.empty()) return BadInput("it is empty");
    RETURN_IF_ERROR(ParseBoard(fields[0]));
    if (fields.size() > 1) RETURN_IF_ERROR(ParseSide(fields[1]));
    size_t next = 2;
    if (!SkipsRights(fields)) {
      if (fields.size() > 2) RETURN_IF_ERROR(ParseCastling(fields[2]));
      if (fields.size() > 3) RETURN_IF_ERROR(ParseEnPassant(fields[3]));
      next = 4;
    }
    for (; next < fields.size(); ++next)
      RETURN_IF_ERROR(ParseLaterField(fields[next]));
    RETURN_IF_ERROR(FinishPartFields(rules_, setup_));
    return setup_;
  }

 private:
  absl::Status ParseSquare(std::string_view& text, int file, int rank) {
    const bool on_board = file < board_.files;
    if (absl::ConsumePrefix(&text, "*")) {
      if (!rules_.has_walls)
        return BadInput(
            "* is a wall, and this variant has none; list it in `board { holes "
            "}`");
      if (on_board) setup_.walls |= Bit(board_.At(file, rank));
      return absl::OkStatus();
    }
    ASSIGN_OR_RETURN(const Piece piece, ConsumeFenPiece(rules_, text));
    if (on_board) setup_.board[board_.At(file, rank)] = piece;
    return absl::OkStatus();
  }

  absl::Status ParseRank(std::string_view text, int rank) {
    int file = 0;
    while (!text.empty()) {
      if (const int gap = ConsumeNumber(text); gap >= 0) {
        file += gap;
        continue;
      }
      RETURN_IF_ERROR(ParseSquare(text, file++, rank));
    }
    if (file == board_.files) return absl::OkStatus();
    return BadInput("rank ", rank + 1, " has ", file, " squares, but needs ",
                    board_.files);
  }

  absl::Status ParseHands(std::string_view text) {
    if (text.empty() || text == "-") return absl::OkStatus();
    if (!rules_.has_hands()) {
      return BadInput("this variant has no hands to hold ", Quote(text));
    }
    while (!text.empty()) {
      const int count = ConsumeNumber(text);
      ASSIGN_OR_RETURN(const Piece piece, ConsumeFenPiece(rules_, text));
      int& held = setup_.hands[piece.color][piece.kind];
      held += count < 0 ? 1 : count;
      if (held > kMaxInHand) {
        return BadInput("a hand holds at most ", kMaxInHand, " of a kind");
      }
      if (piece.marks == 0) continue;
      std::vector<Piece>& marked = setup_.marked_in_hand;
      marked.insert(marked.end(), count < 0 ? 1 : count,
                    {piece.kind, piece.color, false, piece.marks});
      if (marked.size() > kMaxMarkedInHand) {
        return BadInput("the hands hold at most ", kMaxMarkedInHand,
                        " pieces with marks");
      }
    }
    return absl::OkStatus();
  }

  absl::Status ParseBoard(std::string_view text) {
    std::string_view hands;
    if (const size_t open = text.find('['); open != std::string_view::npos) {
      hands = text.substr(open + 1);
      text = text.substr(0, open);
      if (!absl::ConsumeSuffix(&hands, "]"))
        return BadInput("'[' lacks its ']'");
    }
    std::vector<std::string_view> ranks = absl::StrSplit(text, '/');
    if (std::ssize(ranks) == board_.ranks + 1 && hands.empty() &&
        (rules_.has_hands() || ranks.back().empty())) {
      hands = ranks.back();
      ranks.pop_back();
    }
    if (std::ssize(ranks) != board_.ranks) {
      return BadInput("it has ", ranks.size(), " ranks, but needs ",
                      board_.ranks);
    }
    for (int i = 0; i < board_.ranks; ++i) {
      RETURN_IF_ERROR(ParseRank(ranks[i], board_.ranks - 1 - i));
    }
    return ParseHands(hands);
  }

  absl::Status ParseSide(std::string_view text) {
    setup_.side = absl::EqualsIgnoreCase(text, "b") ? kBlack : kWhite;
    if (setup_.side == kBlack || absl::EqualsIgnoreCase(text, "w")) {
      return absl::OkStatus();
    }
    return BadInput("the side to move is ", Quote(text), "; write w or b");
  }

  // Of several kings on the rank, the one nearest the middle castles.
  Square CastlingKing(Color color) const {
    const CastlingRules& castling = rules_.sides[color].castling;
    if (!castling.enabled()) return kNoSquare;
    const auto offset = [&](Square square) {
      return std::abs(board_.FileOf(square) - board_.files / 2);
    };
    Square king = kNoSquare;
    for (const Square square : Each(
             setup_.Find(color, Bit<KindSet>(castling.king)) & castling.rank)) {
      if (king == kNoSquare || offset(square) < offset(king)) king = square;
    }
    return king;
  }

  void GrantCastling(Color color, char letter) {
    const Square king = CastlingKing(color);
    if (king == kNoSquare) return;
    const CastlingRules& castling = rules_.sides[color].castling;
    const SquareSet left = castling.rank & (Bit(king) - 1);
    const SquareSet right = castling.rank & ~left & ~Bit(king);
    SquareSet rooks = setup_.Find(color, castling.rooks) & (left | right);
    if (letter == 'k' || letter == 'q') {
      rooks &= letter == 'k' ? right : left;
    } else {
      rooks &= board_.File(letter - 'a');
    }
    if (rooks == 0) return;
    const Square rook = letter == 'k' ? Last(rooks) : First(rooks);
    setup_.castling &= ~(rook > king ? right : left);
    setup_.castling |= Bit(king) | Bit(rook);
  }

  bool NamesWing(Color color, char letter) const {
    return (letter == 'k' || letter == 'q') &&
           (rules_.sides[color].castling.enabled() ||
            !board_.Holds(letter - 'a', 0));
  }

  absl::Status ParseCastling(std::string_view text) {
    if (text == "-") return absl::OkStatus();
    for (const char written : text) {
      const char letter = absl::ascii_tolower(written);
      if (letter != 'k' && letter != 'q' && !board_.Holds(letter - 'a', 0)) {
        return BadInput("the castling rights are ", Quote(text),
                        "; write some of KQkq, the rooks' files, or -");
      }
      const Color color = letter == written ? kBlack : kWhite;
      if (rules_.has_gates && !NamesWing(color, letter)) {
        setup_.gates |= board_.File(letter - 'a') & GateRank(rules_, color) &
                        setup_.Find(color, rules_.sides[color].kinds);
      } else {
        GrantCastling(color, letter);
      }
    }
    return absl::OkStatus();
  }

  absl::Status ParseEnPassant(std::string_view field) {
    if (int limit = 0; rules_.has_count && absl::SimpleAtoi(field, &limit)) {
      if (limit < 0 || limit >= UINT8_MAX)
        return BadInput("the limit of the count is ", limit, "; write 0 to ",
                        UINT8_MAX - 1);
      setup_.memory.count_limit = limit;
      return absl::OkStatus();
    }
    for (std::string_view text = field; !text.empty() && field != "-";) {
      const Square square = board_.ConsumeSquare(text);
      if (square == kNoSquare) {
        return BadInput("the en passant field is ", Quote(field),
                        "; write a square, or -");
      }
      setup_.en_passant |= Bit(square);
    }
    return absl::OkStatus();
  }

  // "2+3" counts the checks left, and "+1+0" those given.
  absl::Status ParseChecks(std::string_view field) {
    if (!rules_.counts_checks()) {
      return BadInput("this variant counts no checks; remove ", Quote(field));
    }
    std::string_view text = field;
    const bool given = absl::ConsumePrefix(&text, "+");
    for (const Color color : kColors) {
      const int most = rules_.sides[color].checks_to_win;
      const int count = ConsumeNumber(text);
      const bool separated =
          color == kWhite ? absl::ConsumePrefix(&text, "+") : text.empty();
      if (count < 0 || count > most || !separated) {
        return BadInput("the check counter is ", Quote(field),
                        "; write the checks left, up to ", most, ", like 1+1");
      }
      setup_.checks_left[color] = given ? most - count : count;
    }
    return absl::OkStatus();
  }

  absl::Status ParseCounter(std::string_view text) {
    int number = 0;
    if (counters_ == 2 || !absl::SimpleAtoi(text, &number) || number < 0 ||
        number > kMaxCounter) {
      return BadInput(Quote(text),
                      " is out of place; a FEN ends with two "
                      "counters from 0 to ",
                      kMaxCounter);
    }
    if (counters_++ == 1) {
      setup_.move_number = std::max(number, 1);
    } else if (setup_.memory.count_limit > 0) {
      setup_.memory.count = std::min(number, UINT8_MAX);
    } else {
      setup_.quiet_plies = number;
    }
    return absl::OkStatus();
  }

  absl::Status ParseLaterField(std::string_view text) {
    if (absl::StrContains(text, ':')) {
      ASSIGN_OR_RETURN(const bool read, ParsePartField(rules_, text, setup_));
      if (!read) setup_.extras.emplace_back(text);
      return absl::OkStatus();
    }
    if (absl::StrContains(text, '+')) return ParseChecks(text);
    if (counters_ == 2 && rules_.has_hands()) return ParseHands(text);
    return ParseCounter(text);
  }

  const Rules& rules_;
  const Geometry& board_;
  Setup setup_;
  int counters_ = 0;
};

}  // namespace

absl::StatusOr<Setup> ParseFen(const Rules& rules, std::string_view fen) {
  if (fen.size() > kMaxFenBytes) {
    return BadInput("it is longer than the limit of ", kMaxFenBytes, " bytes");
  }
  fen = absl::StripSuffix(absl::StripAsciiWhitespace(fen), ";");
  return Parser(rules).Parse(SplitWords(fen));
}

bool LooksLikeFenCounter(std::string_view word) {
  return absl::StrContains(word, ':') ||
         word.find_first_not_of("0123456789+") == std::string_view::npos;
}

}  // namespace wildzero
