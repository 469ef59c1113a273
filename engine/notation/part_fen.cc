#include "engine/notation/part_fen.h"

#include <algorithm>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "engine/util/status.h"
#include "engine/util/text.h"

namespace wildzero {
namespace {

SquareSet AllPieces(const Setup& setup) {
  return setup.Find(kWhite, ~KindSet{0}) | setup.Find(kBlack, ~KindSet{0});
}

bool ReadByte(std::string_view text, int most, uint8_t& byte) {
  int number = 0;
  if (!absl::SimpleAtoi(text, &number) || number < 0 || number > most)
    return false;
  byte = number;
  return true;
}

bool ReadLastMove(const Geometry& board, std::string_view text, Setup& setup) {
  const Square from = board.ConsumeSquare(text);
  const Square to = board.ConsumeSquare(text);
  if (from == kNoSquare || to == kNoSquare || !text.empty()) return false;
  const Piece& piece =
      setup.board[to].empty() ? setup.board[from] : setup.board[to];
  setup.memory.last_move = {Action::kQuiet, piece.empty() ? 0 : piece.kind,
                            from, to};
  return true;
}

bool ReadSecondBoard(const Geometry& board, std::string_view text,
                     Setup& setup) {
  while (!text.empty()) {
    const Square square = board.ConsumeSquare(text);
    if (square == kNoSquare || setup.board[square].empty()) return false;
    setup.second_board |= Bit(square);
  }
  return true;
}

bool ReadStrongChecks(std::string_view text, Setup& setup) {
  for (const char side : text)
    setup.memory.strong_checks |= side == 'w' ? 1 : 2;
  return text.find_first_not_of("wb") == std::string_view::npos;
}

bool MayPass(const Rules& rules) {
  return rules.has_parts && !rules.teams.enabled;
}

}  // namespace

SquareSet GateRank(const Rules& rules, Color color) {
  return rules.board.Rank(color == kWhite ? 0 : rules.board.ranks - 1);
}

absl::StatusOr<bool> ParsePartField(const Rules& rules, std::string_view field,
                                    Setup& setup) {
  const std::pair<std::string_view, std::string_view> parts =
      absl::StrSplit(field, absl::MaxSplits(':', 1));
  const auto& [name, value] = parts;
  const SideRules& side = rules.sides[setup.side];
  PartMemory& memory = setup.memory;
  const auto expect = [&](bool read,
                          std::string_view wanted) -> absl::StatusOr<bool> {
    if (read) return true;
    return BadInput(Quote(field), " cannot be read; after ", name, ": write ",
                    wanted);
  };
  if (name == "step" && rules.has_steps())
    return expect(ReadByte(value, side.moves_per_turn, memory.moves_made),
                  "the moves made in this turn");
  if (name == "last" && rules.has_steps())
    return expect(ReadLastMove(rules.board, value, setup), "a move like e2e4");
  if (name == "wall" && side.walls.follow_moves()) {
    memory.wall_due = true;
    return expect(value == "due", "due");
  }
  if (name == "passes" && MayPass(rules))
    return expect(ReadByte(value, 2, memory.passes), "0, 1 or 2");
  if (name == "b" && rules.alice)
    return expect(ReadSecondBoard(rules.board, value, setup),
                  "the squares of the pieces on board B");
  if (name == "strong-check" && rules.has_strong_checks)
    return expect(ReadStrongChecks(value, setup), "w, b or wb");
  return false;
}

absl::Status FinishPartFields(const Rules& rules, Setup& setup) {
  if (const SquareSet filled = rules.holes & AllPieces(setup); filled != 0)
    return BadInput(rules.board.Name(First(filled)),
                    " is a hole; take the piece off it");
  setup.walls |= rules.holes;
  const SideRules& mover = rules.sides[setup.side];
  if (mover.walls.placement == WallPlacement::kDuck &&
      HasSeveral(setup.walls & ~rules.holes))
    return BadInput(
        "there is more than one duck; list the other walls in `board.holes`");
  PartMemory& memory = setup.memory;
  if (memory.wall_due) memory.moves_made = std::max<int>(memory.moves_made, 1);
  if (!memory.wall_due && memory.moves_made >= mover.moves_per_turn)
    return BadInput("after step:", memory.moves_made + 0,
                    " the turn is over; give it to the other side");
  if (!rules.has_gates) return absl::OkStatus();
  for (const Color color : kColors) {
    const SideRules& side = rules.sides[color];
    const SquareSet own = setup.Find(color, side.kinds);
    setup.gates |= setup.castling & own & GateRank(rules, color);
    if (side.gating && !side.captures_to_hand &&
        std::ranges::all_of(setup.hands[color],
                            [](int held) { return held == 0; }))
      setup.gates &= ~own;
  }
  return absl::OkStatus();
}

std::string WritePartFields(const Rules& rules, const Setup& setup) {
  const PartMemory& memory = setup.memory;
  std::string text;
  if (memory.mid_turn()) {
    absl::StrAppend(&text, " step:", memory.moves_made + 0,
                    " last:", rules.board.Name(memory.last_origin()),
                    rules.board.Name(memory.last_move.to()),
                    memory.wall_due ? " wall:due" : "");
  }
  if (memory.passes > 0) absl::StrAppend(&text, " passes:", memory.passes + 0);
  if (setup.second_board != 0) text += " b:";
  for (const Square square : Each(setup.second_board))
    text += rules.board.Name(square);
  if (memory.strong_checks != 0) {
    absl::StrAppend(
        &text, " strong-check:", Has(memory.strong_checks, kWhite) ? "w" : "",
        Has(memory.strong_checks, kBlack) ? "b" : "");
  }
  return text;
}

}  // namespace wildzero
