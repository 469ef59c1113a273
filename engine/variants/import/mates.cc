// What comes of mate and stalemate.
#include "engine/variants/import/families.h"

namespace wildzero {
namespace {

// A knight may not mate, and a mate needs a check by a knight, rook or bers.
void TranslateShatar(const SideView& side, proto::Variant& rules) {
  proto::Win& win = *rules.mutable_win();
  ForEachPiece(side, rules, [&](const Form& form, proto::Piece& piece) {
    piece.set_may_not_mate(form.type == "knight");
    if (form.type == "knight" || form.type == "rook" || form.type == "bers")
      win.add_mate_needs_check_by(form.name);
  });
  if (win.mate_needs_check_by().empty()) win.set_checkmated(proto::DRAWS);
}

// The side with fewer pieces gets `stalemateValue`.
proto::Verdict ByPieceCount(proto::Verdict verdict) {
  if (verdict == proto::DRAWS) return verdict;
  return verdict == proto::WINS ? proto::FEWER_PIECES_WIN
                                : proto::MORE_POINTS_WIN;
}

}  // namespace

void TranslateMates(const SideView& side, proto::Variant& rules) {
  Values& values = side.values;
  proto::Win& win = *rules.mutable_win();
  win.set_checkmated(values.Verdict("checkmateValue"));
  win.set_stalemated(values.Verdict("stalemateValue"));
  if (values.Switch("stalematePieceCount"))
    win.set_stalemated(ByPieceCount(win.stalemated()));
  if (values.Switch("shatarMateRule") && side.army.HasKing())
    TranslateShatar(side, rules);
}

}  // namespace wildzero
