#include "engine/variants/import/importer.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "engine/messages/textproto.h"
#include "engine/util/status.h"
#include "engine/variants/import/combinations.h"
#include "engine/variants/import/layout.h"
#include "engine/variants/import/piece_translator.h"
#include "engine/variants/variant_compiler.h"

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
      TranslatePiece({values_, board_, army_, color_}, form,
                     *side_.add_pieces());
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
    const std::string key = ForColor("promotionPieceTypes", color_);
    return values_.Lists(key, form.name) ||
           values_.Lists(key, form.promoted_from);
  }

  // The most pieces of a type that the start can yield without pawns.
  int StartCount(const std::string& type) const {
    int count = 0;
    for (const Form& form : army_.forms) {
      const auto yields = [&](const Form& other) {
        return other.type == type &&
               (other.name == form.name || other.name == form.promotes_to);
      };
      if (std::ranges::any_of(army_.forms, yields))
        count += form.at_start[color_];
    }
    return count;
  }

  bool IsRoyalType(const std::string& type) {
    return type == "king" || (values_.Switch("extinctionPseudoRoyal") &&
                              values_.Lists("extinctionPieceTypes", type));
  }

  bool PromotesOutOfRoyalty(const proto::Piece& piece) {
    return std::ranges::any_of(army_.forms, [&](const Form& form) {
      return std::ranges::count(piece.promotion().to(), form.name) > 0 &&
             !IsRoyalType(form.type);
    });
  }

  // A pseudo-royal type is guarded once few enough of it are left. We can say
  // that when it is always so, or when it is the last of one type.
  void TranslateRoyalty() {
    const bool pseudo = values_.Switch("extinctionPseudoRoyal");
    const int spare = values_.Number("extinctionPieceCount");
    int royal_forms = 0;
    int at_start = 0;
    bool always_guarded = true;
    bool last_guarded = spare == 0 && !values_.Switch("pieceDrops") &&
                        !values_.Switch("blastOnCapture");
    for (size_t i = 0; i < army_.forms.size(); ++i) {
      const Form& form = army_.forms[i];
      const int count = StartCount(form.type);
      if (!IsRoyalType(form.type) || (count == 0 && !CanMultiply(form)))
        continue;
      proto::Piece& piece = *side_.mutable_pieces(static_cast<int>(i));
      piece.set_royal(true);
      ++royal_forms;
      at_start += form.at_start[color_];
      const bool is_king = form.type == "king";
      const bool stays_royal = !PromotesOutOfRoyalty(piece);
      always_guarded &=
          count <= (is_king ? 1 : spare + 1) && !CanMultiply(form) &&
          stays_royal &&
          (form.promoted_from.empty() || IsRoyalType(form.promoted_from));
      last_guarded &= !is_king && stays_royal;
    }
    proto::Check& check = *side_.mutable_check();
    if (always_guarded) {
      check.set_guarded(at_start > 1 ? proto::Check::ALL
                                     : proto::Check::ONLY_ONE);
    } else if (last_guarded && royal_forms == 1 && at_start > 0) {
      check.set_guarded(proto::Check::LAST);
    } else {
      values_.Refuse(pseudo ? "extinctionPseudoRoyal" : "king",
                     "check can guard all of a side's royal pieces, or the "
                     "last, but not these");
    }
    if (pseudo && values_.Switch("blastOnCapture") && at_start == 0) {
      values_.Refuse("startFen", "the game is over before it starts");
    }
    // These rules concern true kings only.
    check.set_may_give(values_.Switch("checking") || !army_.HasKing());
    side_.mutable_drops()->set_may_check(values_.Switch("dropChecks") ||
                                         !army_.HasKing());
    check.set_kings_may_face(
        !(values_.Switch("flyingGeneral") && army_.HasKing()));
  }

  std::vector<std::string> NamesListed(const std::string& key) {
    std::vector<std::string> names;
    values_.Types(key);
    for (const Form& form : army_.forms) {
      if (values_.Lists(key, form.type)) names.push_back(form.name);
    }
    return names;
  }

  void RefuseOddCastling(const std::vector<std::string>& kings) {
    const auto is_own = [&](char letter) {
      return absl::ascii_isupper(letter) == (color_ == kWhite);
    };
    if (std::ranges::none_of(army_.castling, is_own)) return;
    if (kings.size() > 1 || (kings[0] != "king" && StartCount("king") > 0)) {
      values_.Refuse(ForColor("castlingKingPiece", color_),
                     "it must be the king, or else a piece that "
                     "promotedPieceType does not make");
    }
    if (!side_.check().kings_may_face()) {
      values_.Refuse("flyingGeneral",
                     "wildzero lets a king castle across the other's file; set "
                     "castling = false");
    }
    if (side_.check().guarded() == proto::Check::LAST &&
        IsRoyalType(kings[0])) {
      values_.Refuse("castling",
                     "wildzero lets no royal piece castle through an attack, "
                     "even if there are several");
    }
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
    if (army_.castling.empty() || kings.empty() || rooks.empty()) return;
    const auto refuse_unless = [&](bool fits, const char* key) {
      if (!fits) values_.Refuse(key, "king and rook must land on the board");
    };
    refuse_unless(kingside > 1 && kingside <= board_.files,
                  "castlingKingsideFile");
    refuse_unless(queenside > 0 && queenside < board_.files,
                  "castlingQueensideFile");
    refuse_unless(rank > 0 && rank <= board_.ranks, "castlingRank");
    RefuseOddCastling(kings);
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
    const bool by_kings = army_.HasKing() &&
                          values_.Types("flagPieceWhite").contains("king") &&
                          values_.Types("flagPieceBlack").contains("king");
    if (reply && (safe || !by_kings || values_.Switch("checking"))) {
      values_.Refuse("flagMove",
                     "wildzero has it only as in racing kings: for kings, with "
                     "checking = false and without flagPieceSafe");
    }
    if (safe && !by_kings &&
        values_.Region(ForColor("flagRegion", Other(color_)), board_) != 0) {
      values_.Refuse("flagPieceSafe",
                     "wildzero has no draw for when both sides become safe at "
                     "once");
    }
    proto::Win& win = *side_.mutable_win();
    WriteRegion(board_, region, color_, *win.mutable_king_reaches());
    win.mutable_goal_pieces()->Assign(pieces.begin(), pieces.end());
    win.set_goal_count(std::max(count, 1));
    win.set_goal_reply(reply);
    // With a count of 0, the first piece is already one to spare.
    win.set_goal_safe(safe && count > 0);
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
    win.set_perpetual_check_loses(values_.Switch("perpetualCheckIllegal") &&
                                  army_.HasKing());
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
    const std::string stated =
        absl::AsciiStrToLower(values_.Text("extinctionValue"));
    if (stated.empty() || stated == "none" || types.empty() ||
        values_.Switch("extinctionPseudoRoyal")) {
      return;
    }
    const bool everything = types.contains(std::string(Definition::kEveryType));
    if (claim && everything && types.size() == 1 && at_most == 1 &&
        opponent == 2 && verdict == proto::LOSES &&
        !values_.Switch("pieceDrops") && !values_.Switch("blastOnCapture") &&
        win.king_reaches().empty() && StartCount("king") == 1) {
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
  // The first occurrence is no repetition.
  const int occurrences = values.Number("nFoldRule");
  draw.set_repetitions(occurrences == 1 ? 2 : occurrences);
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

absl::StatusOr<Geometry> ReadBoard(Values& values) {
  const Geometry board{values.File("maxFile"), values.Number("maxRank")};
  if (!board.IsPossible()) {
    return BadInput(values.definition().where,
                    ": cannot import maxFile and maxRank: a board needs two"
                    " ranks or more, and at most ",
                    kMaxSquares, " squares");
  }
  return board;
}

proto::Variant Translate(Values& values, const Geometry& board,
                         const Army& army) {
  RefuseCombinations(values, army);
  values.Switch("doubleStep");  // The regions stand for it by now.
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

// Draws that no variant file can count as Fairy-Stockfish does.
void NoteDifferences(Values& values, const Army& army, const proto::Draw& draw,
                     std::vector<std::string>& notes) {
  if (values.Switch("pieceDrops") && draw.quiet_moves() > 0) {
    notes.emplace_back(
        "nMoveRule: only the drop of a pawn restarts the count in wildzero, "
        "and every drop does in Fairy-Stockfish");
  }
  // With these, it keeps an en passant square that no piece attacks.
  const auto is_fairy_pawn = [&](const Form& form) {
    return form.type != "pawn" &&
           (!form.moves.initial.strides.empty() ||
            values.Lists("enPassantTypesWhite", form.type) ||
            values.Lists("enPassantTypesBlack", form.type));
  };
  if (draw.repetitions() > 0 &&
      std::ranges::any_of(army.forms, is_fairy_pawn)) {
    notes.emplace_back(
        "nFoldRule: the position after a double step or initial move that "
        "cannot be taken en passant counts in wildzero, and may not in "
        "Fairy-Stockfish");
  }
}

}  // namespace

absl::StatusOr<ImportedVariant> ImportVariant(
    const std::vector<IniSection>& file, std::string_view name) {
  ASSIGN_OR_RETURN(const Definition definition, ResolveDefinition(file, name));
  Values values(definition);
  ASSIGN_OR_RETURN(const Geometry board, ReadBoard(values));
  const Army army = ReadArmy(values, board);
  if (army.forms.empty()) {
    return BadInput(definition.where,
                    ": none of the pieces in startFen is defined; define them, "
                    "or name a parent");
  }
  const proto::Variant spec = Translate(values, board, army);
  ImportedVariant imported;
  RETURN_IF_ERROR(values.Finish(imported.notes));
  imported.text = PrintTextproto(spec);
  ASSIGN_OR_RETURN(imported.variant,
                   In(definition.where + ": cannot import " + definition.name,
                      CompileVariant(spec)));
  RefuseOddStart(values, army, *imported.variant);
  RETURN_IF_ERROR(values.status());
  NoteDifferences(values, army, spec.draw(), imported.notes);
  return imported;
}

}  // namespace wildzero
