#include "engine/notation/pgn_reader.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "engine/notation/move_text.h"
#include "engine/util/status.h"
#include "engine/util/text.h"

namespace wildzero {
namespace {

constexpr size_t kNone = std::string_view::npos;
constexpr size_t kLongestWord = 64;
constexpr std::string_view kNoBreakSpace = "\u00a0";

// The usual spelling of a result, or "" if `word` is none.
std::string AsResult(std::string_view word) {
  if (word.empty() || absl::ascii_isalpha(word[0])) return "";
  std::string plain = absl::StrReplaceAll(word, {{"\u00bd", "1/2"},
                                                 {"\u2013", "-"},
                                                 {"\u2014", "-"},
                                                 {"\u2011", "-"},
                                                 {"0.5", "1/2"}});
  if (plain == "1/2") plain = "1/2-1/2";
  const bool known =
      plain == "1-0" || plain == "0-1" || plain == "1/2-1/2" || plain == "*";
  return known ? plain : "";
}

// Numeric glyphs, loose "!?" and "+-", and "e.p.".
bool IsAnnotation(std::string_view word) {
  return word.empty() || word[0] == '$' || word == "e.p." ||
         (word != "--" && word.find_first_not_of("!?+-=/") == kNone);
}

// Takes a move number such as "12a." off the front of `word`, and returns its
// letter. Otherwise returns 0.
char ConsumeSeat(std::string_view& word) {
  const size_t digits = word.find_first_not_of("0123456789");
  if (digits == 0 || digits == kNone ||
      !absl::StrContains("AaBb", word[digits]) ||
      word.substr(digits + 1, 1) != ".") {
    return 0;
  }
  const char seat = word[digits];
  word.remove_prefix(
      std::min(word.find_first_not_of('.', digits + 1), word.size()));
  return seat;
}

// The offset of the quote that ends a tag's value: the first before a ']'.
size_t FindValueEnd(std::string_view text) {
  for (size_t i = 0; i < text.size(); ++i) {
    // Some programs leave a path's last backslash unescaped.
    if (text[i] == '\\' && text.substr(i) != "\\\"]") {
      ++i;
    } else if (text[i] == '"' &&
               absl::StripLeadingAsciiWhitespace(text.substr(i + 1))
                   .starts_with(']')) {
      return i;
    }
  }
  return kNone;
}

}  // namespace

std::string_view PgnGame::Tag(std::string_view name) const {
  for (const auto& [key, value] : tags) {
    if (absl::EqualsIgnoreCase(key, name))
      return absl::StripAsciiWhitespace(value);
  }
  return "";
}

std::string PgnGame::StatedResult() const {
  const std::string tagged = AsResult(Tag("Result"));
  return result.empty() || (result == "*" && !tagged.empty()) ? tagged : result;
}

std::optional<PgnGame> PgnReader::Next() {
  game_ = {};
  seat_ = 0;
  depth_ = 0;
  while (rest_.empty() ? FetchLine() : ReadToken()) {
  }
  if (depth_ > 0) Fail("a '(' lacks its ')'");
  if (game_.number == 0) return std::nullopt;
  return std::move(game_);
}

std::string PgnReader::Where(const PgnGame& game, int line) const {
  return absl::StrCat(lines_.name(), ":", line, ": game ", game.number);
}

void PgnReader::Begin() {
  if (game_.number != 0) return;
  game_.number = ++games_;
  game_.line = lines_.number();
}

void PgnReader::Fail(std::string_view message) {
  Begin();
  if (game_.status.ok()) {
    game_.status = BadInput(Where(game_, lines_.number()), ": ", message);
  }
}

bool PgnReader::FetchLine() {
  const absl::StatusOr<bool> more = lines_.Next();
  if (!more.ok()) {
    Begin();
    game_.status.Update(more.status());
    const bool among_tags = !game_.tags.empty() && game_.moves.empty() &&
                            lines_.line().starts_with('[');
    return among_tags || SkipDamagedGame();
  }
  rest_ = *more ? lines_.line() : "";
  if (comment_line_ != 0 && (!*more || rest_.starts_with("[Event \""))) {
    Fail(absl::StrCat("the '{' on line ", comment_line_, " lacks its '}'"));
    comment_line_ = 0;
    return false;
  }
  if (comment_line_ == 0 && rest_.starts_with('%')) rest_ = "";
  return *more;
}

// What a lost line opened or closed is unknown, so this looks for the next
// game's first tag or first move.
bool PgnReader::SkipDamagedGame() {
  comment_line_ = 0;
  for (bool after_blank = false;;) {
    const absl::StatusOr<bool> more = lines_.Next();
    if (more.ok() && !*more) return false;
    const std::string_view line = absl::StripAsciiWhitespace(lines_.line());
    const bool tag =
        line.size() > 1 && line[0] == '[' && absl::ascii_isalpha(line[1]);
    if (more.ok() && (tag || (after_blank && line.starts_with("1.")))) {
      rest_ = line;
      return false;
    }
    after_blank = line.empty();
  }
}

void PgnReader::SkipComment() {
  const size_t end = rest_.find('}');
  rest_ = end == kNone ? "" : rest_.substr(end + 1);
  if (end != kNone) comment_line_ = 0;
}

bool PgnReader::ReadToken() {
  if (comment_line_ != 0) {
    SkipComment();
    return true;
  }
  if (absl::ConsumePrefix(&rest_, kNoBreakSpace)) return true;
  const char first = rest_[0];
  if (first == '[') return ReadTag();
  // DOS files end in Ctrl-Z.
  if (!absl::ascii_isspace(first) && !absl::StrContains("{;()\x1a", first)) {
    return ReadWord();
  }
  rest_.remove_prefix(first == ';' ? rest_.size() : 1);
  if (first == '{') comment_line_ = lines_.number();
  if (first == '(' && ++depth_ > kMaxNesting) {
    Fail(
        absl::StrCat("variations nest deeper than the limit of ", kMaxNesting));
  }
  if (first == ')' && --depth_ < 0) {
    Fail("a ')' lacks its '('");
    depth_ = 0;
  }
  return true;
}

bool PgnReader::ReadTag() {
  if (!game_.moves.empty()) return false;
  const size_t open = rest_.find('"');
  const std::string_view quoted = open == kNone ? "" : rest_.substr(open + 1);
  const size_t length = FindValueEnd(quoted);
  if (length == kNone) {
    Fail(absl::StrCat("write the tag ", Quote(rest_), " as [Name \"value\"]"));
    rest_ = "";
    return true;
  }
  const std::string_view name =
      absl::StripAsciiWhitespace(rest_.substr(1, open - 1));
  // A game without moves or result ends where the next one's tags begin.
  const auto same = [&](const auto& tag) { return tag.first == name; };
  if (name == "Event" && std::ranges::any_of(game_.tags, same)) return false;
  Begin();
  if (game_.tags.size() == kMaxTags || open + length > kMaxTagBytes) {
    Fail(absl::StrCat("the limit is ", kMaxTags, " tags of ", kMaxTagBytes,
                      " bytes"));
  } else {
    game_.tags.emplace_back(
        name, absl::StrReplaceAll(quoted.substr(0, length),
                                  {{"\\\"", "\""}, {"\\\\", "\\"}}));
  }
  rest_ = quoted.substr(quoted.find(']', length) + 1);
  return true;
}

bool PgnReader::ReadWord() {
  size_t end = std::min(rest_.find_first_of(" \t\v\f{;()[$", 1), rest_.size());
  end = std::min(end, rest_.substr(0, end).find(kNoBreakSpace));
  std::string_view word = rest_.substr(0, std::min(end, kLongestWord));
  rest_.remove_prefix(end);
  if (depth_ > 0) return true;
  if (std::string result = AsResult(word); !result.empty()) {
    Begin();
    game_.result = std::move(result);
    return false;
  }
  if (const char seat = ConsumeSeat(word); seat != 0) seat_ = seat;
  AddMove(WithoutMoveNumber(word));
  return true;
}

void PgnReader::AddMove(std::string_view word) {
  if (IsAnnotation(word)) return;
  Begin();
  if (game_.moves.size() == kMaxPlies) {
    Fail(absl::StrCat("it is longer than the limit of ", kMaxPlies, " plies"));
  } else {
    game_.moves.push_back({std::string(word), lines_.number(), seat_});
  }
}

}  // namespace wildzero
