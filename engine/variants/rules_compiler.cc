#include "engine/variants/rules_compiler.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/strip.h"
#include "engine/messages/error_location.h"
#include "engine/util/checksum.h"
#include "engine/util/status.h"
#include "engine/util/text.h"
#include "engine/variants/inheritance.h"
#include "engine/variants/magic_compiler.h"
#include "engine/variants/parts_compiler.h"
#include "engine/variants/side_compiler.h"
#include "engine/variants/traits.h"

namespace wildzero {
namespace {

constexpr size_t kLongestLetter = 4;
constexpr int kMaxDieFaces = 20;
constexpr int kMaxCount = 10000;

absl::StatusOr<Geometry> CompileBoard(const proto::Board& spec) {
  const Geometry board{spec.files(), spec.ranks()};
  if (!board.IsPossible()) {
    return AtField(
        {"board"},
        BadInput("a board of ", board.files, "x", board.ranks,
                 " is not possible; use at most ", kMaxFiles, " files and ",
                 kMaxSquares, " squares, and two ranks or more"));
  }
  return board;
}

// Rewrites the literal regions of a `black` block as Black sees them.
absl::Status FlipRegions(const Geometry& board, proto::Variant& block) {
  for (Names* region : RegionsOf(block)) {
    ASSIGN_OR_RETURN(const SquareSet squares,
                     FindRegion(board, *region, kBlack));
    if (squares == 0) continue;
    region->Clear();
    for (const Square square : Each(squares)) {
      region->Add(board.Name(square));
    }
  }
  return absl::OkStatus();
}

absl::Status CheckColorBlock(std::string_view name, proto::Variant block) {
  block.clear_pieces();
  block.clear_check();
  block.clear_castling();
  block.clear_captures();
  block.clear_drops();
  block.clear_win();
  block.clear_walls();
  block.mutable_turns()->clear_moves();
  block.mutable_turns()->clear_pass();
  if (block.turns().ByteSizeLong() == 0) block.clear_turns();
  if (block.ByteSizeLong() == 0) return absl::OkStatus();
  return AtField({name},
                 BadInput("`", name,
                          "` may hold only pieces, check, castling,"
                          " captures, drops, walls, win, and the `moves` and "
                          "`pass` of turns; move the rest out"));
}

absl::StatusOr<SideSpecs> SplitByColor(const proto::Variant& spec,
                                       const Geometry& board) {
  RETURN_IF_ERROR(CheckColorBlock("white", spec.white()));
  RETURN_IF_ERROR(CheckColorBlock("black", spec.black()));
  proto::Variant black = spec.black();
  RETURN_IF_ERROR(AtField({"black"}, FlipRegions(board, black)));
  return SideSpecs{WithColorBlock(spec, spec.white()),
                   WithColorBlock(spec, black)};
}

// An i would be taken for the mark of an intelligent piece.
std::optional<KindName> ParseLetter(const proto::Piece& piece) {
  std::string_view text = piece.letter();
  const bool parenthesised = text.starts_with('(') && text.ends_with(')');
  if (parenthesised) text = text.substr(1, text.size() - 2);
  const std::string_view bare =
      parenthesised ? text : absl::StripPrefix(text, "+");
  if (bare.empty() || bare.size() > (parenthesised ? kLongestLetter : 1) ||
      !std::ranges::all_of(bare, absl::ascii_isalpha) ||
      absl::StrContainsIgnoreCase(bare.substr(1), 'i')) {
    return std::nullopt;
  }
  std::string letter = absl::AsciiStrToLower(text);
  letter[text.size() - bare.size()] = absl::ascii_toupper(bare[0]);
  return KindName{piece.name(), letter, parenthesised};
}

absl::Status AddKind(const proto::Piece& piece, std::vector<KindName>& kinds) {
  if (piece.name().empty()) {
    return AtField({"pieces", ""}, BadInput("give every piece a `name`"));
  }
  const std::optional<KindName> added = ParseLetter(piece);
  if (!added) {
    return AtField(
        {"pieces", piece.name(), "letter"},
        BadInput(
            "give the piece ", Quote(piece.name()),
            " a `letter` from A to Z, with or without a + before, or up to ",
            kLongestLetter, " in parentheses with no i after the first"));
  }
  const std::string& letter = added->letter;
  for (const KindName& kind : kinds) {
    const bool same_piece = absl::EqualsIgnoreCase(kind.name, piece.name());
    if (same_piece && kind.letter == letter) return absl::OkStatus();
    if (same_piece || kind.letter == letter) {
      return AtField(
          {"letter", piece.letter()},
          BadInput(Quote(piece.name()), " (", letter, ") clashes with ",
                   Quote(kind.name), " (", kind.letter,
                   "); give each piece one letter of its own"));
    }
  }
  if (kinds.size() == kMaxKinds) {
    return AtField({"pieces", piece.name()},
                   BadInput("use at most ", kMaxKinds, " kinds of piece"));
  }
  kinds.push_back(*added);
  return absl::OkStatus();
}

absl::Status CollectKinds(const SideSpecs& sides, Rules& rules) {
  for (const Color color : kColors) {
    for (const proto::Piece& piece : sides[color].pieces()) {
      if (piece.remove()) continue;
      RETURN_IF_ERROR(
          AtField({kColorBlocks[color]}, AddKind(piece, rules.kinds)));
    }
  }
  if (!rules.kinds.empty()) return absl::OkStatus();
  return BadInput(
      "the variant has no pieces; add `parent: \"chess\"`, or list "
      "them under `pieces`");
}

absl::Status CompileDraws(const proto::Draw& spec, Rules& rules) {
  for (const auto& [field, count] :
       {std::pair("repetitions", spec.repetitions()),
        std::pair("quiet_moves", spec.quiet_moves()),
        std::pair("plies", spec.plies())}) {
    RETURN_IF_ERROR(AtField({"draw"}, CheckRange(field, count, 0, kMaxCount)));
  }
  if (spec.repetitions() == 1)
    return AtField({"draw", "repetitions"},
                   BadInput("`repetitions` cannot be 1"));
  rules.repetitions = spec.repetitions();
  rules.repeater = static_cast<Verdict>(spec.repeater());
  rules.quiet_plies = 2 * spec.quiet_moves();
  rules.max_plies = spec.plies();
  rules.dead_material = static_cast<DeadMaterial>(spec.dead_material());
  rules.tiebreak = static_cast<Verdict>(spec.tiebreak());
  rules.black_points = spec.black_points();
  return Refuse(
      {{spec.tiebreak() == proto::WINS || spec.tiebreak() == proto::LOSES,
        "tiebreak",
        "a draw happens to both sides; use WHITE_LOSES, BLACK_LOSES, "
        "FEWER_PIECES_WIN or MORE_POINTS_WIN"},
       {!std::isfinite(spec.black_points()), "black_points",
        "`black_points` must be a number"}});
}

absl::Status CompileTurns(const proto::Variant& spec, Rules& rules) {
  rules.progressive = spec.turns().progressive();
  rules.last_turn = spec.turns().last_turn();
  if (rules.last_turn < 1 || rules.last_turn > 100) {
    return AtField({"last_turn"}, BadInput("`last_turn` runs from 1 to 100"));
  }
  if (spec.dice().faces_size() > kMaxDieFaces) {
    return AtField({"faces"}, BadInput("use at most ", kMaxDieFaces, " faces"));
  }
  for (const proto::Dice::Face& face : spec.dice().faces()) {
    ASSIGN_OR_RETURN(const KindSet kinds,
                     AtField({"dice"}, FindKinds(rules, face.pieces())));
    rules.dice.push_back(kinds == 0 ? ~KindSet{0} : kinds);
  }
  rules.worst_move = spec.dice().worst_move();
  rules.deck = spec.dice().deck();
  if ((rules.worst_move || rules.deck) && rules.dice.empty())
    rules.dice = {~KindSet{0}};
  if (spec.teams().enabled()) {
    RETURN_IF_ERROR(AtField(
        {"teams"}, CheckRange("clock", spec.teams().clock(), 0, kMaxCount)));
    rules.teams = {true, spec.teams().order() == proto::Teams::BOARD_BY_BOARD,
                   spec.teams().waiting(), spec.teams().bonus_points(),
                   spec.teams().clock()};
  }
  rules.fog = spec.hidden().fog();
  rules.hides_enemies = spec.hidden().enemy_pieces() || rules.fog;
  return absl::OkStatus();
}

absl::Status CheckCombination(const Rules& rules, Color color) {
  const SideRules& side = rules.sides[color];
  const SideRules& enemy = rules.sides[Other(color)];
  if (side.checks_to_win > 0 && (!enemy.obeys_check || !side.may_give_check)) {
    return AtField({"checks"},
                   BadInput(ColorName(color),
                            " can never give check, so"
                            " cannot win by checks; remove `checks`"));
  }
  if (side.must_drop && !side.drops) {
    return AtField({"drops", "compulsory"},
                   BadInput("compulsory drops need `enabled: true`"));
  }
  if (side.goal.reply && rules.progressive) {
    return AtField({"goal_reply"},
                   BadInput("`goal_reply` needs turns of one move;"
                            " remove it, or `progressive`"));
  }
  return absl::OkStatus();
}

proto::Variant WithoutNotation(proto::Variant spec) {
  spec.clear_name();
  spec.clear_summary();
  spec.clear_aliases();
  spec.clear_uci_name();
  spec.clear_pgn_name();
  spec.clear_start();
  spec.mutable_castling()->clear_king_takes_rook();
  return spec;
}

Symmetry FindSymmetry(SideSpecs sides, const Rules& rules) {
  const auto alike = [&] {
    return CanonicalText(sides[kWhite]) == CanonicalText(sides[kBlack]);
  };
  if (alike()) return MovesMirror(rules) ? Symmetry::kFlipped : Symmetry::kNone;
  for (proto::Variant& side : sides) side.mutable_win()->clear_king_reaches();
  const bool one_goal =
      rules.sides[kWhite].goal.region == rules.sides[kBlack].goal.region;
  return alike() && one_goal && !HasForwardPieces(rules) ? Symmetry::kSame
                                                         : Symmetry::kNone;
}

}  // namespace

std::vector<Names*> RegionsOf(proto::Variant& spec) {
  std::vector<Names*> regions = {spec.mutable_drops()->mutable_region(),
                                 spec.mutable_win()->mutable_king_reaches()};
  if (spec.drops().first_region_size() > 0)
    regions.push_back(spec.mutable_drops()->mutable_first_region());
  if (spec.has_walls())
    regions.push_back(spec.mutable_walls()->mutable_region());
  for (proto::Connection& connection : *spec.mutable_win()->mutable_connect()) {
    regions.push_back(connection.mutable_from());
    regions.push_back(connection.mutable_to());
  }
  for (proto::Piece& piece : *spec.mutable_pieces()) {
    regions.push_back(piece.mutable_region());
    regions.push_back(piece.mutable_drop_region());
    regions.push_back(piece.mutable_promotion()->mutable_region());
    regions.push_back(piece.mutable_promotion()->mutable_forced_region());
    for (proto::ZoneMoves& zone : *piece.mutable_zone_moves()) {
      regions.push_back(zone.mutable_from());
      regions.push_back(zone.mutable_to());
    }
    if (piece.has_chase())
      regions.push_back(piece.mutable_chase()->mutable_chased_freely_in());
  }
  return regions;
}

absl::StatusOr<Rules> CompileRules(proto::Variant spec, Shape shape) {
  if ((shape & kCylinderShape) != 0) spec.mutable_board()->set_cylinder(true);
  if ((shape & kTallShape) != 0) {
    spec.mutable_board()->set_ranks(spec.board().ranks() + 1);
  }
  Rules rules;
  rules.shape = shape;
  rules.cylinder = spec.board().cylinder();
  ASSIGN_OR_RETURN(rules.board, CompileBoard(spec.board()));
  ASSIGN_OR_RETURN(const SideSpecs sides, SplitByColor(spec, rules.board));
  RETURN_IF_ERROR(CollectKinds(sides, rules));
  for (const Color color : kColors) {
    ASSIGN_OR_RETURN(rules.sides[color],
                     AtField({kColorBlocks[color]},
                             CompileSide(rules, sides[color], color)));
    const proto::Captures& captures = sides[color].captures();
    rules.marks_promotions |= captures.to_hand() && !captures.keep_promotion();
  }
  RETURN_IF_ERROR(CompileDraws(spec.draw(), rules));
  RETURN_IF_ERROR(CompileTurns(spec, rules));
  RETURN_IF_ERROR(CompileMagic(spec, rules));
  rules.plain = !rules.progressive && rules.dice.empty() && !rules.magic &&
                !rules.teams.enabled && !rules.hides_enemies;
  RETURN_IF_ERROR(CheckTurnRules(rules));
  for (const Color color : kColors) {
    RETURN_IF_ERROR(
        AtField({kColorBlocks[color]}, CheckCombination(rules, color)));
  }
  rules.knights = KindsMovingAs(rules, "N");
  rules.bishops = KindsMovingAs(rules, "B");
  rules.rooks = KindsMovingAs(rules, "R");
  rules.symmetry = FindSymmetry(sides, rules);
  rules.mirrors = MovesMirror(rules) && RegionsMirror(rules);
  rules.only_riders = !AnyStride(rules, Stride::kLame);
  rules.progress_is_final =
      ProgressIsFinal(rules) || spec.draw().repetitions_since_progress();
  RETURN_IF_ERROR(CompileParts(sides, rules));
  return rules;
}

std::string Fingerprint(const proto::Variant& spec) {
  const proto::Variant rules = WithoutNotation(spec);
  // A colour block can restore a default, which only that side's text shows.
  std::string text = CanonicalText(rules);
  for (const proto::Variant& block : {rules.white(), rules.black()}) {
    absl::StrAppend(&text, "\n", CanonicalText(WithColorBlock(rules, block)));
  }
  return Sha256(text).substr(0, 16);
}

}  // namespace wildzero
