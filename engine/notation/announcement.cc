#include "engine/notation/announcement.h"

#include <array>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "engine/game/game_state.h"

namespace wildzero {
namespace {

template <typename Bits>
Calls CallsOf(const PlainState<Bits>& /*state*/) {
  return {};
}

template <typename Bits>
Calls CallsOf(const GameState<Bits>& state) {
  return state.umpire.calls;
}

std::string CallsText(const Calls& calls, const Geometry& board) {
  constexpr std::array kChecks = {"on the rank", "on the file",
                                  "on the long diagonal",
                                  "on the short diagonal", "by a knight"};
  std::vector<std::string> parts;
  if (calls.capture != kNoSquare) {
    parts.push_back(absl::StrCat(calls.took_pawn ? "pawn" : "piece",
                                 " captured on ", board.Name(calls.capture)));
  }
  for (const int check : Each(calls.checks))
    parts.push_back(absl::StrCat("check ", kChecks[check]));
  if (calls.pawn_tries > 0)
    parts.push_back(absl::StrCat(
        calls.pawn_tries, calls.pawn_tries == 1 ? " pawn try" : " pawn tries"));
  return absl::StrJoin(parts, "; ");
}

}  // namespace

std::string AnnouncementOf(const Game& game) {
  return CallsText(std::visit([](const auto* state) { return CallsOf(*state); },
                              game.state()),
                   game.variant().rules().board);
}

}  // namespace wildzero
