// The last step of compiling rules: their parts, and whether all fits together.
#pragma once

#include <array>
#include <string_view>

#include "engine/variants/fields.h"

namespace wildzero {

// Each side's rules, without colour blocks, with regions as that side sees
// them.
using SideSpecs = std::array<proto::Variant, 2>;

inline constexpr std::array<std::string_view, 2> kColorBlocks = {"white",
                                                                 "black"};

// `rules` has all else compiled.
absl::Status CompileParts(const SideSpecs& sides, Rules& rules);

}  // namespace wildzero
