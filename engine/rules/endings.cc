#include "engine/rules/endings.h"

#include <algorithm>

#include "engine/rules/attacks.h"
#include "engine/rules/move_generator.h"

namespace wildzero {
namespace {

template <typename Bits>
int CountWithHand(const Position<Bits>& position, Color color, KindSet kinds) {
  int count = Count(position.PiecesOf(color, kinds));
  if (position.rules(color).drops) {
    for (const Kind kind : Each(kinds)) count += position.hands[color][kind];
  }
  return count;
}

template <typename Bits>
bool HasArrived(const Position<Bits>& position, Color color) {
  const GoalRules& goal = position.rules(color).goal;
  if (goal.region == 0) return false;
  Bits arrived =
      position.PiecesOf(color, goal.kinds) & static_cast<Bits>(goal.region);
  // With a piece to spare, one capture cannot undo the arrival.
  if (goal.safe && Count(arrived) == goal.count) {
    arrived &= ~AttackMap(position, Other(color));
  }
  return Count(arrived) >= goal.count;
}

template <typename Bits>
[[gnu::noinline]] bool CanArrive(const Position<Bits>& position) {
  const GoalRules& goal = position.rules(position.side).goal;
  ActionList moves;
  GenerateMoves(position, moves);
  return std::ranges::any_of(moves, [&](Action move) {
    return Has(goal.kinds, move.arriving()) && Has(goal.region, move.to());
  });
}

template <typename Bits>
Result GoalResult(const Position<Bits>& position) {
  const bool white = HasArrived(position, kWhite);
  const bool black = HasArrived(position, kBlack);
  const bool reply = position.rules(kBlack).goal.reply;
  if (white && black)
    return reply ? Result::kDraw : WinFor(Other(position.side));
  if (black) return Result::kBlackWins;
  if (!white || (reply && position.side == kBlack && CanArrive(position))) {
    return Result::kOngoing;
  }
  return Result::kWhiteWins;
}

template <typename Bits>
Outcome EndingFor(const Position<Bits>& position, Color color) {
  const SideRules& rules = position.rules(color);
  if (HasLostKing(position, color)) {
    return {WinFor(Other(color)), Ending::kKingLost};
  }
  if (rules.checks_to_win > 0 && position.checks_left[color] == 0) {
    return {WinFor(color), Ending::kChecks};
  }
  for (const ExtinctionRule& rule : rules.extinctions) {
    if (CountWithHand(position, color, rule.kinds) <= rule.at_most) {
      return {Judge(position, rule.verdict, color), Ending::kExtinction};
    }
  }
  return {};
}

template <typename Bits>
Bits OfKinds(const Position<Bits>& position, KindSet kinds) {
  return position.PiecesOf(kWhite, kinds) | position.PiecesOf(kBlack, kinds);
}

template <typename Bits>
bool OnlyOppositeBishops(const Position<Bits>& position, Bits pieces) {
  const Bits light = pieces & position.tables->light;
  const Bits white = pieces & position.by_color[kWhite];
  return pieces == OfKinds(position, position.rules().bishops) && white != 0 &&
         white != pieces && (light == white || light == (pieces ^ white));
}

template <typename Bits>
bool OnlyTwoKnightsOfOneSide(const Position<Bits>& position, Bits pieces) {
  const KindSet knights = position.rules().knights;
  return Count(pieces) == 2 && (pieces == position.PiecesOf(kWhite, knights) ||
                                pieces == position.PiecesOf(kBlack, knights));
}

template <typename Bits>
bool IsDead(const Position<Bits>& position) {
  const Rules& rules = position.rules();
  if (rules.dead_material == DeadMaterial::kNone ||
      position.PiecesOf(kWhite, rules.sides[kWhite].pawns) != 0) {
    return false;
  }
  const Bits pieces =
      position.occupied() ^ position.Royals(kWhite) ^ position.Royals(kBlack);
  if (Count(position.occupied() ^ pieces) > 2) return false;
  const auto is_one_of = [&](KindSet kinds) {
    return !HasSeveral(pieces) && pieces == OfKinds(position, kinds);
  };
  const Bits light = pieces & position.tables->light;
  switch (rules.dead_material) {
    case DeadMaterial::kOrthodox:
      return is_one_of(rules.knights) ||
             (pieces == OfKinds(position, rules.bishops) &&
              (light == 0 || light == pieces));
    case DeadMaterial::kOppositeBishops:
      return OnlyOppositeBishops(position, pieces);
    case DeadMaterial::kAtomic:
      return is_one_of(rules.knights | rules.bishops | rules.rooks) ||
             OnlyTwoKnightsOfOneSide(position, pieces) ||
             OnlyOppositeBishops(position, pieces);
    default:
      return pieces == 0;
  }
}

}  // namespace

template <typename Bits>
Result Judge(const Position<Bits>& position, Verdict verdict, Color color) {
  if (verdict == Verdict::kLoses) return WinFor(Other(color));
  if (verdict == Verdict::kWins) return WinFor(color);
  const int surplus =
      Count(position.Army(kWhite)) - Count(position.Army(kBlack));
  if (verdict == Verdict::kDraws || surplus == 0) return Result::kDraw;
  return WinFor(surplus < 0 ? kWhite : kBlack);
}

template <typename Bits>
Outcome internal::FindSpecialEnding(const Position<Bits>& position) {
  for (const Color color : {Other(position.side), position.side}) {
    if (const Outcome end = EndingFor(position, color); end.over()) return end;
  }
  if (const Outcome end{GoalResult(position), Ending::kGoal}; end.over()) {
    return end;
  }
  for (const Color color : {Other(position.side), position.side}) {
    for (const EndingRule& rule : position.rules(color).ending_rules) {
      if (const Outcome end = rule(position); end.over()) return end;
    }
  }
  return {};
}

template <typename Bits>
Outcome EndingWithoutMoves(const Position<Bits>& position) {
  const Color us = position.side;
  const SideRules& rules = position.rules(us);
  if (InCheck(position, us)) {
    return {Judge(position, rules.checkmated, us), Ending::kCheckmate};
  }
  // An empty board is an editor's blank page, not a game.
  if (position.occupied() == 0) return {};
  return {Judge(position, rules.stalemated, us), Ending::kStalemate};
}

template <typename Bits>
Outcome DrawByRule(const Position<Bits>& position) {
  const Rules& rules = position.rules();
  if (rules.quiet_plies > 0 && position.quiet_plies >= rules.quiet_plies) {
    return {Result::kDraw, Ending::kQuietMoves};
  }
  if (rules.max_plies > 0 && position.ply() >= rules.max_plies) {
    return {Result::kDraw, Ending::kMoveCap};
  }
  if (IsDead(position)) return {Result::kDraw, Ending::kDeadMaterial};
  return {};
}

template Result Judge(const Position<Bits64>&, Verdict, Color);
template Result Judge(const Position<Bits128>&, Verdict, Color);
template Outcome internal::FindSpecialEnding(const Position<Bits64>&);
template Outcome internal::FindSpecialEnding(const Position<Bits128>&);
template Outcome EndingWithoutMoves(const Position<Bits64>&);
template Outcome EndingWithoutMoves(const Position<Bits128>&);
template Outcome DrawByRule(const Position<Bits64>&);
template Outcome DrawByRule(const Position<Bits128>&);

}  // namespace wildzero
