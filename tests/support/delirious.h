// One board of Delirious Bughouse at a time.
#pragma once

#include "absl/strings/str_cat.h"
#include "engine/util/text.h"
#include "tests/support/helpers.h"

namespace wildzero {

inline constexpr std::string_view kStartPieces =
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";

// With `fen` on board A, whose turn it is, and the usual start on B.
inline Playthrough OnBoardA(std::string_view fen,
                            std::string_view actions = "") {
  return Play(Load("delirious"),
              absl::StrCat(fen, " | ", kStartPieces, " w KQkq - 0 1 board:A"),
              actions);
}

inline std::string BoardFen(const Game& game, int board) {
  const std::string fen = FenOf(game);
  return board == 0 ? fen.substr(0, fen.find(" | "))
                    : fen.substr(fen.find(" | ") + 3);
}

// Board A after these moves on it, each with a card that allows any.
inline std::string After(std::string fen, std::string_view moves) {
  for (const std::string_view move : SplitWords(moves)) {
    fen = BoardFen(OnBoardA(fen, absl::StrCat("card:6h ", move)).game(), 0);
  }
  return fen;
}

// How it ends once the side to move has drawn its card.
inline Outcome Judged(std::string_view fen) {
  return OnBoardA(fen, "card:6h").game().outcome();
}
inline bool IsMate(std::string_view fen) {
  return Judged(fen).ending == Ending::kCheckmate;
}

// The moves on board A that start with `from`, without the board.
inline std::vector<std::string> MovesAfter(std::string_view fen,
                                           std::string_view actions,
                                           std::string_view from = "") {
  std::vector<std::string> moves =
      LegalMoves(OnBoardA(fen, actions).game(), absl::StrCat("A:", from));
  for (std::string& move : moves) move.erase(0, 2);
  return moves;
}
inline std::vector<std::string> MovesFrom(std::string_view fen,
                                          std::string_view from) {
  return MovesAfter(fen, "card:6h", from);
}

}  // namespace wildzero
