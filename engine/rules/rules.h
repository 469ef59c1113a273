// A variant file with its names resolved and its regions turned into sets.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "engine/board/geometry.h"
#include "engine/rules/rule_part.h"
#include "engine/rules/stride.h"
#include "engine/rules/types.h"

namespace wildzero {

// The enums below follow those of proto/variant.proto, which explains them.
enum class Verdict : uint8_t {
  kDraws,
  kLoses,
  kWins,
  kFewerPiecesWin,
  kMorePointsWin,
  kWhiteLoses,
  kBlackLoses,
};
enum class Progress : uint8_t {
  kNoMove,
  kEveryMove,
  kChangeOfRank,
  kOneWayMove,
};
enum class Guarded : uint8_t {
  kOnlyOne,
  kAll,
  kLast,
  kNearestA1,
  kAllAtOnce,
  kLastOfEachKind,
};
enum class Passing : uint8_t { kNever, kWithoutAMove, kAlways };
enum class WallPlacement : uint8_t {
  kNone,
  kAnySquare,
  kDuck,
  kArrow,
  kTrail,
  kEdge,
};
enum class DeadMaterial : uint8_t {
  kNone,
  kOrthodox,
  kBareKings,
  kOppositeBishops,
  kAtomic,
};

// A stride as its owner plays it on the board, and where it may start and end.
struct ZonedStride : Stride {
  SquareSet from = 0;
  bool en_passant = false;
  SquareSet to = ~SquareSet{0};
};

struct PieceRules {
  std::vector<ZonedStride> strides;
  // Those that capture and go on, which `strides` leaves out.
  std::vector<ZonedStride> double_moves;
  SquareSet region = 0;
  SquareSet promotion_region = 0;
  SquareSet forced_promotion = 0;
  SquareSet drop_region = 0;
  KindSet promotes_to = 0;
  Kind captured_as = kNoKind;
  // What it goes to a hand as when it bears the promoted mark.
  Kind promoted_from = kNoKind;
  Kind petrifies_to = kNoKind;
  // The other form in which it may be dropped.
  Kind also_drops_as = kNoKind;
  int points = 1;
  int promotion_limit = 0;
  int drop_file_limit = 0;
  Progress progress = Progress::kNoMove;
  bool promotes_on_leaving = false;
  bool promotes_only_by_capture = false;
  bool promotes_en_passant = true;
  bool turns_back = false;  // Its promotion can be undone, or undoes one.
  bool no_drop_mate = false;
  bool cylindrical = false;
  bool reflective = false;
};

struct CastlingRules {
  bool enabled() const { return king != kNoKind; }
  bool HasChoiceOfSquares() const {
    return HasSeveral(kingside) || HasSeveral(queenside);
  }

  Kind king = kNoKind;
  KindSet rooks = 0;
  SquareSet rank = 0;
  // Where the king may land.
  SquareSet kingside = 0;
  SquareSet queenside = 0;
  int after_move = 0;
  bool king_takes_rook = false;
};

struct ExtinctionRule {
  KindSet kinds = 0;
  int at_most = 0;
  Verdict verdict = Verdict::kLoses;
  int enemy_at_least = 0;
};

struct GoalRules {
  SquareSet region = 0;
  KindSet kinds = 0;
  int count = 1;
  bool reply = false;
  bool safe = false;
  bool held = false;
  bool blocked = false;
  bool tie_draws = false;
};

struct WallRules {
  bool follow_moves() const {
    return placement != WallPlacement::kNone && !instead_of_move;
  }

  WallPlacement placement = WallPlacement::kNone;
  SquareSet region = 0;
  bool instead_of_move = false;
};

struct SideRules : PartRules {
  KindSet spellcasters() const { return petrifiers | charmers; }
  bool has_hand() const { return (drops && !unlimited_drops) || gating; }

  std::array<PieceRules, kMaxKinds> pieces;
  KindSet kinds = 0;  // Those that this side has.
  KindSet royals = 0;
  KindSet pawns = 0;
  KindSet blast_proof = 0;
  KindSet outlast_blasts = 0;  // Those next to them.
  KindSet rifles = 0;
  KindSet petrifiers = 0;
  KindSet charmers = 0;
  KindSet bombs = 0;
  KindSet ownerless = 0;  // On a board, these are stored as White's.
  KindSet uncapturable = 0;
  KindSet living = 0;
  KindSet intelligent = 0;

  bool obeys_check = false;
  bool may_give_check = true;

  Guarded guarded = Guarded::kOnlyOne;
  CastlingRules castling;

  bool must_capture = false;
  bool captures_to_hand = false;
  bool captures_explode = false;
  bool captures_own = false;
  bool drops = false;
  bool must_drop = false;
  bool drops_may_check = true;
  bool drops_are_progress = false;
  bool unlimited_drops = false;
  bool gating = false;
  bool flips = false;

  int moves_per_turn = 1;
  Passing passing = Passing::kNever;
  WallRules walls;

  Verdict checkmated = Verdict::kLoses;
  Verdict stalemated = Verdict::kDraws;
  int checks_to_win = 0;
  GoalRules goal;
  std::vector<ExtinctionRule> extinctions;

  bool perpetual_check_loses = false;
};

struct KindName {
  std::string name;
  std::string letter;  // White's, without parentheses.
  bool parenthesised = false;
};

struct TeamRules {
  bool enabled = false;
  bool board_by_board = false;
  bool waiting = false;
  bool bonus_points = false;
  int clock = 0;
};

struct Gift {
  enum Effect : uint8_t {
    kPieces,
    kRingItem,
    kCloakItem,
    kJumperItem,
    kCylinder,
    kExtraRow,
    kBacteria,
    kRotation,
  };

  bool is_item() const { return effect >= kRingItem && effect <= kJumperItem; }
  Mark item() const { return static_cast<Mark>(effect); }

  std::string name;
  int weight = 1;
  Effect effect = kPieces;
  std::vector<Kind> pieces;
  Marks marks = 0;  // Of those pieces.
};

// The structures that a board has gained, one bit each.
using Shape = int;
inline constexpr Shape kCylinderShape = 1;
inline constexpr Shape kTallShape = 2;
inline constexpr int kShapes = 4;

// How Black's game relates to White's.
enum class Symmetry : uint8_t {
  kFlipped,  // The same, with the board upside down.
  kSame,     // The same as it stands, as in a race to one edge.
  kNone,
};

struct Rules {
  int kind_count() const { return static_cast<int>(kinds.size()); }
  bool has_hands() const {
    return sides[kWhite].has_hand() || sides[kBlack].has_hand();
  }
  bool places_walls() const {
    return sides[kWhite].walls.placement != WallPlacement::kNone ||
           sides[kBlack].walls.placement != WallPlacement::kNone;
  }
  // Whether the turn can stay with a side after an action, by `turns.moves` or
  // a wall that follows a move.
  bool has_steps() const { return most_steps > 1; }
  // Whether it is plain, and the turn passes after every action.
  bool alternates() const { return plain && !has_steps(); }
  bool counts_checks() const {
    return sides[kWhite].checks_to_win + sides[kBlack].checks_to_win > 0;
  }
  int boards() const { return teams.enabled ? 2 : 1; }
  KindSet ownerless() const { return sides[kWhite].ownerless; }
  // Whether a player can ever be unsure of the position.
  bool hides() const { return hides_enemies || Has(marks, kRing); }
  // With an extra row, if it can gain one.
  Geometry LargestBoard() const {
    const bool grows = (structures & ~shape & kTallShape) != 0;
    return {board.files, board.ranks + (grows ? 1 : 0)};
  }

  Geometry board;
  bool cylinder = false;
  SquareSet holes = 0;
  bool alice = false;
  Shape shape = 0;       // These rules are for a board of this shape.
  Shape structures = 0;  // Those that gifts can bring.
  std::vector<KindName> kinds;
  std::array<SideRules, 2> sides;
  bool marks_promotions = false;

  int repetitions = 0;
  Verdict repeater = Verdict::kDraws;
  int quiet_plies = 0;
  int max_plies = 0;
  DeadMaterial dead_material = DeadMaterial::kNone;
  Verdict tiebreak = Verdict::kDraws;
  float black_points = 0;
  // The kinds that move as these do, for the dead-material rules.
  KindSet knights = 0;
  KindSet bishops = 0;
  KindSet rooks = 0;

  int first_turn_moves = 1;
  bool progressive = false;
  int last_turn = 0;
  std::vector<KindSet> dice;  // The kinds that each face lets move.
  bool worst_move = false;
  bool deck = false;
  std::vector<Gift> gifts;
  TeamRules teams;
  bool hides_enemies = false;  // By an umpire, or by fog.
  bool fog = false;

  // What follows from the rest.
  Marks marks = 0;  // Those that gifts can bring.
  // Whether there are gifts, spells, bombs, or pieces that have no owner or
  // cannot be captured.
  bool magic = false;
  // Whether two sides take turns on one open board, without chance or magic.
  bool plain = true;
  // Whether moves are listed and made through engine/rules/with_parts.h.
  bool has_parts = false;
  int most_steps = 1;  // The actions in one turn.
  // Which of a position's fields the parts use.
  bool has_walls = false;
  bool has_gates = false;
  bool has_count = false;
  bool has_strong_checks = false;
  Symmetry symmetry = Symmetry::kNone;
  // No piece is lame or hops, so pieces in the way can only stop a ray.
  bool only_riders = true;
  bool mirrors = false;  // Left and right are alike, castling aside.
  // No position can come back once the count of quiet moves has restarted.
  bool progress_is_final = false;
};

}  // namespace wildzero
