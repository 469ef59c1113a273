#include "engine/game/hidden/world_builder.h"

#include <algorithm>
#include <cstdlib>
#include <utility>
#include <vector>

#include "engine/game/hidden/fog_builder.h"
#include "engine/game/hidden/visibility.h"
#include "engine/game/magic/magic_moves.h"
#include "engine/game/turns.h"

namespace wildzero {
namespace {

constexpr int kMostSteps = 160;
// After this many steps, a change that does no good is kept too, and a piece
// may change its kind.
constexpr int kStrictSteps = 60;
constexpr int kMostStirs = 80;
constexpr int kStirsPerMissingPiece = 2;

struct Placed {
  Piece piece;
  Square square;
};

// Puts hidden pieces on one board of a view.
template <typename Bits>
class Filler {
 public:
  Filler(const Observation<Bits>& observation, GameState<Bits>& world,
         int board, Random& random)
      : sighting_(observation),
        world_(world),
        board_(board),
        position_(world.boards[board].position),
        enemy_(Other(OnBoard(board, observation.team))),
        rules_(position_.rules(enemy_)),
        blind_(world.rules().hides_enemies),
        memory_(world.umpire.memories[observation.team]),
        random_(random) {}

  // Uses the squares of `guide` where it can.
  void Fill(std::vector<Placed> guide) {
    std::vector<Piece> homeless;
    for (const auto& [piece, square] :
         blind_ ? Army(std::move(guide)) : Wearers(guide)) {
      if (square != kNoSquare && Has(Room(piece.kind), square)) {
        position_.Place(piece, square);
      } else {
        homeless.push_back(piece);
      }
    }
    for (const Piece& piece : homeless) {
      const Bits room = Room(piece.kind);
      if (room != 0) position_.Place(piece, RandomSquare(room, random_));
    }
  }

  void Stir(int moves) {
    for (int i = 0; i < moves && Hidden() != 0; ++i) {
      const Square from = RandomSquare(Hidden(), random_);
      const Bits targets = Steps(from);
      if (targets != 0) Move(from, RandomSquare(targets, random_));
    }
  }

  // Moves one piece at a time, while that lessens the faults. Returns whether
  // none is left.
  bool Settle() {
    if (Hidden() == 0) return true;
    PlaceCaptor();
    int faults = Faults();
    for (int step = 0; step < kMostSteps && faults > 0; ++step) {
      const Square from = RandomSquare(Hidden(), random_);
      const Bits targets = step % 2 == 0 ? Steps(from) : Jumps(from);
      if (targets == 0) continue;
      const Square to = RandomSquare(targets, random_);
      const Piece piece = position_.Lift(from);
      position_.Place(step < kStrictSteps ? piece : Reconsidered(piece), to);
      const int now = Faults();
      if (now < faults || (now == faults && step >= kStrictSteps)) {
        faults = now;
      } else {
        position_.Lift(to);
        position_.Place(piece, from);
      }
    }
    return faults == 0;
  }

 private:
  Bits Hidden() const {
    return Visibility<Bits>::Hidden(world_, board_, sighting_.team);
  }
  void Move(Square from, Square to) {
    position_.Place(position_.Lift(from), to);
  }

  // The empty squares on which a kind could stand.
  Bits Room(Kind kind) const {
    const Geometry& board = position_.rules().board;
    const Bits empty = position_.tables->all & ~position_.occupied();
    Bits room = empty & position_.tables->piece(enemy_, kind).region;
    if (Has(rules_.pawns, kind))
      room &= ~static_cast<Bits>(board.Rank(0) | board.Rank(board.ranks - 1));
    if (blind_ && Has(rules_.royals, kind)) room &= memory_.king_squares;
    return room == 0 ? empty : room;
  }

  Bits Steps(Square from) const {
    const Kind kind = position_.kind_on[from];
    const Tables<Bits>& tables = *position_.tables;
    return ReachOf(tables, tables.piece(enemy_, kind), from,
                   position_.occupied())
               .quiet &
           Room(kind);
  }

  KindSet Officers() const {
    return rules_.kinds & ~rules_.pawns & ~rules_.royals;
  }

  // The umpire never says which kinds of piece are left.
  Piece Reconsidered(const Piece& piece) {
    if (!blind_ || !Has(Officers(), piece.kind) || RandomIndex(random_, 4) != 0)
      return piece;
    return {RandomSquare(Bits64{Officers()}, random_), enemy_};
  }

  // Anywhere, unless the square of a capture still needs filling.
  Bits Jumps(Square from) const {
    const Bits room = Room(position_.kind_on[from]);
    const Square captor = CaptorSquare();
    return captor != kNoSquare && Has(room, captor) ? Bit<Bits>(captor) : room;
  }

  std::vector<Placed> Wearers(const std::vector<Placed>& guide) const {
    std::vector<Placed> wearers;
    for (const Piece& piece : sighting_.unseen[board_]) {
      const auto known = std::ranges::find(
          guide, piece.kind, [](const Placed& p) { return p.piece.kind; });
      wearers.push_back(
          {piece, known == guide.end() ? kNoSquare : known->square});
    }
    return wearers;
  }

  // Trims or extends `army` to as many men as are left, kings first.
  std::vector<Placed> Army(std::vector<Placed> army) {
    std::ranges::shuffle(army, random_);
    const auto is_royal = [&](const Placed& p) {
      return Has(rules_.royals, p.piece.kind);
    };
    std::ranges::stable_partition(army, is_royal);
    if (rules_.royals != 0 && (army.empty() || !is_royal(army[0]))) {
      army.insert(army.begin(),
                  {{First(Bits64{rules_.royals}), enemy_}, kNoSquare});
    }
    const int total = memory_.enemy_pawns + memory_.enemy_pieces;
    // Pawns may have become pieces unannounced, but no piece becomes a pawn.
    int pawns = 0;
    std::erase_if(army, [&](const Placed& p) {
      return Has(rules_.pawns, p.piece.kind) &&
             ++pawns > std::max(memory_.enemy_pawns, 0);
    });
    pawns = std::clamp(memory_.enemy_pawns, 0, pawns);
    for (size_t i = army.size(); i-- > 1 && std::ssize(army) > total;) {
      if (!Has(rules_.pawns, army[i].piece.kind))
        army.erase(army.begin() + static_cast<int>(i));
    }
    while (std::ssize(army) < total) {
      const KindSet kinds =
          pawns++ < memory_.enemy_pawns ? rules_.pawns : Officers();
      if (kinds == 0) break;
      army.push_back(
          {{RandomSquare(Bits64{kinds}, random_), enemy_}, kNoSquare});
    }
    return army;
  }

  // Where the enemy has just captured, or kNoSquare. After en passant its pawn
  // stands elsewhere, but that is too rare to allow for.
  Square CaptorSquare() const {
    const Square square = world_.umpire.calls.capture;
    const bool by_enemy = square != kNoSquare && position_.side != enemy_ &&
                          Has(memory_.struck, square);
    return by_enemy ? square : kNoSquare;
  }

  void PlaceCaptor() {
    const Square square = CaptorSquare();
    if (square == kNoSquare || Has(position_.occupied(), square)) return;
    const Bits attackers =
        Attackers<Bits>(position_, square, enemy_, position_.occupied());
    const Square from =
        RandomSquare(attackers != 0 ? attackers : Hidden(), random_);
    if (Has(Room(position_.kind_on[from]), square)) Move(from, square);
  }

  int CallsMissed() const {
    const Calls& calls = world_.umpire.calls;
    const Square captor = CaptorSquare();
    const auto checks =
        static_cast<Bits64>(Umpire<Bits>::CheckCalls(position_) ^ calls.checks);
    return 2 * Count(checks) +
           std::abs(Umpire<Bits>::PawnTries(position_) - calls.pawn_tries) +
           (captor != kNoSquare && !Has(position_.occupied(), captor) ? 2 : 0);
  }

  // A piece that attacked a king would have been revealed.
  int RingsMissed() const {
    Bits checkers = 0;
    for (const Square king : Each(position_.Royals(Other(enemy_)))) {
      checkers |=
          Attackers<Bits>(position_, king, enemy_, position_.occupied());
    }
    return Count(checkers & Hidden());
  }

  int RefusalsMissed() const {
    if (world_.refused.empty() || board_ != world_.turn.board) return 0;
    ActionList legal;
    Turns<Bits>::List(world_, position_, legal);
    return static_cast<int>(std::ranges::count_if(legal, [&](Action action) {
      return std::ranges::count(world_.refused, action.AsTry()) > 0;
    }));
  }

  int Faults() const {
    constexpr int kGrave = 4;
    const bool impossible =
        Magic<Bits>::InCheck(position_, Other(position_.side)) ||
        (blind_ && !Magic<Bits>::HasMove(position_));
    return (impossible ? kGrave : 0) +
           (blind_ ? CallsMissed() : RingsMissed()) + RefusalsMissed();
  }

  const Observation<Bits>& sighting_;
  GameState<Bits>& world_;
  const int board_;
  MagicPosition<Bits>& position_;
  const Color enemy_;
  const SideRules& rules_;
  const bool blind_;
  const Memory<Bits>& memory_;
  Random& random_;
};

// What the enemy would keep in mind, had it been less observant.
template <typename Bits>
void InventEnemyMemory(GameState<Bits>& world, Color team, Bits king_squares) {
  const Position<Bits>& position = world.position();
  Memory<Bits>& memory = world.umpire.memories[Other(team)];
  memory.king_squares =
      (king_squares | position.Royals(team)) & ~position.by_color[Other(team)];
  memory.enemy_pawns =
      Count(position.PiecesOf(team, position.rules(team).pawns));
  memory.enemy_pieces = Count(position.by_color[team]) - memory.enemy_pawns;
  memory.quiet_plies = position.quiet_plies;
}

// A view has the most quiet plies that there can have been, which may be more
// than a game that goes on can have.
template <typename Bits>
void LimitQuietPlies(Position<Bits>& position, int most) {
  if (const int limit = position.rules().quiet_plies; limit > 0)
    most = std::min(most, limit - 1);
  position.quiet_plies = std::min(position.quiet_plies, most);
}

template <typename Bits>
int StirsFor(const GameState<Bits>& view, Color team) {
  const Setup& model = view.variant->model_start();
  const Position<Bits>& position = view.position();
  const Memory<Bits>& memory = view.umpire.memories[team];
  const int at_start =
      Count(model.Find(kWhite, kAllKinds) | model.Find(kBlack, kAllKinds));
  const int left =
      Count(position.occupied()) + memory.enemy_pawns + memory.enemy_pieces;
  const int enemy_moves = (position.ply() + (team == kBlack ? 1 : 0)) / 2;
  // Half of all pieces that are drawn cannot move.
  return std::min(
      2 * enemy_moves + kStirsPerMissingPiece * std::abs(at_start - left),
      kMostStirs);
}

}  // namespace

template <typename Bits>
GameState<Bits> WorldBuilder<Bits>::Guess(const Observation<Bits>& observation,
                                          Random& random) {
  if (observation.view.rules().fog)
    return FogBuilder<Bits>::Guess(observation, random);
  GameState<Bits> world = observation.view;
  const Setup& model = world.variant->model_start();
  const Color enemy = Other(observation.team);
  const bool blind = world.rules().hides_enemies;
  std::vector<Placed> guide;
  for (const Square square : Each(blind ? model.Find(enemy, kAllKinds) : 0)) {
    guide.push_back({model.board[square], square});
  }
  const int stirs = blind ? StirsFor(world, observation.team) : 0;
  for (int board = 0; board < world.rules().boards(); ++board) {
    Filler<Bits> filler(observation, world, board, random);
    filler.Fill(guide);
    filler.Stir(stirs);
    filler.Settle();
  }
  if (!blind) return world;
  MagicPosition<Bits>& position = world.position();
  for (const Square square :
       Each(static_cast<Bits>(model.castling) & position.by_color[enemy])) {
    if (position.At(square) == model.board[square])
      position.castling |= Bit<Bits>(square);
  }
  internal::TidyCastling<Bits>(position);
  LimitQuietPlies<Bits>(position, position.quiet_plies);
  InventEnemyMemory(world, observation.team,
                    stirs == 0 ? 0 : position.tables->all);
  return world;
}

template <typename Bits>
typename WorldBuilder<Bits>::Mended WorldBuilder<Bits>::Mend(
    const Observation<Bits>& observation, const GameState<Bits>& donor,
    Random& random) {
  if (donor.rules().fog) {
    Mended mended = FogBuilder<Bits>::Mend(observation, donor, random);
    LimitQuietPlies<Bits>(mended.world.position(),
                          donor.position().quiet_plies + 1);
    return mended;
  }
  Mended mended{observation.view, true};
  for (int board = 0; board < donor.rules().boards(); ++board) {
    std::vector<Placed> guide;
    for (const Square square :
         Each(Visibility<Bits>::Hidden(donor, board, observation.team))) {
      guide.push_back({donor.boards[board].position.At(square), square});
    }
    Filler<Bits> filler(observation, mended.world, board, random);
    filler.Fill(std::move(guide));
    mended.fits &= filler.Settle();
  }
  if (donor.rules().hides_enemies) {
    LimitQuietPlies<Bits>(mended.world.position(),
                          donor.position().quiet_plies + 1);
    InventEnemyMemory(
        mended.world, observation.team,
        donor.umpire.memories[Other(observation.team)].king_squares);
  }
  return mended;
}

template struct WorldBuilder<Bits64>;
template struct WorldBuilder<Bits128>;
template struct WorldBuilder<Bits256>;

}  // namespace wildzero
