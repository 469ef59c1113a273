// Talks to a GUI, in whichever protocol it begins with.
#pragma once

#include <cstdint>
#include <istream>
#include <ostream>
#include <span>
#include <string>
#include <string_view>

#include "engine/protocol/engine.h"

namespace wildzero {

using Words = std::span<const std::string_view>;

// The text that `words` were split from, with its own spaces.
std::string Original(Words words);

class Protocol {
 public:
  virtual ~Protocol() = default;
  // `words` is one line, and is not empty.
  virtual void Handle(Words words) = 0;
  // Lets a search with limits reach them, and stops any other.
  virtual void Finish() = 0;
};

enum class Dialect : uint8_t { kUci, kXboard };

// `usual` applies unless the first command is `uci` or `xboard`. Returns on
// `quit`, or once the input has ended and its last search too.
void Converse(const EngineSetup& setup, Dialect usual, std::istream& input,
              std::ostream& output);

}  // namespace wildzero
