#include "engine/notation/game_fen.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/strings/str_split.h"
#include "engine/notation/fen.h"
#include "engine/notation/state_fen.h"
#include "engine/rules/position_setup.h"
#include "engine/util/status.h"
#include "engine/util/text.h"

namespace wildzero {
namespace {

template <typename Bits>
absl::StatusOr<std::unique_ptr<Game>> Begin(
    const Variant& variant, const Tables<Bits>& tables,
    std::span<const ShapedSetup> setups) {
  if (!variant.rules().plain) {
    ASSIGN_OR_RETURN(const GameState<Bits> state,
                     StateFen<Bits>::Read(variant, setups));
    return MakeGame(state);
  }
  const Setup& setup = setups[0].setup;
  ASSIGN_OR_RETURN(const Position<Bits> position, FromSetup(tables, setup));
  if (!setup.extras.empty())
    return BadInput("this variant has no use for ", Quote(setup.extras[0]));
  return MakeGame(variant, position);
}

// Pawns that only advance cannot be on their first rank, unless they start or
// may be dropped there, or magic has brought them.
absl::Status CheckFirstRank(const Variant& variant, const Setup& setup,
                            Color color) {
  const Rules& rules = variant.rules();
  const SideRules& side = rules.sides[color];
  const SquareSet rank =
      rules.board.Rank(color == kWhite ? 0 : rules.board.ranks - 1);
  if (rules.magic || side.flips ||
      (variant.model_start().Find(color, side.pawns) & rank) != 0)
    return absl::OkStatus();
  const auto retreats = [&](const ZonedStride& stride) {
    const int advance = color == kWhite ? stride.ranks : -stride.ranks;
    return advance < 0 && stride.from == rules.board.All();
  };
  for (const Square square : Each(setup.Find(color, side.pawns) & rank)) {
    const PieceRules& pawn = side.pieces[setup.board[square].kind];
    if (!((side.drops || side.gating) && Has(pawn.drop_region, square)) &&
        std::ranges::none_of(pawn.strides, retreats)) {
      return BadInput(ColorName(color), " cannot have a pawn on ",
                      rules.board.Name(square));
    }
  }
  return absl::OkStatus();
}

bool IsBlank(const Setup& setup) {
  return std::ranges::all_of(setup.board, &Piece::empty) &&
         setup.hands == decltype(setup.hands){};
}

// Where a board can gain a row, its count of ranks tells if it has.
absl::StatusOr<ShapedSetup> ReadSetup(const Variant& variant,
                                      std::string_view fen) {
  const Rules& rules = variant.rules();
  const bool tall = (rules.structures & kTallShape) != 0 &&
                    std::ranges::count(fen, '/') == rules.board.ranks;
  ShapedSetup shaped{{}, tall ? kTallShape : 0};
  ASSIGN_OR_RETURN(shaped.setup, ParseFen(variant.rules(shaped.shape), fen));
  // A set-up mode shows one, on which nobody has a move.
  if (IsBlank(shaped.setup) && !rules.sides[kWhite].unlimited_drops &&
      !(rules.plain && IsBlank(variant.model_start())))
    return BadInput("the board is empty; put pieces on it");
  for (const Color color : kColors)
    RETURN_IF_ERROR(CheckFirstRank(variant, shaped.setup, color));
  return shaped;
}

absl::StatusOr<std::unique_ptr<Game>> Begin(const Variant& variant,
                                            std::string_view fen) {
  const int boards = variant.rules().boards();
  if (std::ranges::count(fen, '|') >= boards) {
    return BadInput(variant.name(), " is played on ",
                    boards == 1 ? "one board" : "two boards");
  }
  std::vector<ShapedSetup> setups;
  for (const std::string_view part : absl::StrSplit(fen, '|')) {
    ASSIGN_OR_RETURN(setups.emplace_back(), ReadSetup(variant, part));
  }
  return std::visit(
      [&](const auto& tables) { return Begin(variant, *tables, setups); },
      variant.tables());
}

template <typename Bits>
void AddStateFields(const PlainState<Bits>& /*state*/, int /*board*/,
                    Setup& /*setup*/) {}

template <typename Bits>
void AddStateFields(const GameState<Bits>& state, int board, Setup& setup) {
  setup.extras = StateFen<Bits>::Fields(state, board);
}

}  // namespace

std::string FenOf(const Game& game) {
  std::string fen;
  for (int i = 0; i < game.variant().rules().boards(); ++i) {
    Setup setup = game.Snapshot(i);
    std::visit([&](const auto* state) { AddStateFields(*state, i, setup); },
               game.state());
    absl::StrAppend(&fen, i == 0 ? "" : " | ",
                    WriteFen(game.RulesOf(i), setup));
  }
  return fen;
}

absl::StatusOr<std::unique_ptr<Game>> NewGame(const Variant& variant,
                                              std::string_view fen) {
  absl::StatusOr<std::unique_ptr<Game>> game = Begin(variant, fen);
  if (game.ok()) return game;
  return In(absl::StrCat("FEN ", Quote(fen)), game.status());
}

}  // namespace wildzero
