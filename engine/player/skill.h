// Playing below full strength, for people.
#pragma once

#include "engine/search/search.h"

namespace wildzero {

inline constexpr int kFullSkill = 20;

struct Skill {
  // Every four levels multiply the simulations by eight.
  SearchLimits Cap(SearchLimits limits) const;
  // The lower the level, the more often it is not the best line.
  const SearchReport::Line& Pick(const SearchReport& report,
                                 Random& random) const;

  int level = kFullSkill;  // From 0.
};

}  // namespace wildzero
