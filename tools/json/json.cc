#include "tools/json/json.h"

#include <cmath>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"

namespace wildzero {

std::string JsonObject::String(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : text) {
    if (absl::ascii_iscntrl(c)) {
      absl::StrAppendFormat(&quoted, "\\u%04x", c);
      continue;
    }
    if (c == '"' || c == '\\') quoted += '\\';
    quoted += c;
  }
  return quoted + "\"";
}

std::string JsonObject::Real(double number) {
  return std::isfinite(number) ? absl::StrFormat("%.9g", number) : "null";
}

}  // namespace wildzero
