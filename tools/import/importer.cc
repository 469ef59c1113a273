#include "tools/import/importer.h"

#include <algorithm>

#include "engine/util/status.h"
#include "engine/util/textproto.h"
#include "tools/import/layout.h"
#include "tools/import/piece_translator.h"

namespace wildzero {
namespace {

// Translates the rules for one side, with regions as that side sees the board.
class SideTranslator {
 public:
  SideTranslator(Values& values, const Geometry& board, const Army& army,
                 Color color)
      : values_(values), board_(board), army_(army), color_(color) {}

  proto::Variant Translate() && {
    for (const Form& form : army_.forms) {
      TranslatePiece(values_, board_, army_, form, color_, *side_.add_pieces());
    }
    TranslateRoyalty();
    TranslateCastling();
    TranslateCaptures();
    TranslateGoal();
    TranslateEndings();
    return std::move(side_);
  }

 private:
  bool CanMultiply(const Form& form) {
    return values_.Lists(ForColor("promotionPieceTypes", color_), form.name);
  }

  // Of a form, or the one that it is promoted from.
  int StartCount(const Form& form) const {
    int count = 0;
    for (const Form& other : army_.forms) {
      if (other.name == form.name || other.name == form.captured_as)
        count += other.at_start[color_];
    }
    return count;
  }

  // A pseudo-royal type is guarded once few enough of it are left. We can say
  // that when it is always so, or when it is the last of one type.
  void TranslateRoyalty() {
    const bool pseudo = values_.Switch("extinctionPseudoRoyal");
    const int spare = values_.Number("extinctionPieceCount");
    int royal_forms = 0;
    int at_start = 0;
    bool always_guarded = true;
    for (size_t i = 0; i < army_.forms.size(); ++i) {
      const Form& form = army_.forms[i];
      if (form.type != "king" &&
          !(pseudo && values_.Lists("extinctionPieceTypes", form.type)))
        continue;
      if (StartCount(form) == 0 && !CanMultiply(form)) continue;
      side_.mutable_pieces(static_cast<int>(i))->set_royal(true);
      ++royal_forms;
      at_start += form.at_start[color_];
      always_guarded &=
          StartCount(form) <= (pseudo ? spare + 1 : 1) && !CanMultiply(form) &&
          (form.captured_as.empty() || IsRoyalType(form.captured_as, pseudo));
    }
    proto::Check& check = *side_.mutable_check();
    const bool last =
        royal_forms == 1 && spare == 0 && !values_.Switch("capturesToHand");
    if (always_guarded &&
        (at_start <= 1 || !values_.Switch("blastOnCapture"))) {
      check.set_guarded(at_start > 1 ? proto::Check::ALL
                                     : proto::Check::ONLY_ONE);
    } else if (pseudo && last && at_start > 0) {
      check.set_guarded(proto::Check::LAST);
    } else {
      values_.Refuse(pseudo ? "extinctionPseudoRoyal" : "king",
                     "check can guard all of a side's royal pieces, or the "
                     "last, but not these");
    }
    // These two rules concern true kings only.
    const bool has_king =
        std::ranges::count(army_.forms, "king", &Form::type) > 0;
    check.set_may_give(values_.Switch("checking") || !has_king);
    side_.mutable_drops()->set_may_check(values_.Switch("dropChecks") ||
                                         !has_king);
    check.set_kings_may_face(!(values_.Switch("flyingGeneral") && has_king));
  }

  bool IsRoyalType(const std::string& type, bool pseudo) {
    return type == "king" ||
           (pseudo && values_.Lists("extinctionPieceTypes", type));
  }

  std::vector<std::string> NamesListed(const std::string& key) {
    std::vector<std::string> names;
    values_.Types(key);
    for (const Form& form : army_.forms) {
      if (values_.Lists(key, form.type)) names.push_back(form.name);
    }
    return names;
  }

  void TranslateCastling() {
    const std::vector<std::string> kings =
        NamesListed(ForColor("castlingKingPiece", color_));
    const std::vector<std::string> rooks =
        NamesListed(ForColor("castlingRookPieces", color_));
    const int kingside = values_.File("castlingKingsideFile");
    const int queenside = values_.File("castlingQueensideFile");
    const int rank = values_.Number("castlingRank");
    const bool shuffled = values_.Switch("chess960");
    const bool has_rights = army_.fen.find(" - - ") == std::string::npos;
    if (!has_rights || kings.empty() || rooks.empty()) return;
    proto::Castling& castling = *side_.mutable_castling();
    castling.set_enabled(true);
    castling.set_king(kings[0]);
    castling.mutable_rooks()->Assign(rooks.begin(), rooks.end());
    castling.add_kingside_files(
        std::string(1, static_cast<char>('a' + kingside - 1)));
    castling.add_queenside_files(
        std::string(1, static_cast<char>('a' + queenside - 1)));
    castling.set_rank(rank);
    castling.set_king_takes_rook(shuffled);
  }

  void TranslateCaptures() {
    const bool drops = values_.Switch("pieceDrops");
    proto::Captures& captures = *side_.mutable_captures();
    captures.set_compulsory(values_.Switch("mustCapture"));
    captures.set_explode(values_.Switch("blastOnCapture"));
    captures.set_to_hand(values_.Switch("capturesToHand") && drops);
    if (captures.explode() && captures.to_hand()) {
      values_.Refuse("capturesToHand",
                     "wildzero sends no exploded piece to a hand");
    }
    captures.set_keep_promotion(values_.Switch("dropLoop"));
    side_.mutable_drops()->set_enabled(drops);
    side_.mutable_drops()->set_compulsory(values_.Switch("mustDrop") && drops);
  }

  void TranslateGoal() {
    const Bits128 region =
        values_.Region(ForColor("flagRegion", color_), board_);
    const std::vector<std::string> pieces =
        NamesListed(ForColor("flagPiece", color_));
    const int count = values_.Number("flagPieceCount");
    const bool reply = values_.Switch("flagMove");
    const bool safe = values_.Switch("flagPieceSafe");
    if (region == 0 || pieces.empty()) return;
    if (reply && safe)
      values_.Refuse("flagMove", "it cannot be combined with flagPieceSafe");
    proto::Win& win = *side_.mutable_win();
    WriteRegion(board_, region, color_, *win.mutable_king_reaches());
    win.mutable_goal_pieces()->Assign(pieces.begin(), pieces.end());
    win.set_goal_count(count);
    win.set_goal_reply(reply);
    win.set_goal_safe(safe);
  }

  void TranslateEndings() {
    proto::Win& win = *side_.mutable_win();
    win.set_checkmated(values_.Verdict("checkmateValue"));
    win.set_stalemated(values_.Verdict("stalemateValue"));
    if (values_.Switch("stalematePieceCount")) {
      if (win.stalemated() != proto::WINS)
        values_.Refuse("stalematePieceCount", "it needs stalemateValue = win");
      win.set_stalemated(proto::FEWER_PIECES_WIN);
    }
    if (values_.Switch("checkCounting")) win.set_checks(army_.checks[color_]);
    win.set_perpetual_check_loses(values_.Switch("perpetualCheckIllegal"));
    TranslateExtinction(win);
  }

  // Each listed type ends the game by itself, and "*" counts all pieces
  // together.
  void TranslateExtinction(proto::Win& win) {
    const std::set<std::string> types = values_.Types("extinctionPieceTypes");
    const proto::Verdict verdict = values_.Verdict("extinctionValue");
    const int at_most = values_.Number("extinctionPieceCount");
    const int opponent = values_.Number("extinctionOpponentPieceCount");
    const bool claim = values_.Switch("extinctionClaim");
    const std::string stated = values_.Text("extinctionValue");
    if (stated.empty() || stated == "none") return;
    if (values_.Switch("extinctionPseudoRoyal")) {
      if (values_.Switch("blastOnCapture") && verdict != proto::LOSES) {
        values_.Refuse("extinctionValue", "losing a royal piece always loses");
      }
      return;
    }
    const bool everything = types.contains(std::string(Definition::kEveryType));
    if (claim && everything && at_most == 1 && opponent == 2 &&
        verdict == proto::LOSES) {
      win.set_bare_king_loses(true);
      return;
    }
    if (claim || opponent > 0) {
      values_.Refuse(claim ? "extinctionClaim" : "extinctionOpponentPieceCount",
                     "wildzero has it only as shatranj's bare-king rule");
    }
    for (const std::string& type : types) {
      proto::Extinction rule;
      rule.set_at_most(at_most);
      rule.set_verdict(verdict);
      for (const Form& form : army_.forms) {
        if (form.type == type) rule.add_pieces(form.name);
      }
      if (type == Definition::kEveryType || !rule.pieces().empty())
        *win.add_extinction() = rule;
    }
  }

  Values& values_;
  const Geometry& board_;
  const Army& army_;
  const Color color_;
  proto::Variant side_;
};

proto::Draw TranslateDraws(Values& values) {
  proto::Draw draw;
  draw.set_quiet_moves(values.Number("nMoveRule"));
  draw.set_repetitions(values.Number("nFoldRule"));
  // Its value is for the side to move, and ours for the side that has moved.
  const proto::Verdict verdict = values.Verdict("nFoldValue");
  if (verdict != proto::DRAWS)
    draw.set_repeater(verdict == proto::WINS ? proto::LOSES : proto::WINS);
  return draw;
}

// The pieces that a definition gives regions to need not all be in the game.
void SkipUnusedRegions(Values& values) {
  for (const auto& [key, entry] : values.definition().values) {
    if (key.starts_with("mobilityRegion")) values.Text(key);
  }
}

absl::StatusOr<proto::Variant> Translate(Values& values) {
  const Geometry board{values.File("maxFile"), values.Number("maxRank")};
  if (!board.IsPossible()) {
    return BadInput(values.definition().where,
                    ": cannot import maxFile and maxRank: a board needs two"
                    " ranks or more, and at most ",
                    kMaxSquares, " squares");
  }
  const Army army = ReadArmy(values, board);
  if (army.forms.empty()) {
    return BadInput(values.definition().where,
                    ": none of the pieces in startFen is defined; define them, "
                    "or name a parent");
  }
  proto::Variant white =
      WithoutDefaults(SideTranslator(values, board, army, kWhite).Translate());
  proto::Variant black =
      WithoutDefaults(SideTranslator(values, board, army, kBlack).Translate());
  SkipUnusedRegions(values);
  proto::Variant spec = JoinSides(board, std::move(white), std::move(black));
  spec.set_name(values.definition().name);
  spec.mutable_board()->set_files(board.files);
  spec.mutable_board()->set_ranks(board.ranks);
  spec.mutable_start()->set_fen(army.fen);
  *spec.mutable_draw() = TranslateDraws(values);
  return spec;
}

}  // namespace

absl::StatusOr<ImportedVariant> ImportVariant(
    const std::vector<IniSection>& file, std::string_view name) {
  ASSIGN_OR_RETURN(const Definition definition, ResolveDefinition(file, name));
  Values values(definition);
  ASSIGN_OR_RETURN(const proto::Variant spec, Translate(values));
  ImportedVariant imported;
  RETURN_IF_ERROR(values.Finish(imported.notes));
  imported.text = PrintTextproto(spec);
  ASSIGN_OR_RETURN(imported.variant,
                   In(definition.where + ": cannot import " + definition.name,
                      Variant::Compile(spec)));
  return imported;
}

}  // namespace wildzero
