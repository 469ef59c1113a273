// Writes JSON. Protobuf's own form would put counts in quotes.
#pragma once

#include <concepts>
#include <ranges>
#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"

namespace wildzero {

class JsonObject {
 public:
  // Takes text, numbers, objects and lists of these.
  template <typename T>
  JsonObject& Set(std::string_view key, const T& value) {
    absl::StrAppend(&members_, members_.empty() ? "" : ", ", String(key), ": ",
                    Value(value));
    return *this;
  }

  std::string Text() const { return "{" + members_ + "}"; }

 private:
  static std::string String(std::string_view text);
  static std::string Real(double number);

  template <typename T>
  static std::string Value(const T& value) {
    if constexpr (std::same_as<T, JsonObject>) {
      return value.Text();
    } else if constexpr (std::convertible_to<T, std::string_view>) {
      return String(value);
    } else if constexpr (std::same_as<T, bool>) {
      return value ? "true" : "false";
    } else if constexpr (std::floating_point<T>) {
      return Real(value);
    } else if constexpr (std::integral<T>) {
      return absl::StrCat(value);
    } else {
      std::string items;
      for (const auto& item : value)
        absl::StrAppend(&items, items.empty() ? "" : ", ", Value(item));
      return "[" + items + "]";
    }
  }

  std::string members_;
};

}  // namespace wildzero
