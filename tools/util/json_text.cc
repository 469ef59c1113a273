#include "tools/util/json_text.h"

#include <nlohmann/json.hpp>

#include "absl/strings/str_replace.h"

namespace wildzero {

// Only the indented form has spaces. Line ends within strings are escaped.
std::string JsonText(const Json& json) {
  return absl::StrReplaceAll(
      json.dump(/*indent=*/0, ' ', /*ensure_ascii=*/false,
                Json::error_handler_t::replace),
      {{",\n", ", "}, {"\n", ""}});
}

}  // namespace wildzero
