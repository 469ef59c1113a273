// `countingRule`: the limits on a won ending in makruk and its kin.
#include <algorithm>
#include <array>
#include <span>

#include "engine/variants/import/families.h"

namespace wildzero {
namespace {

constexpr std::string_view kKey = "countingRule";

enum class Rule { kNone, kMakruk, kCambodian, kAsean };

struct Limit {
  std::string_view type;  // Empty for any.
  int at_least;
  int moves;
};

// The Cambodian limits are each one move less.
constexpr int kMakrukMoves = 64;
constexpr auto kMakrukLimits = std::to_array<Limit>({{"rook", 2, 8},
                                                     {"rook", 1, 16},
                                                     {"silver", 2, 22},
                                                     {"knight", 2, 32},
                                                     {"silver", 1, 44},
                                                     {"", 1, kMakrukMoves}});
constexpr auto kAseanLimits = std::to_array<Limit>(
    {{"rook", 1, 16}, {"silver", 1, 44}, {"knight", 1, 64}});
constexpr int kCambodianPieces = 3;

void AddLimits(const SideView& side, std::span<const Limit> limits, int less,
               proto::Counting& counting) {
  for (const Limit& limit : limits) {
    const std::string type(limit.type);
    if (!type.empty() && side.army.CountForms(type) == 0) continue;
    proto::Counting::Limit& added = *counting.add_bare_king();
    added.set_piece(type);
    added.set_at_least(limit.at_least);
    added.set_moves(limit.moves - less);
  }
}

}  // namespace

void TranslateCounting(const SideView& side, proto::Variant& rules) {
  const Rule rule =
      side.values.Choice<Rule>(kKey, {{"makruk", Rule::kMakruk},
                                      {"cambodian", Rule::kCambodian},
                                      {"asean", Rule::kAsean}});
  if (rule == Rule::kNone) return;
  ForEachPiece(side, rules, [&](const Form& form, const proto::Piece& piece) {
    side.values.RefuseIf(
        piece.promotion().to().empty() == (form.type == "pawn") ||
            !form.promoted_from.empty(),
        kKey,
        "wildzero waits for all that can promote to be gone, so the pawn must "
        "promote by promotionPieceTypes, and no other piece may");
  });
  proto::Counting& counting = *rules.mutable_draw()->mutable_counting();
  if (rule == Rule::kAsean) return AddLimits(side, kAseanLimits, 0, counting);
  const int less = rule == Rule::kCambodian ? 1 : 0;
  AddLimits(side, kMakrukLimits, less, counting);
  counting.set_from_piece_count(true);
  counting.set_moves(kMakrukMoves - less);
  if (rule == Rule::kCambodian) counting.set_at_most_pieces(kCambodianPieces);
}

}  // namespace wildzero
