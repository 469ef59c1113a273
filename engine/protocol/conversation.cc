#include "engine/protocol/conversation.h"

#include "absl/strings/str_split.h"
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
  bool quit = false;
  for (std::string text; !quit && std::getline(input, text);) {
    // A script may have CR line ends.
    for (const std::string_view line : absl::StrSplit(text, '\r')) {
      const std::vector<std::string_view> words =
          SplitWords(WithoutByteOrderMark(line));
      if (words.empty() || quit) continue;
      if (protocol == nullptr) {
        const bool xboard = words[0] == "xboard" ||
                            (usual == Dialect::kXboard && words[0] != "uci");
        protocol = xboard ? NewXboard(setup, output) : NewUci(setup, output);
      }
      protocol->Handle(words);
      quit = words[0] == "quit";
    }
  }
  if (protocol != nullptr) protocol->Finish();
}

}  // namespace wildzero
