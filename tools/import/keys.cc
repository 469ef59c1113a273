#include "tools/import/keys.h"

#include <algorithm>
#include <array>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"

namespace wildzero {
namespace {

using Pair = std::pair<std::string_view, std::string_view>;

constexpr auto kPieceTypes = std::to_array<Pair>({
    {"pawn", "fmWfcF"},    {"knight", "N"},       {"bishop", "B"},
    {"rook", "R"},         {"queen", "Q"},        {"king", "K"},
    {"commoner", "K"},     {"fers", "F"},         {"alfil", "A"},
    {"fersAlfil", "FA"},   {"silver", "FfW"},     {"aiwok", "RNF"},
    {"bers", "RF"},        {"archbishop", "BN"},  {"chancellor", "RN"},
    {"amazon", "QN"},      {"knibis", "mNcB"},    {"biskni", "mBcN"},
    {"kniroo", "mNcR"},    {"rookni", "mRcN"},    {"shogiPawn", "fW"},
    {"lance", "fR"},       {"shogiKnight", "fN"}, {"gold", "WfF"},
    {"dragonHorse", "BW"}, {"clobber", "cW"},     {"breakthrough", "fmWfF"},
    {"immobile", ""},      {"cannon", "mRcpR"},   {"soldier", "fsW"},
    {"horse", "nN"},       {"elephant", "nA"},    {"janggiElephant", "nZ"},
    {"banner", "RcpRnN"},  {"wazir", "W"},        {"centaur", "KN"},
});

constexpr auto kOlderSpellings = std::to_array<Pair>({
    {"whiteDropRegion", "dropRegionWhite"},
    {"blackDropRegion", "dropRegionBlack"},
    {"whiteFlag", "flagRegionWhite"},
    {"blackFlag", "flagRegionBlack"},
    {"castlingRookPiece", "castlingRookPieces"},
});

// These take "White" or "Black" after them, and without either mean both.
constexpr auto kLettersByColor = std::to_array<std::string_view>({
    "promotionPawnTypes",
    "promotionPieceTypes",
    "enPassantTypes",
    "nMoveRuleTypes",
    "flagPiece",
    "castlingKingPiece",
    "castlingRookPieces",
});
constexpr auto kRegionsByColor = std::to_array<std::string_view>({
    "promotionRegion",
    "doubleStepRegion",
    "tripleStepRegion",
    "enPassantRegion",
    "dropRegion",
    "flagRegion",
});

constexpr auto kSharedLetters = std::to_array<std::string_view>({
    "extinctionPieceTypes",
    "blastImmuneTypes",
    "dropNoDoubled",
});

constexpr auto kOtherKeys = std::to_array<std::string_view>({
    "blastOnCapture",
    "capturesToHand",
    "castling",
    "castlingKingsideFile",
    "castlingQueensideFile",
    "castlingRank",
    "checkCounting",
    "checking",
    "checkmateValue",
    "chess960",
    "doubleStep",
    "doubleStepRank",
    "doubleStepRankMin",
    "dropChecks",
    "dropLoop",
    "dropNoDoubledCount",
    "extinctionClaim",
    "extinctionOpponentPieceCount",
    "extinctionPieceCount",
    "extinctionPseudoRoyal",
    "extinctionValue",
    "firstRankPawnDrops",
    "flagMove",
    "flagPieceCount",
    "flagPieceSafe",
    "flyingGeneral",
    "immobilityIllegal",
    "mandatoryPawnPromotion",
    "mandatoryPiecePromotion",
    "maxFile",
    "maxRank",
    "mustCapture",
    "mustDrop",
    "nFoldRule",
    "nFoldValue",
    "nMoveRule",
    "pawnTypes",
    "perpetualCheckIllegal",
    "pieceDrops",
    "promotedPieceType",
    "promotionLimit",
    "promotionRank",
    "promotionZonePawnDrops",
    "shogiPawnDropMateIllegal",
    "soldierPromotionRank",
    "stalematePieceCount",
    "stalemateValue",
    "startFen",
});

constexpr auto kCosmetic = std::to_array<std::string_view>({
    "pieceToCharTable",
    "pieceValueMg",
    "pieceValueEg",
    "variantTemplate",
    "pocketSize",
    "nnueAlias",
    "endgameEval",
});

constexpr auto kColorNames =
    std::to_array<std::string_view>({"White", "Black"});

template <typename List>
bool Lists(const List& list, std::string_view key) {
  return std::ranges::find(list, key) != list.end();
}

std::vector<std::string> KnownKeys() {
  std::vector<std::string> keys(kOtherKeys.begin(), kOtherKeys.end());
  keys.insert(keys.end(), kSharedLetters.begin(), kSharedLetters.end());
  keys.insert(keys.end(), kCosmetic.begin(), kCosmetic.end());
  for (const auto& [type, moves] : kPieceTypes) keys.emplace_back(type);
  for (const std::string_view color : {"", "White", "Black"}) {
    for (const auto key : kLettersByColor)
      keys.push_back(absl::StrCat(key, color));
    for (const auto key : kRegionsByColor)
      keys.push_back(absl::StrCat(key, color));
  }
  return keys;
}

}  // namespace

std::string UsualSpelling(std::string_view key) {
  for (const auto& [older, newer] : kOlderSpellings) {
    if (absl::EqualsIgnoreCase(key, older)) return std::string(newer);
  }
  for (const std::string_view prefix : {"customPiece", "mobilityRegion"}) {
    if (!absl::StartsWithIgnoreCase(key, prefix)) continue;
    return absl::StrCat(prefix,
                        absl::AsciiStrToLower(key.substr(prefix.size())));
  }
  static const auto& known_keys = *new std::vector(KnownKeys());
  for (const std::string& known : known_keys) {
    if (absl::EqualsIgnoreCase(key, known)) return known;
  }
  return std::string(key);
}

std::optional<std::string_view> MovesOfType(std::string_view key) {
  int number = 0;
  if (std::string_view rest = key; absl::ConsumePrefix(&rest, "customPiece") &&
                                   absl::SimpleAtoi(rest, &number)) {
    return "";
  }
  const auto* const type = std::ranges::find(kPieceTypes, key, &Pair::first);
  return type == kPieceTypes.end() ? std::nullopt : std::optional(type->second);
}

std::vector<IniEntry> ExpandKey(const IniEntry& entry) {
  std::vector<std::string_view> stems = {entry.key};
  if (entry.key == "pawnTypes") {
    stems = {"promotionPawnTypes", "enPassantTypes", "nMoveRuleTypes"};
  } else if (!Lists(kLettersByColor, entry.key) &&
             !Lists(kRegionsByColor, entry.key)) {
    return {entry};
  }
  std::vector<IniEntry> entries;
  for (const std::string_view stem : stems) {
    for (const std::string_view color : kColorNames) {
      entries.push_back({absl::StrCat(stem, color), entry.value, entry.where});
    }
  }
  return entries;
}

bool HoldsPieceLetters(std::string_view key) {
  for (const std::string_view color : kColorNames) {
    if (absl::ConsumeSuffix(&key, color)) return Lists(kLettersByColor, key);
  }
  return Lists(kSharedLetters, key);
}

bool IsCosmetic(std::string_view key) { return Lists(kCosmetic, key); }

bool IsOff(const IniEntry& entry) {
  constexpr auto kOff =
      std::to_array<std::string_view>({"", "-", "0", "false", "none"});
  // The defaults of keys that have no "off".
  constexpr auto kUsual =
      std::to_array<Pair>({{"mustDropType", "*"}, {"castlingKingFile", "e"}});
  return Lists(kOff, absl::AsciiStrToLower(entry.value)) ||
         std::ranges::count(kUsual, Pair(entry.key, entry.value)) > 0;
}

}  // namespace wildzero
