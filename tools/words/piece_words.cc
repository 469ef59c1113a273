// What a piece does beyond its moves.
#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "engine/notation/piece_guide.h"
#include "engine/variants/inheritance.h"
#include "tools/words/rule_words.h"

namespace wildzero {
namespace {

Sentences PromotionWords(const Rules& rules, const proto::Promotion& spec,
                         const PieceRules& piece) {
  if (spec.to().empty()) return {};
  const std::string forced = OnRegion(rules, piece.forced_promotion);
  return ThoseThatHold({
      {spec.as_move(), absl::StrCat("On ", AnyOfNames(spec.region()),
                                    ", or anywhere as the last of its kind, it "
                                    "may spend a move to become ",
                                    WithArticle(AnyOfNames(spec.to())),
                                    ", in place or one move of that piece "
                                    "away, but not so as to attack or check.")},
      {spec.on_leaving(), "A move out of there promotes too."},
      {spec.optional(),
       absl::StrCat("It need not promote", forced.empty() ? "" : ", except",
                    forced, ".")},
      {spec.on_capture(), "Only a capture promotes."},
      {spec.not_en_passant(), "A capture en passant does not promote."},
      {spec.turns_back(),
       "What it has become turns back into it on the same terms."},
  });
}

Sentences HandWords(const Rules& rules, const proto::Piece& spec,
                    const PieceRules& piece) {
  const std::string region = OnRegion(rules, piece.drop_region);
  return ThoseThatHold({
      {spec.has_captured_as(),
       absl::StrCat("It goes to a hand as ", WithArticle(spec.captured_as()),
                    ".")},
      {piece.drop_region == 0, "It is never dropped."},
      {!region.empty(), absl::StrCat("It is dropped only", region, ".")},
      {piece.drop_file_limit > 0,
       absl::StrCat("It may not be dropped on a file where its side has ",
                    piece.drop_file_limit, " already.")},
      {piece.no_drop_mate, "It may not be dropped to give mate."},
      {spec.drops_on_both_colors(),
       "Drops must leave room for these to stand evenly on light and dark "
       "squares."},
  });
}

Sentences TraitWords(const proto::Piece& spec) {
  return ThoseThatHold({
      {!spec.first_moves().empty(),
       absl::StrCat("As its first move it may leap to an empty square as ",
                    spec.first_moves(), ", in Betza's notation.")},
      {!spec.first_moves_lost_to().empty(),
       absl::StrCat("It loses that once an enemy ",
                    AnyOfNames(spec.first_moves_lost_to()), " aims at it.")},
      {spec.promotion_limit() > 0,
       absl::StrCat("Nothing promotes to it while its side has ",
                    spec.promotion_limit(), ".")},
      {spec.explodes(), "An explosion next to it removes it."},
      {spec.turns_to_wall(), spec.royal()
                                 ? "It cannot capture."
                                 : "When it captures, it turns into a wall."},
      {spec.spares_own_kind(), "It cannot capture one of its own kind."},
      {spec.never_hops_own_kind(), "It cannot hop over one of its own kind."},
      {spec.may_not_mate(), "A mate by such pieces alone loses."},
      {spec.has_points(),
       absl::StrCat("It counts for ", spec.points(),
                    spec.points() == 1 ? " point." : " points.")},
      {spec.chase().rank() > 0,
       absl::StrCat("Its rank in chases is ", spec.chase().rank(), ".")},
      {spec.chase().chases_freely(), "It may chase freely."},
      {!spec.chase().chased_freely_in().empty(),
       absl::StrCat("It may be chased freely on ",
                    AnyOfNames(spec.chase().chased_freely_in()),
                    ", counted from its own side.")},
  });
}

}  // namespace

Sentences ExplainKind(const Rules& rules, const proto::Variant& spec,
                      Color color, Kind kind) {
  const SideRules& side = rules.sides[color];
  if (!Has(side.kinds, kind)) return {};
  // The guide describes the first side that has the kind.
  Rules one_sided = rules;
  one_sided.sides[Other(color)].kinds = 0;
  Sentences sentences = ExplainPiece(one_sided, kind);
  const proto::Variant own =
      WithColorBlock(spec, color == kWhite ? spec.white() : spec.black());
  const auto piece = std::ranges::find_if(own.pieces(), [&](const auto& one) {
    return absl::EqualsIgnoreCase(one.name(), rules.kinds[kind].name);
  });
  if (piece == own.pieces().end()) return sentences;
  Append(sentences,
         PromotionWords(rules, piece->promotion(), side.pieces[kind]));
  if (side.drops || side.gating)
    Append(sentences, HandWords(rules, *piece, side.pieces[kind]));
  Append(sentences, TraitWords(*piece));
  return sentences;
}

}  // namespace wildzero
