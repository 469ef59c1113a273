// Reads a definition's values, and remembers which keys have been honoured.
#pragma once

#include <initializer_list>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/board/geometry.h"
#include "engine/rules/types.h"
#include "engine/variants/import/definition.h"
#include "proto/variant.pb.h"

namespace wildzero {

// A bad value reads as the fallback, and the first is kept for Finish().
class Values {
 public:
  // `definition` must outlive it.
  explicit Values(const Definition& definition) : definition_(definition) {}

  const Definition& definition() const { return definition_; }
  bool Has(std::string_view key) const {
    return definition_.values.contains(key);
  }

  std::string Text(std::string_view key);
  bool Switch(std::string_view key);
  int Number(std::string_view key, int fallback = 0);
  // From 1, written as a number or a letter.
  int File(std::string_view key);
  proto::Verdict Verdict(std::string_view key);
  // What its word stands for. An absent key, like "none", gives T().
  template <typename T>
  T Choice(std::string_view key,
           std::initializer_list<std::pair<std::string_view, T>> choices) {
    const std::string word = Word(key);
    std::string words;
    for (const auto& [name, meaning] : choices) {
      if (name == word) return meaning;
      words.append(name).append(", ");
    }
    RefuseIf(!word.empty(), key, "write " + words + "or none");
    return T();
  }
  // In lower case; empty for "none".
  std::string Word(std::string_view key);
  // Squares off the board are left out.
  SquareSet Region(std::string_view key, const Geometry& board,
                   SquareSet fallback = 0);
  // Whether the region has squares that only the largest board has.
  bool Overhangs(std::string_view key, const Geometry& board);
  // Whether the key lists `type`, or every type.
  bool Lists(std::string_view key, const std::string& type);
  std::set<std::string> Types(std::string_view key);

  // Notes that the rule under `key` cannot be honoured.
  void Refuse(std::string_view key, std::string_view reason);
  void RefuseIf(bool wrong, std::string_view key, std::string_view reason) {
    if (wrong) Refuse(key, reason);
  }

  // An error for the first refusal.
  const absl::Status& status() const { return status_; }

  // An error for the first refusal, or for rules that nobody has read. Adds a
  // note for each key that is skipped.
  absl::Status Finish(std::vector<std::string>& notes) const;

 private:
  const Definition& definition_;
  std::set<std::string, std::less<>> read_;
  absl::Status status_;
};

// Such as "flagRegionWhite".
std::string ForColor(std::string_view key, Color color);

}  // namespace wildzero
