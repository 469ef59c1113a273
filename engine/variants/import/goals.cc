// Winning by reaching the `flagRegion`.
#include <algorithm>

#include "engine/variants/import/families.h"

namespace wildzero {
namespace {

bool RacesWithKing(const SideView& side) {
  return side.values.Types(side.Key("flagPiece")).contains("king");
}

// Against a king, `flagMove` gives the reply of racing kings. Against any other
// piece, the arrival must outlast a move.
void TranslateReply(const SideView& side, bool safe, proto::Win& win) {
  const bool by_king = RacesWithKing(side);
  const bool against_king = RacesWithKing(side.Enemy());
  win.set_goal_reply(by_king);
  // With a count of 0, the first piece is already one to spare.
  win.set_goal_held(!by_king && (!safe || win.goal_safe()));
  side.values.RefuseIf(
      (by_king || against_king) &&
          (by_king != against_king || safe || side.values.Switch("checking")),
      "flagMove",
      "for kings, wildzero has it only as in racing kings: on both sides, with "
      "checking = false and without flagPieceSafe");
}

void TranslateBlocking(const SideView& side, bool reply, proto::Win& win) {
  win.set_goal_blocked(true);
  side.values.RefuseIf(reply || win.goal_safe(), "flagPieceBlockedWin",
                       "wildzero has it without flagMove and flagPieceSafe");
  side.values.RefuseIf(
      side.values.Overhangs(side.Key("flagRegion"), side.board),
      side.Key("flagRegion"),
      "Fairy-Stockfish never finds it full, as it reaches off the board; list "
      "its squares");
}

}  // namespace

void TranslateGoal(const SideView& side, proto::Variant& rules) {
  Values& values = side.values;
  const SquareSet region = side.Region("flagRegion");
  const auto pieces = side.NamesListed(side.Key("flagPiece"));
  const int count = values.Number("flagPieceCount");
  const bool reply = values.Switch("flagMove");
  const bool safe = values.Switch("flagPieceSafe");
  const bool blocked = values.Switch("flagPieceBlockedWin");
  if (region == 0 || pieces.empty()) return;
  proto::Win& win = *rules.mutable_win();
  side.Write(region, *win.mutable_king_reaches());
  win.mutable_goal_pieces()->Assign(pieces.begin(), pieces.end());
  win.set_goal_count(std::max(count, 1));
  win.set_goal_safe(safe && count > 0);
  if (reply) TranslateReply(side, safe, win);
  if (blocked && count > 1) TranslateBlocking(side, reply, win);
  // Both sides can become safe at once, unless they race with kings.
  win.set_goal_tie_draws(win.goal_safe() && !reply &&
                         side.Enemy().Region("flagRegion") != 0 &&
                         !(RacesWithKing(side) && RacesWithKing(side.Enemy())));
  values.RefuseIf(values.Switch("checkCounting") &&
                      (win.goal_held() || win.goal_tie_draws()),
                  "checkCounting",
                  "in wildzero, the last check wins ahead of a flag");
}

}  // namespace wildzero
