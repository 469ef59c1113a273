#include "engine/variants/import/values.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "engine/util/status.h"
#include "engine/util/text.h"
#include "engine/variants/import/keys.h"

namespace wildzero {
namespace {

constexpr int kLargestNumber = 10000;

// A word such as "e4", "*8" or "a*". Returns false for any other.
bool AddSquares(std::string_view word, const Geometry& board,
                SquareSet& region) {
  const bool any_file = word[0] == '*';
  const bool any_rank = !any_file && word.substr(1) == "*";
  int rank = 1;
  if ((!any_rank && !absl::SimpleAtoi(word.substr(1), &rank)) ||
      !Geometry{std::max(board.files, kPeerFiles),
                std::max(board.ranks, kPeerRanks)}
           .Holds(any_file ? 0 : word[0] - 'a', std::max(rank, 0) - 1)) {
    return false;
  }
  for (const Square square : Each(board.All())) {
    if ((any_file || board.FileOf(square) == word[0] - 'a') &&
        (any_rank || board.RankOf(square) + 1 == rank)) {
      region |= Bit(square);
    }
  }
  return true;
}

}  // namespace

std::string ForColor(std::string_view key, Color color) {
  return absl::StrCat(key, ColorName(color));
}

std::string Values::Text(std::string_view key) {
  read_.emplace(key);
  const auto entry = definition_.values.find(key);
  return entry == definition_.values.end() ? "" : entry->second.value;
}

std::string Values::Word(std::string_view key) {
  const std::string word = absl::AsciiStrToLower(Text(key));
  return word == "none" ? "" : word;
}

bool Values::Switch(std::string_view key) {
  const std::string text = absl::AsciiStrToLower(Text(key));
  if (!text.empty() && text != "true" && text != "false")
    Refuse(key, "write true or false");
  return text == "true";
}

int Values::Number(std::string_view key, int fallback) {
  const std::string text = Text(key);
  int number = 0;
  if (absl::SimpleAtoi(text, &number) && number >= 0 &&
      number <= kLargestNumber)
    return number;
  if (!text.empty())
    Refuse(key, absl::StrCat("write a number from 0 to ", kLargestNumber));
  return fallback;
}

int Values::File(std::string_view key) {
  const std::string text = absl::AsciiStrToLower(Text(key));
  return text.size() == 1 && absl::ascii_islower(text[0]) ? text[0] - 'a' + 1
                                                          : Number(key);
}

proto::Verdict Values::Verdict(std::string_view key) {
  const std::string text = absl::AsciiStrToLower(Text(key));
  if (text == "win") return proto::WINS;
  if (text == "loss") return proto::LOSES;
  if (!text.empty() && text != "draw" &&
      (text != "none" || key != "extinctionValue"))
    Refuse(key, "write win, loss or draw");
  return proto::DRAWS;
}

SquareSet Values::Region(std::string_view key, const Geometry& board,
                         SquareSet fallback) {
  const std::string text = absl::AsciiStrToLower(Text(key));
  if (!Has(key)) return fallback;
  SquareSet region = 0;
  for (const std::string_view word : SplitWords(text)) {
    if (word == "-") break;
    if (!AddSquares(word, board, region))
      Refuse(key, "write squares like e4, *8 or a*");
  }
  return region;
}

bool Values::Overhangs(std::string_view key, const Geometry& board) {
  return Count(Region(key, {kPeerFiles, kPeerRanks})) >
         Count(Region(key, board));
}

std::set<std::string> Values::Types(std::string_view key) {
  read_.emplace(key);
  const auto types = definition_.type_sets.find(key);
  return types == definition_.type_sets.end() ? std::set<std::string>()
                                              : types->second;
}

bool Values::Lists(std::string_view key, const std::string& type) {
  const std::set<std::string> types = Types(key);
  return types.contains(type) ||
         types.contains(std::string(Definition::kEveryType));
}

void Values::Refuse(std::string_view key, std::string_view reason) {
  std::string where;
  if (const auto entry = definition_.values.find(key);
      entry != definition_.values.end()) {
    where = entry->second.where;
  }
  for (const Definition::Piece& piece : definition_.pieces) {
    if (piece.type == key) where = piece.where;
  }
  if (where.empty() || IsBuiltIn(where)) where = definition_.where;
  status_.Update(BadInput(where, ": cannot import ", key, ": ", reason));
}

absl::Status Values::Finish(std::vector<std::string>& notes) const {
  std::vector<std::string> refused;
  std::string where;
  for (const auto& [key, entry] : definition_.values) {
    if (IsCosmetic(key)) {
      notes.push_back(absl::StrCat(
          "skipped ", key, ", which steers only a GUI or an evaluation"));
    } else if (!read_.contains(key) && !IsOff(entry)) {
      if (refused.empty()) where = entry.where;
      refused.push_back(Quote(key));
    }
  }
  for (const IniEntry& entry : definition_.untidy) {
    notes.push_back(absl::StrCat(
        entry.where, ": read ", Quote(entry.key),
        " as it is meant; Fairy-Stockfish needs the line in its own case, "
        "without an indent or a comment"));
  }
  if (refused.empty()) return status_;
  return BadInput(where, ": wildzero has no rule for ",
                  absl::StrJoin(refused, ", "));
}

}  // namespace wildzero
