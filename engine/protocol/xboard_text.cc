#include "engine/protocol/xboard_text.h"

#include <algorithm>
#include <cstdlib>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "engine/notation/move_text.h"
#include "engine/notation/piece_guide.h"
#include "engine/notation/piece_text.h"
#include "engine/protocol/engine.h"
#include "engine/util/text.h"
#include "engine/variants/catalog.h"

namespace wildzero {
namespace {

// The words of the protocol's `variant` command that need no definition.
constexpr std::string_view kVocabulary[] = {
    "normal",   "nocastle", "fischerandom", "crazyhouse",
    "losers",   "suicide",  "giveaway",     "twokings",
    "atomic",   "3check",   "shatranj",     "capablanca",
    "seirawan", "makruk",   "shogi",        "spartan"};

// XBoard's pictures, in the order of its table of pieces. The king comes last.
constexpr std::pair<std::string_view, size_t> kPictures[] = {
    {"pawn", 0},    {"knight", 1},     {"bishop", 2}, {"rook", 3},
    {"queen", 4},   {"fers", 5},       {"alfil", 6},  {"archbishop", 7},
    {"wazir", 9},   {"chancellor", 8}, {"zebra", 23}, {"camel", 24},
    {"amazon", 29}, {"gnu", 31}};
constexpr size_t kPictureCount = 44;
constexpr size_t kLancePicture = 18;  // XBoard may take it for a pawn.
// From a piece's picture to that of its promoted form.
constexpr size_t kPromotionStep = 11;

// On a board of ten ranks, the protocol counts them from 0.
std::string Renumbered(const Geometry& board, std::string_view text, int by) {
  if (board.ranks != 10) return std::string(text);
  std::string renumbered;
  while (!text.empty()) {
    const size_t digits =
        std::min(text.find_first_not_of("0123456789"), text.size());
    int rank = 0;
    if (digits <= 2 && absl::SimpleAtoi(text.substr(0, digits), &rank)) {
      absl::StrAppend(&renumbered, rank + by);
      text.remove_prefix(digits);
    } else {
      renumbered += text.front();
      text.remove_prefix(1);
    }
  }
  return renumbered;
}

// By picture, the kind that it shows. A hand holds only the first pictures, so
// with drops they go in order.
std::vector<Kind> AssignPictures(const Rules& rules) {
  std::vector<Kind> pictures(kPictureCount + 1, kNoKind);
  std::vector<Kind> homeless;
  for (Kind kind = 0; kind < rules.kind_count(); ++kind) {
    const std::string_view look = LookOf(rules, kind);
    const auto* known = std::ranges::find(
        kPictures, look, &std::pair<std::string_view, size_t>::first);
    const size_t picture = look == "king"                 ? kPictureCount
                           : known == std::end(kPictures) ? 0
                                                          : known->second;
    const bool fits = look == "king" || look == "pawn" ||
                      (picture > 0 && (!rules.has_hands() || picture <= 4));
    if (fits && pictures[picture] == kNoKind) {
      pictures[picture] = kind;
    } else {
      homeless.push_back(kind);
    }
  }
  size_t next = 1;
  for (const Kind kind : homeless) {
    while (pictures[next] != kNoKind || next == kLancePicture) ++next;
    pictures[next] = kind;
  }
  return pictures;
}

std::string PieceTable(const Rules& rules, const std::vector<Kind>& pictures) {
  std::string table;
  for (const Color color : kColors) {
    for (size_t i = 0; i < pictures.size(); ++i) {
      const bool marked = rules.marks_promotions && i > kPromotionStep &&
                          i < 2 * kPromotionStep &&
                          pictures[i - kPromotionStep] != kNoKind;
      std::string letter = pictures[i] != kNoKind
                               ? PieceLetter(rules, color, pictures[i])
                           : marked ? "~"
                                    : ".";
      std::ranges::replace(letter, '+', '^');
      table += letter;
    }
  }
  return table;
}

// The variant that lends the GUI the rules which `piece` cannot state.
std::string_view Parent(const Rules& rules) {
  const SideRules& side = rules.sides[kWhite];
  if (side.gating) return "seirawan";
  if (rules.has_hands()) return "crazyhouse";
  if (side.captures_explode) return "atomic";
  if (side.must_capture) return side.obeys_check ? "losers" : "giveaway";
  return "fairy";
}

std::string CastlingBetza(const Variant& variant, Color color) {
  const CastlingRules& castling = variant.rules().sides[color].castling;
  const SquareSet kings =
      variant.model_start().Find(color, Bit<KindSet>(castling.king)) &
      castling.rank;
  std::string text;
  if (kings == 0) return text;
  for (const Square to : Each(castling.kingside | castling.queenside)) {
    const int step = to - First(kings);
    if (step == 0) continue;
    absl::StrAppend(&text, (step > 0) == (color == kWhite) ? "irO" : "ilO",
                    std::abs(step));
  }
  return text;
}

bool CanShow(const proto::Variant& block) {
  return !block.captures().exploded_to_hand() &&
         std::ranges::none_of(block.pieces(), [](const proto::Piece& piece) {
           return piece.turns_to_wall() || !piece.first_moves().empty() ||
                  piece.promotion().as_move();
         });
}

bool CanShowSide(const SideRules& side) {
  const auto is_usual = [](const PieceRules& piece) {
    return !piece.turns_back && piece.double_moves.empty() &&
           std::ranges::all_of(piece.strides, [](const Stride& stride) {
             return stride.course == Stride::kStraight;
           });
  };
  return !side.captures_own && !side.flips && !side.unlimited_drops &&
         side.rifles == 0 && std::ranges::all_of(side.pieces, is_usual);
}

}  // namespace

bool SuitsXboard(const Variant& variant) {
  const Rules& rules = variant.rules();
  const proto::Variant& spec = variant.spec();
  return rules.alternates() && !rules.places_walls() && !rules.alice &&
         spec.start().one_of().empty() && CanShow(spec) &&
         CanShow(spec.white()) && CanShow(spec.black()) &&
         std::ranges::all_of(rules.sides, CanShowSide) &&
         std::ranges::none_of(rules.kinds, &KindName::parenthesised);
}

std::string XboardName(const proto::Variant& spec) {
  for (const std::string_view word : kVocabulary) {
    if (AnswersTo(spec, word)) return std::string(word);
  }
  return ProtocolName(spec);
}

std::vector<std::string> XboardDefinition(const Variant& variant,
                                          std::string_view fen) {
  if (std::ranges::count(kVocabulary, XboardName(variant.spec())) > 0)
    return {};
  const Rules& rules = variant.rules();
  const std::vector<Kind> pictures = AssignPictures(rules);
  size_t holdings = rules.has_hands() ? kPictureCount : 0;
  while (holdings > 0 && pictures[holdings - 1] == kNoKind) --holdings;
  std::vector<std::string> lines = {absl::StrCat(
      "setup (", PieceTable(rules, pictures), ") ", rules.board.files, "x",
      rules.board.ranks, "+", holdings, "_", Parent(rules), " ", fen)};
  for (const Color color : kColors) {
    for (const Kind kind : Each(rules.sides[color].kinds)) {
      std::string moves = XboardBetza(variant, color, kind);
      if (kind == rules.sides[color].castling.king)
        moves += CastlingBetza(variant, color);
      if (moves.empty()) continue;
      lines.push_back(
          absl::StrCat("piece ", PieceLetter(rules, color, kind), " ", moves));
    }
  }
  return lines;
}

std::string XboardMove(const Game& game, Action move) {
  const Geometry& board = game.rules().board;
  if (move.type() == Action::kRest) return "@@@@";
  if (!move.castles() || move.gates())
    return Renumbered(board, CoordinateText(game, move), -1);
  const int step = move.to() - move.from();
  if (game.rules().sides[game.side()].castling.king_takes_rook || step == 0)
    return move.type() == Action::kKingside ? "O-O" : "O-O-O";
  std::string text = board.Name(move.from()) + board.Name(move.to());
  if (std::abs(step) == 1) {
    const int inwards = move.type() == Action::kKingside ? -1 : 1;
    absl::StrAppend(&text, ",", board.Name(game.CastlingPartner(move)),
                    board.Name(move.to() + inwards));
  }
  return Renumbered(board, text, -1);
}

absl::StatusOr<Action> ParseXboardMove(const Game& game,
                                       std::string_view text) {
  for (const Action move : game.Legal()) {
    const bool special = move.castles() || move.type() == Action::kRest;
    if (special && XboardMove(game, move) == text) return move;
  }
  return ParseAction(game, Renumbered(game.rules().board, text, 1));
}

std::string XboardFen(const Game& game) {
  const std::string fen = FenOf(game);
  std::vector<std::string_view> fields = SplitWords(fen);
  if (game.rules().counts_checks() &&
      game.Snapshot(0).checks_left == game.variant().model_start().checks_left)
    fields.erase(fields.begin() + 4);
  return absl::StrJoin(fields, " ");
}

std::string FromXboardFen(std::string_view fen) {
  std::vector<std::string_view> fields = SplitWords(fen);
  if (fields.size() == 4 && absl::ascii_isdigit(fields[2][0]))
    fields.insert(fields.begin() + 2, {"-", "-"});
  return absl::StrJoin(fields, " ");
}

}  // namespace wildzero
