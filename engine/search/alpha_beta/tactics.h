// What alpha-beta may assume about a position, as it follows from the rules.
#pragma once

#include <algorithm>
#include <optional>

#include "engine/search/alpha_beta/search_stack.h"
#include "engine/search/alpha_beta/static_exchange.h"

namespace wildzero {

// Whether the side can win by losing pieces of its own.
inline bool WinsByExtinction(const SideRules& side) {
  return std::ranges::count(side.extinctions, Verdict::kWins,
                            &ExtinctionRule::verdict) > 0;
}

// Whether having to move is seldom a burden under these rules.
inline bool NullMoveIsSound(const Rules& rules) {
  return std::ranges::none_of(rules.sides, [](const SideRules& side) {
    return side.must_capture || side.flips || !side.drop_rules.empty() ||
           side.walls.placement != WallPlacement::kNone ||
           side.stalemated == Verdict::kWins ||
           side.stalemated == Verdict::kFewerPiecesWin ||
           side.checkmated == Verdict::kWins || WinsByExtinction(side);
  });
}

// Whether a spare piece is mainly a store of safe moves, with which to bring
// the other side into zugzwang, as in antichess.
inline bool PiecesAreTempi(const Rules& rules) {
  return std::ranges::all_of(rules.sides, [](const SideRules& side) {
    return side.must_capture && side.royals == 0 && WinsByExtinction(side);
  });
}

// What the side to move has in hand, where pieces are tempi: its spare pieces,
// and its share of the attacked squares, which counts in full at three to one.
template <typename Bits>
Score TempoLead(const Position<Bits>& position,
                const AttackMaps<Bits>& attacks) {
  constexpr Score kSparePiece = 30;
  constexpr Score kFullMobility = 150;
  const Color us = position.side;
  const int spare = Count(position.Army(us)) - Count(position.Army(Other(us)));
  const int ours = Count(attacks[us].attacked) + 1;
  const int theirs = Count(attacks[Other(us)].attacked) + 1;
  const Score mobility = 2 * kFullMobility * (ours - theirs) / (ours + theirs);
  return kSparePiece * spare +
         std::clamp(mobility, -kFullMobility, kFullMobility);
}

// Whether the side to move has more than kings and pawns, and so is likely to
// have a harmless move.
template <typename Bits>
bool HasNonPawnMaterial(const Position<Bits>& position) {
  const SideRules& rules = position.rules(position.side);
  return position.PiecesOf(position.side,
                           rules.kinds & ~rules.pawns & ~rules.royals) != 0;
}

// Whether the side to move has no quiet move to fall back on.
template <typename Bits>
bool IsForced(SearchStack<Bits>& stack) {
  const Frame<Bits>& here = stack.here();
  if (here.in_check || here.position.memory.wall_due) return true;
  if (!here.position.rules(here.position.side).must_capture) return false;
  const ActionList& moves = stack.Moves();
  return !moves.empty() && moves[0].captures();
}

// Judges the moves of the position that a line has reached.
template <typename Bits>
class Tactics {
 public:
  // What a move is worth that may win by a special ending.
  static constexpr Score kDecisive = 20000;

  Tactics(SearchStack<Bits>& stack, const StaticExchange<Bits>& exchange)
      : stack_(stack),
        exchange_(exchange),
        position_(stack.here().position),
        rules_(position_.rules(position_.side)) {}

  // What a move wins, if it is one that can change the score at a stroke: one
  // that ends the game, or a capture or promotion that loses nothing.
  std::optional<Score> Stake(Action move) {
    if (move.type() > Action::kDrop) return std::nullopt;
    if (Has(rules_.goal.kinds, move.arriving()) &&
        Has(rules_.goal.region, move.to()))
      return kDecisive;
    if (position_.checks_left[position_.side] == 1 && Checks(move))
      return kDecisive;
    if (!move.captures() && !move.promotes()) return std::nullopt;
    if (position_.tables->has_special_endings && Wins(move)) return kDecisive;
    const Score gain = exchange_.Gain(position_, move);
    if (exchange_.Loses(position_, move, gain)) return std::nullopt;
    return gain;
  }

  // That, or a check that is counted or cannot be captured.
  bool IsSharp(Action move) {
    return Stake(move) ||
           (Checks(move) &&
            (rules_.checks_to_win > 0 ||
             !stack_.attacks()[Other(position_.side)].Attacks(move.to())));
  }

 private:
  bool Checks(Action move) {
    return stack_.attacks()[position_.side].Checks(move);
  }

  bool Wins(Action move) const {
    Position<Bits> after = position_;
    MakeMove(after, move);
    after.memory.wall_due = false;
    return SpecialEnding(after).result == WinFor(position_.side);
  }

  SearchStack<Bits>& stack_;
  const StaticExchange<Bits>& exchange_;
  const Position<Bits>& position_;
  const SideRules& rules_;
};

}  // namespace wildzero
