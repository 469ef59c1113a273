#include "engine/variants/magic_compiler.h"

#include <algorithm>
#include <array>

#include "engine/messages/error_location.h"
#include "engine/rules/action.h"
#include "engine/util/status.h"
#include "engine/util/text.h"
#include "engine/variants/side_compiler.h"
#include "engine/variants/traits.h"

namespace wildzero {
namespace {

constexpr int kMaxGifts = 100;
constexpr int kMaxPiecesInGift = 8;
constexpr int kMaxWeight = 1000000;

static_assert(static_cast<int>(Gift::kRingItem) == kRing &&
              static_cast<int>(Gift::kJumperItem) == kJumper &&
              static_cast<int>(Gift::kRotation) == proto::Gift::ROTATION);

absl::Status CompileGiftPieces(const proto::Gift& spec, const Rules& rules,
                               Gift& gift) {
  RETURN_IF_ERROR(
      CheckRange("pieces", spec.pieces_size(), 1, kMaxPiecesInGift));
  gift.marks = spec.intelligent() ? MarkBit(kIntelligent) : 0;
  for (const std::string& name : spec.pieces()) {
    ASSIGN_OR_RETURN(const Kind kind, FindKind(rules, name));
    for (const SideRules& side : rules.sides) {
      if (!side.drops || !Has(side.kinds & ~side.royals, kind)) {
        return AtField(
            {name},
            BadInput("both sides must be able to drop a gift of ", Quote(name),
                     ", which cannot be royal; set `drops { enabled: true }`"));
      }
    }
    gift.pieces.push_back(kind);
    absl::StrAppend(&gift.name, gift.name.empty() ? "" : "+",
                    rules.kinds[kind].letter, spec.intelligent() ? "i" : "");
  }
  return absl::OkStatus();
}

absl::StatusOr<Gift> CompileGift(const proto::Gift& spec, const Rules& rules) {
  constexpr std::array kNames = {"",         "ring",     "cloak",
                                 "jumper",   "cylinder", "extra-row",
                                 "bacteria", "rotation"};
  RETURN_IF_ERROR(CheckRange("weight", spec.weight(), 1, kMaxWeight));
  Gift gift;
  gift.name = kNames[spec.effect()];
  gift.weight = spec.weight();
  gift.effect = static_cast<Gift::Effect>(spec.effect());
  RETURN_IF_ERROR(Refuse({
      {spec.pieces().empty() == (gift.effect == Gift::kPieces), "effect",
       "give each gift either `pieces` or an `effect`"},
      {gift.effect == Gift::kBacteria && rules.sides[kWhite].living == 0,
       "BACTERIA", "bacteria need a piece with `ownerless: true lives: true`"},
      {gift.effect == Gift::kCloakItem && rules.counts_checks(), "CLOAK",
       "a cloak changes what a check is; remove it, or `win.checks`"},
      {gift.effect == Gift::kRotation && rules.shape == 0 &&
           rules.board.files != rules.board.ranks,
       "ROTATION", "only a square board can rotate"},
  }));
  if (gift.effect == Gift::kPieces)
    RETURN_IF_ERROR(CompileGiftPieces(spec, rules, gift));
  return gift;
}

absl::Status AddGift(const proto::Gift& spec, Rules& rules) {
  ASSIGN_OR_RETURN(Gift gift, CompileGift(spec, rules));
  const auto same = [&](const Gift& other) {
    return FoldName(other.name) == FoldName(gift.name);
  };
  if (std::ranges::any_of(rules.gifts, same)) {
    return BadInput("the gift ", gift.name,
                    " is listed twice; raise its `weight` instead");
  }
  rules.marks |= gift.is_item() ? MarkBit(gift.item()) : gift.marks;
  if (gift.effect == Gift::kCylinder) rules.structures |= kCylinderShape;
  if (gift.effect == Gift::kExtraRow) rules.structures |= kTallShape;
  rules.gifts.push_back(std::move(gift));
  return absl::OkStatus();
}

absl::Status CheckOwnerless(const Rules& rules) {
  const auto& [white, black] = rules.sides;
  RETURN_IF_ERROR(Refuse({
      {white.ownerless != black.ownerless || white.living != black.living ||
           white.uncapturable != black.uncapturable,
       "ownerless",
       "`ownerless`, `lives` and `uncapturable` cannot differ by colour"},
      {HasSeveral(white.living), "lives",
       "only one kind of piece may have `lives`"},
  }));
  for (const SideRules& side : rules.sides) {
    for (const Kind kind : Each(side.petrifiers)) {
      RETURN_IF_ERROR(Refuse(
          {{!Has(side.ownerless, side.pieces[kind].petrifies_to),
            "petrifies_to", "`petrifies_to` must name an ownerless piece"}}));
    }
    for (const Kind kind : Each(side.kinds)) {
      RETURN_IF_ERROR(
          Refuse({{(side.pieces[kind].promotes_to & side.ownerless) != 0,
                   "promotion", "nothing can promote to an ownerless piece"}}));
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status CompilePowers(const Rules& rules, const proto::Piece& spec,
                           Kind kind, SideRules& side) {
  PieceRules& piece = side.pieces[kind];
  const bool casts = spec.has_petrifies_to() || spec.charms();
  RETURN_IF_ERROR(Refuse(
      {
          {spec.has_petrifies_to() && spec.charms(), "charms",
           "a piece has one spell at most"},
          {casts &&
               (spec.pawn() || spec.royal() || piece.promotion_region != 0),
           spec.name(),
           "a piece with a spell cannot be a pawn, be royal or promote"},
          {spec.royal() &&
               (spec.bomb() || spec.ownerless() || spec.uncapturable()),
           spec.name(),
           "a royal piece cannot be a bomb, ownerless or uncapturable"},
          {spec.ownerless() && !piece.strides.empty(), "ownerless",
           "an ownerless piece cannot have moves"},
          {spec.lives() && !spec.ownerless(), "lives",
           "`lives` needs `ownerless: true`"},
      },
      Quote(spec.name()) + ": "));
  if (spec.has_petrifies_to()) {
    ASSIGN_OR_RETURN(piece.petrifies_to, FindKind(rules, spec.petrifies_to()));
  }
  const auto bit_if = [&](bool flag) { return flag ? Bit<KindSet>(kind) : 0; };
  side.petrifiers |= bit_if(spec.has_petrifies_to());
  side.charmers |= bit_if(spec.charms());
  side.bombs |= bit_if(spec.bomb());
  side.ownerless |= bit_if(spec.ownerless());
  side.uncapturable |= bit_if(spec.uncapturable());
  side.living |= bit_if(spec.lives());
  side.intelligent |= bit_if(spec.intelligent());
  return absl::OkStatus();
}

absl::Status CompileMagic(const proto::Variant& spec, Rules& rules) {
  RETURN_IF_ERROR(CheckOwnerless(rules));
  RETURN_IF_ERROR(CheckRange("gifts", spec.gifts_size(), 0, kMaxGifts));
  for (int i = 0; i < spec.gifts_size(); ++i) {
    RETURN_IF_ERROR(
        AtField({"gifts", absl::StrCat(i)}, AddGift(spec.gifts(i), rules)));
  }
  rules.magic = !rules.gifts.empty();
  for (const SideRules& side : rules.sides) {
    rules.magic |= (side.spellcasters() | side.bombs | side.ownerless |
                    side.uncapturable) != 0;
  }
  return absl::OkStatus();
}

absl::Status CheckTurnRules(const Rules& rules) {
  const auto& [white, black] = rules.sides;
  const bool blind = rules.hides_enemies && !rules.fog;
  const auto faces = static_cast<int>(rules.dice.size());
  return Refuse({
      {rules.deck && rules.gifts.empty(), "deck",
       "a deck's kings need `gifts`; list some"},
      {!rules.deck && !rules.gifts.empty(), "gifts",
       "gifts need `dice { deck: true }`"},
      {rules.deck && Action::kKingCard % faces != 0, "deck",
       "a deck has twelve ranks to share among the faces; use 1, 2, 3, 4, 6 or "
       "12"},
      {rules.LargestBoard().squares() > kMaxSquares, "EXTRA_ROW",
       "with its extra row the board would have more than 256 squares"},
      {rules.progressive && (rules.teams.enabled || rules.deck), "progressive",
       "series of moves do not fit the turns of teams or a deck; remove one"},
      {rules.teams.clock > 0 && (!rules.teams.waiting || !rules.dice.empty() ||
                                 rules.teams.board_by_board),
       "clock",
       "clocks need boards that alternate, `waiting` and no dice; remove "
       "`clock`, or the others"},
      {rules.teams.waiting && rules.deck, "teams",
       "with a deck, mate is judged after the card; set `teams { waiting: "
       "false }`"},
      {(white.charmers | black.charmers) != 0 && white.kinds != black.kinds,
       "charms",
       "a charmed piece changes sides, so both sides need the same pieces"},
      {rules.hides() && !rules.fog && AnyStride(rules, Stride::kHopper),
       blind ? "hidden" : "RING",
       "a hopper cannot see what it would hop over; remove it, or hide "
       "nothing"},
      {blind && (rules.teams.enabled || rules.has_hands() || rules.magic),
       "hidden",
       "the umpire has no calls for teams, drops, gifts, spells or ownerless "
       "pieces; remove them, or `hidden`"},
      {rules.hides_enemies && rules.worst_move, "hidden",
       "nobody can pick the move of an army that is hidden; remove "
       "`worst_move`"},
      {blind && (white.captures_explode || black.captures_explode ||
                 white.captures_own || black.captures_own),
       "hidden",
       "the umpire calls one enemy piece for each capture; remove `explode` "
       "and `own_pieces`"},
  });
}

}  // namespace wildzero
