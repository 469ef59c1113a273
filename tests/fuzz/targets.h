// Each takes any bytes, and crashes only on a bug. libFuzzer drives them, and a
// test replays tests/fuzz/corpus, where seeds and findings are kept.
#pragma once

#include <array>
#include <string_view>

namespace wildzero::fuzz {

// The first byte picks the variant.
void Fen(std::string_view bytes);
void Pgn(std::string_view bytes);
void Betza(std::string_view bytes);
void Ini(std::string_view bytes);
// Both as a file, and as the payload of one with a sound checksum.
void Net(std::string_view bytes);

struct Target {
  std::string_view name;
  void (*run)(std::string_view);
};

inline constexpr std::array<Target, 5> kTargets = {
    {{"fen", Fen}, {"pgn", Pgn}, {"betza", Betza}, {"ini", Ini}, {"net", Net}}};

}  // namespace wildzero::fuzz
