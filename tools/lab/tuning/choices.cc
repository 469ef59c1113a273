#include "tools/lab/tuning/choices.h"

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "engine/messages/settings.h"
#include "engine/util/status.h"

namespace wildzero {
namespace {

absl::StatusOr<std::vector<std::string>> Alternatives(std::string_view choice) {
  std::vector<std::string> alternatives;
  const size_t open = choice.find('<');
  const size_t close = choice.find('>', open);
  if (close != std::string_view::npos) {
    for (const std::string_view option :
         absl::StrSplit(choice.substr(open + 1, close - open - 1), '|')) {
      alternatives.push_back(absl::StrCat(choice.substr(0, open), option,
                                          choice.substr(close + 1)));
    }
    return alternatives;
  }
  ASSIGN_OR_RETURN(const KeyValue setting, SplitKeyValue(choice));
  for (const std::string_view value : absl::StrSplit(setting.value, ',')) {
    alternatives.push_back(
        absl::StrCat(setting.key, "=", absl::StripAsciiWhitespace(value)));
  }
  return alternatives;
}

}  // namespace

absl::StatusOr<std::vector<std::vector<std::string>>> Combinations(
    const std::vector<std::string>& choices) {
  std::vector<std::vector<std::string>> combinations = {{}};
  for (const std::string& choice : choices) {
    ASSIGN_OR_RETURN(const std::vector<std::string> alternatives,
                     Alternatives(choice));
    if (combinations.size() * alternatives.size() > kMostCandidates) {
      return BadInput("the choices make more than ", kMostCandidates,
                      " candidates; try fewer at once");
    }
    std::vector<std::vector<std::string>> longer;
    for (const std::vector<std::string>& combination : combinations) {
      for (const std::string& alternative : alternatives)
        longer.emplace_back(combination).push_back(alternative);
    }
    combinations = std::move(longer);
  }
  if (combinations.size() < 2)
    return BadInput(
        "there is nothing to choose from; give --try two values or more");
  return combinations;
}

}  // namespace wildzero
