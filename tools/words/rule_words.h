// A variant's rules in plain words.
#pragma once

#include <string>

#include "tools/words/phrases.h"

namespace wildzero {

// Such as "ringed bishop".
std::string PieceWords(const Rules& rules, Kind kind, Marks marks = 0);

bool HasDuck(const Rules& rules);
// "duck" or "wall".
inline std::string_view WallName(const Rules& rules) {
  return HasDuck(rules) ? "duck" : "wall";
}

// What a face of the die lets move, such as "a knight" or "any piece".
std::string FaceWords(const Rules& rules, KindSet face);
// Such as "a camel" or "a ring of invisibility".
std::string GiftName(const Rules& rules, const Gift& gift);
// A sentence or two about what it does.
std::string ExplainGift(const Gift& gift);
// What a side that it befalls is left with, such as "no pieces".
std::string ExtinctionWords(const Rules& rules, Color color,
                            const ExtinctionRule& rule);

// In these, `rules` are compiled from `spec`.

// How games are won and drawn.
Sentences ExplainGoals(const Rules& rules, const proto::Variant& spec);
// Turns and moves, where they are not those of chess.
Sentences ExplainPlay(const Rules& rules, const proto::Variant& spec);
// The part of that which is about dice, cards and gifts.
Sentences ExplainChance(const Rules& rules);
// All that `color`'s piece of a kind does; nothing if that side has none.
Sentences ExplainKind(const Rules& rules, const proto::Variant& spec,
                      Color color, Kind kind);

}  // namespace wildzero
