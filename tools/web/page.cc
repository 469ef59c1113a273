#include "tools/web/page.h"

#include "tools/web/page_files.h"

namespace wildzero {
namespace {

std::string TypeOf(std::string_view path) {
  if (path.ends_with(".svg")) return "image/svg+xml";
  if (path.ends_with(".css")) return "text/css; charset=utf-8";
  if (path.ends_with(".js")) return "text/javascript; charset=utf-8";
  return "text/html; charset=utf-8";
}

}  // namespace

absl::StatusOr<HttpReply> PageFile(std::string_view path) {
  if (path == "/") path = "/index.html";
  for (const EmbeddedFile& file : kPageFiles) {
    if (file.path.substr(file.path.rfind('/')) == path)
      return HttpReply{TypeOf(path), std::string(file.text)};
  }
  return absl::NotFoundError("there is no such page");
}

}  // namespace wildzero
