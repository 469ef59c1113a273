// Reading names and lines as people type them.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace wildzero {

// Lower case, without spaces, '-' and '_'.
std::string FoldName(std::string_view name);

// "; did you mean 'X'?" for the nearest of `names`, or "" if none is near.
std::string SuggestName(std::string_view typed,
                        std::span<const std::string> names);

// `text` in quotes for a message: cut if long, with control bytes escaped.
std::string Quote(std::string_view text);

std::string_view WithoutByteOrderMark(std::string_view text);

// The parts of `text` between runs of white space.
std::vector<std::string_view> SplitWords(std::string_view text);

// `text` as one word of a shell command.
std::string ShellWord(std::string_view text);

}  // namespace wildzero
