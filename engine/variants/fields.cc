#include "engine/variants/fields.h"

#include <vector>

#include "absl/strings/match.h"
#include "engine/messages/error_location.h"
#include "engine/util/status.h"
#include "engine/util/text.h"

namespace wildzero {

absl::StatusOr<Kind> FindKind(const Rules& rules, std::string_view name) {
  std::vector<std::string> names;
  for (Kind kind = 0; kind < rules.kind_count(); ++kind) {
    if (absl::EqualsIgnoreCase(rules.kinds[kind].name, name)) return kind;
    names.push_back(rules.kinds[kind].name);
  }
  const std::string suggestion = SuggestName(name, names);
  return AtField(
      {name},
      BadInput("no piece is named ", Quote(name),
               suggestion.empty() ? "; define it under `pieces`" : suggestion));
}

absl::Status CheckRange(std::string_view field, int value, int low, int high) {
  if (value >= low && value <= high) return absl::OkStatus();
  return AtField({field}, BadInput("`", field, "` is ", value, "; use ", low,
                                   " to ", high));
}

absl::StatusOr<KindSet> FindKinds(const Rules& rules, const Names& names) {
  KindSet kinds = 0;
  for (const std::string& name : names) {
    ASSIGN_OR_RETURN(const Kind kind, FindKind(rules, name));
    kinds |= Bit<KindSet>(kind);
  }
  return kinds;
}

absl::StatusOr<SquareSet> FindRegion(const Geometry& board,
                                     const Names& entries, Color color,
                                     SquareSet if_empty) {
  if (entries.empty()) return if_empty;
  SquareSet region = 0;
  for (const std::string& entry : entries) {
    ASSIGN_OR_RETURN(const SquareSet part,
                     AtField({entry}, board.ParseRegion(entry)));
    region |= part;
  }
  return color == kWhite ? region : board.FlipSet(region);
}

absl::Status Refuse(std::initializer_list<Conflict> conflicts,
                    std::string_view prefix) {
  for (const Conflict& conflict : conflicts) {
    if (conflict.arises)
      return AtField({conflict.field}, BadInput(prefix, conflict.reason));
  }
  return absl::OkStatus();
}

}  // namespace wildzero
