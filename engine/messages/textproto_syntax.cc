#include "engine/messages/textproto_syntax.h"

#include <algorithm>
#include <optional>
#include <span>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "engine/util/text.h"
#include "google/protobuf/io/zero_copy_stream_impl_lite.h"

namespace wildzero {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::FieldDescriptor;

constexpr size_t kLongestMessage = 300;

// Protobuf reports these at the token after the one at fault.
constexpr std::string_view kLateErrors[] = {
    "Message type ", "Non-repeated field ", "Unknown enumeration value ",
    "Invalid value for boolean ", "Expected \":\""};

struct AnyError : google::protobuf::io::ErrorCollector {
  void RecordError(int /*line*/, int /*column*/,
                   std::string_view /*text*/) override {
    found = true;
  }
  bool found = false;
};

// What word processors, web pages and other languages bring.
std::string_view ForeignText(std::string_view line, const SyntaxError& error) {
  if (error.message.ends_with("got: /") ||
      error.message.ends_with("found \"/\"."))
    return "a comment starts with #, and not with // or /*";
  if (!absl::StrContains(error.message, "non ascii") &&
      !absl::StrContainsIgnoreCase(error.message, "string"))
    return "";
  for (const char* quote : {"\u201c", "\u201d", "\u201e", "\u2018", "\u2019"}) {
    if (absl::StrContains(line, quote))
      return "it has curly quotes; write straight ones (\")";
  }
  return absl::StrContains(line, "\u00a0")
             ? "it has a no-break space; write an ordinary one"
             : "";
}

SyntaxError Unpaired(const Token& bracket) {
  constexpr std::string_view kPairs = "{}[]";
  const std::string_view other =
      kPairs.substr(kPairs.find(bracket.text) ^ 1, 1);
  return {bracket.line, bracket.column,
          absl::StrCat("the '", bracket.text, "' lacks its '", other, "'")};
}

std::optional<SyntaxError> FindUnpaired(std::span<const Token> tokens) {
  std::vector<const Token*> open;
  for (const Token& token : tokens) {
    if (token.text == "{" || token.text == "[") open.push_back(&token);
    if (token.text != "}" && token.text != "]") continue;
    const std::string opener = token.text == "}" ? "{" : "[";
    const auto opens = [&](const Token* t) { return t->text == opener; };
    if (std::none_of(open.rbegin(), open.rend(), opens)) return Unpaired(token);
    if (!opens(open.back())) break;
    open.pop_back();
  }
  if (open.empty()) return std::nullopt;
  return Unpaired(*open.back());
}

// Where the parser stands after `tokens`.
struct Context {
  Context(std::span<const Token> tokens, const Descriptor& type) {
    std::vector<const Descriptor*> blocks = {&type};
    std::vector<const FieldDescriptor*> holders;
    for (size_t i = 0; i < tokens.size(); ++i) {
      const std::string& text = tokens[i].text;
      const bool is_value = i > 0 && tokens[i - 1].text == ":";
      if (tokens[i].type == Tokenizer::TYPE_IDENTIFIER && !is_value) {
        field = blocks.back()->FindFieldByLowercaseName(
            absl::AsciiStrToLower(text));
      } else if ((text == "{" || text == "<") && field != nullptr &&
                 field->message_type() != nullptr) {
        blocks.push_back(field->message_type());
        holders.push_back(std::exchange(field, nullptr));
      } else if ((text == "}" || text == ">") && !holders.empty()) {
        field = holders.back();
        blocks.pop_back();
        holders.pop_back();
      }
    }
    block = blocks.back();
  }

  const Descriptor* block = nullptr;
  const FieldDescriptor* field = nullptr;  // The last that was named in it.
};

std::string UnknownField(const Descriptor& block, std::string_view typed) {
  std::vector<std::string> names;
  names.reserve(block.field_count());
  for (int i = 0; i < block.field_count(); ++i)
    names.emplace_back(block.field(i)->name());
  std::string hint = SuggestName(typed, names);
  if (hint.empty()) hint = "; use one of " + absl::StrJoin(names, ", ");
  return absl::StrCat("unknown field ", Quote(typed), hint);
}

}  // namespace

std::string WithPlainLines(std::string_view text) {
  return absl::StrReplaceAll(WithoutByteOrderMark(text),
                             {{"\r\n", "\n"}, {"\r", "\n"}});
}

Tokens Tokenize(std::string_view text) {
  google::protobuf::io::ArrayInputStream input(text.data(),
                                               static_cast<int>(text.size()));
  AnyError error;
  Tokenizer tokenizer(&input, &error);
  tokenizer.set_comment_style(Tokenizer::SH_COMMENT_STYLE);
  tokenizer.set_allow_f_after_float(true);
  Tokens result;
  while (tokenizer.Next()) result.tokens.push_back(tokenizer.current());
  result.well_formed = !error.found;
  return result;
}

SyntaxError Explain(SyntaxError error, std::string_view text,
                    const Descriptor& type) {
  const std::vector<std::string_view> lines = absl::StrSplit(text, '\n');
  error.line = std::clamp(error.line, 0, static_cast<int>(lines.size()) - 1);
  if (const std::string_view cause = ForeignText(lines[error.line], error);
      !cause.empty())
    return {error.line, error.column, std::string(cause)};
  const Tokens all = Tokenize(text);
  if (const auto unpaired = FindUnpaired(all.tokens);
      unpaired && all.well_formed)
    return *unpaired;

  auto fault = std::ranges::find_if(all.tokens, [&](const Token& token) {
    return std::pair(token.line, token.column) >=
           std::pair(error.line, error.column);
  });
  const bool late = std::ranges::any_of(kLateErrors, [&](std::string_view s) {
    return error.message.starts_with(s);
  });
  if (late && fault != all.tokens.begin()) error.line = (--fault)->line;
  error.message.resize(std::min(error.message.size(), kLongestMessage));
  if (fault == all.tokens.end()) return error;
  const Context context({all.tokens.begin(), fault}, type);
  if (error.message.starts_with("Message type ")) {
    error.message = UnknownField(*context.block, fault->text);
  } else if (context.field != nullptr &&
             context.field->enum_type() != nullptr && fault[-1].text == ":") {
    error.message = absl::StrCat(
        "`", context.field->name(), "` cannot be ", Quote(fault->text), "; ",
        ListValues(*context.field->enum_type()),
        fault->type == Tokenizer::TYPE_STRING ? ", unquoted" : "");
  }
  return error;
}

std::string ListValues(const google::protobuf::EnumDescriptor& type) {
  std::string list = "use one of";
  for (int i = 0; i < type.value_count(); ++i)
    absl::StrAppend(&list, i == 0 ? " " : ", ", type.value(i)->name());
  return list;
}

}  // namespace wildzero
