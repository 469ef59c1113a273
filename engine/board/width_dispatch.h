// Which widths of board have their hot code compiled for newer CPUs too.
#pragma once

#include <type_traits>

#include "engine/board/bitboard.h"
#include "engine/util/cpu_dispatch.h"

namespace wildzero {

// The widest is rare, and the slowest to compile.
template <typename Bits, typename Work>
auto WithBestInstructionsFor(const Work& work) {
  if constexpr (std::is_same_v<Bits, Bits256>) {
    return work();
  } else {
    return WithBestInstructions(work);
  }
}

}  // namespace wildzero
