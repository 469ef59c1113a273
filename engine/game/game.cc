#include "engine/game/game.h"

#include "engine/game/game_of.h"

namespace wildzero {

Action Game::RandomAction(Random& random) const {
  const ActionList actions = Legal();
  return actions[RandomIndex(random, actions.size())];
}

template <typename Bits>
std::unique_ptr<Game> MakeGame(const Variant& variant,
                               const Position<Bits>& position) {
  return std::make_unique<PlainGame<Bits>>(variant, PlainState(position));
}

template <typename Bits>
std::unique_ptr<Game> MakeGame(const GameState<Bits>& state) {
  return std::make_unique<GeneralGame<Bits>>(state);
}

template std::unique_ptr<Game> MakeGame(const Variant&,
                                        const Position<Bits64>&);
template std::unique_ptr<Game> MakeGame(const Variant&,
                                        const Position<Bits128>&);
template std::unique_ptr<Game> MakeGame(const Variant&,
                                        const Position<Bits256>&);
template std::unique_ptr<Game> MakeGame(const GameState<Bits64>&);
template std::unique_ptr<Game> MakeGame(const GameState<Bits128>&);
template std::unique_ptr<Game> MakeGame(const GameState<Bits256>&);

}  // namespace wildzero
