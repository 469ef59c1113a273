#include "tools/import/piece_translator.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "engine/rules/betza.h"

namespace wildzero {
namespace {

// Each term is modifiers, an atom, and a digit or the atom again.
std::vector<std::string> SplitTerms(std::string_view betza) {
  std::vector<std::string> terms;
  while (!betza.empty()) {
    size_t end =
        std::ranges::find_if(betza, absl::ascii_isupper) - betza.begin() + 1;
    if (end < betza.size() &&
        (absl::ascii_isdigit(betza[end]) || betza[end] == betza[end - 1]))
      ++end;
    terms.emplace_back(betza.substr(0, end));
    betza.remove_prefix(terms.back().size());
  }
  return terms;
}

class PieceTranslator {
 public:
  PieceTranslator(Values& values, const Geometry& board, const Form& form,
                  Color color, proto::Piece& piece)
      : values_(values),
        board_(board),
        form_(form),
        color_(color),
        piece_(piece),
        is_pawn_(form.type == "pawn") {}

  void Translate(const Army& army) {
    piece_.set_name(form_.name);
    piece_.set_letter(form_.letter);
    piece_.set_pawn(Is("enPassantTypes"));
    if (values_.Switch("blastOnCapture") && piece_.pawn() != is_pawn_) {
      values_.Refuse("blastOnCapture",
                     "only pieces that capture en passant can outlast a blast");
    }
    piece_.set_progress(Is("nMoveRuleTypes") ? proto::Piece::EVERY_MOVE
                                             : proto::Piece::NO_MOVE);
    piece_.set_blast_proof(values_.Lists("blastImmuneTypes", form_.type));
    if (!form_.captured_as.empty()) piece_.set_captured_as(form_.captured_as);
    TranslateMoves();
    TranslatePromotion(army);
    TranslateDrops();
  }

 private:
  bool Is(std::string_view key) {
    return values_.Lists(ForColor(key, color_), form_.type);
  }
  Bits128 Region(std::string_view key, Bits128 fallback = 0) {
    return values_.Region(ForColor(key, color_), board_, fallback);
  }
  // Ranks as this side counts them, from 1.
  Bits128 Ranks(int first, int last) const {
    Bits128 region = 0;
    for (int rank = std::max(first, 1); rank <= std::min(last, board_.ranks);
         ++rank) {
      region |= board_.Rank(color_ == kWhite ? rank - 1 : board_.ranks - rank);
    }
    return region;
  }

  // The older keys, which count ranks, override the regions.
  Bits128 PromotionZone() {
    const int rank = values_.Number("promotionRank");
    const Bits128 region = Region("promotionRegion");
    return rank > 0 ? Ranks(rank, board_.ranks) : region;
  }
  Bits128 DoubleStepZone() {
    const int last = values_.Number("doubleStepRank", 2);
    const int first = values_.Number("doubleStepRankMin", 2);
    const Bits128 region = Region("doubleStepRegion");
    if (!values_.Switch("doubleStep")) return 0;
    const bool by_rank =
        values_.Has("doubleStepRank") || values_.Has("doubleStepRankMin");
    return by_rank ? Ranks(first, last) : region;
  }

  void AddZone(Bits128 from, const std::string& moves, bool en_passant) {
    if (from == 0 || moves.empty()) return;
    proto::ZoneMoves& zone = *piece_.add_zone_moves();
    WriteRegion(board_, from, color_, *zone.mutable_from());
    zone.set_moves(moves);
    zone.set_en_passant(en_passant);
  }

  // Splits `from` by whether the square ahead is open to en passant.
  void AddLongSteps(Bits128 from, const std::string& moves) {
    const Bits128 open = values_.Region(
        ForColor("enPassantRegion", Other(color_)), board_, board_.All());
    const Bits128 exposed =
        color_ == kWhite ? open >> board_.files : open << board_.files;
    const Bits128 safe = open == board_.All() ? 0 : from & ~exposed;
    AddZone(safe, moves, false);
    AddZone(from & ~safe, moves, true);
  }

  void TranslateMoves() {
    std::string always;
    std::string initial;
    for (std::string term : SplitTerms(form_.moves)) {
      const bool is_initial = std::erase(term, 'i') > 0;
      std::erase(term, 'e');  // `enPassantTypes` decides that.
      // The space keeps two atoms from reading as one doubled.
      std::string& moves = is_initial ? initial : always;
      absl::StrAppend(
          &moves, !moves.empty() && moves.back() == term[0] ? " " : "", term);
    }
    const int crossing = values_.Number("soldierPromotionRank", 1);
    if (form_.type == "soldier" && crossing > 1) {
      always = "fW";
      AddZone(Ranks(crossing, board_.ranks), "sW", false);
    }
    piece_.set_moves(always);
    AddLongSteps(DoubleStepZone(), is_pawn_ ? "fmW2" : initial);
    AddLongSteps(Region("tripleStepRegion"), is_pawn_ ? "fmW3" : "");
    const std::string key =
        "mobilityRegion" +
        absl::AsciiStrToLower(ForColor("", color_) + form_.type);
    const Bits128 region = values_.Region(key, board_);
    if (region != board_.All())
      WriteRegion(board_, region, color_, *piece_.mutable_region());
  }

  // Where it could never move again, if that is illegal.
  Bits128 DeadEnds() {
    const std::vector<Stride> strides =
        ParseBetza(piece_.moves()).value_or(std::vector<Stride>());
    if (!values_.Switch("immobilityIllegal")) return 0;
    const int sign = color_ == kWhite ? 1 : -1;
    Bits128 stuck = 0;
    for (const Square square : Each(board_.All())) {
      const auto leads_on = [&](const Stride& stride) {
        return board_.Holds(board_.FileOf(square) + sign * stride.files,
                            board_.RankOf(square) + sign * stride.ranks);
      };
      if (std::ranges::none_of(strides, leads_on)) stuck |= Bit(square);
    }
    return stuck;
  }

  void TranslatePromotion(const Army& army) {
    proto::Promotion& promotion = *piece_.mutable_promotion();
    const bool as_pawn = is_pawn_ || Is("promotionPawnTypes");
    for (const Form& choice : army.forms) {
      if (values_.Lists(ForColor("promotionPieceTypes", color_), choice.name) &&
          as_pawn) {
        promotion.add_to(choice.name);
      }
    }
    if (!form_.promotes_to.empty()) promotion.add_to(form_.promotes_to);
    promotion.set_on_leaving(!form_.promotes_to.empty() && !is_pawn_);
    const bool pawns_must = values_.Switch("mandatoryPawnPromotion");
    const bool pieces_must = values_.Switch("mandatoryPiecePromotion");
    const bool must =
        (as_pawn && pawns_must) || (promotion.on_leaving() && pieces_must);
    const Bits128 zone = PromotionZone();
    const Bits128 forced = (must ? zone : 0) | DeadEnds();
    if (promotion.to().empty() || zone == 0) {
      promotion.Clear();
      WriteRegion(board_, forced, color_, *promotion.mutable_forced_region());
    } else {
      WriteRegion(board_, zone, color_, *promotion.mutable_region());
      promotion.set_optional(!must);
      if (!must)
        WriteRegion(board_, forced, color_, *promotion.mutable_forced_region());
    }
    values_.Text("promotionLimit");
    const auto& limits = values_.definition().promotion_limits;
    if (limits.contains(form_.type))
      piece_.set_promotion_limit(limits.at(form_.type));
  }

  void TranslateDrops() {
    Bits128 region = Region("dropRegion", board_.All()) & ~DeadEnds();
    if (!values_.Switch("firstRankPawnDrops") && is_pawn_)
      region &= ~Ranks(1, 1);
    if (!values_.Switch("promotionZonePawnDrops") && is_pawn_)
      region &= ~PromotionZone();
    const int per_file = values_.Number("dropNoDoubledCount");
    const bool limited = values_.Lists("dropNoDoubled", form_.type);
    const bool no_mate =
        values_.Switch("shogiPawnDropMateIllegal") && form_.type == "shogiPawn";
    if (!values_.Switch("pieceDrops")) return;
    piece_.set_no_drop_mate(no_mate);
    if (limited) piece_.set_drop_file_limit(per_file);
    if (region == 0 || (limited && per_file == 0)) {
      piece_.add_drop_region("none");
    } else if (region != board_.All()) {
      WriteRegion(board_, region, color_, *piece_.mutable_drop_region());
    }
  }

  Values& values_;
  const Geometry& board_;
  const Form& form_;
  const Color color_;
  proto::Piece& piece_;
  const bool is_pawn_;
};

}  // namespace

void TranslatePiece(Values& values, const Geometry& board, const Army& army,
                    const Form& form, Color color, proto::Piece& piece) {
  PieceTranslator(values, board, form, color, piece).Translate(army);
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
