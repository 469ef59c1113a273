#include "tools/web/typed_move.h"

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "engine/notation/game_fen.h"
#include "engine/notation/move_text.h"
#include "engine/util/status.h"
#include "engine/util/text.h"
#include "tools/web/story.h"
#include "tools/words/rule_words.h"

namespace wildzero {
namespace {

// Without the board, and the signs that a blind player cannot know to be right.
std::string Essence(const Game& game, std::string_view text) {
  ConsumeBoard(game, text);
  std::string essence = absl::StrReplaceAll(text, {{"0-0-0", "OOO"},
                                                   {"0-0", "OO"},
                                                   {"e.p.", ""},
                                                   {"x", ""},
                                                   {"-", ""},
                                                   {"=", ""},
                                                   {" ", ""}});
  if (!absl::StrContains(essence, ':'))
    essence.erase(essence.find_last_not_of("+#!?") + 1);
  return essence;
}

// As coordinates, and in SAN with any part of the origin.
std::vector<std::string> Spellings(const Game& game, Action tried) {
  std::vector<std::string> spellings = {
      Essence(game, CoordinateText(game, tried)),
      Essence(game, ChoiceText(game, tried, /*blind=*/true))};
  if (!tried.is_move() || tried.castles()) return spellings;
  const Rules& rules = game.rules();
  const std::string& letter = rules.kinds[tried.piece()].letter;
  const std::string piece = letter == "P" ? "" : letter;
  const std::string to = rules.board.Name(tried.to());
  if (tried.type() == Action::kDrop) {
    if (tried.marks() == 0) spellings.push_back(absl::StrCat(piece, "@", to));
    return spellings;
  }
  const std::string from = rules.board.Name(tried.from());
  const std::string end =
      to + (tried.promotes() ? rules.kinds[tried.arriving()].letter : "");
  spellings.push_back(absl::StrCat(piece, from.substr(0, 1), end));
  if (!piece.empty()) spellings.push_back(piece + from.substr(1) + end);
  // A pawn that changes its file names the one that it leaves.
  if (!piece.empty() || from[0] == to[0]) spellings.push_back(piece + end);
  return spellings;
}

// Case matters only where it tells the b-pawn from a bishop.
std::vector<Action> MatchingTries(const Game& game, std::string_view text) {
  const std::string typed = Essence(game, text);
  std::vector<Action> exact;
  std::vector<Action> loose;
  for (const Action tried : game.Choices()) {
    const std::vector<std::string> spellings = Spellings(game, tried);
    const auto is_like = [&](const std::string& spelling) {
      return absl::EqualsIgnoreCase(spelling, typed);
    };
    if (std::ranges::count(spellings, typed) > 0) exact.push_back(tried);
    if (std::ranges::any_of(spellings, is_like)) loose.push_back(tried);
  }
  return exact.empty() ? loose : exact;
}

// A wall may be named as the page names it, and one that is due by its square.
std::optional<Action> WallOrPass(const Game& game, std::string_view text) {
  for (const Action choice : game.Choices()) {
    if (choice.type() != Action::kWall && choice.type() != Action::kRest)
      continue;
    if (absl::EqualsIgnoreCase(text, ChoiceText(game, choice, false)) ||
        (game.memory().wall_due &&
         text == game.rules().board.Name(choice.to())))
      return choice;
  }
  return std::nullopt;
}

absl::StatusOr<Action> ReadTry(const Game& game, std::string_view text) {
  if (std::string_view rest = text; ConsumeBoard(game, rest) != game.board())
    return BadInput(Quote(text),
                    " is out of turn: the other board is to move.");
  const std::vector<Action> tries = MatchingTries(game, text);
  if (tries.empty())
    return BadInput(Quote(text), " is not one of the moves that you can try.");
  if (tries.size() == 1) return tries[0];
  std::vector<std::string> names;
  for (const Action tried : tries)
    names.push_back(ChoiceText(game, tried, /*blind=*/true));
  return BadInput(Quote(text), " is ambiguous; it could be ",
                  Listed(names, "or"), ".");
}

}  // namespace

absl::StatusOr<Action> ReadTypedMove(const Game& game, std::string_view text) {
  text = absl::StripAsciiWhitespace(text);
  if (const std::optional<Action> named = WallOrPass(game, text)) return *named;
  if (!game.at_chance() && game.HidesFrom(game.chooser()))
    return ReadTry(game, text);
  const absl::StatusOr<Action> action = ParseAction(game, text);
  if (action.ok()) return action;
  // The person has the position in sight.
  return BadInput(absl::StrReplaceAll(action.status().message(),
                                      {{" in " + FenOf(game), ""}}));
}

}  // namespace wildzero
