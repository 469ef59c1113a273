// The files of tools/web/page, which are built into the program.
#pragma once

#include <string_view>

#include "tools/web/http.h"

namespace wildzero {

absl::StatusOr<HttpReply> PageFile(std::string_view path);

}  // namespace wildzero
