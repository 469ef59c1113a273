// Settings that users give as KEY=VALUE.
#pragma once

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "google/protobuf/message.h"

namespace wildzero {

struct KeyValue {
  std::string key;
  std::string value;
};

absl::StatusOr<KeyValue> SplitKeyValue(std::string_view text);

// `key` is a path such as "training.reuse". Case, spaces and '_' are ignored.
absl::Status SetField(google::protobuf::Message& message, std::string_view key,
                      std::string_view value);

// An error unless `value` is from `low` to `high`.
absl::Status CheckSetting(std::string_view key, double value, double low,
                          double high);

}  // namespace wildzero
