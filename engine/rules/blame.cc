#include "engine/rules/blame.h"

#include <optional>
#include <string>

#include "absl/strings/cord.h"
#include "engine/util/status.h"
#include "engine/util/text.h"
#include "engine/util/textproto.h"
#include "google/protobuf/io/tokenizer.h"
#include "google/protobuf/io/zero_copy_stream_impl_lite.h"

namespace wildzero {
namespace {

using google::protobuf::io::Tokenizer;

constexpr std::string_view kBlamedWord = "wildzero/blamed-word";

// The first line if the word is absent, as when it was inherited.
int LineOf(std::string_view word, std::string_view text) {
  google::protobuf::io::ArrayInputStream input(text.data(),
                                               static_cast<int>(text.size()));
  NoErrors errors;
  Tokenizer tokenizer(&input, &errors);
  tokenizer.set_comment_style(Tokenizer::SH_COMMENT_STYLE);
  while (tokenizer.Next()) {
    const Tokenizer::Token& token = tokenizer.current();
    std::string value = token.text;
    if (token.type == Tokenizer::TYPE_STRING) {
      Tokenizer::ParseString(token.text, &value);
    }
    if (value == word) return token.line + 1;
  }
  return 1;
}

}  // namespace

absl::Status Blame(std::string_view word, absl::Status status) {
  status.SetPayload(kBlamedWord, absl::Cord(word));
  return status;
}

absl::Status Locate(const absl::Status& status, std::string_view source,
                    std::string_view text) {
  const std::optional<absl::Cord> word = status.GetPayload(kBlamedWord);
  const int line =
      word ? LineOf(std::string(*word), WithoutByteOrderMark(text)) : 1;
  return In(absl::StrCat(source, ":", line), status);
}

}  // namespace wildzero
