#include "engine/game/hidden/fog_builder.h"

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <utility>
#include <vector>

#include "engine/game/hidden/visibility.h"
#include "engine/game/magic/magic_moves.h"

namespace wildzero {
namespace {

constexpr int kMostSteps = 600;
// After this many steps, a change that does no good is kept too.
constexpr int kStrictSteps = 300;
constexpr int kMostStirs = 80;
constexpr int kGuesses = 4;
// Chance adds up to this much to a remoteness.
constexpr int kBlur = 3;

// Puts the enemies that are out of sight into the fog of a view.
template <typename Bits>
class FogFiller {
 public:
  FogFiller(const Observation<Bits>& observation, GameState<Bits>& world,
            Random& random)
      : observation_(observation),
        world_(world),
        position_(world.position()),
        tables_(*position_.tables),
        us_(observation.team),
        enemy_(Other(us_)),
        rules_(position_.rules(enemy_)),
        memory_(observation.view.fog.memories[us_]),
        fog_(position_.vacant() & ~memory_.seen),
        room_(fog_ & ~Threatened()),
        random_(random) {}

  // Uses the squares of `guide` where it can.
  void Fill(const Position<Bits>& guide) {
    Bits spare = guide.by_color[enemy_];
    Bits unmatched = position_.by_color[enemy_];
    for (const Square square : Each(unmatched & spare)) {
      if (guide.kind_on[square] != position_.kind_on[square]) continue;
      spare ^= Bit<Bits>(square);
      unmatched ^= Bit<Bits>(square);
    }
    for (const Square square : Each(unmatched))
      spare &= ~OriginIn(guide, spare, square);
    for (const auto& [kind, from] : KeepInPlace(guide, spare)) {
      const Bits room = Room(kind);
      if (room != 0) Place(kind, Nearest(kind, from, room));
    }
  }

  void Stir(int moves) {
    for (int i = 0; i < moves && Hidden() != 0; ++i) {
      const Square from = RandomSquare(Hidden(), random_);
      const Kind kind = position_.kind_on[from];
      const Bits targets = ReachOf(tables_, tables_.piece(enemy_, kind), from,
                                   position_.occupied())
                               .quiet &
                           Room(kind);
      if (targets != 0) Move(from, RandomSquare(targets, random_));
    }
  }

  // Moves one piece at a time, while that lessens the faults. Returns whether
  // none is left.
  bool Settle() {
    FillKnownSquares();
    int faults = Faults();
    for (int step = 0; step < kMostSteps && faults > 0; ++step) {
      const Bits empty = fog_ & position_.vacant();
      if (Hidden() == 0 || empty == 0) break;
      const Square from = RandomSquare(Hidden(), random_);
      const bool strict = step < kStrictSteps;
      const Square to =
          RandomSquare(strict ? Room(position_.kind_on[from]) : empty, random_);
      Move(from, to);
      const int now = Faults();
      if (now < faults || (now == faults && !strict)) {
        faults = now;
      } else {
        Move(to, from);
      }
    }
    return faults == 0;
  }

 private:
  // A kind, and where it was thought to be, or kNoSquare.
  using Homeless = std::vector<std::pair<Kind, Square>>;

  Bits Hidden() const { return position_.by_color[enemy_] & fog_; }
  void Place(Kind kind, Square square) {
    position_.Place({kind, enemy_}, square);
  }
  void Move(Square from, Square to) {
    position_.Place(position_.Lift(from), to);
  }

  // Where an enemy would be seen, as on a pawn's diagonals.
  Bits Threatened() const {
    Bits squares = 0;
    for (const Square from : Each(position_.by_color[us_]))
      squares |=
          tables_.piece(us_, position_.kind_on[from]).leaps[from].capture;
    return squares;
  }

  Bits Habitat(Kind kind) const {
    const Geometry& board = position_.rules().board;
    const SquareSet ends = board.Rank(0) | board.Rank(board.ranks - 1);
    const Bits region = tables_.piece(enemy_, kind).region;
    return Has(rules_.pawns, kind) ? region & ~static_cast<Bits>(ends) : region;
  }

  // The empty squares that suit a kind best.
  Bits Room(Kind kind) const {
    for (const Bits squares : {room_ & Habitat(kind), room_}) {
      if ((squares & position_.vacant()) != 0)
        return squares & position_.vacant();
    }
    return fog_ & position_.vacant();
  }

  int Remoteness(Kind kind, Square from, Square to) {
    return Fog<Bits>::Remoteness(tables_, {kind, enemy_}, from, to) +
           RandomIndex(random_, kBlur);
  }

  template <typename Cost>
  static Square Cheapest(Bits squares, Cost cost) {
    std::pair least(std::numeric_limits<int>::max(), kNoSquare);
    for (const Square square : Each(squares))
      least = std::min(least, {cost(square), square});
    return least.second;
  }

  Square Nearest(Kind kind, Square from, Bits room) {
    if (from == kNoSquare) return RandomSquare(room, random_);
    return Cheapest(room,
                    [&](Square to) { return Remoteness(kind, from, to); });
  }

  // Which of the `spare` pieces of `guide` is the one seen on `square`, if any.
  // One that cannot be where the guide has it is the likelier.
  Bits OriginIn(const Position<Bits>& guide, Bits spare, Square square) {
    const Kind kind = position_.kind_on[square];
    const Bits alike = spare & guide.by_kind[kind];
    if (alike == 0) return 0;
    return Bit<Bits>(Cheapest(alike, [&](Square from) {
      return Remoteness(kind, from, square) + (Has(room_, from) ? kBlur : 0);
    }));
  }

  // Places as many of each kind as are missing, from those of the guide's
  // `spare` pieces that may stay where they are. Returns the rest.
  Homeless KeepInPlace(const Position<Bits>& guide, Bits spare) {
    Homeless missing;
    for (const Kind kind : Each(rules_.kinds)) {
      missing.insert(
          missing.end(),
          memory_.enemies[kind] - Count(position_.Pieces(enemy_, kind)),
          {kind, kNoSquare});
    }
    const auto claim = [&](Bits squares) {
      if ((squares & spare) == 0) return kNoSquare;
      const Square square = RandomSquare(squares & spare, random_);
      spare ^= Bit<Bits>(square);
      return square;
    };
    for (auto& [kind, square] : missing) {
      square = claim(guide.by_kind[kind] & room_);
      if (square == kNoSquare) square = claim(guide.by_kind[kind]);
    }
    // The guide may have a promotion that has not come to light.
    for (auto& [kind, square] : missing) {
      if (square != kNoSquare) continue;
      square = claim(guide.PiecesOf(
          enemy_, rules_.pieces[kind].promotes_to & ~rules_.royals));
      if (square != kNoSquare) kind = guide.kind_on[square];
    }
    std::erase_if(missing, [&](const auto& piece) {
      const bool stays = piece.second != kNoSquare && Has(room_, piece.second);
      if (stays) Place(piece.first, piece.second);
      return stays;
    });
    return missing;
  }

  // Something blocks each pawn that cannot move, and stands where it captured.
  void FillKnownSquares() {
    const Bits captors = rules_.rifles == 0 ? memory_.lost & room_ : 0;
    const Bits blockers = Fog<Bits>::Blockers(position_, us_, memory_.seen);
    Bits fixed = 0;
    for (const Bits squares : {blockers, captors}) {
      fixed |= squares;
      for (const Square to : Each(squares & position_.vacant())) {
        if ((Hidden() & ~fixed) != 0) Move(Arrival(Hidden() & ~fixed, to), to);
      }
    }
  }

  // The one of `pieces` that has most likely gone to a square.
  Square Arrival(Bits pieces, Square to) {
    constexpr int kOutOfPlace = 64;
    return Cheapest(pieces, [&](Square from) {
      const Kind kind = position_.kind_on[from];
      const bool attacks = Has(ReachOf(tables_, tables_.piece(enemy_, kind),
                                       from, position_.occupied())
                                   .capture,
                               to);
      const bool captured = attacks && Has(memory_.lost, to);
      return (captured ? -RandomIndex(random_, kBlur)
                       : Remoteness(kind, from, to)) +
             (Has(Habitat(kind), to) ? 0 : kOutOfPlace);
    });
  }

  int MovesMissed() const {
    if (observation_.choices.empty()) return 0;
    ActionList moves;
    Visibility<Bits>::Tries(world_, moves);
    if (std::ranges::equal(moves, observation_.choices)) return 0;
    const auto shared = std::ranges::count_if(
        observation_.choices,
        [&](Action move) { return moves.contains(move); });
    return static_cast<int>(moves.size() + observation_.choices.size() -
                            2 * shared);
  }

  int Faults() const {
    const bool ended =
        !observation_.over && SpecialEnding<Bits>(position_).over();
    return Count(Fog<Bits>::Sight(position_, us_) ^ memory_.seen) +
           MovesMissed() + (ended ? 1 : 0);
  }

  const Observation<Bits>& observation_;
  const GameState<Bits>& world_;
  MagicPosition<Bits>& position_;
  const Tables<Bits>& tables_;
  const Color us_;
  const Color enemy_;
  const SideRules& rules_;
  const FogMemory<Bits>& memory_;
  const Bits fog_;
  const Bits room_;  // Where in it an enemy would stay unseen.
  Random& random_;
};

// The enemies that stand as in `guide` keep its rights for unmoved pieces.
template <typename Bits>
void InheritRights(const Position<Bits>& guide, Color enemy,
                   Position<Bits>& position) {
  for (const Square square :
       Each(guide.by_color[enemy] & position.by_color[enemy])) {
    if (guide.kind_on[square] != position.kind_on[square]) continue;
    position.castling |= guide.castling & Bit<Bits>(square);
    position.gates |= guide.gates & Bit<Bits>(square);
  }
  internal::TidyCastling(position);
}

template <typename Bits>
Position<Bits> ArmyAtStart(const GameState<Bits>& view, Color color) {
  const Setup& model = view.variant->model_start();
  Position<Bits> army(*view.position().tables);
  for (const Square square : Each(model.Find(color, kAllKinds)))
    army.Put(color, model.board[square].kind, square);
  army.castling = static_cast<Bits>(model.castling);
  army.gates = static_cast<Bits>(model.gates);
  return army;
}

template <typename Bits>
int StirsFor(const Observation<Bits>& observation, const Position<Bits>& army) {
  const Color team = observation.team;
  int missing = Count(army.pieces());
  for (const int count : observation.view.fog.memories[team].enemies)
    missing -= count;
  const int plies = observation.view.position().ply();
  // Half of all pieces that are drawn cannot move.
  return std::min(
      2 * ((plies + (team == kBlack ? 1 : 0)) / 2 + std::abs(missing)),
      kMostStirs);
}

}  // namespace

template <typename Bits>
GameState<Bits> FogBuilder<Bits>::Guess(const Observation<Bits>& observation,
                                        Random& random) {
  const Color enemy = Other(observation.team);
  const Position<Bits> guide = ArmyAtStart(observation.view, enemy);
  GameState<Bits> world = observation.view;
  for (int guess = 1;; ++guess) {
    FogFiller<Bits> filler(observation, world, random);
    filler.Fill(guide);
    filler.Stir(StirsFor(observation, guide));
    if (filler.Settle() || guess == kGuesses) break;
    world = observation.view;
  }
  InheritRights<Bits>(guide, enemy, world.position());
  world.fog.Open(world.position(), enemy, world.variant->model_start());
  return world;
}

template <typename Bits>
typename WorldBuilder<Bits>::Mended FogBuilder<Bits>::Mend(
    const Observation<Bits>& observation, const GameState<Bits>& donor,
    Random& random) {
  const Color team = observation.team;
  typename WorldBuilder<Bits>::Mended mended{observation.view, false};
  GameState<Bits>& world = mended.world;
  FogFiller<Bits> filler(observation, world, random);
  filler.Fill(donor.position());
  mended.fits = filler.Settle();
  Position<Bits>& position = world.position();
  InheritRights<Bits>(donor.position(), Other(team), position);
  FogMemory<Bits>& memory = world.fog.memories[Other(team)];
  memory = donor.fog.memories[Other(team)];
  for (const Kind kind : Each(position.rules(team).kinds))
    memory.enemies[kind] = Count(position.Pieces(team, kind));
  world.fog.Look(position, Other(team));
  return mended;
}

template struct FogBuilder<Bits64>;
template struct FogBuilder<Bits128>;
template struct FogBuilder<Bits256>;

}  // namespace wildzero
