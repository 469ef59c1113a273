// What sentences about rules are made of.
#pragma once

#include <functional>
#include <initializer_list>
#include <string>
#include <utility>
#include <vector>

#include "engine/game/variant.h"

namespace wildzero {

using Sentences = std::vector<std::string>;

// `noun` after "a" or "an".
std::string WithArticle(std::string_view noun);
// "a, b and c".
std::string Listed(const std::vector<std::string>& parts,
                   std::string_view conjunction = "and");
// The same for a list of a variant file, such as of pieces or regions.
template <typename Names>
std::string AnyOfNames(const Names& names) {
  return Listed({names.begin(), names.end()}, "or");
}
// "rook or queen".
std::string KindNames(const Rules& rules, KindSet kinds);
// Such as " on rank 2", or "" if `region` is the whole board or none of it.
std::string OnRegion(const Rules& rules, SquareSet region);

Sentences ThoseThatHold(
    std::initializer_list<std::pair<bool, std::string>> sentences);
void Append(Sentences& sentences, const Sentences& more);

// What holds for both sides is said once. `explain` gets a colour, and `spec`
// with that colour's block laid over it.
Sentences BySide(
    const proto::Variant& spec,
    const std::function<Sentences(Color, const proto::Variant&)>& explain);

}  // namespace wildzero
