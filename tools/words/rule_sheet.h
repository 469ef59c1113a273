// All of a variant's rules as text, for a terminal.
#pragma once

#include <string>
#include <vector>

#include "tools/words/phrases.h"

namespace wildzero {

struct RuleSection {
  std::string title;
  Sentences entries;
};

// The board, the pieces, the play and the endings. None is empty.
std::vector<RuleSection> RuleSections(const Variant& variant);
// Those under their titles, in lines that fit a terminal.
std::string RuleSheet(const Variant& variant);

}  // namespace wildzero
