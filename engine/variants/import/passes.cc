// `pass` and `passOnStalemate`.
#include "engine/variants/import/families.h"

namespace wildzero {

void TranslatePasses(const SideView& side, proto::Variant& rules) {
  const bool always = side.values.Switch(side.Key("pass"));
  // With both keys, a side that has a move may not pass.
  if (side.values.Switch(side.Key("passOnStalemate"))) {
    rules.mutable_turns()->set_pass(proto::Turns::WITHOUT_A_MOVE);
  } else if (always) {
    rules.mutable_turns()->set_pass(proto::Turns::ALWAYS);
  }
  side.values.RefuseIf(
      rules.draw().facing_kings() &&
          (rules.turns().pass() != proto::Turns::ALWAYS ||
           rules.captures().compulsory() || rules.drops().compulsory()),
      "bikjangRule",
      "wildzero has it only with pass = true, and without mustCapture and "
      "mustDrop");
  side.values.RefuseIf(
      rules.turns().pass() != proto::Turns::NEVER &&
          side.values.Switch("gating"),
      "gating", "in Fairy-Stockfish, a pass counts as a piece's first move");
}

}  // namespace wildzero
