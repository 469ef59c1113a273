#include "engine/notation/epd.h"

#include <algorithm>
#include <span>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "engine/notation/fen.h"
#include "engine/util/status.h"
#include "engine/util/text.h"

namespace wildzero {
namespace {

constexpr size_t kEpdFields = 4;
// The board and the side to move. Books of shogi have no others.
constexpr size_t kLeadingFields = 2;

bool IsBlank(std::string_view line) {
  return line.empty() || line[0] == '#' || line[0] == '%' || line[0] == ';';
}

bool IsNumber(std::string_view word) {
  return !word.empty() && std::ranges::all_of(word, absl::ascii_isdigit);
}

// Splits at the semicolons that stand outside quotes.
std::vector<std::string_view> SplitOperations(std::string_view text) {
  std::vector<std::string_view> operations;
  bool quoted = false;
  for (size_t start = 0, i = 0; i <= text.size(); ++i) {
    if (i < text.size() && text[i] == '"') quoted = !quoted;
    if (i < text.size() && (quoted || text[i] != ';')) continue;
    operations.push_back(text.substr(start, i - start));
    start = i + 1;
  }
  return operations;
}

using Words = std::span<const std::string_view>;

// Takes one board's fields off the front of `words`.
Words ConsumeFen(Words& words) {
  size_t size = std::min(words.size(), kEpdFields);
  while (size < words.size() && LooksLikeFenCounter(words[size])) ++size;
  return std::exchange(words, words.subspan(size)).first(size);
}

// The FEN of `fields`, with the counters that `hmvc` and `fmvn` give.
absl::StatusOr<std::string> WithCounters(
    Words fields, const std::vector<std::string>& operations) {
  std::vector<std::string_view> fen;
  std::vector<std::string_view> counters;
  for (const std::string_view field : fields)
    (fen.size() >= kLeadingFields && IsNumber(field) ? counters : fen)
        .push_back(field);
  bool given = false;
  for (const std::string& operation : operations) {
    const std::vector<std::string_view> words = SplitWords(operation);
    const bool halfmoves = absl::EqualsIgnoreCase(words[0], "hmvc");
    if (!halfmoves && !absl::EqualsIgnoreCase(words[0], "fmvn")) continue;
    if (words.size() != 2 || !IsNumber(words[1]))
      return BadInput("write ", Quote(operation), " like `", words[0], " 12;`");
    counters.resize(std::max<size_t>(counters.size(), halfmoves ? 1 : 2), "0");
    counters[halfmoves ? 0 : 1] = words[1];
    given = true;
  }
  if (!given) return absl::StrJoin(fields, " ");
  return absl::StrCat(absl::StrJoin(fen, " "), " ",
                      absl::StrJoin(counters, " "));
}

absl::StatusOr<EpdRecord> ParseRecord(std::string_view line, int number) {
  std::vector<std::string_view> parts = SplitOperations(line);
  const std::vector<std::string_view> words = SplitWords(parts[0]);
  Words rest = words;
  std::vector<Words> boards = {ConsumeFen(rest)};
  if (!rest.empty() && rest[0] == "|") {
    rest = rest.subspan(1);
    boards.push_back(ConsumeFen(rest));
  }
  // One word after a whole FEN, with no semicolon, is the hands.
  if (parts.size() == 1 && rest.size() == 1 &&
      boards.back().size() >= kEpdFields + 2)
    return EpdRecord{std::string(line), {}, number};
  const std::string first_operation = absl::StrJoin(rest, " ");
  parts[0] = first_operation;
  EpdRecord record{"", {}, number};
  for (std::string_view part : parts) {
    part = absl::StripAsciiWhitespace(part);
    if (!part.empty()) record.operations.emplace_back(part);
  }
  for (const Words board : boards) {
    ASSIGN_OR_RETURN(const std::string fen,
                     WithCounters(board, record.operations));
    absl::StrAppend(&record.fen, record.fen.empty() ? "" : " | ", fen);
  }
  return record;
}

}  // namespace

bool HoldsPositions(const Path& path) {
  const std::string extension =
      absl::AsciiStrToLower(path.extension().string());
  if (extension == ".epd" || extension == ".fen") return true;
  // A pipe can be read only once.
  std::error_code unknown;
  if (!std::filesystem::is_regular_file(path, unknown)) return false;
  absl::StatusOr<LineReader> lines = LineReader::Open(path);
  while (lines.ok() && lines->Next().value_or(false)) {
    const std::string_view line = absl::StripAsciiWhitespace(lines->line());
    if (IsBlank(line)) continue;
    const std::string_view first = SplitWords(line)[0];
    return line[0] != '[' && line[0] != '{' && absl::StrContains(first, '/') &&
           first != "1/2-1/2";
  }
  return false;
}

absl::StatusOr<std::vector<PerftCount>> PerftCounts(const EpdRecord& record) {
  std::vector<PerftCount> counts;
  for (const std::string& operation : record.operations) {
    const std::vector<std::string_view> words = SplitWords(operation);
    PerftCount count{};
    if (absl::ascii_toupper(operation[0]) != 'D' ||
        !absl::SimpleAtoi(words[0].substr(1), &count.depth)) {
      continue;
    }
    if (words.size() != 2 || !absl::SimpleAtoi(words[1], &count.nodes) ||
        count.depth < 0 || count.depth > kDeepestPerft) {
      return BadInput("write ", Quote(operation),
                      " like `D2 400`, with a depth up to ", kDeepestPerft);
    }
    counts.push_back(count);
  }
  return counts;
}

absl::Status ForEachEpdRecord(
    LineReader lines, absl::FunctionRef<absl::Status(const EpdRecord&)> visit) {
  while (true) {
    ASSIGN_OR_RETURN(const bool more, lines.Next());
    if (!more) return absl::OkStatus();
    const std::string_view line = absl::StripAsciiWhitespace(lines.line());
    if (IsBlank(line)) continue;
    const absl::StatusOr<EpdRecord> record = ParseRecord(line, lines.number());
    RETURN_IF_ERROR(
        In(lines.Where(), record.ok() ? visit(*record) : record.status()));
  }
}

}  // namespace wildzero
