#include "engine/variants/import/keys.h"

#include <algorithm>
#include <array>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "engine/util/status.h"

namespace wildzero {
namespace {

using Pair = std::pair<std::string_view, std::string_view>;

// In the order in which Fairy-Stockfish reads them, whatever the file's. The
// custom pieces come before the king.
constexpr auto kPieceTypes = std::to_array<Pair>({
    {"pawn", "fmWfcF"},
    {"knight", "N"},
    {"bishop", "B"},
    {"rook", "R"},
    {"queen", "Q"},
    {"fers", "F"},
    {"alfil", "A"},
    {"fersAlfil", "FA"},
    {"silver", "FfW"},
    {"aiwok", "RNF"},
    {"bers", "RF"},
    {"archbishop", "BN"},
    {"chancellor", "RN"},
    {"amazon", "QN"},
    {"knibis", "mNcB"},
    {"biskni", "mBcN"},
    {"kniroo", "mNcR"},
    {"rookni", "mRcN"},
    {"shogiPawn", "fW"},
    {"lance", "fR"},
    {"shogiKnight", "fN"},
    {"gold", "WfF"},
    {"dragonHorse", "BW"},
    {"clobber", "cW"},
    {"breakthrough", "fmWfF"},
    {"immobile", ""},
    {"cannon", "mRcpR"},
    {"janggiCannon", "pR"},
    {"soldier", "fsW"},
    {"horse", "nN"},
    {"elephant", "nA"},
    {"janggiElephant", "nZ"},
    {"banner", "RcpRnN"},
    {"wazir", "W"},
    {"commoner", "K"},
    {"centaur", "KN"},
    {"king", "K"},
});
constexpr int kCustomPieces = 25;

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
constexpr auto kValuesByColor = std::to_array<std::string_view>({
    "enPassantRegion",
    "flagRegion",
    "wallingRegion",
    "pass",
    "passOnStalemate",
});
// These must have a colour after them.
constexpr auto kRegionsOfOneColor = std::to_array<std::string_view>({
    "promotionRegion",
    "doubleStepRegion",
    "tripleStepRegion",
    "dropRegion",
    "connectRegion1",
    "connectRegion2",
});

constexpr auto kSharedLetters = std::to_array<std::string_view>({
    "extinctionPieceTypes",
    "blastImmuneTypes",
    "dropNoDoubled",
    "mustDropType",
    "mutuallyImmuneTypes",
    "petrifyOnCaptureTypes",
    "connectPieceTypes",
});

constexpr auto kOtherKeys = std::to_array<std::string_view>({
    "adjudicateFullBoard",
    "bikjangRule",
    "blastOnCapture",
    "cambodianMoves",
    "capturesToHand",
    "castling",
    "castlingDroppedPiece",
    "castlingKingFile",
    "castlingKingsideFile",
    "castlingQueensideFile",
    "castlingRank",
    "castlingRookKingsideFile",
    "castlingRookQueensideFile",
    "castlingWins",
    "chasingRule",
    "checkCounting",
    "checking",
    "checkmateValue",
    "chess960",
    "collinearN",
    "connectDiagonal",
    "connectHorizontal",
    "connectN",
    "connectNxN",
    "connectValue",
    "connectVertical",
    "countingRule",
    "diagonalLines",
    "doubleStep",
    "doubleStepRank",
    "doubleStepRankMin",
    "dropChecks",
    "dropLoop",
    "dropNoDoubledCount",
    "dropOnTop",
    "dropOppositeColoredBishop",
    "dropPromoted",
    "dupleCheck",
    "enclosingDrop",
    "enclosingDropStart",
    "extinctionClaim",
    "extinctionOpponentPieceCount",
    "extinctionPieceCount",
    "extinctionPseudoRoyal",
    "extinctionValue",
    "firstRankPawnDrops",
    "flagMove",
    "flagPieceBlockedWin",
    "flagPieceCount",
    "flagPieceSafe",
    "flipEnclosedPieces",
    "flyingGeneral",
    "gating",
    "immobilityIllegal",
    "makpongRule",
    "mandatoryPawnPromotion",
    "mandatoryPiecePromotion",
    "materialCounting",
    "maxFile",
    "maxRank",
    "moveRepetitionIllegal",
    "mustCapture",
    "mustDrop",
    "nFoldRule",
    "nFoldValue",
    "nFoldValueAbsolute",
    "nMoveRule",
    "oppositeCastling",
    "pawnTypes",
    "perpetualCheckIllegal",
    "petrifyBlastPieces",
    "pieceDemotion",
    "pieceDrops",
    "piecePromotionOnCapture",
    "promotedPieceType",
    "promotionLimit",
    "promotionRank",
    "promotionZonePawnDrops",
    "seirawanGating",
    "shatarMateRule",
    "shogiPawnDropMateIllegal",
    "sittuyinPromotion",
    "sittuyinRookDrop",
    "soldierPromotionRank",
    "stalematePieceCount",
    "stalemateValue",
    "startFen",
    "twoBoards",
    "wallingRule",
    "wallOrMove",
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
  for (const auto& [older, newer] : kOlderSpellings) keys.emplace_back(older);
  for (const std::string_view color : {"", "White", "Black"}) {
    for (const auto key : kLettersByColor)
      keys.push_back(absl::StrCat(key, color));
    for (const auto key : kValuesByColor)
      keys.push_back(absl::StrCat(key, color));
    for (const auto key : kRegionsOfOneColor)
      keys.push_back(absl::StrCat(key, color));
  }
  return keys;
}

// 0 for a key that is no custom piece.
int CustomNumber(std::string_view key) {
  int number = 0;
  const bool valid = absl::ConsumePrefix(&key, "customPiece") &&
                     absl::SimpleAtoi(key, &number) && number >= 1 &&
                     number <= kCustomPieces && key == absl::StrCat(number);
  return valid ? number : 0;
}

bool CountsRanks(std::string_view key) {
  return key == "promotionRank" || key.starts_with("doubleStepRank");
}

bool IsForBothColors(std::string_view key) {
  return Lists(kLettersByColor, key) || Lists(kValuesByColor, key);
}

// Ranks `first` to `last` from a side's own edge, as a region.
std::string RankRegion(int first, int last, int ranks, bool from_top) {
  std::string region;
  for (int rank = first; rank <= last; ++rank) {
    const int literal = from_top ? ranks + 1 - rank : rank;
    if (literal > 0) absl::StrAppend(&region, "*", literal, " ");
  }
  return region + "-";
}

absl::StatusOr<std::vector<IniEntry>> ExpandRankKey(const IniEntry& entry,
                                                    int ranks) {
  int rank = 0;
  if (!absl::SimpleAtoi(entry.value, &rank) || rank < 1 || rank > ranks) {
    return BadInput(entry.where, ": cannot import ", entry.key,
                    ": write a rank from 1 to ", ranks);
  }
  const bool promotes = entry.key == "promotionRank";
  const int first = entry.key == "doubleStepRank" ? 2 : rank;
  int last = entry.key == "doubleStepRank" ? rank : 2;
  // The zone covers ranks that a child's larger board would have.
  if (promotes) last = std::max(ranks, kPeerRanks);
  std::vector<IniEntry> entries;
  for (const std::string_view color : kColorNames) {
    entries.push_back(
        {absl::StrCat(promotes ? "promotionRegion" : "doubleStepRegion", color),
         RankRegion(first, last, ranks, color == "Black"), entry.where});
  }
  return entries;
}

}  // namespace

std::string UsualSpelling(std::string_view key) {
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
  if (CustomNumber(key) > 0) return "";
  const auto* const type = std::ranges::find(kPieceTypes, key, &Pair::first);
  return type == kPieceTypes.end() ? std::nullopt : std::optional(type->second);
}

std::pair<int, int> ReadingOrder(std::string_view key) {
  enum Stage { kBoard, kPiece, kCustom, kKing, kOlder, kAlias, kBoth, kOther };
  if (key == "maxRank") return {kBoard, 0};
  if (key == "king") return {kKing, 0};
  if (CustomNumber(key) > 0) return {kCustom, CustomNumber(key)};
  const auto* const type = std::ranges::find(kPieceTypes, key, &Pair::first);
  if (type != kPieceTypes.end()) return {kPiece, type - kPieceTypes.begin()};
  if (CountsRanks(key) || key == "dropOnTop" ||
      std::ranges::count(kOlderSpellings, key, &Pair::first) > 0) {
    // doubleStepRank hides doubleStepRankMin.
    return {kOlder, key == "doubleStepRank" ? 1 : 0};
  }
  if (key == "pawnTypes") return {kAlias, 0};
  // This alone overrides the keys for one colour.
  if (key == "wallingRegion") return {kOther, 1};
  return {IsForBothColors(key) ? kBoth : kOther, 0};
}

absl::StatusOr<std::vector<IniEntry>> ExpandKey(IniEntry entry, int ranks) {
  if (CountsRanks(entry.key)) return ExpandRankKey(entry, ranks);
  if (entry.key == "dropOnTop" && entry.value == "true")
    return std::vector<IniEntry>{{"enclosingDrop", "top", entry.where}};
  if (entry.key == "freeDrops" && !IsBuiltIn(entry.where)) {
    return BadInput(entry.where,
                    ": Fairy-Stockfish has no key freeDrops; inherit it from "
                    "ataxx");
  }
  if (Lists(kRegionsOfOneColor, entry.key)) {
    return BadInput(entry.where, ": Fairy-Stockfish has no key ", entry.key,
                    "; write ", entry.key, "White and ", entry.key, "Black");
  }
  for (const auto& [older, newer] : kOlderSpellings) {
    if (entry.key == older) entry.key = newer;
  }
  std::vector<std::string_view> stems = {entry.key};
  if (entry.key == "pawnTypes") {
    stems = {"promotionPawnTypes", "enPassantTypes", "nMoveRuleTypes"};
  } else if (!IsForBothColors(entry.key)) {
    return std::vector<IniEntry>{entry};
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

bool IsBuiltIn(std::string_view where) {
  return where.starts_with("built-in:");
}

bool IsCosmetic(std::string_view key) { return Lists(kCosmetic, key); }

bool IsOff(const IniEntry& entry) {
  constexpr auto kOff =
      std::to_array<std::string_view>({"", "-", "0", "false", "none"});
  return Lists(kOff, absl::AsciiStrToLower(entry.value));
}

}  // namespace wildzero
