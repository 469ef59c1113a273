// Protobuf's text form, with errors that name the file, the line and the cure.
#pragma once

#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "google/protobuf/io/tokenizer.h"
#include "google/protobuf/message.h"
#include "google/protobuf/text_format.h"

namespace wildzero {

using TextLocations = google::protobuf::TextFormat::ParseInfoTree;

inline constexpr size_t kMaxTextprotoBytes = 1 << 20;

// Keeps Protobuf from logging errors that the caller reports in its own words.
class NoErrors : public google::protobuf::io::ErrorCollector {
  void RecordError(int /*line*/, int /*column*/,
                   std::string_view /*text*/) override {}
};

// `source` names the text in errors. `locations` may be null.
absl::Status ParseTextproto(std::string_view text, std::string_view source,
                            google::protobuf::Message& message,
                            TextLocations* locations = nullptr);

std::string PrintTextproto(const google::protobuf::Message& message);

// Text that is equal for messages of equal meaning: fields are sorted by name,
// and those at their defaults left out, so that a new field changes no text.
std::string CanonicalText(const google::protobuf::Message& message);

}  // namespace wildzero
