#include "engine/protocol/conversation.h"

#include "engine/protocol/uci.h"
#include "engine/protocol/xboard.h"
#include "engine/util/text.h"

namespace wildzero {

std::string Original(Words words) {
  if (words.empty()) return "";
  return {words.front().begin(), words.back().end()};
}

void Converse(const EngineSetup& setup, Dialect usual, std::istream& input,
              std::ostream& output) {
  std::unique_ptr<Protocol> protocol;
  for (std::string line; std::getline(input, line);) {
    const std::vector<std::string_view> words =
        SplitWords(WithoutByteOrderMark(line));
    if (words.empty()) continue;
    if (protocol == nullptr) {
      const bool xboard = words[0] == "xboard" ||
                          (usual == Dialect::kXboard && words[0] != "uci");
      protocol = xboard ? NewXboard(setup, output) : NewUci(setup, output);
    }
    protocol->Handle(words);
    if (words[0] == "quit") break;
  }
  if (protocol != nullptr) protocol->Finish();
}

}  // namespace wildzero
