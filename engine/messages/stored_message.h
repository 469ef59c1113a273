// Files that hold one protocol buffer in an envelope.
#pragma once

#include "engine/util/checksum.h"
#include "engine/util/file.h"
#include "engine/util/status.h"
#include "google/protobuf/message_lite.h"

namespace wildzero {

inline absl::Status WriteMessage(const Path& path, const Envelope& envelope,
                                 const google::protobuf::MessageLite& message) {
  return WriteFileAtomically(path, envelope.Seal(message.SerializeAsString()));
}

// `migrate` brings a message of an older version up to date.
template <typename Message>
absl::StatusOr<Message> ReadMessage(
    const Path& path, const Envelope& envelope,
    void (*migrate)(Message&, uint32_t version) = nullptr) {
  constexpr size_t kProtobufLimit = (size_t{1} << 31) - 1;
  ASSIGN_OR_RETURN(const std::string bytes, ReadFile(path, kProtobufLimit));
  ASSIGN_OR_RETURN(const std::string_view payload,
                   In(path.string(), envelope.Open(bytes)));
  Message message;
  if (!message.ParseFromString(payload))
    return absl::DataLossError(path.string() + " is damaged");
  if (const uint32_t version = Envelope::VersionOf(bytes);
      version < envelope.version)
    migrate(message, version);
  return message;
}

}  // namespace wildzero
