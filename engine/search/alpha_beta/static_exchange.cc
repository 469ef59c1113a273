#include "engine/search/alpha_beta/static_exchange.h"

#include <algorithm>
#include <vector>

#include "engine/game/game.h"
#include "engine/game/plain_state.h"
#include "engine/notation/game_fen.h"
#include "engine/rules/attack_maps.h"

namespace wildzero {
namespace {

constexpr int kOpenings = 6;
constexpr int kOpeningPlies = 16;
constexpr Score kLeastWorth = 10;
constexpr Score kRoyalWorth = 10000;

template <typename Bits>
std::vector<Position<Bits>> RandomOpenings(const Variant& variant,
                                           Random& random) {
  std::vector<Position<Bits>> positions;
  const auto start = NewGame(variant, variant.start_fen());
  for (int i = 0; i < kOpenings && start.ok(); ++i) {
    const std::unique_ptr<Game> game = (*start)->Clone();
    for (int ply = 0; ply < kOpeningPlies && !game->Legal().empty(); ++ply) {
      positions.push_back(
          std::get<const PlainState<Bits>*>(game->state())->position());
      game->Apply(game->RandomAction(random));
    }
  }
  return positions;
}

// One where a new piece of the side to move is safe, or kNoSquare.
template <typename Bits>
Square RandomSquare(const Position<Bits>& position, Kind kind, Random& random) {
  const PieceRules& piece = position.rules(position.side).pieces[kind];
  Bits free = static_cast<Bits>(piece.region & ~piece.promotion_region) &
              ~position.occupied() & ~AttackMap(position, Other(position.side));
  if (free == 0) return kNoSquare;
  for (int skipped = RandomIndex(random, Count(free)); skipped > 0; --skipped)
    free &= free - 1;
  return First(free);
}

Score Median(std::vector<Score>& scores) {
  if (scores.empty()) return 0;
  const auto middle = scores.begin() + std::ssize(scores) / 2;
  std::ranges::nth_element(scores, middle);
  return *middle;
}

}  // namespace

template <typename Bits>
StaticExchange<Bits>::StaticExchange(const Variant& variant,
                                     Evaluator& evaluator) {
  Inputs inputs;
  const auto evaluate = [&](const Position<Bits>& position) {
    evaluator.encoder().WriteInputs(position, AttackMaps<Bits>(position),
                                    inputs);
    return ScoreOf(evaluator.Value(inputs));
  };
  Random random(1);
  std::array<std::array<std::vector<Score>, kMaxKinds>, 2> gains;
  for (const Position<Bits>& position : RandomOpenings<Bits>(variant, random)) {
    const SideRules& rules = position.rules(position.side);
    const Score before = evaluate(position);
    for (const Kind kind : Each(rules.kinds & ~rules.royals)) {
      const Square square = RandomSquare(position, kind, random);
      if (square == kNoSquare) continue;
      Position<Bits> richer = position;
      richer.Put(position.side, kind, square);
      gains[position.side][kind].push_back(evaluate(richer) - before);
    }
  }
  for (const Color color : kColors) {
    for (Kind kind = 0; kind < kMaxKinds; ++kind) {
      values_[color][kind] =
          Has(variant.rules().sides[color].royals, kind)
              ? kRoyalWorth
              : std::max(Median(gains[color][kind]), kLeastWorth);
    }
  }
}

template <typename Bits>
Score StaticExchange<Bits>::Material(const Position<Bits>& position,
                                     Color color) const {
  Score total = 0;
  for (const Kind kind : Each(position.rules(color).kinds))
    total += PieceValue(color, kind) * Count(position.Pieces(color, kind));
  return total;
}

template <typename Bits>
Score StaticExchange<Bits>::Gain(const Position<Bits>& position,
                                 Action move) const {
  const Color us = position.side;
  if (move.captures() && position.rules(us).captures_explode) {
    Position<Bits> after = position;
    MovePieces(after, move);
    return Material(after, us) - Material(position, us) -
           Material(after, Other(us)) + Material(position, Other(us));
  }
  const Score promotion =
      PieceValue(us, move.arriving()) - PieceValue(us, move.piece());
  if (!move.captures()) return promotion;
  const Square square = move.type() == Action::kCapture
                            ? move.to()
                            : Square{position.en_passant_victim};
  const Color owner = position.ColorOn(square);
  const Score victim = PieceValue(owner, position.kind_on[square]);
  return promotion + (owner == us ? -victim : victim);
}

template <typename Bits>
Square StaticExchange<Bits>::Cheapest(const Position<Bits>& position,
                                      Color color, Bits pieces) const {
  Square cheapest = First(pieces);
  for (const Square square : Each(pieces)) {
    if (PieceValue(color, position.kind_on[square]) <
        PieceValue(color, position.kind_on[cheapest]))
      cheapest = square;
  }
  return cheapest;
}

template <typename Bits>
bool StaticExchange<Bits>::Loses(const Position<Bits>& position, Action move,
                                 Score gain) const {
  const Color us = position.side;
  // An explosion leaves nothing to take back.
  // Nor does a shot.
  if (position.rules(us).captures_explode || Shoots(position.rules(us), move))
    return gain < 0;
  // Trading one piece for a slightly cheaper one is no loss.
  Score balance = gain + std::min(PieceValue(us, move.piece()), gain) / 4;
  Score exposed = PieceValue(us, move.arriving());
  Bits occupied = position.occupied() & ~Bit<Bits>(move.from());
  for (Color turn = Other(us);; turn = Other(turn)) {
    // Either side stops once it is ahead.
    if ((balance < 0) == (turn != us)) return balance < 0;
    const Bits attackers =
        Attackers(position, move.to(), turn, occupied) & occupied;
    if (attackers == 0) return balance < 0;
    const Square from = Cheapest(position, turn, attackers);
    balance += turn == us ? exposed : -exposed;
    exposed = PieceValue(turn, position.kind_on[from]);
    occupied ^= Bit<Bits>(from);
  }
}

template class StaticExchange<Bits64>;
template class StaticExchange<Bits128>;
template class StaticExchange<Bits256>;

}  // namespace wildzero
