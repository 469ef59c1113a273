#include "tools/web/fog_story.h"

#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "engine/game/hidden/visibility.h"
#include "tools/words/phrases.h"

namespace wildzero {
namespace {

// Where `color` has a piece in `setup` that it lacks in `other`.
SquareSet OnlyIn(const Setup& setup, const Setup& other, Color color) {
  SquareSet squares = 0;
  for (const Square square : Each(setup.Find(color, ~KindSet{0}))) {
    if (setup.board[square] != other.board[square])
      squares |= Bit<SquareSet>(square);
  }
  return squares;
}

// Such as "your knight on d4".
std::string PiecesOn(const Rules& rules, const Setup& setup, SquareSet squares,
                     std::string_view article) {
  std::vector<std::string> pieces;
  for (const Square square : Each(squares)) {
    pieces.push_back(absl::StrCat(article, " ",
                                  rules.kinds[setup.board[square].kind].name,
                                  " on ", rules.board.Name(square)));
  }
  return Listed(pieces);
}

// As much of SAN as is known: "Nxd4", "Nd4", "xd4" or "unseen".
std::string ShortText(const Rules& rules, const Setup& after, SquareSet arrived,
                      SquareSet lost) {
  if ((arrived | lost) == 0) return "unseen";
  const Square square = First(lost != 0 ? lost : arrived);
  const std::string letter =
      Has(arrived, square) ? rules.kinds[after.board[square].kind].letter : "";
  return absl::StrCat(letter == "P" ? "" : letter, lost != 0 ? "x" : "",
                      rules.board.Name(square));
}

}  // namespace

Event TellThroughFog(const Game& before, const Game& after, Color team) {
  const Rules& rules = before.rules();
  const Color enemy = Other(team);
  if (after.memory().passes > before.memory().passes)
    return {"move", "pass", absl::StrCat(ColorName(enemy), " passed.")};
  const Setup old = before.Snapshot(0);
  const Setup now = after.Snapshot(0);
  const SquareSet lost = OnlyIn(old, now, team);
  const SquareSet appeared = OnlyIn(now, old, enemy);
  const SquareSet left = OnlyIn(old, now, enemy) & ~FogOver(after, team);
  // A piece that leaves may uncover another, which has not moved.
  const SquareSet arrived =
      left == 0 ? appeared : appeared & ~FogOver(before, team);
  std::string words = absl::StrCat(
      ColorName(enemy), " ",
      left != 0 ? "moved " + PiecesOn(rules, old, left, "the") : "moved",
      lost != 0 ? ", and captured " + PiecesOn(rules, old, lost, "your") : "",
      ".");
  if (appeared != 0) {
    absl::StrAppend(&words, " You now see ",
                    PiecesOn(rules, now, appeared, "the"), ".");
  }
  return {"move", ShortText(rules, now, arrived, lost), words};
}

}  // namespace wildzero
