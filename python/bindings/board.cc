#include <nanobind/stl/array.h>
#include <nanobind/stl/pair.h>

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "engine/notation/announcement.h"
#include "engine/notation/move_entry.h"
#include "engine/notation/move_text.h"
#include "engine/notation/pgn.h"
#include "engine/util/text.h"
#include "engine/variants/start.h"
#include "python/bindings/bindings.h"

namespace wildzero {
namespace {

using nb::literals::operator""_a;
using Self = const Board&;

const char* TeamName(Color team) { return team == kWhite ? "white" : "black"; }

void Begin(Board* board, nb::handle given,
           const std::optional<std::string>& fen,
           std::optional<uint64_t> seed) {
  const PyVariant variant = PyVariant::From(given, seed);
  Random random(SeedOr(seed));
  const std::string start = fen ? *fen : DrawStart(*variant.get(), random);
  new (board) Board{variant, Checked(Playthrough::From(variant.get(), start))};
}

std::string Fen(Self board, std::optional<std::string_view> seen_by) {
  const Game& game = board.play.game();
  if (!seen_by) return FenOf(game);
  for (const Color team : kColors) {
    if (*seen_by == TeamName(team)) return FenOf(*game.ViewOf(team));
  }
  throw nb::value_error("seen_by is 'white' or 'black'");
}

std::vector<std::string> History(Self board, bool san) {
  std::vector<std::string> moves;
  const std::unique_ptr<Game> game = board.play.start().Clone();
  for (const Action action : board.play.actions()) {
    moves.push_back((san ? SanText : CoordinateText)(*game, action));
    game->Apply(action);
  }
  return moves;
}

void Pop(Board& board) {
  const size_t actions = board.play.actions().size();
  if (actions == 0) throw nb::index_error("no move has been played");
  board.play = Rewound(board.play, actions - 1);
}

bool Attempt(Board& board, std::string_view move) {
  const Game& game = board.play.game();
  const Action action = Checked(ParseChoice(game, move));
  board.play.Apply(action);
  return !action.refused();
}

ActionList ChoicesOf(const Game& game) {
  if (game.at_chance() || game.outcome().over()) return {};
  return game.Choices();
}

nb::dict Chances(Self board) {
  const Game& game = board.play.game();
  nb::dict chances;
  if (!game.at_chance()) return chances;
  for (const Action outcome : game.Legal())
    chances[nb::cast(CoordinateText(game, outcome))] =
        game.Probability(outcome);
  return chances;
}

std::pair<std::vector<FeatureIndex>, std::vector<std::array<int, 3>>> Features(
    Self board) {
  const Game& game = board.play.game();
  const ActionList choices = ChoicesOf(game);
  Inputs inputs;
  std::vector<MoveFeatures> encoded(choices.size());
  board.variant.encoder().Encode(game, inputs, {choices.begin(), choices.end()},
                                 encoded.data());
  std::vector<FeatureIndex> rows(inputs.used().begin(), inputs.used().end());
  std::erase(rows, 0);
  std::vector<std::array<int, 3>> moves;
  for (const auto [from, to, feature] : encoded)
    moves.push_back({from, to, feature});
  return {rows, moves};
}

void BindMoves(nb::class_<Board>& board) {
  const auto rename = [](decltype(SanText)* write) {
    return [write](Self self, std::string_view move) {
      const Game& game = self.play.game();
      return write(game, Checked(ParseAction(game, move)));
    };
  };
  board
      .def("legal_moves",
           [](Self self) {
             const Game& game = self.play.game();
             return self.variant.Names(game, game.Legal());
           })
      .def("choices",
           [](Self self) {
             const Game& game = self.play.game();
             return self.variant.Names(game, ChoicesOf(game));
           })
      .def("chances", Chances)
      .def(
          "push",
          [](Board& self, std::string_view move) {
            Check(PlayText(self.play, move));
          },
          "move"_a)
      .def("attempt", Attempt, "move"_a)
      .def("pop", Pop)
      .def("san", rename(SanText), "move"_a)
      .def("coordinates", rename(CoordinateText), "move"_a)
      .def("history", History, "san"_a = false);
}

void BindState(nb::class_<Board>& board) {
  const auto outcome = [](Self self) { return self.play.game().outcome(); };
  board.def_prop_ro("variant", [](Self self) { return self.variant; })
      .def_prop_ro(
          "turn",
          [](Self self) { return TeamName(self.play.game().chooser()); })
      .def("fen", Fen, "seen_by"_a = nb::none())
      .def("is_check",
           [](Self self) {
             return self.play.game().InCheckOn(self.play.game().board());
           })
      .def("is_over", [=](Self self) { return outcome(self).over(); })
      .def("result",
           [=](Self self) { return ResultText(outcome(self).result); })
      .def("ending",
           [=](Self self) { return EndingText(outcome(self).ending); })
      .def("announcement",
           [](Self self) { return AnnouncementOf(self.play.game()); })
      .def("pgn",
           [=](Self self) {
             return WritePgn(self.play, outcome(self).result, {}, "");
           })
      .def("features", Features);
}

}  // namespace

Playthrough CopyOf(const Playthrough& play) {
  return Rewound(play, play.actions().size());
}

Action ChoiceNamed(const Game& game, std::string_view move) {
  const Action action = Checked(ParseChoice(game, move));
  const ActionList choices = ChoicesOf(game);
  if (choices.contains(action)) return action;
  if (!choices.contains(action.AsTry()))
    Check(BadInput(Quote(move), " is not among the choices"));
  return action.AsTry();
}

void BindBoard(nb::module_& module) {
  const auto copy = [](Self self) {
    return Board{self.variant, CopyOf(self.play)};
  };
  nb::class_<Board> board(module, "Board");
  board
      .def("__init__", Begin, "variant"_a = "chess", "fen"_a = nb::none(),
           "seed"_a = nb::none())
      .def("__repr__",
           [](Self self) {
             return absl::StrCat("Board('", self.variant.get()->name(), "', '",
                                 FenOf(self.play.game()), "')");
           })
      .def("copy", copy)
      .def("__copy__", copy)
      .def("__deepcopy__",
           [copy](Self self, nb::handle /*memo*/) { return copy(self); });
  BindMoves(board);
  BindState(board);
}

}  // namespace wildzero
