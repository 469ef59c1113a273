#include "engine/variants/import/piece_translator.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "engine/variants/import/en_passant.h"

namespace wildzero {
namespace {

// Whether some of these moves can bring a piece back to where it was.
bool CanReturn(const std::set<Displacement>& moves) {
  const auto any = [&](auto test) { return std::ranges::any_of(moves, test); };
  return (any([](auto move) { return move.second > 0; }) &&
          any([](auto move) { return move.second < 0; })) ||
         any([&](auto move) {
           return move.second == 0 && !moves.contains({-move.first, 0}) &&
                  any([&](auto other) {
                    return other.second == 0 && other.first * move.first < 0;
                  });
         });
}

class PieceTranslator {
 public:
  PieceTranslator(const SideView& side, const Form& form, proto::Piece& piece)
      : side_(side),
        values_(side.values),
        board_(side.board),
        form_(form),
        piece_(piece),
        is_pawn_(form.type == "pawn"),
        to_hand_(values_.Switch("capturesToHand") &&
                 values_.Switch("pieceDrops")) {}

  void Translate() {
    piece_.set_name(form_.name);
    piece_.set_letter(form_.letter);
    piece_.set_blast_proof(values_.Lists("blastImmuneTypes", form_.type));
    if (!form_.promoted_from.empty()) {
      piece_.set_captured_as(values_.Switch("dropLoop") && to_hand_
                                 ? form_.type
                                 : form_.promoted_from);
    }
    TranslateMoves();
    RefuseFalseChecks();
    TranslateProgress();
    const Bits128 forced = TranslatePromotion();
    TranslatePromotionLimit();
    piece_.set_pawn(TakesEnPassant(
        side_, form_, forced | (is_pawn_ ? ~side_.Mobility(form_) : 0)));
    TranslateDrops();
  }

 private:
  void Write(Bits128 region,
             google::protobuf::RepeatedPtrField<std::string>& entries) const {
    WriteRegion(board_, region, side_.color, entries);
  }

  void AddZone(Bits128 from, const std::string& moves, bool en_passant) {
    if (from == 0 || moves.empty()) return;
    proto::ZoneMoves& zone = *piece_.add_zone_moves();
    Write(from, *zone.mutable_from());
    zone.set_moves(moves);
    zone.set_en_passant(en_passant);
  }

  void TranslateMoves() {
    piece_.set_moves(form_.moves.always.text);
    const int crossing = values_.Number("soldierPromotionRank", 1);
    if (form_.type == "soldier" && crossing > 1) {
      piece_.set_moves("fW");
      AddZone(side_.Ranks(crossing, board_.ranks), "sW", false);
    }
    for (const LongSteps& steps : LongStepsOf(side_, form_)) {
      const Bits128 safe = SafeOrigins(side_, form_, steps);
      AddZone(safe, steps.moves.text, false);
      AddZone(steps.from & ~safe, steps.moves.text, true);
    }
    const Bits128 region = side_.Mobility(form_);
    if (region == 0) piece_.add_region("none");
    if (region != board_.All()) Write(region, *piece_.mutable_region());
  }

  // Where it counts or forbids checks, Fairy-Stockfish sees one even if the
  // king stands outside the attacker's region.
  void RefuseFalseChecks() {
    const auto king = std::ranges::find(side_.army.forms, "king", &Form::type);
    if (king == side_.army.forms.end()) return;
    const Bits128 region = side_.Mobility(form_);
    const Bits128 havens = side_.Enemy().Mobility(*king) & ~region;
    if (havens == 0) return;
    // Any other piece may get outside its region by promotion.
    const Bits128 origins = form_.type == "king" ? region : board_.All();
    bool aims = false;
    for (const Displacement& capture :
         side_.Reach(form_.moves.always.strides, &Stride::capture)) {
      for (const Square from : Each(origins)) {
        const Square to = side_.Step(from, capture);
        aims |= to != kNoSquare && Has(havens, to);
      }
    }
    const auto refuse_if = [&](const char* key, bool value) {
      if (!aims || values_.Switch(key) != value) return;
      values_.Refuse(
          key, absl::StrCat("Fairy-Stockfish sees checks by the ", form_.type,
                            " outside its mobilityRegion"));
    };
    refuse_if("checkCounting", true);
    refuse_if("checking", false);
    if (values_.Switch("pieceDrops")) refuse_if("dropChecks", false);
  }

  // A move restarts the clock unless a move that is not initial can undo it.
  // Fairy-Stockfish looks for repetitions only since then.
  void TranslateProgress() {
    if (!side_.Lists("nMoveRuleTypes", form_)) return;
    const auto usual = side_.Reach(form_.moves.always.strides, &Stride::quiet);
    std::set<Displacement> moves = usual;
    for (const LongSteps& steps : LongStepsOf(side_, form_)) {
      if (steps.from == 0) continue;
      moves.merge(side_.Reach(steps.moves.strides, &Stride::quiet));
    }
    const auto restarts = [&](const Displacement& move) {
      return !usual.contains({-move.first, -move.second});
    };
    const auto follows_rank = [&](const Displacement& move) {
      return restarts(move) == (move.second != 0);
    };
    bool expressible = form_.type != "king";
    if (std::ranges::all_of(moves, restarts)) {
      piece_.set_progress(proto::Piece::EVERY_MOVE);
    } else if (std::ranges::all_of(moves, follows_rank)) {
      piece_.set_progress(proto::Piece::CHANGE_OF_RANK);
    } else {
      expressible &= std::ranges::none_of(moves, restarts);
    }
    const bool hides_repetitions =
        std::ranges::any_of(moves, restarts) && CanReturn(moves) &&
        values_.Number("nFoldRule") > 0 && !values_.Switch("capturesToHand");
    if (hides_repetitions ||
        (!expressible && values_.Number("nMoveRule") > 0)) {
      values_.Refuse(side_.Key("nMoveRuleTypes"),
                     absl::StrCat("wildzero cannot restart the clock on just "
                                  "those moves of the ",
                                  form_.type, " that cannot be undone"));
    }
  }

  // Where it has no quiet move, if going there is illegal.
  Bits128 DeadEnds() {
    if (!values_.Switch("immobilityIllegal") || form_.type == "king") return 0;
    const auto moves = side_.Reach(form_.moves.always.strides, &Stride::quiet);
    Bits128 stuck = 0;
    for (const Square square : Each(board_.All())) {
      const auto leads_on = [&](const Displacement& move) {
        return side_.Step(square, move) != kNoSquare;
      };
      if (std::ranges::none_of(moves, leads_on)) stuck |= Bit(square);
    }
    return stuck;
  }

  bool PromotesAsPawn(const Form& form) const {
    const bool listed = side_.Lists("promotionPawnTypes", form);
    return form.type == "pawn" || (listed && form.type != "king");
  }

  void ListChoices(proto::Promotion& promotion) {
    const std::string key = side_.Key("promotionPieceTypes");
    for (const Form& choice : side_.army.forms) {
      if (values_.Lists(key, choice.name) && PromotesAsPawn(form_)) {
        promotion.add_to(choice.name);
      }
    }
    if (promotion.to().empty()) return;
    if (!is_pawn_ && !form_.promotes_to.empty()) {
      values_.Refuse("promotedPieceType",
                     "only a pawn can promote by it and as a pawn too");
    }
    // Ours go to a hand as the first piece that can promote to them.
    const auto first = std::ranges::find_if(
        side_.army.forms, [&](const Form& f) { return PromotesAsPawn(f); });
    const std::string pawns = side_.Key("promotionPawnTypes");
    if (to_hand_ && !values_.Switch("dropLoop") &&
        first->name != values_.definition().last_types.at(pawns)) {
      values_.Refuse(pawns, absl::StrCat("promoted pieces would go to a hand "
                                         "as the ",
                                         first->name, "; list that last"));
    }
  }

  // Returns where it may be unable to arrive as it is.
  Bits128 TranslatePromotion() {
    proto::Promotion& promotion = *piece_.mutable_promotion();
    ListChoices(promotion);
    if (!form_.promotes_to.empty()) promotion.add_to(form_.promotes_to);
    promotion.set_on_leaving(!form_.promotes_to.empty() && !is_pawn_);
    const bool pawns_must = values_.Switch("mandatoryPawnPromotion");
    const bool pieces_must = values_.Switch("mandatoryPiecePromotion");
    const bool must = promotion.on_leaving()
                          ? pieces_must
                          : PromotesAsPawn(form_) && pawns_must;
    if (promotion.on_leaving() && PromotesAsPawn(form_) && pawns_must &&
        !must) {
      values_.Refuse("promotedPieceType",
                     "only a pawn can promote by it and as a pawn too");
    }
    const Bits128 zone = side_.Region("promotionRegion");
    const Bits128 forced = (must ? zone : 0) | DeadEnds();
    if (promotion.to().empty() || zone == 0) {
      promotion.Clear();
      Write(forced, *promotion.mutable_forced_region());
      return forced;
    }
    if ((forced & ~zone & side_.Mobility(form_)) != 0) {
      values_.Refuse("immobilityIllegal",
                     absl::StrCat("the ", form_.name,
                                  " would be stuck outside "
                                  "the promotion region"));
    }
    Write(zone, *promotion.mutable_region());
    promotion.set_optional(!must);
    if (!must) Write(forced, *promotion.mutable_forced_region());
    return must && promotion.on_leaving() ? board_.All() : forced;
  }

  // It counts all forms of a type. It does not hold back a pawn's second form,
  // and a piece that must promote and cannot moves on as it is.
  void TranslatePromotionLimit() {
    values_.Text("promotionLimit");
    const auto& limits = values_.definition().promotion_limits;
    const auto limit = limits.find(form_.type);
    if (limit == limits.end() || limit->second == 0) return;
    if (form_.promoted_from != "pawn")
      piece_.set_promotion_limit(limit->second);
    if (side_.army.CountForms(form_.type) > 1 ||
        (!form_.promoted_from.empty() && form_.promoted_from != "pawn" &&
         values_.Switch("mandatoryPiecePromotion"))) {
      values_.Refuse("promotionLimit",
                     absl::StrCat("wildzero cannot limit the ", form_.type,
                                  ", which promotedPieceType also makes"));
    }
  }

  void TranslateDrops() {
    Bits128 region = side_.Region("dropRegion", board_.All()) & ~DeadEnds();
    if (!values_.Switch("firstRankPawnDrops") && is_pawn_)
      region &= ~side_.Ranks(1, 1);
    if (!values_.Switch("promotionZonePawnDrops") && is_pawn_)
      region &= ~side_.Region("promotionRegion");
    const int per_file = values_.Number("dropNoDoubledCount");
    const bool limited = values_.Lists("dropNoDoubled", form_.type);
    const bool no_mate = values_.Switch("shogiPawnDropMateIllegal") &&
                         form_.type == "shogiPawn" && side_.army.HasKing();
    if (!values_.Switch("pieceDrops")) return;
    piece_.set_no_drop_mate(no_mate);
    if (limited && per_file <= board_.ranks)
      piece_.set_drop_file_limit(per_file);
    if (limited && side_.army.CountForms(form_.type) > 1) {
      values_.Refuse("dropNoDoubled",
                     "wildzero would not count the pieces promoted to it");
    }
    if (region == 0 || (limited && per_file == 0)) {
      piece_.add_drop_region("none");
    } else if (region != board_.All()) {
      Write(region, *piece_.mutable_drop_region());
    }
  }

  const SideView& side_;
  Values& values_;
  const Geometry& board_;
  const Form& form_;
  proto::Piece& piece_;
  const bool is_pawn_;
  const bool to_hand_;
};

}  // namespace

void TranslatePiece(const SideView& side, const Form& form,
                    proto::Piece& piece) {
  PieceTranslator(side, form, piece).Translate();
}

void WriteRegion(const Geometry& board, Bits128 region, Color color,
                 google::protobuf::RepeatedPtrField<std::string>& entries) {
  if (color == kBlack) region = board.FlipSet(region);
  const auto is_whole = [&](int rank) {
    return (board.Rank(rank) & ~region) == 0;
  };
  for (int rank = 0; rank < board.ranks; ++rank) {
    if (!is_whole(rank)) {
      for (const Square square : Each(region & board.Rank(rank)))
        entries.Add(board.Name(square));
      continue;
    }
    const int first = rank;
    while (rank + 1 < board.ranks && is_whole(rank + 1)) ++rank;
    entries.Add(first == rank
                    ? absl::StrCat("rank ", rank + 1)
                    : absl::StrCat("ranks ", first + 1, " to ", rank + 1));
  }
}

}  // namespace wildzero
