#include "engine/util/textproto.h"

#include <algorithm>
#include <memory>
#include <vector>

#include "absl/strings/str_split.h"
#include "engine/util/status.h"
#include "engine/util/text.h"
#include "google/protobuf/io/tokenizer.h"

namespace wildzero {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::DescriptorPool;
using google::protobuf::FieldDescriptor;
using google::protobuf::Message;
using google::protobuf::TextFormat;

constexpr int kMaxNesting = 16;

// Protobuf says: Message type "T" has no field named "F".
std::string ExplainUnknownField(std::string_view error) {
  const std::vector<std::string_view> parts = absl::StrSplit(error, '"');
  if (parts.size() != 5 || parts[2] != " has no field named ") return "";
  const Descriptor* type =
      DescriptorPool::generated_pool()->FindMessageTypeByName(parts[1]);
  if (type == nullptr) return "";
  std::vector<std::string> names;
  std::string list;
  for (int i = 0; i < type->field_count(); ++i) {
    names.emplace_back(type->field(i)->name());
    absl::StrAppend(&list, i == 0 ? "; use one of " : ", ", names.back());
  }
  const std::string suggestion = SuggestName(parts[3], names);
  return absl::StrCat("unknown field ", Quote(parts[3]),
                      suggestion.empty() ? list : suggestion);
}

class FirstError : public google::protobuf::io::ErrorCollector {
 public:
  void RecordError(int line, int /*column*/, std::string_view error) override {
    if (!text_.empty()) return;
    const std::string explained = ExplainUnknownField(error);
    text_ = absl::StrCat(std::max(line, 0) + 1, ": ",
                         explained.empty() ? error.substr(0, 300) : explained);
  }
  const std::string& text() const { return text_; }

 private:
  std::string text_;
};

std::string ValueText(const Message& message, const FieldDescriptor& field,
                      int index) {
  if (field.message_type() != nullptr) {
    const auto& reflection = *message.GetReflection();
    const Message& inner =
        index < 0 ? reflection.GetMessage(message, &field)
                  : reflection.GetRepeatedMessage(message, &field, index);
    return absl::StrCat("{", CanonicalText(inner), "}");
  }
  std::string text;
  TextFormat::PrintFieldValueToString(message, &field, index, &text);
  return text;
}

}  // namespace

absl::Status ParseTextproto(std::string_view text, std::string_view source,
                            Message& message, TextLocations* locations) {
  FirstError error;
  TextFormat::Parser parser;
  parser.RecordErrorsTo(&error);
  parser.WriteLocationsTo(locations);
  parser.SetRecursionLimit(kMaxNesting);
  parser.AllowCaseInsensitiveField(true);
  if (parser.ParseFromString(WithoutByteOrderMark(text), &message)) {
    return absl::OkStatus();
  }
  return BadInput(source, ":", error.text());
}

std::string PrintTextproto(const Message& message) {
  TextFormat::Printer printer;
  printer.SetUseShortRepeatedPrimitives(true);
  printer.SetUseUtf8StringEscaping(true);
  std::string text;
  printer.PrintToString(message, &text);
  return text;
}

std::string CanonicalText(const Message& message) {
  const std::unique_ptr<Message> defaults(message.New());
  std::vector<const FieldDescriptor*> fields;
  message.GetReflection()->ListFields(message, &fields);
  std::ranges::sort(fields, {},
                    [](const auto* field) { return field->name(); });
  std::string text;
  for (const FieldDescriptor* field : fields) {
    if (field->is_repeated()) {
      const int size = message.GetReflection()->FieldSize(message, field);
      for (int i = 0; i < size; ++i) {
        absl::StrAppend(&text, field->name(), ":",
                        ValueText(message, *field, i), " ");
      }
    } else if (const std::string value = ValueText(message, *field, -1);
               value != ValueText(*defaults, *field, -1)) {
      absl::StrAppend(&text, field->name(), ":", value, " ");
    }
  }
  return text;
}

}  // namespace wildzero
