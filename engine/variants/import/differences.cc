#include "engine/variants/import/differences.h"

#include <algorithm>

namespace wildzero {
namespace {

template <typename Test>
bool AnyForm(const SideView& white, Test test) {
  return std::ranges::any_of(white.army.forms, [&](const Form& form) {
    return test(white, form) || test(white.Enemy(), form);
  });
}

// With these, it keeps an en passant square that no piece attacks.
bool IsFairyPawn(const SideView& side, const Form& form) {
  return form.type != "pawn" && (!form.moves.initial.strides.empty() ||
                                 side.Lists("enPassantTypes", form));
}

// It makes a pass, or a wall in place of a move, as a move of the first piece.
bool PassesWithPawn(const SideView& side, const Form& form) {
  const bool passes = side.values.Switch(side.Key("pass")) ||
                      side.values.Switch(side.Key("passOnStalemate"));
  return side.Lists("nMoveRuleTypes", form) &&
         (side.values.Switch("wallOrMove") || (passes && !side.army.HasKing()));
}

bool HopsAlongRank(const SideView& /*side*/, const Form& form) {
  return std::ranges::any_of(
      form.moves.always.strides, [](const Stride& stride) {
        return stride.capture && stride.way >= Stride::kHopper &&
               stride.ranks == 0;
      });
}

bool IsHarmlessRoyal(const SideView& side, const Form& form) {
  return side.values.Switch("extinctionPseudoRoyal") &&
         side.values.Lists("extinctionPieceTypes", form.type) &&
         side.values.Lists("petrifyOnCaptureTypes", form.type) &&
         !side.values.Switch("blastOnCapture");
}

}  // namespace

void NoteDifferences(const SideView& white, const proto::Variant& spec,
                     std::vector<std::string>& notes) {
  const auto note_if = [&](bool differs, const char* note) {
    if (differs) notes.emplace_back(note);
  };
  for (const std::string& name : white.values.definition().redefined) {
    notes.push_back("read the file's " + name +
                    "; a Fairy-Stockfish that has it built in plays its own");
  }
  const bool repeats = spec.draw().repetitions() > 0;
  note_if(repeats && AnyForm(white, IsFairyPawn),
          "nFoldRule: the position after a double step or initial move counts "
          "in wildzero unless it can be taken en passant; Fairy-Stockfish can "
          "err either way");
  note_if(repeats && white.values.Switch("gating"),
          "nFoldRule: positions that differ in which pieces have moved are not "
          "the same in wildzero, and are in Fairy-Stockfish");
  note_if(spec.draw().quiet_moves() > 0 && AnyForm(white, PassesWithPawn),
          "nMoveRule: a turn without a move never restarts the count in "
          "wildzero, and does in Fairy-Stockfish if the piece nearest a1 is a "
          "pawn");
  note_if(AnyForm(white, IsHarmlessRoyal),
          "petrifyOnCaptureTypes: a royal piece that cannot capture attacks "
          "nothing in wildzero; in Fairy-Stockfish it still turns a stalemate "
          "into mate, and bars castling");
  note_if(spec.castling().enabled() && AnyForm(white, HopsAlongRank),
          "castling: a king is no hurdle for an attack on its own way in "
          "wildzero, and is in Fairy-Stockfish");
  note_if(spec.win().perpetual_chase_loses(),
          "chasingRule: the two programs can disagree on whether a rare threat "
          "is a chase");
  note_if(spec.teams().enabled(),
          "twoBoards: wildzero plays both boards, on which a stalemated player "
          "loses the turn and not the game");
}

}  // namespace wildzero
