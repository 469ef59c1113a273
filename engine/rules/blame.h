// Ties an error in a variant's rules to the line of its file that caused it.
#pragma once

#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

namespace wildzero {

// Notes that an error is about `word`: a field's name or a string's value.
absl::Status Blame(std::string_view word, absl::Status status);

template <typename T>
absl::StatusOr<T> Blame(std::string_view word, absl::StatusOr<T> result) {
  if (result.ok()) return result;
  return Blame(word, result.status());
}

// Puts "`source`:LINE: " before an error, where LINE is the line of the
// textproto `text` that holds the blamed word.
absl::Status Locate(const absl::Status& status, std::string_view source,
                    std::string_view text);

}  // namespace wildzero
