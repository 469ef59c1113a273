// Colours, piece kinds and outcomes.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace wildzero {

enum Color : uint8_t { kWhite, kBlack };
inline constexpr std::array<Color, 2> kColors = {kWhite, kBlack};

constexpr Color Other(Color color) { return static_cast<Color>(color ^ 1); }
constexpr std::string_view ColorName(Color color) {
  return color == kWhite ? "White" : "Black";
}

// An index into a variant's list of pieces.
using Kind = int;
inline constexpr int kMaxKinds = 26;
inline constexpr Kind kNoKind = 31;
// One bit for each kind.
using KindSet = uint32_t;

// What a piece can bear, whatever its kind.
enum Mark : uint8_t { kIntelligent, kRing, kCloak, kJumper };
inline constexpr int kMarkCount = 4;
// One bit for each mark.
using Marks = uint8_t;
constexpr Marks MarkBit(int mark) { return 1 << mark; }

// On two boards, "White" is the team that has White on the first.
enum class Result : uint8_t { kOngoing, kWhiteWins, kBlackWins, kDraw };

constexpr Result WinFor(Color color) {
  return color == kWhite ? Result::kWhiteWins : Result::kBlackWins;
}

// 1 for a win, -1 for a loss, and otherwise 0.
constexpr float ValueFor(Color team, Result result) {
  if (result == WinFor(team)) return 1;
  return result == WinFor(Other(team)) ? -1 : 0;
}

// As PGN writes it.
constexpr std::string_view ResultText(Result result) {
  constexpr std::array kTexts = {"*", "1-0", "0-1", "1/2-1/2"};
  return kTexts[static_cast<int>(result)];
}

// Stored games hold these numbers, so a new one goes last.
enum class Ending : uint8_t {
  kNone,
  kCheckmate,
  kStalemate,
  kKingLost,
  kChecks,
  kGoal,
  kExtinction,
  kBareKing,
  kRepetition,
  kPerpetualCheck,
  kQuietMoves,
  kDeadMaterial,
  kMoveCap,
  kTime,
  kConnection,
  kPasses,
  kFullBoard,
  kFacingKings,
  kCounting,
  kPerpetualChase,
  kCastling,
};

// For people. No code may compare it.
constexpr std::string_view EndingText(Ending ending) {
  switch (ending) {
    case Ending::kNone:
      return "not over";
    case Ending::kCheckmate:
      return "checkmate";
    case Ending::kStalemate:
      return "stalemate";
    case Ending::kKingLost:
      return "king lost";
    case Ending::kChecks:
      return "checks";
    case Ending::kGoal:
      return "goal";
    case Ending::kExtinction:
      return "extinction";
    case Ending::kBareKing:
      return "bare king";
    case Ending::kRepetition:
      return "repetition";
    case Ending::kPerpetualCheck:
      return "perpetual check";
    case Ending::kQuietMoves:
      return "no progress";
    case Ending::kDeadMaterial:
      return "dead material";
    case Ending::kMoveCap:
      return "move cap";
    case Ending::kTime:
      return "time";
    case Ending::kConnection:
      return "connection";
    case Ending::kPasses:
      return "passes";
    case Ending::kFullBoard:
      return "full board";
    case Ending::kFacingKings:
      return "facing kings";
    case Ending::kCounting:
      return "counting";
    case Ending::kPerpetualChase:
      return "perpetual chase";
    case Ending::kCastling:
      return "castling";
  }
  return "unknown";
}

// Whether people play on past it unless they claim it.
constexpr bool MustBeClaimed(Ending ending) {
  return ending == Ending::kRepetition || ending == Ending::kPerpetualCheck ||
         ending == Ending::kQuietMoves || ending == Ending::kMoveCap ||
         ending == Ending::kCounting || ending == Ending::kPerpetualChase;
}

struct Outcome {
  static constexpr int kMostPoints = 4;

  bool over() const { return result != Result::kOngoing; }
  // The winner's, or 0 without one.
  int points() const {
    return over() && result != Result::kDraw ? 1 + bonus_points : 0;
  }

  Result result = Result::kOngoing;
  Ending ending = Ending::kNone;
  // What the winner scores beyond the one point of a win.
  uint8_t bonus_points = 0;
};

}  // namespace wildzero
