#include <algorithm>
#include <iostream>
#include <nlohmann/json.hpp>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "engine/notation/action_text.h"
#include "engine/notation/announcement.h"
#include "engine/notation/move_entry.h"
#include "engine/notation/move_text.h"
#include "engine/notation/piece_text.h"
#include "engine/util/text.h"
#include "tools/cli/commands.h"
#include "tools/cli/common_flags.h"
#include "tools/util/json_text.h"

namespace wildzero {
namespace {

std::string Diagram(const Rules& rules, const Setup& setup) {
  std::vector<std::string> cells;
  int width = 2;
  for (const Piece& piece :
       std::span(setup.board).first(rules.board.squares())) {
    cells.push_back(piece.empty() ? "."
                                  : PieceLetter(rules, piece.color, piece.kind,
                                                piece.marks));
    width = std::max(width, static_cast<int>(cells.back().size()) + 1);
  }
  std::string text;
  for (int rank = rules.board.ranks - 1; rank >= 0; --rank) {
    absl::StrAppendFormat(&text, "%3d ", rank + 1);
    for (const Square square : Each(rules.board.Rank(rank)))
      absl::StrAppendFormat(&text, "%*s", width, cells[square]);
    text += "\n";
  }
  text += "    ";
  for (int file = 0; file < rules.board.files; ++file)
    absl::StrAppendFormat(&text, "%*c", width, 'a' + file);
  return text + "\n";
}

// The colour, on the board in play, of the player who chooses.
Color ActingColor(const Game& game) {
  return game.chooser() == game.mover() ? game.side() : Other(game.side());
}

std::string WhoActs(const Game& game) {
  const std::string where =
      game.rules().teams.enabled
          ? absl::StrCat(" on board ",
                         std::string(1, BoardLetter(game.board())))
          : "";
  if (game.at_chance())
    return absl::StrCat("Chance to act for ", ColorName(game.side()), where);
  return absl::StrCat(ColorName(ActingColor(game)),
                      game.chooser() == game.mover()
                          ? " to move"
                          : " picks the opponent's move",
                      where);
}

class ShowCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    position_.Declare(flags);
    flags.List("--moves \"M M\"", moves_,
               "Moves to play first, as coordinates or SAN");
    flags.Text("--seat COLOUR", seat_,
               "Shows only what white or black may know, and the moves that it "
               "may try");
    flags.Json(json_);
  }

  absl::Status Run() override {
    if (!seat_.empty() && FoldName(seat_) != "white" &&
        FoldName(seat_) != "black") {
      return BadUsage("--seat takes white or black");
    }
    ASSIGN_OR_RETURN(const PositionFlags::Choice choice, position_.Choose());
    ASSIGN_OR_RETURN(Playthrough play,
                     Playthrough::From(choice.variant, choice.fen));
    const std::string moves = absl::StrJoin(moves_, " ");
    for (const std::string_view word : SplitWords(moves)) {
      const std::string_view text = WithoutMoveNumber(word);
      if (text.empty()) continue;
      const std::string where =
          absl::StrCat("move ", play.actions().size() + 1);
      RETURN_IF_ERROR(In(where, PlayText(play, text)));
    }
    const Game& game = play.game();
    const std::unique_ptr<Game> view =
        seat_.empty() ? game.Clone() : game.ViewOf(team());
    json_ ? PrintJson(game, *view) : Print(game, *view);
    return absl::OkStatus();
  }

 private:
  struct Option {
    std::string coordinates;
    std::string san;
  };

  Color team() const { return FoldName(seat_) == "white" ? kWhite : kBlack; }

  std::vector<Option> Options(const Game& game) const {
    const bool blind = !seat_.empty() && game.HidesFrom(team());
    std::vector<Option> options;
    if (blind && (game.chooser() != team() || game.outcome().over()))
      return options;
    for (const Action action : blind ? game.Choices() : game.Legal()) {
      const std::string coordinates = CoordinateText(game, action);
      options.push_back(
          {coordinates, blind ? coordinates : SanText(game, action)});
    }
    return options;
  }

  void PrintJson(const Game& game, const Game& view) const {
    std::vector<std::string> legal;
    Json san = Json::object();
    for (const Option& option : Options(game)) {
      legal.push_back(option.coordinates);
      san[option.coordinates] = option.san;
    }
    Json json = Json::object();
    json["variant"] = game.variant().name();
    json["fen"] = FenOf(view);
    json["actor"] = game.at_chance()
                        ? "chance"
                        : absl::AsciiStrToLower(ColorName(ActingColor(game)));
    json["board"] = std::string(1, BoardLetter(game.board()));
    json["legal"] = legal;
    json["san"] = san;
    json["result"] = ResultText(game.outcome().result);
    json["points"] = game.outcome().points();
    json["umpire"] = AnnouncementOf(game);
    std::cout << JsonText(json) << "\n";
  }

  void Print(const Game& game, const Game& view) const {
    const TeamRules& teams = game.rules().teams;
    for (int board = 0; board < game.rules().boards(); ++board) {
      if (teams.enabled) std::cout << "Board " << BoardLetter(board) << "\n";
      std::cout << Diagram(view.RulesOf(board), view.Snapshot(board)) << "\n";
    }
    std::cout << "Variant: " << game.variant().name()
              << "\nFEN: " << FenOf(view) << "\n";
    if (!AnnouncementOf(game).empty())
      std::cout << "Umpire: " << AnnouncementOf(game) << "\n";
    if (const Outcome outcome = game.outcome(); outcome.over()) {
      std::cout << "Result: " << ResultText(outcome.result) << ", by "
                << EndingText(outcome.ending)
                << (teams.bonus_points
                        ? absl::StrCat("; points: ", outcome.points())
                        : "")
                << "\n";
      return;
    }
    const std::vector<Option> options = Options(game);
    std::cout << WhoActs(game);
    if (!options.empty()) std::cout << ", from " << options.size() << ":";
    for (const Option& option : options) std::cout << " " << option.san;
    std::cout << "\n";
  }

  PositionFlags position_;
  std::vector<std::string> moves_;
  std::string seat_;
  bool json_ = false;
};

}  // namespace

CommandInfo ShowInfo() {
  return Describe<ShowCommand>("show", "Shows a position and its legal moves",
                               "crazyhouse --moves \"e4 d5 exd5 Qxd5\"");
}

}  // namespace wildzero
