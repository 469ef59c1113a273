#include "engine/messages/settings.h"

#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "engine/messages/error_location.h"
#include "engine/messages/textproto.h"
#include "engine/messages/textproto_syntax.h"
#include "engine/util/status.h"
#include "engine/util/text.h"
#include "google/protobuf/io/tokenizer.h"
#include "google/protobuf/text_format.h"

namespace wildzero {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

void ListKeys(const Descriptor& type, const std::string& prefix,
              std::vector<std::string>& keys) {
  for (int i = 0; i < type.field_count(); ++i) {
    const FieldDescriptor& field = *type.field(i);
    const std::string key = absl::StrCat(prefix, field.name());
    if (field.message_type() == nullptr) {
      keys.push_back(key);
    } else {
      ListKeys(*field.message_type(), key + ".", keys);
    }
  }
}

absl::StatusOr<std::string> FindKey(const Descriptor& type,
                                    std::string_view typed) {
  std::vector<std::string> keys;
  ListKeys(type, "", keys);
  std::string hint = SuggestName(typed, keys);
  for (const std::string& key : keys) {
    if (FoldName(key) == FoldName(typed)) return key;
    if (FoldName(key).ends_with("." + FoldName(typed))) {
      hint = absl::StrCat("; did you mean '", key, "'?");
    }
  }
  if (hint.empty()) hint = "; use one of " + absl::StrJoin(keys, ", ");
  return BadInput("unknown setting ", Quote(typed), hint);
}

}  // namespace

absl::StatusOr<KeyValue> SplitKeyValue(std::string_view text) {
  const size_t sign = text.find('=');
  if (sign == std::string_view::npos || sign == 0) {
    return BadInput("write ", Quote(text), " as NAME=VALUE");
  }
  return KeyValue{
      std::string(absl::StripAsciiWhitespace(text.substr(0, sign))),
      std::string(absl::StripAsciiWhitespace(text.substr(sign + 1)))};
}

absl::Status SetField(Message& message, std::string_view key,
                      std::string_view value) {
  ASSIGN_OR_RETURN(const std::string path,
                   FindKey(*message.GetDescriptor(), key));
  Message* holder = &message;
  const FieldDescriptor* field = nullptr;
  for (const std::string_view name : absl::StrSplit(path, '.')) {
    if (field != nullptr)
      holder = holder->GetReflection()->MutableMessage(holder, field);
    field = holder->GetDescriptor()->FindFieldByName(name);
  }
  if (field->type() == FieldDescriptor::TYPE_STRING) {
    holder->GetReflection()->SetString(holder, field, std::string(value));
    return absl::OkStatus();
  }
  NoErrors errors;
  google::protobuf::TextFormat::Parser parser;
  parser.RecordErrorsTo(&errors);
  const bool is_enum = field->enum_type() != nullptr;
  const std::string text =
      is_enum ? absl::AsciiStrToUpper(value) : std::string(value);
  if (parser.ParseFieldValueFromString(text, field, holder))
    return absl::OkStatus();
  return BadInput(
      path, " cannot be ", Quote(value), "; ",
      is_enum ? ListValues(*field->enum_type())
              : absl::StrCat("it takes a value of type ", field->type_name()));
}

absl::Status CheckSetting(std::string_view key, double value, double low,
                          double high) {
  if (value >= low && value <= high) return absl::OkStatus();
  const FieldPath path = absl::StrSplit(key, '.');
  return AtField(path,
                 BadInput(key, " is ", value, "; use ", low, " to ", high));
}

}  // namespace wildzero
