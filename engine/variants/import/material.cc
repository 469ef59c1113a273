// `materialCounting`, which decides games that would be drawn.
#include <algorithm>
#include <array>
#include <utility>

#include "engine/variants/import/families.h"

namespace wildzero {
namespace {

constexpr std::string_view kKey = "materialCounting";

using Points = std::pair<std::string_view, int>;
constexpr auto kJanggiPoints = std::to_array<Points>({{"rook", 13},
                                                      {"janggiCannon", 7},
                                                      {"horse", 5},
                                                      {"janggiElephant", 3},
                                                      {"wazir", 3},
                                                      {"soldier", 2}});
constexpr float kJanggiKomi = 1.5F;

void GiveJanggiPoints(const SideView& side, proto::Variant& rules) {
  rules.mutable_draw()->set_black_points(kJanggiKomi);
  ForEachPiece(side, rules, [](const Form& form, proto::Piece& piece) {
    const auto* const entry =
        std::ranges::find(kJanggiPoints, form.type, &Points::first);
    piece.set_points(entry == kJanggiPoints.end() ? 0 : entry->second);
  });
  side.values.RefuseIf(rules.win().stalemated() == proto::MORE_POINTS_WIN,
                       "stalematePieceCount",
                       "wildzero would count janggi's points, and not pieces");
}

// Draws that Fairy-Stockfish leaves standing, where our tiebreak decides all.
bool HasOtherDraws(const proto::Variant& rules) {
  const proto::Win& win = rules.win();
  const auto draws = [](const auto& rule) {
    return rule.verdict() == proto::DRAWS;
  };
  return win.checkmated() == proto::DRAWS || win.goal_reply() ||
         win.goal_tie_draws() || !win.mate_needs_check_by().empty() ||
         std::ranges::any_of(win.extinction(), draws) ||
         std::ranges::any_of(win.connect(), draws) ||
         rules.draw().has_counting();
}

}  // namespace

void TranslateMaterial(const SideView& side, proto::Variant& rules) {
  Values& values = side.values;
  proto::Draw& draw = *rules.mutable_draw();
  draw.set_full_board(values.Switch("adjudicateFullBoard"));
  draw.set_tiebreak(values.Choice<proto::Verdict>(
      kKey, {{"janggi", proto::MORE_POINTS_WIN},
             {"unweighted", proto::MORE_POINTS_WIN},
             {"whitedrawodds", proto::BLACK_LOSES},
             {"blackdrawodds", proto::WHITE_LOSES}}));
  if (values.Word(kKey) == "janggi") GiveJanggiPoints(side, rules);
  values.RefuseIf(draw.tiebreak() != proto::DRAWS && HasOtherDraws(rules), kKey,
                  "wildzero would let it decide draws by mate, extinction, "
                  "flag, connection and counting too");
}

}  // namespace wildzero
