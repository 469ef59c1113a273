#include "engine/messages/error_location.h"

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>

#include "absl/strings/cord.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "engine/messages/textproto.h"
#include "engine/messages/textproto_syntax.h"
#include "engine/util/status.h"

namespace wildzero {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;
using Steps = std::vector<std::string>;

// The payload holds the steps, each with a null byte after it.
constexpr std::string_view kFieldPathPayload = "wildzero/field-path";

// A block of its holder's own type, such as `black`, overrides the holder.
bool IsOverride(const FieldDescriptor* field) {
  return field != nullptr && field->message_type() == field->containing_type();
}

// The line of each field, block and value that a file writes.
class LineIndex {
 public:
  LineIndex(const Message& prototype, const SourceFile& file)
      : type_(*prototype.GetDescriptor()) {
    const std::unique_ptr<Message> message(prototype.New());
    TextLocations tree;
    if (!ParseTextproto(file.text, file.name, *message, &tree).ok()) return;
    bool after_string = false;
    for (const Token& token : Tokenize(WithPlainLines(file.text)).tokens) {
      const bool is_string = token.type == Tokenizer::TYPE_STRING;
      // Adjacent strings are one value.
      if (!std::exchange(after_string, is_string) && is_string)
        strings_.emplace_back(token.line, token.column);
    }
    AddMessage(*message, tree);
  }

  // Of the matches, the least nested, and of those the last. 0 if none.
  int LineOf(std::span<const std::string> path) const {
    const Entry* best = nullptr;
    for (const Entry& entry : entries_) {
      if (Matches(entry.path, path) &&
          (best == nullptr || entry.path.size() <= best->path.size()))
        best = &entry;
    }
    return best == nullptr ? 0 : best->line + 1;
  }

 private:
  struct Entry {
    Steps path;
    int line;  // From 0.
  };

  bool Matches(const Steps& written, std::span<const std::string> path) const {
    if (!absl::EqualsIgnoreCase(written.back(), path.back())) return false;
    if (IsOverride(type_.FindFieldByName(written[0])) && written[0] != path[0])
      return false;
    size_t matched = 0;
    for (const std::string& step : written) {
      if (matched < path.size() && absl::EqualsIgnoreCase(step, path[matched]))
        ++matched;
    }
    return matched == path.size();
  }

  void Add(std::string_view last_step, int line) {
    entries_.push_back({path_, line});
    entries_.back().path.emplace_back(last_step);
  }

  void AddMessage(const Message& message, const TextLocations& tree) {
    std::vector<const FieldDescriptor*> fields;
    message.GetReflection()->ListFields(message, &fields);
    for (const FieldDescriptor* field : fields) {
      const int line =
          tree.GetLocation(field, field->is_repeated() ? 0 : -1).line;
      Add(field->name(), line);
      path_.emplace_back(field->name());
      if (field->message_type() != nullptr) {
        AddBlocks(message, field, tree);
      } else if (path_.size() > 1) {  // At the top, values are only labels.
        AddValues(message, field, tree);
      }
      path_.pop_back();
    }
  }

  void AddBlocks(const Message& message, const FieldDescriptor* field,
                 const TextLocations& tree) {
    const auto& reflection = *message.GetReflection();
    if (!field->is_repeated()) {
      AddMessage(reflection.GetMessage(message, field),
                 *tree.GetTreeForNested(field, -1));
      return;
    }
    const int size = reflection.FieldSize(message, field);
    // Blocks in brackets share one location, so theirs come from their fields.
    const bool bracketed = tree.GetLocation(field, size - 1).line < 0;
    const FieldDescriptor* name =
        field->message_type()->FindFieldByName("name");
    for (int i = 0; i < size; ++i) {
      const Message& block = reflection.GetRepeatedMessage(message, field, i);
      const std::string step =
          name == nullptr ? absl::StrCat(i)
                          : block.GetReflection()->GetString(block, name);
      const size_t first = entries_.size();
      path_.push_back(step);
      AddMessage(block, *tree.GetTreeForNested(field, i));
      path_.pop_back();
      Add(step, bracketed && first < entries_.size()
                    ? entries_[first].line
                    : tree.GetLocation(field, bracketed ? 0 : i).line);
    }
  }

  void AddValues(const Message& message, const FieldDescriptor* field,
                 const TextLocations& tree) {
    const auto& reflection = *message.GetReflection();
    const bool is_string = field->cpp_type() == FieldDescriptor::CPPTYPE_STRING;
    if (field->is_repeated()) {
      if (is_string) AddStrings(message, field, tree);
      return;
    }
    const int line = tree.GetLocation(field, -1).line;
    if (is_string) Add(reflection.GetString(message, field), line);
    if (field->enum_type() != nullptr)
      Add(reflection.GetEnum(message, field)->name(), line);
  }

  // The tree has one range for all the values between a pair of brackets.
  void AddStrings(const Message& message, const FieldDescriptor* field,
                  const TextLocations& tree) {
    const auto& reflection = *message.GetReflection();
    const int size = reflection.FieldSize(message, field);
    for (int list = 0, i = 0; tree.GetLocation(field, list).line >= 0; ++list) {
      const auto range = tree.GetLocationRange(field, list);
      const std::pair start(range.start.line, range.start.column);
      const std::pair end(range.end.line, range.end.column);
      for (auto value = std::ranges::lower_bound(strings_, start);
           value != strings_.end() && *value < end && i < size; ++value)
        Add(reflection.GetRepeatedString(message, field, i++), value->first);
    }
  }

  const google::protobuf::Descriptor& type_;
  std::vector<std::pair<int, int>> strings_;  // Their lines and columns.
  Steps path_;                                // To what is being added.
  std::vector<Entry> entries_;
};

// The paths to look for, the most exact first. A value that an override does
// not give comes from outside it, and an inherited one is put down to the block
// that would hold it.
std::vector<Steps> PathsOf(const absl::Status& status,
                           const Message& prototype) {
  const std::optional<absl::Cord> noted = status.GetPayload(kFieldPathPayload);
  if (!noted) return {};
  Steps path = absl::StrSplit(std::string(*noted), '\0');
  path.pop_back();
  if (path.empty()) return {};
  const bool in_override =
      IsOverride(prototype.GetDescriptor()->FindFieldByName(path[0]));
  std::vector<Steps> paths;
  do {
    paths.push_back(path);
    if (in_override && path.size() > 1)
      paths.emplace_back(path.begin() + 1, path.end());
    path.pop_back();
  } while (path.size() >= (in_override ? 3U : 2U));
  return paths;
}

}  // namespace

absl::Status AtField(const FieldPath& path, absl::Status status) {
  if (status.ok()) return status;
  std::string steps;
  for (const std::string_view step : path) steps.append(step).push_back('\0');
  // Not Cord::Prepend, which in a prebuilt Abseil leaves ASan's marks stale.
  if (const auto noted = status.GetPayload(kFieldPathPayload))
    absl::AppendCordToString(*noted, &steps);
  status.SetPayload(kFieldPathPayload, absl::Cord(steps));
  return status;
}

absl::Status WithErrorLocation(const absl::Status& status,
                               const Message& prototype,
                               std::span<const SourceFile> files) {
  if (status.ok()) return status;
  std::vector<LineIndex> indexes;
  for (const SourceFile& file : files) indexes.emplace_back(prototype, file);
  for (const Steps& path : PathsOf(status, prototype)) {
    for (size_t i = 0; i < files.size(); ++i) {
      if (const int line = indexes[i].LineOf(path); line > 0)
        return In(absl::StrCat(files[i].name, ":", line), status);
    }
  }
  return In(files[0].name, status);
}

}  // namespace wildzero
