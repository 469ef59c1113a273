// Shorthand for making and passing on absl::Status.
#pragma once

#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"

#define RETURN_IF_ERROR(expression)                               \
  do {                                                            \
    if (absl::Status wz_status = (expression); !wz_status.ok()) { \
      return wz_status;                                           \
    }                                                             \
  } while (false)

#define WZ_JOIN_TOKENS(a, b) a##b
#define WZ_JOIN(a, b) WZ_JOIN_TOKENS(a, b)
// NOLINTBEGIN(bugprone-macro-parentheses): `target` is a declaration.
#define WZ_ASSIGN_OR_RETURN(temporary, target, expression) \
  auto temporary = (expression);                           \
  if (!temporary.ok()) return temporary.status();          \
  target = *std::move(temporary)
// NOLINTEND(bugprone-macro-parentheses)
#define ASSIGN_OR_RETURN(target, expression) \
  WZ_ASSIGN_OR_RETURN(WZ_JOIN(wz_result_, __LINE__), target, expression)

namespace wildzero {

// An error in what the user gave us, with the pieces joined as its message.
template <typename... Pieces>
absl::Status BadInput(const Pieces&... pieces) {
  return absl::InvalidArgumentError(absl::StrCat(pieces...));
}

// Puts "`where`: " before the message of an error.
inline absl::Status In(std::string_view where, const absl::Status& status) {
  if (status.ok()) return status;
  return {status.code(), absl::StrCat(where, ": ", status.message())};
}

template <typename T>
absl::StatusOr<T> In(std::string_view where, absl::StatusOr<T> result) {
  if (result.ok()) return result;
  return In(where, result.status());
}

}  // namespace wildzero
