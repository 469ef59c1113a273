// WILDZERO_FUZZ names the target: fen, pgn, betza, ini or net.
#include <cstdint>
#include <cstdlib>

#include "tests/fuzz/targets.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static const auto kTarget = [] {
    const char* name = std::getenv("WILDZERO_FUZZ");
    for (const auto& target : wildzero::fuzz::kTargets) {
      if (name != nullptr && target.name == name) return target.run;
    }
    std::abort();
  }();
  kTarget({reinterpret_cast<const char*>(data), size});
  return 0;
}
