// The pieces of a definition, and where they start.
#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "engine/variants/import/peer_betza.h"
#include "engine/variants/import/values.h"

namespace wildzero {

// A kind of piece, as a variant file has it. A piece that turns into another by
// `promotedPieceType` has a second form, of that other's type.
struct Form {
  std::string name;
  std::string letter;
  std::string type;
  PieceMoves moves;
  std::string promotes_to;    // The name of its second form, or "".
  std::string promoted_from;  // For a second form, the name of the first.
  // At the start, by colour.
  std::array<int, 2> at_start{};  // In hand too.
  std::array<SquareSet, 2> squares{};
};

struct Army {
  int CountForms(const std::string& type) const {
    return static_cast<int>(std::ranges::count(forms, type, &Form::type));
  }
  // Of the form with this name, or "" without one.
  std::string TypeOf(const std::string& name) const {
    const auto form = std::ranges::find(forms, name, &Form::name);
    return form == forms.end() ? "" : form->type;
  }
  bool HasKing() const { return CountForms("king") > 0; }
  // Other attacks are mutual, so that no king can give check with them.
  bool KingCanGiveCheck() const {
    const auto is_one_way = [](const Stride& stride) {
      return stride.capture && (stride.way == Stride::kLame ||
                                stride.way == Stride::kGrasshopper);
    };
    return std::ranges::any_of(forms, [&](const Form& form) {
      return form.type == "king" &&
             std::ranges::any_of(form.moves.always.strides, is_one_way);
    });
  }
  bool HasSecondForms() const {
    return std::ranges::any_of(
        forms, [](const Form& form) { return !form.promoted_from.empty(); });
  }

  std::vector<Form> forms;
  // The start's FEN, around the letters of its castling field.
  std::string fen_head;
  std::string castling;
  std::string fen_tail;
  SquareSet walls = 0;
  bool has_idle_hands = false;  // The definition's FEN has, without drops.
  std::array<int, 2> checks = {1, 1};  // As the FEN counts them.
};

Army ReadArmy(Values& values, const Geometry& board);

// Fills in all that `startFen` says about `army.forms`, and the rest of `army`.
void ReadStart(Values& values, const Geometry& board, Army& army);

// Whether pieces in hand can enter the board as in Seirawan chess.
bool HasGates(Values& values);

// Whether a captured piece can come back.
bool CapturesToHand(Values& values);

}  // namespace wildzero
