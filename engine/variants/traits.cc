#include "engine/variants/traits.h"

#include <algorithm>

#include "engine/notation/betza.h"

namespace wildzero {
namespace {

template <typename Test>
bool EveryPiece(const Rules& rules, Test test) {
  for (const Color color : kColors) {
    for (const Kind kind : Each(rules.sides[color].kinds)) {
      if (!test(rules.sides[color].pieces[kind], color)) return false;
    }
  }
  return true;
}

bool HasStride(const PieceRules& piece, const Stride& stride) {
  return std::ranges::any_of(
      stride.course == Stride::kAgain ? piece.double_moves : piece.strides,
      [&](const Stride& other) { return other == stride; });
}

// Whether the piece keeps its moves when they are multiplied by these signs.
bool Reflects(const PieceRules& piece, int file_sign, int rank_sign) {
  const auto stays = [&](Stride stride) {
    stride.Reflect(file_sign, rank_sign);
    return HasStride(piece, stride);
  };
  return std::ranges::all_of(piece.strides, stays) &&
         std::ranges::all_of(piece.double_moves, stays);
}

}  // namespace

bool MovesMirror(const Rules& rules) {
  return EveryPiece(rules, [](const PieceRules& piece, Color) {
    return Reflects(piece, -1, 1);
  });
}

bool RegionsMirror(const Rules& rules) {
  const auto even = [&](SquareSet set) {
    return rules.board.MirrorSet(set) == set;
  };
  return EveryPiece(rules, [&](const PieceRules& piece, Color color) {
    return even(rules.sides[color].goal.region) && even(piece.region) &&
           rules.sides[color].guarded != Guarded::kNearestA1 &&
           even(piece.promotion_region) && even(piece.forced_promotion) &&
           even(piece.drop_region) &&
           std::ranges::all_of(piece.strides, even, &ZonedStride::from) &&
           std::ranges::all_of(piece.strides, even, &ZonedStride::to);
  });
}

bool HasForwardPieces(const Rules& rules) {
  return !EveryPiece(rules, [&](const PieceRules& piece, Color) {
    return Reflects(piece, 1, -1) && piece.promotes_to == 0 &&
           piece.region == rules.board.All();
  });
}

bool ProgressIsFinal(const Rules& rules) {
  const auto is_final = [](const PieceRules& piece, Color color) {
    if (piece.progress == Progress::kNoMove) return true;
    if (piece.turns_back) return false;
    const int least = piece.progress == Progress::kChangeOfRank ? 0 : 1;
    return std::ranges::all_of(piece.strides, [&](const Stride& stride) {
      const int advance = color == kWhite ? stride.ranks : -stride.ranks;
      return !stride.quiet || (advance >= least && !piece.reflective &&
                               stride.course == Stride::kStraight);
    });
  };
  const auto adds_pieces = [](const SideRules& side) {
    return side.drops || side.flips;
  };
  return std::ranges::none_of(rules.sides, adds_pieces) && !rules.magic &&
         EveryPiece(rules, is_final);
}

bool AnyStride(const Rules& rules, Stride::Way least) {
  return !EveryPiece(rules, [&](const PieceRules& piece, Color) {
    return std::ranges::none_of(piece.strides, [&](const Stride& stride) {
      return stride.way >= least;
    });
  });
}

KindSet KindsMovingAs(const Rules& rules, std::string_view betza) {
  const std::vector<Stride> strides = ParseBetza(betza).value();
  KindSet kinds = rules.sides[kWhite].kinds | rules.sides[kBlack].kinds;
  for (const SideRules& side : rules.sides) {
    for (const Kind kind : Each(side.kinds)) {
      const PieceRules& piece = side.pieces[kind];
      const auto has = [&](const Stride& s) { return HasStride(piece, s); };
      if (piece.strides.size() != strides.size() || piece.promotes_to != 0 ||
          !piece.double_moves.empty() || !std::ranges::all_of(strides, has)) {
        kinds &= ~Bit<KindSet>(kind);
      }
    }
  }
  return kinds;
}

}  // namespace wildzero
