// What no variant file can count as Fairy-Stockfish does.
#pragma once

#include <string>
#include <vector>

#include "engine/variants/import/side_view.h"

namespace wildzero {

// Adds a note for each such rule of `spec`, which is the finished file.
void NoteDifferences(const SideView& white, const proto::Variant& spec,
                     std::vector<std::string>& notes);

}  // namespace wildzero
