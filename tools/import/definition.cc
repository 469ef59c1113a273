#include "tools/import/definition.h"

#include <algorithm>
#include <array>
#include <span>

#include "absl/base/no_destructor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/strip.h"
#include "engine/util/status.h"
#include "engine/util/text.h"
#include "tools/import/built_in.h"
#include "tools/import/keys.h"

namespace wildzero {
namespace {

constexpr int kMaxAncestors = 32;

const std::vector<IniSection>& BuiltIn() {
  static const absl::NoDestructor kSections(
      ReadIni(LineReader::FromText(kBuiltIn[0].text, "built-in")).value());
  return *kSections;
}

void RemoveType(const std::string& type, Definition& definition) {
  std::erase_if(definition.pieces,
                [&](const auto& piece) { return piece.type == type; });
  for (const char* key :
       {"promotionPieceTypesWhite", "promotionPieceTypesBlack"}) {
    definition.type_sets[key].erase(type);
  }
}

// A letter has one piece: the one defined last.
absl::Status DefinePiece(const IniEntry& entry, std::string_view usual_moves,
                         Definition& definition) {
  const std::string& value = entry.value;
  if (value.empty() || value == "-") {
    RemoveType(entry.key, definition);
    return absl::OkStatus();
  }
  if (!absl::ascii_isalpha(value[0]) || (value.size() > 1 && value[1] != ':')) {
    return BadInput(entry.where,
                    ": write a piece as a letter, as letter:moves, or as -");
  }
  const Definition::Piece piece{
      entry.key, absl::ascii_toupper(value[0]),
      value.size() > 2 ? value.substr(2) : std::string(usual_moves),
      entry.where};
  auto& pieces = definition.pieces;
  const auto rival =
      std::ranges::find(pieces, piece.letter, &Definition::Piece::letter);
  if (rival != pieces.end() && rival->type != piece.type)
    RemoveType(std::string(rival->type), definition);
  const auto known =
      std::ranges::find(pieces, piece.type, &Definition::Piece::type);
  if (known == pieces.end()) {
    pieces.push_back(piece);
  } else {
    *known = piece;
  }
  return absl::OkStatus();
}

absl::StatusOr<std::string> TypeOf(char letter, const IniEntry& entry,
                                   const Definition& definition) {
  if (letter == '*') return std::string(Definition::kEveryType);
  const auto piece =
      std::ranges::find(definition.pieces, absl::ascii_toupper(letter),
                        &Definition::Piece::letter);
  if (piece != definition.pieces.end()) return piece->type;
  return BadInput(entry.where, ": ", entry.key, " names ", Quote({&letter, 1}),
                  ", which is no piece's letter");
}

absl::Status SetTypes(const IniEntry& entry, Definition& definition) {
  std::set<std::string> types;
  for (const char letter : entry.value) {
    if (letter == '-' || absl::ascii_isspace(letter)) continue;
    ASSIGN_OR_RETURN(std::string type, TypeOf(letter, entry, definition));
    types.insert(std::move(type));
  }
  definition.type_sets[entry.key] = std::move(types);
  return absl::OkStatus();
}

// Lists such as "p:g s:g" and "q:1 r:2" add to the parent's.
absl::Status SetPairs(const IniEntry& entry, Definition& definition) {
  for (const std::string_view pair : SplitWords(entry.value)) {
    if (pair == "-") continue;
    const bool is_limit = entry.key == "promotionLimit";
    int limit = 0;
    if (pair.size() < 3 || pair[1] != ':' ||
        (is_limit && !absl::SimpleAtoi(pair.substr(2), &limit))) {
      return BadInput(entry.where, ": write ", Quote(pair), " like ",
                      is_limit ? "q:1" : "p:q");
    }
    ASSIGN_OR_RETURN(const std::string type,
                     TypeOf(pair[0], entry, definition));
    if (is_limit) {
      definition.promotion_limits[type] = limit;
    } else if (pair[2] == '-') {
      definition.promoted_types.erase(type);
    } else {
      ASSIGN_OR_RETURN(definition.promoted_types[type],
                       TypeOf(pair[2], entry, definition));
    }
  }
  return absl::OkStatus();
}

absl::Status SetValue(const IniEntry& entry, Definition& definition) {
  definition.values[entry.key] = entry;
  if (entry.key == "promotedPieceType" || entry.key == "promotionLimit") {
    return SetPairs(entry, definition);
  }
  return HoldsPieceLetters(entry.key) ? SetTypes(entry, definition)
                                      : absl::OkStatus();
}

// Pieces come first, and then keys from the most general to the most special.
absl::Status Apply(const IniSection& section, Definition& definition) {
  RETURN_IF_ERROR(section.status);
  std::vector<std::vector<IniEntry>> groups;
  for (IniEntry entry : section.entries) {
    entry.key = UsualSpelling(entry.key);
    if (const std::optional<std::string_view> moves = MovesOfType(entry.key)) {
      RETURN_IF_ERROR(DefinePiece(entry, *moves, definition));
    } else {
      groups.push_back(ExpandKey(entry));
    }
  }
  std::ranges::stable_sort(groups, std::greater(),
                           &std::vector<IniEntry>::size);
  for (const std::vector<IniEntry>& group : groups) {
    for (const IniEntry& entry : group)
      RETURN_IF_ERROR(SetValue(entry, definition));
  }
  return absl::OkStatus();
}

const IniSection* Find(std::span<const IniSection> sections,
                       std::string_view name, const IniSection* except) {
  const IniSection* found = nullptr;
  for (const IniSection& section : sections) {
    if (&section == except || FoldName(section.name) != FoldName(name))
      continue;
    if (found == nullptr || (section.name == name && found->name != name))
      found = &section;
  }
  return found;
}

// `file` is empty among the built-in sections, whose parents are built in too.
absl::Status Inherit(const IniSection& section,
                     std::span<const IniSection> file, int depth,
                     Definition& definition) {
  if (depth == kMaxAncestors)
    return BadInput(section.where, ": the parents run in a circle");
  if (section.parent.empty()) {
    RETURN_IF_ERROR(Apply(BuiltIn()[0], definition));
    // A user's definition without a parent has only the pieces that it lists.
    while (!file.empty() && !definition.pieces.empty()) {
      RemoveType(std::string(definition.pieces.back().type), definition);
    }
  } else if (const IniSection* own = Find(file, section.parent, &section)) {
    RETURN_IF_ERROR(Inherit(*own, file, depth + 1, definition));
  } else if (const IniSection* built_in =
                 Find(BuiltIn(), section.parent, nullptr)) {
    RETURN_IF_ERROR(Inherit(*built_in, {}, depth + 1, definition));
  } else {
    return BadInput(section.where,
                    ": wildzero does not have the rules of the parent ",
                    Quote(section.parent), "; define it in this file");
  }
  return Apply(section, definition);
}

}  // namespace

absl::StatusOr<Definition> ResolveDefinition(
    const std::vector<IniSection>& file, std::string_view name) {
  const IniSection* section = Find(file, name, nullptr);
  if (section == nullptr) {
    std::vector<std::string> names;
    names.reserve(file.size());
    for (const IniSection& other : file) names.push_back(other.name);
    return absl::NotFoundError(absl::StrCat(
        "there is no definition of ", Quote(name), SuggestName(name, names)));
  }
  Definition definition;
  definition.name = section->name;
  definition.where = section->where;
  RETURN_IF_ERROR(Inherit(*section, file, 0, definition));
  return definition;
}

}  // namespace wildzero
