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

template <typename Message>
absl::StatusOr<Message> ReadMessage(const Path& path,
                                    const Envelope& envelope) {
  constexpr size_t kProtobufLimit = (size_t{1} << 31) - 1;
  ASSIGN_OR_RETURN(const std::string bytes, ReadFile(path, kProtobufLimit));
  ASSIGN_OR_RETURN(const std::string_view payload,
                   In(path.string(), envelope.Open(bytes)));
  Message message;
  if (message.ParseFromString(payload)) return message;
  return absl::DataLossError(path.string() + " is damaged");
}

}  // namespace wildzero
