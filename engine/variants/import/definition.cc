#include "engine/variants/import/definition.h"

#include <algorithm>
#include <array>
#include <span>

#include "absl/base/no_destructor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/strip.h"
#include "engine/board/bitboard.h"
#include "engine/util/status.h"
#include "engine/util/text.h"
#include "engine/variants/import/built_in.h"
#include "engine/variants/import/keys.h"

namespace wildzero {
namespace {

constexpr int kMaxAncestors = 32;

// A file may not define these again. The other built-in names yield to a file,
// since files written for 0.1.0 had to define them.
constexpr std::string_view kReservedNames =
    "3check 5check almost amazon antichess atomic berolina breakthrough "
    "capablanca capahouse centaur chancellor chess chessgi codrus crazyhouse "
    "embassy extinction fairy fischerandom gardner giveaway gothic grand horde "
    "janus kinglet kingofthehill knightmate loop losalamos losers misere "
    "nocastle nocheckatomic normal pawnsideways pocketknight racingkings "
    "shatranj suicide threekings torpedo";

const std::vector<IniSection>& BuiltInFile() {
  static const absl::NoDestructor kSections(
      ReadIni(LineReader::FromText(kBuiltIn[0].text, "built-in")).value());
  return *kSections;
}

const IniSection& Defaults() { return BuiltInFile()[0]; }

std::span<const IniSection> BuiltIn() {
  return std::span(BuiltInFile()).subspan(1);
}

void StopPromotingTo(const std::string& type, Definition& definition) {
  for (const char* key :
       {"promotionPieceTypesWhite", "promotionPieceTypesBlack"}) {
    definition.type_sets[key].erase(type);
  }
}

void RemoveType(const std::string& type, Definition& definition) {
  std::erase_if(definition.pieces,
                [&](const auto& piece) { return piece.type == type; });
  StopPromotingTo(type, definition);
}

// A letter has one piece: the one read last. Whatever had the letter before
// leaves the lists of promotions, even if it is the same piece.
absl::Status DefinePiece(const IniEntry& entry, std::string_view usual_moves,
                         Definition& definition) {
  const std::string& value = entry.value;
  if (value == "-") {
    RemoveType(entry.key, definition);
    return absl::OkStatus();
  }
  if (!absl::ascii_isalpha(value[0]) || (value.size() > 1 && value[1] != ':')) {
    return BadInput(entry.where, ": write ", entry.key,
                    " as a letter, as letter:moves, or as -");
  }
  const Definition::Piece piece{
      entry.key, absl::ascii_toupper(value[0]),
      value.size() > 1 ? value.substr(2) : std::string(usual_moves),
      entry.where};
  const bool custom = entry.key.starts_with("customPiece");
  if (!custom && entry.key != "king" && piece.moves != usual_moves) {
    return BadInput(entry.where, ": Fairy-Stockfish ignores moves after ",
                    entry.key, "; give them to a customPiece");
  }
  auto& pieces = definition.pieces;
  const auto rival =
      std::ranges::find(pieces, piece.letter, &Definition::Piece::letter);
  if (rival != pieces.end()) {
    const std::string type = rival->type;
    (type == piece.type ? StopPromotingTo : RemoveType)(type, definition);
  }
  const auto known =
      std::ranges::find(pieces, piece.type, &Definition::Piece::type);
  (known == pieces.end() ? pieces.emplace_back() : *known) = piece;
  if (custom && absl::StrContains(piece.moves, 'e')) {
    definition.type_sets["enPassantTypesWhite"].insert(piece.type);
    definition.type_sets["enPassantTypesBlack"].insert(piece.type);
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

// A list ends at a "-". A key that takes one piece takes the last.
absl::Status SetTypes(const IniEntry& entry, Definition& definition) {
  const bool is_flag = entry.key.starts_with("flagPiece");
  const bool takes_one = is_flag || entry.key == "dropNoDoubled" ||
                         entry.key == "mustDropType" ||
                         entry.key.starts_with("castlingKingPiece");
  std::set<std::string> types;
  std::string last;
  for (const char letter : entry.value.substr(0, entry.value.find('-'))) {
    if (absl::ascii_isspace(letter)) continue;
    if (letter == '*' && !is_flag && entry.key != "extinctionPieceTypes" &&
        entry.key != "blastImmuneTypes" && entry.key != "mustDropType") {
      return BadInput(entry.where, ": to Fairy-Stockfish, * in ", entry.key,
                      " is not every piece; list them");
    }
    ASSIGN_OR_RETURN(last, TypeOf(letter, entry, definition));
    if (takes_one) types.clear();
    types.insert(last);
  }
  if (is_flag && types.empty()) types.emplace(Definition::kEveryType);
  definition.type_sets[entry.key] = std::move(types);
  definition.last_types[entry.key] = std::move(last);
  return absl::OkStatus();
}

// Lists such as "p:g s:g" and "q:1 r:2" add to the parent's.
absl::Status SetPairs(const IniEntry& entry, Definition& definition) {
  for (const std::string_view pair : SplitWords(entry.value)) {
    if (pair == "-") break;
    const bool is_limit = entry.key == "promotionLimit";
    int limit = 0;
    if (pair.size() < 3 || pair[1] != ':' || pair[0] == '*' ||
        (!is_limit && pair.size() > 3) ||
        (is_limit && !absl::SimpleAtoi(pair.substr(2), &limit))) {
      return BadInput(entry.where, ": write ", Quote(pair), " in ", entry.key,
                      " like ", is_limit ? "q:1" : "p:q");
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

bool HasUsualCase(const IniEntry& entry) {
  constexpr auto kWords = std::to_array<std::string_view>(
      {"true", "false", "win", "loss", "draw", "none"});
  const std::string lower = absl::AsciiStrToLower(entry.value);
  // UsualSpelling() folds what follows this prefix.
  const bool usual_key = entry.key == UsualSpelling(entry.key) ||
                         entry.key.starts_with("mobilityRegionWhite") ||
                         entry.key.starts_with("mobilityRegionBlack");
  return usual_key &&
         (lower == entry.value || std::ranges::count(kWords, lower) == 0);
}

// The last entry for each key, of those that have a value.
std::vector<IniEntry> EntriesOf(const IniSection& section,
                                Definition& definition) {
  std::map<std::string, const IniEntry*> last;
  for (const IniEntry& entry : section.entries) {
    if (!entry.value.empty()) last[UsualSpelling(entry.key)] = &entry;
  }
  std::vector<IniEntry> entries;
  for (const IniEntry& entry : section.entries) {
    const std::string key = UsualSpelling(entry.key);
    if (last[key] != &entry) continue;
    if (!IsCosmetic(key) && (!entry.plain || !HasUsualCase(entry))) {
      definition.untidy.push_back(entry);
    }
    entries.push_back({key, entry.value, entry.where});
  }
  return entries;
}

// A bad value is refused later.
int CountRanks(const Definition& definition) {
  const auto entry = definition.values.find("maxRank");
  int ranks = 0;
  const bool valid = entry != definition.values.end() &&
                     absl::SimpleAtoi(entry->second.value, &ranks);
  return valid ? std::clamp(ranks, 1, kMaxSquares) : kPeerRanks;
}

// Children inherit these too: without double steps the regions are empty, and
// with empty regions there are no double steps.
void SettleDoubleSteps(Definition& definition) {
  std::string& enabled = definition.values["doubleStep"].value;
  std::string& white = definition.values["doubleStepRegionWhite"].value;
  std::string& black = definition.values["doubleStepRegionBlack"].value;
  if (absl::EqualsIgnoreCase(enabled, "false")) white = black = "-";
  if (white.starts_with('-') && black.starts_with('-') &&
      absl::EqualsIgnoreCase(enabled, "true")) {
    enabled = "false";
  }
}

absl::Status Apply(const IniSection& section, Definition& definition) {
  RETURN_IF_ERROR(section.status);
  std::vector<IniEntry> entries = EntriesOf(section, definition);
  // The variant lists its pieces as the files do.
  std::vector<std::string> listing;
  for (const auto& piece : definition.pieces) listing.push_back(piece.type);
  for (const IniEntry& entry : entries) listing.push_back(entry.key);
  std::ranges::stable_sort(
      entries, {}, [](const IniEntry& e) { return ReadingOrder(e.key); });
  for (const IniEntry& entry : entries) {
    if (const std::optional<std::string_view> moves = MovesOfType(entry.key)) {
      RETURN_IF_ERROR(DefinePiece(entry, *moves, definition));
      continue;
    }
    ASSIGN_OR_RETURN(const std::vector<IniEntry> parts,
                     ExpandKey(entry, CountRanks(definition)));
    for (const IniEntry& part : parts) {
      RETURN_IF_ERROR(SetValue(part, definition));
    }
  }
  std::ranges::sort(definition.pieces, {}, [&](const Definition::Piece& piece) {
    return std::ranges::find(listing, piece.type);
  });
  SettleDoubleSteps(definition);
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
  if (!file.empty() &&
      std::ranges::count(BuiltIn(), section.name, &IniSection::name) > 0) {
    if (std::ranges::count(SplitWords(kReservedNames), section.name) > 0) {
      return BadInput(section.where,
                      ": Fairy-Stockfish ignores this, and plays its own ",
                      Quote(section.name), "; choose another name");
    }
    definition.redefined.push_back(section.name);
  }
  if (section.parent.empty()) {
    RETURN_IF_ERROR(Apply(Defaults(), definition));
    // A definition without a parent has only the pieces that it lists.
    while (!definition.pieces.empty()) {
      RemoveType(std::string(definition.pieces.back().type), definition);
    }
  } else if (const IniSection* own = Find(file, section.parent, &section)) {
    RETURN_IF_ERROR(Inherit(*own, file, depth + 1, definition));
  } else if (const IniSection* built_in =
                 Find(BuiltIn(), section.parent, nullptr)) {
    RETURN_IF_ERROR(Inherit(*built_in, {}, depth + 1, definition));
  } else {
    return BadInput(section.where, ": the parent ", Quote(section.parent),
                    " is neither in this file nor built in",
                    SuggestName(section.parent, BuiltInNames()));
  }
  return Apply(section, definition);
}

}  // namespace

std::vector<std::string> BuiltInNames() {
  std::vector<std::string> names;
  for (const IniSection& section : BuiltIn()) names.push_back(section.name);
  return names;
}

absl::StatusOr<Definition> ResolveDefinition(
    const std::vector<IniSection>& file, std::string_view name) {
  const IniSection* own = Find(file, name, nullptr);
  const IniSection* section =
      own != nullptr ? own : Find(BuiltIn(), name, nullptr);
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
  RETURN_IF_ERROR(Inherit(*section,
                          own != nullptr ? file : std::span<const IniSection>(),
                          0, definition));
  return definition;
}

}  // namespace wildzero
