// Ties an error in a textproto's values to the file and line that caused it.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "google/protobuf/message.h"

namespace wildzero {

// The way to a field, such as {"pieces", "pawn", "moves"}. An element of a list
// of blocks goes by its `name`, or else by its index. The last step may be a
// string or enum value. Steps may be left out, apart from the last.
using FieldPath = std::vector<std::string_view>;

// Notes where an error is. Calls nest: `path` goes before what is noted
// already.
absl::Status AtField(const FieldPath& path, absl::Status status);

template <typename T>
absl::StatusOr<T> AtField(const FieldPath& path, absl::StatusOr<T> result) {
  if (result.ok()) return result;
  return AtField(path, result.status());
}

struct SourceFile {
  std::string name;
  std::string text;
};

// Puts "FILE:LINE: " before an error. `files` are textprotos like `prototype`,
// each of which overrides the later ones. If none of them has the error's
// field, it names the first file and no line.
absl::Status WithErrorLocation(const absl::Status& status,
                               const google::protobuf::Message& prototype,
                               std::span<const SourceFile> files);

}  // namespace wildzero
