#include "engine/variants/import/en_passant.h"

#include <algorithm>
#include <cstdlib>

namespace wildzero {
namespace {

Moves MovesOf(const std::string& text) {
  return {text, ParseBetza(text).value()};
}

// Where the enemy may capture this side's pieces en passant.
SquareSet OpenSquares(const SideView& side) {
  return side.Enemy().Region("enPassantRegion", side.board.All());
}

// The squares inside a straight or diagonal move that stays on the board.
SquareSet Between(const SideView& side, Square from, Displacement move) {
  const auto [files, ranks] = move;
  if (files != 0 && ranks != 0 && std::abs(files) != std::abs(ranks)) return 0;
  const int length = std::max(std::abs(files), std::abs(ranks));
  SquareSet squares = 0;
  for (int n = 1; n < length; ++n) {
    squares |= Bit(side.Step(from, {files / length * n, ranks / length * n}));
  }
  return squares;
}

// What comes of the long steps from one square.
struct Exposure {
  SquareSet squares = 0;   // On which the piece can be taken.
  bool some_safe = false;  // One passes squares, and exposes it on none.
  bool expressible = true;
};

Exposure ExposureFrom(const SideView& side, const Form& form,
                      const Moves& moves, Square from) {
  const SquareSet open = OpenSquares(side);
  const auto usual = side.Reach(form.moves.always.strides, &Stride::quiet);
  Exposure exposure;
  for (const Stride& stride : moves.strides) {
    for (const Displacement& move : side.Reach({stride}, &Stride::quiet)) {
      if (side.Step(from, move) == kNoSquare) continue;
      const bool passes = stride.way == Stride::kLame ||
                          (stride.way == Stride::kFree &&
                           move != Displacement(stride.files, stride.ranks));
      const SquareSet between = Between(side, from, move);
      const SquareSet exposed = usual.contains(move) ? 0 : between & open;
      exposure.squares |= exposed;
      exposure.some_safe |= passes && exposed == 0;
      // Outside the region, Fairy-Stockfish looks for the victim up the file.
      const bool found =
          open == side.board.All() || (move.first == 0 && move.second > 0);
      exposure.expressible &=
          exposed == 0 || (passes && exposed == between && found);
    }
  }
  exposure.expressible &= exposure.squares == 0 || !exposure.some_safe;
  return exposure;
}

// A pawn takes en passant whether it is listed or not. Another piece does so
// only where it has no quiet move.
bool IsTaker(const SideView& side, const Form& form) {
  const std::vector<Stride>& strides = form.moves.always.strides;
  const bool listed = side.Lists("enPassantTypes", form);
  return form.type == "pawn" || (listed && form.type != "king" &&
                                 !std::ranges::all_of(strides, &Stride::quiet));
}

bool HasTaker(const SideView& side) {
  return std::ranges::any_of(
      side.army.forms, [&](const Form& form) { return IsTaker(side, form); });
}

bool Overlap(const std::set<Displacement>& a, const std::set<Displacement>& b) {
  return std::ranges::any_of(a, [&](const auto& d) { return b.contains(d); });
}

bool CapturesLikeAPawn(const SideView& side, const Form& form) {
  const std::vector<Stride>& strides = form.moves.always.strides;
  const auto captures = side.Reach(strides, &Stride::capture);
  const auto is_plain = [](const Stride& stride) {
    return !stride.capture ||
           (stride.range == 1 && stride.way == Stride::kFree);
  };
  return std::ranges::all_of(strides, is_plain) &&
         !Overlap(captures, side.Reach(strides, &Stride::quiet)) &&
         !Overlap(captures,
                  side.Reach(form.moves.initial.strides, &Stride::quiet));
}

// In Fairy-Stockfish, a capture that goes as an initial move does exposes the
// piece as well.
bool CapturesExpose(const SideView& side, const Form& form) {
  const std::vector<Stride>& strides = form.moves.always.strides;
  const auto usual = side.Reach(strides, &Stride::quiet);
  auto initial = side.Reach(form.moves.initial.strides, &Stride::quiet);
  std::erase_if(initial, [&](const Displacement& move) {
    const auto [shorter, longer] =
        std::minmax({std::abs(move.first), std::abs(move.second)});
    return usual.contains(move) || longer == 1 ||
           (shorter != 0 && shorter != longer);
  });
  return OpenSquares(side) != 0 &&
         Overlap(initial, side.Reach(strides, &Stride::capture));
}

}  // namespace

std::vector<LongSteps> LongStepsOf(const SideView& side, const Form& form) {
  SquareSet twice = side.Region("doubleStepRegion");
  SquareSet thrice = side.Region("tripleStepRegion");
  if (form.type != "pawn") return {{twice, form.moves.initial}};
  // A pawn passes only over squares that it may move to.
  const SquareSet closed = side.board.All() & ~side.Mobility(form);
  const auto behind = [&](int ranks) {
    const int shift = ranks * side.board.files;
    return side.color == kWhite ? closed >> shift : closed << shift;
  };
  twice &= ~behind(1);
  thrice &= ~behind(1) & ~behind(2);
  return {{twice, MovesOf("fmW2")},
          {thrice & twice, MovesOf("fmW3")},
          {thrice & ~twice, MovesOf("fmnH")}};
}

SquareSet SafeOrigins(const SideView& side, const Form& form,
                      const LongSteps& steps) {
  const bool restricted = OpenSquares(side) != side.board.All();
  bool expressible = !CapturesExpose(side, form);
  SquareSet safe = 0;
  for (const Square from : Each(steps.from)) {
    const Exposure exposure = ExposureFrom(side, form, steps.moves, from);
    expressible &= exposure.expressible;
    if (exposure.squares == 0 && (exposure.some_safe || restricted)) {
      safe |= Bit(from);
    }
  }
  if (!expressible && HasTaker(side.Enemy())) {
    side.values.Refuse(
        restricted ? side.Enemy().Key("enPassantRegion") : form.type,
        "wildzero takes en passant on every square that a quiet long step "
        "passes, or on none, and never after a jump or a capture");
  }
  return safe;
}

SquareSet ExposedSquares(const SideView& side) {
  SquareSet squares = 0;
  for (const Form& form : side.army.forms) {
    for (const LongSteps& steps : LongStepsOf(side, form)) {
      for (const Square from : Each(steps.from)) {
        squares |= ExposureFrom(side, form, steps.moves, from).squares;
      }
    }
  }
  return squares;
}

bool TakesEnPassant(const SideView& side, const Form& form) {
  const bool is_pawn = form.type == "pawn";
  const bool takes = IsTaker(side, form);
  const SquareSet squares = ExposedSquares(side.Enemy());
  if (squares == 0) {
    return is_pawn || (!side.values.Switch("blastOnCapture") &&
                       side.Lists("enPassantTypes", form));
  }
  if (!takes) return false;
  side.values.RefuseIf(!CapturesLikeAPawn(side, form),
                       side.Key("enPassantTypes"),
                       "in wildzero, a piece that takes en passant captures by "
                       "single leaps, which it cannot make quietly");
  side.values.RefuseIf(is_pawn && (squares & ~side.Mobility(form)) != 0,
                       side.Key("enPassantRegion"),
                       "wildzero has no en passant onto a square where the "
                       "captor may not go");
  side.values.RefuseIf(side.values.Lists("mutuallyImmuneTypes", form.type),
                       "mutuallyImmuneTypes",
                       "Fairy-Stockfish ignores it for captures en passant");
  return true;
}

}  // namespace wildzero
