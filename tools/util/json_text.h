// JSON as our programs write it. A source file that builds any also includes
// <nlohmann/json.hpp>, which is too slow to compile for a header.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

namespace wildzero {

// Keys keep the order in which they were added.
using Json = nlohmann::ordered_json;

// One line, with a space after each comma and colon. Bytes that are not UTF-8
// become U+FFFD, and numbers that are not finite become null.
std::string JsonText(const Json& json);

}  // namespace wildzero
