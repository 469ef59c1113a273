#include "engine/messages/textproto.h"

#include <algorithm>
#include <memory>
#include <vector>

#include "engine/messages/textproto_syntax.h"
#include "engine/util/encoding.h"
#include "engine/util/status.h"
#include "google/protobuf/io/tokenizer.h"

namespace wildzero {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;
using google::protobuf::TextFormat;

constexpr int kMaxNesting = 16;

struct FirstError : google::protobuf::io::ErrorCollector {
  void RecordError(int line, int column, std::string_view message) override {
    if (first.message.empty()) first = {line, column, std::string(message)};
  }
  SyntaxError first;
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
  RETURN_IF_ERROR(RefuseUtf16(text, source));
  const std::string plain = WithPlainLines(text);
  FirstError errors;
  TextFormat::Parser parser;
  parser.RecordErrorsTo(&errors);
  parser.WriteLocationsTo(locations);
  parser.SetRecursionLimit(kMaxNesting);
  parser.AllowCaseInsensitiveField(true);
  if (parser.ParseFromString(plain, &message)) return absl::OkStatus();
  const SyntaxError error =
      Explain(errors.first, plain, *message.GetDescriptor());
  return BadInput(source, ":", error.line + 1, ": ", error.message);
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
