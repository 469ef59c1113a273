// A variant's rules in plain words.
#pragma once

#include <string>
#include <vector>

#include "engine/game/variant.h"

namespace wildzero {

// Such as "ringed bishop".
std::string PieceWords(const Rules& rules, Kind kind, Marks marks = 0);
// `noun` after "a" or "an".
std::string WithArticle(std::string_view noun);
// "a, b and c".
std::string Listed(const std::vector<std::string>& parts,
                   std::string_view conjunction = "and");

// What a face of the die lets move, such as "a knight" or "any piece".
std::string FaceWords(const Rules& rules, KindSet face);
// Such as "a camel" or "a ring of invisibility".
std::string GiftName(const Rules& rules, const Gift& gift);
// A sentence or two about what it does.
std::string ExplainGift(const Gift& gift);
// What a side that it befalls is left with, such as "no pieces".
std::string ExtinctionWords(const Rules& rules, Color color,
                            const ExtinctionRule& rule);

// Sentences about how games are won and drawn.
std::vector<std::string> ExplainGoals(const Rules& rules,
                                      const proto::Variant& spec);
// Sentences about turns and moves, where they are not those of chess.
std::vector<std::string> ExplainPlay(const Rules& rules);

}  // namespace wildzero
