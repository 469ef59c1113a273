#include "engine/rules/endings.h"

#include <algorithm>

#include "engine/rules/attacks.h"
#include "engine/rules/move_generator.h"

namespace wildzero {
namespace {

template <typename Bits>
int CountWithHand(const Position<Bits>& position, Color color, KindSet kinds) {
  int count = Count(position.PiecesOf(color, kinds));
  if (position.rules(color).has_hand()) {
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
  const bool has_outlasted =
      color == position.side && !position.memory.mid_turn();
  if (goal.held && has_outlasted) return Count(arrived) >= goal.count;
  if (goal.held && !goal.safe) return false;
  if (goal.blocked && arrived != 0 && Count(arrived) < goal.count)
    return !has_outlasted && (goal.region & position.vacant()) == 0;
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
  const GoalRules& goal = position.rules(kBlack).goal;
  const bool reply = goal.reply;
  if (white && black) {
    if (reply || goal.tie_draws) return Tie(position, Ending::kGoal).result;
    return WinFor(goal.held ? position.side : Other(position.side));
  }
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
    if (CountWithHand(position, color, rule.kinds) <= rule.at_most &&
        CountWithHand(position, Other(color), rule.kinds) >=
            rule.enemy_at_least) {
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
      position.pieces() ^ position.Royals(kWhite) ^ position.Royals(kBlack);
  if (Count(position.pieces() ^ pieces) > 2) return false;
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

template <typename Bits>
float Points(const Position<Bits>& position, Color color) {
  const SideRules& rules = position.rules(color);
  int points = 0;
  for (const Kind kind : Each(rules.kinds & ~rules.ownerless))
    points += rules.pieces[kind].points * Count(position.Pieces(color, kind));
  return static_cast<float>(points) +
         (color == kBlack ? position.rules().black_points : 0);
}

Result ByLead(float white, float black) {
  if (white == black) return Result::kDraw;
  return WinFor(white > black ? kWhite : kBlack);
}

template <typename Bits>
Result JudgeOnce(const Position<Bits>& position, Verdict verdict, Color color) {
  switch (verdict) {
    case Verdict::kLoses:
      return WinFor(Other(color));
    case Verdict::kWins:
      return WinFor(color);
    case Verdict::kFewerPiecesWin:
      return ByLead(-Count(position.Army(kWhite)),
                    -Count(position.Army(kBlack)));
    case Verdict::kMorePointsWin:
      return ByLead(Points(position, kWhite), Points(position, kBlack));
    case Verdict::kWhiteLoses:
      return Result::kBlackWins;
    case Verdict::kBlackLoses:
      return Result::kWhiteWins;
    default:
      return Result::kDraw;
  }
}

template <typename Bits>
Outcome FirstEnding(const std::vector<Hook<EndingRule>>& rules,
                    const Position<Bits>& position) {
  for (const auto& rule : rules) {
    if (const Outcome end = rule(position); end.over()) return end;
  }
  return {};
}

}  // namespace

template <typename Bits>
Result Judge(const Position<Bits>& position, Verdict verdict, Color color) {
  const Result result = JudgeOnce(position, verdict, color);
  return result == Result::kDraw
             ? JudgeOnce(position, position.rules().tiebreak, color)
             : result;
}

template <typename Bits>
Outcome internal::FindSpecialEnding(const Position<Bits>& position) {
  // A move is not complete without its wall.
  if (position.memory.wall_due) return {};
  for (const Color color : {Other(position.side), position.side}) {
    if (const Outcome end = EndingFor(position, color); end.over()) return end;
  }
  if (const Outcome end{GoalResult(position), Ending::kGoal}; end.over()) {
    return end;
  }
  for (const Color color : {Other(position.side), position.side}) {
    const auto& rules = position.rules(color).ending_rules;
    if (const Outcome end = FirstEnding(rules, position); end.over())
      return end;
  }
  return position.memory.passes >= 2 ? Tie(position, Ending::kPasses)
                                     : Outcome();
}

template <typename Bits>
Outcome EndingWithoutMoves(const Position<Bits>& position) {
  const Color us = position.side;
  const SideRules& rules = position.rules(us);
  if (InCheck(position, us)) {
    if (const Outcome end = FirstEnding(rules.mate_rules, position); end.over())
      return end;
    return {Judge(position, rules.checkmated, us), Ending::kCheckmate};
  }
  // An empty board is an editor's blank page, not a game.
  if (position.occupied() == 0 && !rules.unlimited_drops &&
      !position.rules(Other(us)).captures_explode)
    return {};
  return {Judge(position, rules.stalemated, us), Ending::kStalemate};
}

template <typename Bits>
Outcome DrawByRule(const Position<Bits>& position) {
  const Rules& rules = position.rules();
  if (position.memory.mid_turn()) return {};
  if (rules.quiet_plies > 0 && position.quiet_plies >= rules.quiet_plies)
    return Tie(position, Ending::kQuietMoves);
  if (rules.max_plies > 0 && position.ply() >= rules.max_plies)
    return Tie(position, Ending::kMoveCap);
  if (IsDead(position)) return Tie(position, Ending::kDeadMaterial);
  return FirstEnding(position.rules(position.side).draw_rules, position);
}

template Result Judge(const Position<Bits64>&, Verdict, Color);
template Result Judge(const Position<Bits128>&, Verdict, Color);
template Result Judge(const Position<Bits256>&, Verdict, Color);
template Outcome internal::FindSpecialEnding(const Position<Bits64>&);
template Outcome internal::FindSpecialEnding(const Position<Bits128>&);
template Outcome internal::FindSpecialEnding(const Position<Bits256>&);
template Outcome EndingWithoutMoves(const Position<Bits64>&);
template Outcome EndingWithoutMoves(const Position<Bits128>&);
template Outcome EndingWithoutMoves(const Position<Bits256>&);
template Outcome DrawByRule(const Position<Bits64>&);
template Outcome DrawByRule(const Position<Bits128>&);
template Outcome DrawByRule(const Position<Bits256>&);

}  // namespace wildzero
