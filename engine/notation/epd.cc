#include "engine/notation/epd.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "engine/notation/fen.h"
#include "engine/notation/pgn.h"
#include "engine/util/status.h"
#include "engine/util/text.h"

namespace wildzero {
namespace {

constexpr size_t kEpdFields = 4;

constexpr size_t kMaxOpenings = 1000000;

bool IsBlank(std::string_view line) {
  return line.empty() || line[0] == '#' || line[0] == '%' || line[0] == ';';
}

template <typename Word>
Word EndOfFen(Word first, Word last) {
  Word end = first + std::min<ptrdiff_t>(last - first, kEpdFields);
  while (end != last && LooksLikeFenCounter(*end)) ++end;
  return end;
}

EpdRecord ParseRecord(std::string_view line, int number) {
  std::vector<std::string_view> parts = absl::StrSplit(line, ';');
  const std::vector<std::string_view> words = SplitWords(parts[0]);
  auto end = EndOfFen(words.begin(), words.end());
  if (end != words.end() && *end == "|") end = EndOfFen(end + 1, words.end());
  const std::string first_operation = absl::StrJoin(end, words.end(), " ");
  parts[0] = first_operation;
  EpdRecord record{absl::StrJoin(words.begin(), end, " "), {}, number};
  for (std::string_view part : parts) {
    part = absl::StripAsciiWhitespace(part);
    if (!part.empty()) record.operations.emplace_back(part);
  }
  return record;
}

absl::Status AddOpening(const VariantPtr& variant, std::string_view fen,
                        std::vector<std::string>& book) {
  if (book.size() == kMaxOpenings) {
    return BadInput("a book holds at most ", kMaxOpenings, " openings");
  }
  ASSIGN_OR_RETURN(book.emplace_back(), CheckOpening(*variant, fen));
  return absl::OkStatus();
}

absl::Status AddGames(const VariantPtr& variant, LineReader lines,
                      std::vector<std::string>& book) {
  PgnReader reader(std::move(lines));
  PgnReplayer replayer(variant);
  while (const std::optional<PgnGame> game = reader.Next()) {
    ASSIGN_OR_RETURN(const Playthrough play, replayer.Replay(reader, *game));
    RETURN_IF_ERROR(In(reader.Where(*game, game->line),
                       AddOpening(variant, play.game().Fen(), book)));
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::string> CheckOpening(const Variant& variant,
                                         std::string_view fen) {
  ASSIGN_OR_RETURN(const std::unique_ptr<Game> game, NewGame(variant, fen));
  if (!game->outcome().over() && !game->Legal().empty()) return game->Fen();
  return BadInput("there is no game left to play in ", game->Fen(),
                  "; use another position");
}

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
    RETURN_IF_ERROR(
        In(lines.Where(), visit(ParseRecord(line, lines.number()))));
  }
}

absl::StatusOr<std::vector<std::string>> ReadBook(const VariantPtr& variant,
                                                  const Path& path) {
  ASSIGN_OR_RETURN(LineReader lines, LineReader::Open(path));
  const bool pgn = !HoldsPositions(path);
  std::vector<std::string> book;
  const auto add = [&](const EpdRecord& record) {
    return AddOpening(variant, record.fen, book);
  };
  RETURN_IF_ERROR(pgn ? AddGames(variant, std::move(lines), book)
                      : ForEachEpdRecord(std::move(lines), add));
  if (book.empty()) return BadInput(path.string(), " holds no openings");
  return book;
}

}  // namespace wildzero
