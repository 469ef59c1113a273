#include "engine/nn/sparse/borrowed_net.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <ranges>
#include <tuple>

#include "engine/nn/sparse/float_weights.h"
#include "engine/util/status.h"

namespace wildzero {
namespace {

// The share of a middle game's squares that let a rider pass.
constexpr double kOpenness = 0.65;
// Pieces that differ less in power are taken for each other by name.
constexpr double kSamePower = 0.05;

const SideRules& SideWith(const Rules& rules, Kind kind) {
  return rules.sides[Has(rules.sides[kWhite].kinds, kind) ? kWhite : kBlack];
}

// The logarithm of the moves that a kind would have on a crowded chess board.
double PowerOf(const Rules& rules, Kind kind) {
  constexpr int kSide = Geometry().files;
  double moves = 1;
  for (const ZonedStride& stride : SideWith(rules, kind).pieces[kind].strides) {
    // Moves within a palace add little.
    if ((rules.board.All() & ~stride.to) != 0) continue;
    double open = stride.quiet && stride.capture ? 1 : 0.5;
    for (int n = 1; n <= std::min(stride.range, kSide);
         ++n, open *= kOpenness) {
      moves += open * std::max(kSide - n * std::abs(stride.files), 0) *
               std::max(kSide - n * std::abs(stride.ranks), 0) /
               (kSide * kSide);
    }
  }
  return std::log(moves);
}

Kind NearestKind(const Rules& rules, Kind kind, const Rules& lender) {
  const SideRules& side = SideWith(rules, kind);
  return std::ranges::min(
      std::views::iota(0, lender.kind_count()), {}, [&](Kind other) {
        const SideRules& lent = SideWith(lender, other);
        return std::tuple(
            Has(side.royals, kind) != Has(lent.royals, other),
            Has(side.pawns, kind) != Has(lent.pawns, other),
            std::max(std::abs(PowerOf(rules, kind) - PowerOf(lender, other)),
                     kSamePower),
            rules.kinds[kind].name != lender.kinds[other].name);
      });
}

// Of `lent` files or ranks, the one as far from its edge as `line` of `lines`.
int NearestLine(int line, int lines, int lent) {
  return 2 * line < lines ? std::min(line, (lent - 1) / 2)
                          : std::max(lent - lines + line, lent / 2);
}

Renames StandIns(const Rules& rules, const Rules& lender) {
  Renames labels;
  for (Kind kind = 0; kind < rules.kind_count(); ++kind) {
    labels[rules.kinds[kind].name] =
        lender.kinds[NearestKind(rules, kind, lender)].name;
  }
  const Geometry board = rules.LargestBoard();
  const Geometry lent = lender.LargestBoard();
  for (Square square = 0; square < board.squares(); ++square) {
    labels[board.Name(square)] = lent.Name(
        lent.At(NearestLine(board.FileOf(square), board.files, lent.files),
                NearestLine(board.RankOf(square), board.ranks, lent.ranks)));
  }
  return labels;
}

}  // namespace

absl::StatusOr<NetPtr> BorrowNet(const Net& lender, const Variant& variant) {
  ASSIGN_OR_RETURN(const Encoder encoder,
                   Encoder::Create(variant.rules(), StandardInputs()));
  Random unused;
  FloatWeights weights =
      FloatWeights::Initial(encoder.features(), lender.width(), unused);
  std::ranges::fill(weights.inputs, 0);
  weights.CopyByName(encoder.features(),
                     FloatWeights::Dequantise(lender.stored().sparse()),
                     lender.encoder().features(),
                     StandIns(variant.rules(), lender.variant()->rules()));
  proto::Net net;
  *net.mutable_sparse() = weights.Quantise();
  net.set_for_points(lender.stored().for_points());
  return Net::Parse(WriteNet(variant, encoder, std::move(net), 0));
}

}  // namespace wildzero
