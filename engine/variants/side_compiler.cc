#include "engine/variants/side_compiler.h"

#include <vector>

#include "absl/strings/ascii.h"
#include "engine/messages/error_location.h"
#include "engine/notation/betza.h"
#include "engine/util/status.h"
#include "engine/util/text.h"
#include "engine/variants/magic_compiler.h"

namespace wildzero {
namespace {

constexpr int kMaxChecks = 30;
constexpr int kMaxZones = 16;
constexpr int kMaxPoints = 10000;
constexpr int kMaxMovesPerTurn = 20;

class SideCompiler {
 public:
  SideCompiler(const Rules& rules, const proto::Variant& spec, Color color)
      : rules_(rules), board_(rules.board), spec_(spec), color_(color) {}

  absl::StatusOr<SideRules> Compile() {
    for (const proto::Piece& piece : spec_.pieces()) {
      if (piece.remove()) continue;
      RETURN_IF_ERROR(AtField({"pieces", piece.name()}, CompilePiece(piece)));
    }
    const auto turns_back = [](const proto::Piece& piece) {
      return piece.promotion().turns_back();
    };
    for (const Kind kind : Each(KindsWhere(rules_, spec_, turns_back))) {
      RETURN_IF_ERROR(
          AtField({"pieces", rules_.kinds[kind].name}, LinkForms(kind)));
    }
    RETURN_IF_ERROR(LinkPromotions());
    CopySwitches();
    RETURN_IF_ERROR(AtField({"turns"}, CheckRange("moves", side_.moves_per_turn,
                                                  1, kMaxMovesPerTurn)));
    if (spec_.castling().enabled()) RETURN_IF_ERROR(CompileCastling());
    RETURN_IF_ERROR(AtField({"win"}, CompileGoal()));
    RETURN_IF_ERROR(AtField({"win"}, CompileEndings()));
    RETURN_IF_ERROR(CheckRoyalty());
    return side_;
  }

 private:
  SquareSet Oriented(SquareSet region) const {
    return color_ == kWhite ? region : board_.FlipSet(region);
  }

  absl::StatusOr<SquareSet> Region(const Names& entries,
                                   SquareSet if_empty) const {
    return FindRegion(board_, entries, color_, if_empty);
  }

  absl::Status AddStrides(const std::string& moves, SquareSet from,
                          SquareSet to, bool en_passant,
                          PieceRules& piece) const {
    ASSIGN_OR_RETURN(const std::vector<Stride> strides,
                     AtField({"moves", moves}, ParseBetza(moves)));
    const SquareSet home = Oriented(board_.Rank(0) | board_.Rank(1));
    for (Stride stride : strides) {
      if (color_ == kBlack) stride.Reflect(-1, -1);
      (stride.course == Stride::kAgain ? piece.double_moves : piece.strides)
          .push_back(
              {stride, stride.initial ? from & home : from, en_passant, to});
    }
    return absl::OkStatus();
  }

  absl::Status CompileMoves(const proto::Piece& spec, PieceRules& piece) const {
    RETURN_IF_ERROR(
        AddStrides(spec.moves(), board_.All(), board_.All(), false, piece));
    for (ZonedStride& stride : piece.strides) {
      stride.en_passant = stride.initial && spec.pawn();
    }
    RETURN_IF_ERROR(
        CheckRange("zone_moves", spec.zone_moves_size(), 0, kMaxZones));
    for (const proto::ZoneMoves& zone : spec.zone_moves()) {
      ASSIGN_OR_RETURN(const SquareSet from, Region(zone.from(), board_.All()));
      ASSIGN_OR_RETURN(const SquareSet to, Region(zone.to(), board_.All()));
      RETURN_IF_ERROR(
          AddStrides(zone.moves(), from, to, zone.en_passant(), piece));
    }
    piece.cylindrical = spec.cylindrical() || spec_.board().cylinder();
    piece.reflective = spec.reflective();
    piece.progress = static_cast<Progress>(spec.progress());
    ASSIGN_OR_RETURN(piece.region, Region(spec.region(), board_.All()));
    return absl::OkStatus();
  }

  absl::Status CompilePromotion(const proto::Promotion& spec,
                                PieceRules& piece) const {
    ASSIGN_OR_RETURN(piece.promotes_to, FindKinds(rules_, spec.to()));
    ASSIGN_OR_RETURN(piece.forced_promotion, Region(spec.forced_region(), 0));
    piece.promotes_only_by_capture = spec.on_capture();
    piece.promotes_en_passant = !spec.not_en_passant();
    piece.turns_back = spec.turns_back();
    if (spec.as_move()) return absl::OkStatus();  // A part of its own.
    if (piece.promotes_to == 0) {
      // With nothing to become, it cannot go where it would have to promote.
      piece.promotion_region = piece.forced_promotion;
      return absl::OkStatus();
    }
    ASSIGN_OR_RETURN(piece.promotion_region, Region(spec.region(), 0));
    if (piece.promotion_region == 0) {
      return AtField({"promotion"},
                     BadInput("say where the piece promotes, as in "
                              "`region: [\"rank -1\"]`"));
    }
    if (!spec.optional()) {
      piece.forced_promotion =
          spec.on_leaving() ? board_.All() : piece.promotion_region;
    }
    piece.promotes_on_leaving = spec.on_leaving();
    return absl::OkStatus();
  }

  absl::Status CompileDrops(const proto::Piece& spec, Kind kind) {
    PieceRules& piece = side_.pieces[kind];
    ASSIGN_OR_RETURN(const SquareSet usual,
                     Region(spec_.drops().region(), board_.All()));
    ASSIGN_OR_RETURN(piece.drop_region,
                     Region(spec.drop_region(), board_.All()));
    piece.drop_region &= usual & piece.region;
    piece.drop_file_limit = spec.drop_file_limit();
    piece.no_drop_mate = spec.no_drop_mate();
    piece.captured_as = kind;
    if (spec.has_captured_as()) {
      ASSIGN_OR_RETURN(piece.captured_as, FindKind(rules_, spec.captured_as()));
    }
    return CheckRange("drop_file_limit", piece.drop_file_limit, 0,
                      board_.ranks);
  }

  absl::Status CompilePiece(const proto::Piece& spec) {
    ASSIGN_OR_RETURN(const Kind kind, FindKind(rules_, spec.name()));
    const KindSet bit = Bit<KindSet>(kind);
    side_.kinds |= bit;
    if (spec.royal()) side_.royals |= bit;
    if (spec.pawn()) side_.pawns |= bit;
    if (spec.pawn() && !spec.explodes()) side_.outlast_blasts |= bit;
    if (spec.blast_proof()) side_.blast_proof |= bit;
    PieceRules& piece = side_.pieces[kind];
    piece.points = spec.points();
    RETURN_IF_ERROR(CheckRange("points", piece.points, 0, kMaxPoints));
    piece.promotion_limit = spec.promotion_limit();
    RETURN_IF_ERROR(
        CheckRange("promotion_limit", piece.promotion_limit, 0, kMaxSquares));
    RETURN_IF_ERROR(CompileMoves(spec, piece));
    RETURN_IF_ERROR(CompilePromotion(spec.promotion(), piece));
    RETURN_IF_ERROR(CompilePowers(rules_, spec, kind, side_));
    return CompileDrops(spec, kind);
  }

  // Gives the other form of a piece that turns back the same promotion.
  absl::Status LinkForms(Kind kind) {
    PieceRules& piece = side_.pieces[kind];
    const Kind form =
        piece.promotes_to == 0 ? kind : First(Bits64{piece.promotes_to});
    RETURN_IF_ERROR(Refuse(
        {{piece.promotes_to == 0 || HasSeveral(piece.promotes_to) ||
              side_.pieces[form].promotes_to != 0,
          "turns_back",
          "`turns_back` needs one piece in `to`, which no other turns into "
          "and which has no promotion of its own"}}));
    PieceRules& other = side_.pieces[form];
    other.promotes_to = Bit<KindSet>(kind);
    other.promotion_region = piece.promotion_region;
    other.forced_promotion = piece.forced_promotion;
    other.promotes_on_leaving = piece.promotes_on_leaving;
    other.promotes_only_by_capture = piece.promotes_only_by_capture;
    other.turns_back = true;
    if (!spec_.captures().keep_promotion()) other.captured_as = kind;
    if (spec_.drops().either_form()) piece.also_drops_as = form;
    return absl::OkStatus();
  }

  absl::Status LinkPromotions() {
    for (const Kind kind : Each(side_.kinds)) {
      for (const Kind choice : Each(side_.pieces[kind].promotes_to)) {
        if (!Has(side_.kinds, choice)) {
          return AtField({"pieces", rules_.kinds[kind].name, "promotion"},
                         BadInput(ColorName(color_), " has no ",
                                  rules_.kinds[choice].name, " to promote to"));
        }
        PieceRules& promoted = side_.pieces[choice];
        if (!side_.pieces[kind].turns_back &&
            promoted.promoted_from == kNoKind &&
            promoted.captured_as == choice) {
          promoted.promoted_from = kind;
        }
      }
    }
    return absl::OkStatus();
  }

  void CopySwitches() {
    side_.obeys_check = spec_.check().enabled() && side_.royals != 0;
    side_.may_give_check = spec_.check().may_give();

    side_.guarded = static_cast<Guarded>(spec_.check().guarded());
    side_.must_capture = spec_.captures().compulsory();
    side_.captures_to_hand = spec_.captures().to_hand();
    side_.captures_explode = spec_.captures().explode();
    side_.captures_own = spec_.captures().own_pieces();
    side_.unlimited_drops = spec_.drops().unlimited();
    side_.drops = spec_.drops().enabled() || side_.captures_to_hand ||
                  side_.unlimited_drops;
    side_.drops_are_progress = spec_.drops().progress();
    side_.gating = spec_.drops().gating();
    side_.flips = spec_.captures().flip() != proto::Captures::NO_FLIP;
    side_.rifles = spec_.captures().rifle()
                       ? side_.kinds
                       : KindsWhere(rules_, spec_, &proto::Piece::rifle);
    side_.moves_per_turn = spec_.turns().moves();
    side_.passing = static_cast<Passing>(spec_.turns().pass());
    side_.must_drop = spec_.drops().compulsory();
    side_.drops_may_check = spec_.drops().may_check();
  }

  // The rook lands beside the king, `inward` files from it.
  absl::StatusOr<SquareSet> CastlingSquares(const Names& files, int usual,
                                            int inward) const {
    Names chosen = files;
    if (chosen.empty())
      chosen.Add(std::string(1, static_cast<char>('a' + usual)));
    SquareSet squares = 0;
    for (const std::string& name : chosen) {
      const int file =
          name.size() == 1 ? absl::ascii_tolower(name[0]) - 'a' : -1;
      if (!board_.Holds(file, 0) || !board_.Holds(file + inward, 0)) {
        return AtField({files.empty() ? "board" : name},
                       BadInput("the king cannot castle to file ", Quote(name),
                                "; set `kingside_files` and `queenside_files`, "
                                "or `castling { enabled: false }`"));
      }
      squares |= board_.File(file) & side_.castling.rank;
    }
    return squares;
  }

  absl::Status CompileCastling() {
    const proto::Castling& spec = spec_.castling();
    CastlingRules& castling = side_.castling;
    Names rooks = spec.rooks();
    if (rooks.empty()) rooks.Add("rook");
    const absl::StatusOr<Kind> king = FindKind(rules_, spec.king());
    const absl::StatusOr<KindSet> partners = FindKinds(rules_, rooks);
    // Removing either of the usual pieces removes castling.
    if (!king.ok()) return spec.has_king() ? king.status() : absl::OkStatus();
    if (!partners.ok()) {
      return spec.rooks().empty() ? absl::OkStatus() : partners.status();
    }
    RETURN_IF_ERROR(CheckRange("rank", spec.rank(), 1, board_.ranks));
    RETURN_IF_ERROR(CheckRange("after_move", spec.after_move(), 0, 1000));
    castling.king = *king;
    castling.rooks = *partners;
    castling.rank = Oriented(board_.Rank(spec.rank() - 1));
    castling.after_move = spec.after_move();
    castling.king_takes_rook = spec.king_takes_rook();
    ASSIGN_OR_RETURN(castling.kingside, CastlingSquares(spec.kingside_files(),
                                                        board_.files - 2, -1));
    ASSIGN_OR_RETURN(castling.queenside,
                     CastlingSquares(spec.queenside_files(), 2, 1));
    return absl::OkStatus();
  }

  absl::Status CompileGoal() {
    const proto::Win& win = spec_.win();
    GoalRules& goal = side_.goal;
    ASSIGN_OR_RETURN(goal.region, Region(win.king_reaches(), 0));
    ASSIGN_OR_RETURN(goal.kinds, FindKinds(rules_, win.goal_pieces()));
    if (goal.kinds == 0) goal.kinds = side_.royals;
    if (goal.region != 0 && goal.kinds == 0) {
      return AtField({"king_reaches"},
                     BadInput(ColorName(color_),
                              " has no royal piece to reach "
                              "the goal; list some in `goal_pieces`"));
    }
    goal.count = win.goal_count();
    goal.reply = win.goal_reply();
    goal.safe = win.goal_safe();
    goal.held = win.goal_held();
    goal.blocked = win.goal_blocked();
    goal.tie_draws = win.goal_tie_draws();
    return CheckRange("goal_count", goal.count, 1, kMaxSquares);
  }

  absl::Status CompileEndings() {
    const proto::Win& win = spec_.win();
    side_.checkmated = static_cast<Verdict>(win.checkmated());
    side_.stalemated = static_cast<Verdict>(win.stalemated());
    side_.checks_to_win = win.checks();

    side_.perpetual_check_loses = win.perpetual_check_loses();
    for (const proto::Extinction& rule : win.extinction()) {
      ASSIGN_OR_RETURN(const KindSet kinds, FindKinds(rules_, rule.pieces()));
      RETURN_IF_ERROR(CheckRange("at_most", rule.at_most(), 0, kMaxSquares));
      side_.extinctions.push_back(
          {kinds == 0 ? side_.kinds & ~side_.ownerless : kinds, rule.at_most(),
           static_cast<Verdict>(rule.verdict()), rule.enemy_at_least()});
    }
    return CheckRange("checks", win.checks(), 0, kMaxChecks);
  }

  absl::Status CheckRoyalty() const {
    if (side_.guarded != Guarded::kOnlyOne || !side_.obeys_check) {
      return absl::OkStatus();
    }
    for (const Kind kind : Each(side_.kinds & ~side_.royals)) {
      if ((side_.pieces[kind].promotes_to & side_.royals) != 0) {
        return AtField(
            {"pieces", rules_.kinds[kind].name, "promotion"},
            BadInput("promotion can make a second royal piece; say "
                     "which is guarded, as in `check { guarded: ALL }`"));
      }
    }
    return absl::OkStatus();
  }

  const Rules& rules_;
  const Geometry& board_;
  const proto::Variant& spec_;
  Color color_;
  SideRules side_;
};

}  // namespace

absl::StatusOr<SideRules> CompileSide(const Rules& rules,
                                      const proto::Variant& spec, Color color) {
  return SideCompiler(rules, spec, color).Compile();
}

}  // namespace wildzero
