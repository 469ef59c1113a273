// Boards, turns and moves.
#include <array>

#include "absl/strings/str_cat.h"
#include "proto/variant.pb.h"
#include "tools/words/rule_words.h"

namespace wildzero {
namespace {

Sentences BoardWords(const Rules& rules) {
  return ThoseThatHold({
      {rules.teams.enabled,
       "White on board A and Black on board B are partners, as are the other "
       "two. The boards take turns."},
      {rules.teams.enabled && rules.teams.waiting,
       "A check that a drop could block is not mate: the player waits for a "
       "piece."},
      {rules.teams.clock > 0,
       "Each move or wait costs its player a tick, and a player without a tick "
       "loses. The team with more ticks may wait, for a piece to arrive."},
      {rules.cylinder, "The first and last files are adjacent."},
      {rules.holes != 0,
       absl::StrCat("The board has holes", OnRegion(rules, rules.holes),
                    ", which nothing enters or slides through.")},
      {rules.alice,
       "There are two boards. A piece moves on its own, and then passes to the "
       "same square of the other, which must be empty."},
      {rules.progressive,
       "Each turn has one move more than the last, unless a check ends it."},
      {rules.hides_enemies && !rules.fog,
       "You see no enemy piece. Try a move; if the umpire refuses it, try "
       "another. The umpire calls captures, checks and pawn tries, which are "
       "the captures open to the pawns of the side to move."},
      {rules.fog,
       "You see only the squares that your pieces stand on or can move to."},
  });
}

Sentences TurnWords(const Rules& rules, Color color) {
  const SideRules& side = rules.sides[color];
  return ThoseThatHold({
      {side.moves_per_turn > 1,
       absl::StrCat("A turn has ", side.moves_per_turn,
                    " moves, each legal by itself, unless a check ends it.")},
      {color == kWhite && rules.first_turn_moves != side.moves_per_turn,
       absl::StrCat("The first turn has ", rules.first_turn_moves,
                    rules.first_turn_moves == 1 ? " move." : " moves.")},
      {side.passing == Passing::kAlways,
       "A side that is not in check may pass."},
      {side.passing == Passing::kWithoutAMove,
       "A side that has no move, and is not in check, passes."},
  });
}

Sentences WallWords(const Rules& rules, const WallRules& walls) {
  if (walls.placement == WallPlacement::kNone) return {};
  constexpr std::array kPlacements = {
      "",
      "puts a wall on an empty square",
      "moves the duck to another empty square",
      "puts a wall where the piece that has moved could move next",
      "puts a wall where the piece came from",
      "puts a wall on the edge of the board or beside a wall"};
  const std::string region = OnRegion(rules, walls.region);
  return {absl::StrCat(
      walls.instead_of_move
          ? "In place of a move, if it likes and is not in check, a side "
          : "After each move, a side ",
      kPlacements[static_cast<int>(walls.placement)],
      region.empty() ? "" : ", but only", region,
      ". Nothing captures it or slides through it.")};
}

Sentences CheckWords(const proto::Variant& spec, const SideRules& side) {
  const proto::Castling& castling = spec.castling();
  const bool castles = side.castling.enabled();
  return ThoseThatHold({
      {!side.may_give_check, "Giving check is illegal."},
      {!spec.check().kings_may_face(),
       "The kings may not face each other on an open line."},
      {!spec.check().king_may_flee(),
       "A king in check may move only to capture its one attacker."},
      {!spec.check().promotion_ends_check(),
       "Promoting to a second king does not end a check."},
      {castles && side.castling.after_move > 0,
       absl::StrCat("There is no castling until after move ",
                    side.castling.after_move, ".")},
      {castles && castling.has_dropped_king_file(),
       absl::StrCat("A king dropped on the ", castling.dropped_king_file(),
                    "-file may castle with rooks in the corners.")},
      {castles && castling.opposite_wings(),
       "Castling takes away the opponent's right on that wing."},
      {castles && !castling.may_cross_facing_king(),
       "A castling king may not cross a square on which it would face the "
       "other."},
  });
}

Sentences CaptureWords(const Rules& rules, const proto::Captures& spec,
                       const SideRules& side) {
  constexpr std::array kFlips = {
      "",
      "A piece that arrives turns to its side each unbroken line of enemies "
      "between it and another of its side.",
      "A piece that arrives turns to its side the enemies around it.",
      "A piece that arrives turns to its side the enemies around it; a dropped "
      "one only if one of its own side is there too."};
  return ThoseThatHold({
      {side.must_capture, "A side that can capture must."},
      {side.captures_own, "A side may capture its own pieces, but no king."},
      {side.captures_explode,
       "A capture also removes the captor, and all but pawns around it."},
      {spec.rifle(), "A piece captures without leaving its square."},
      {side.captures_to_hand,
       absl::StrCat("A captured piece goes to the hand of its captor",
                    rules.teams.enabled ? "'s partner" : "",
                    spec.keep_promotion() ? ", and stays promoted." : ".")},
      {spec.exploded_to_hand(),
       "Each piece that explodes goes to its opponent's hand."},
      {spec.flip() != proto::Captures::NO_FLIP, kFlips[spec.flip()]},
  });
}

Sentences DropWords(const proto::Drops& spec, const SideRules& side) {
  constexpr std::array kPlacements = {
      "",
      "A drop must enclose a line of enemies.",
      "A drop must be next to a piece of the same side.",
      "A drop may not be straight beside an enemy.",
      "A dropped piece falls: it goes on rank 1, or just above another.",
      "A dropped piece slides in from an edge, as far as it can go."};
  return ThoseThatHold({
      {side.drops,
       side.unlimited_drops
           ? "In place of a move, a side may drop a new piece on an empty "
             "square."
           : "In place of a move, a side may drop a piece from its hand."},
      {spec.progress(), "A drop counts as progress."},
      {side.must_drop, "A side that can drop must."},
      {side.drops && !side.drops_may_check, "A drop may not give check."},
      {spec.either_form(),
       "A piece that turns back may be dropped in either form."},
      {spec.placement() != proto::Drops::ANYWHERE,
       kPlacements[spec.placement()]},
      {!spec.first_region().empty(),
       absl::StrCat("Drops go to ", AnyOfNames(spec.first_region()),
                    " while a square there is empty.")},
      {side.gating,
       "A piece that leaves its first square for the first time may bring in "
       "one from the hand there."},
  });
}

}  // namespace

Sentences ExplainPlay(const Rules& rules, const proto::Variant& spec) {
  Sentences sentences = BoardWords(rules);
  Append(sentences, BySide(spec, [&](Color color, const proto::Variant& own) {
           const SideRules& side = rules.sides[color];
           Sentences of_side = TurnWords(rules, color);
           Append(of_side, WallWords(rules, side.walls));
           Append(of_side, CheckWords(own, side));
           Append(of_side, CaptureWords(rules, own.captures(), side));
           Append(of_side, DropWords(own.drops(), side));
           return of_side;
         }));
  Append(sentences, ExplainChance(rules));
  return sentences;
}

}  // namespace wildzero
