#include "engine/variants/import/ini.h"

#include "absl/strings/ascii.h"
#include "engine/util/status.h"
#include "engine/util/text.h"

namespace wildzero {
namespace {

constexpr size_t kMaxIniBytes = 16 << 20;
constexpr size_t kMaxValueBytes = 4096;
constexpr size_t kNone = std::string_view::npos;

std::string Trimmed(std::string_view text) {
  return std::string(absl::StripAsciiWhitespace(text));
}

IniSection ParseHeader(std::string_view line, const std::string& where) {
  const size_t close = line.find(']');
  const std::string_view inside = line.substr(1, close - 1);
  const size_t colon = inside.find(':');
  return {Trimmed(inside.substr(0, colon)),
          colon == kNone ? "" : Trimmed(inside.substr(colon + 1)),
          where,
          {},
          close == kNone ? BadInput(where, ": the '[' lacks its ']'")
                         : absl::OkStatus()};
}

void AddEntry(std::string_view line, const std::string& where, bool indented,
              IniSection& section) {
  const size_t sign = line.find('=');
  if (sign == kNone || line.size() > kMaxValueBytes) {
    section.status.Update(BadInput(where, ": write ", Quote(line),
                                   " as `key = value`, in at most ",
                                   kMaxValueBytes, " bytes"));
    return;
  }
  const std::string_view value = line.substr(sign + 1);
  const size_t comment = value.find_first_of("#;");
  section.entries.push_back({Trimmed(line.substr(0, sign)),
                             Trimmed(value.substr(0, comment)), where,
                             !indented && comment == kNone});
}

}  // namespace

absl::StatusOr<std::vector<IniSection>> ReadIni(LineReader lines) {
  std::vector<IniSection> sections;
  for (size_t bytes = 0;; bytes += lines.line().size() + 1) {
    ASSIGN_OR_RETURN(const bool more, lines.Next());
    if (!more) return sections;
    if (bytes > kMaxIniBytes) {
      return BadInput(lines.name(), " is larger than the limit of ",
                      kMaxIniBytes, " bytes");
    }
    const std::string_view line = absl::StripAsciiWhitespace(lines.line());
    if (line.empty() || line[0] == '#' || line[0] == ';') continue;
    if (line[0] == '[') {
      sections.push_back(ParseHeader(line, lines.Where()));
    } else if (!sections.empty()) {
      AddEntry(line, lines.Where(), absl::ascii_isblank(lines.line()[0]),
               sections.back());
    }
  }
}

}  // namespace wildzero
