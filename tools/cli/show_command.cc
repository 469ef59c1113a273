#include <algorithm>
#include <iostream>
#include <nlohmann/json.hpp>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "engine/game/hidden/visibility.h"
#include "engine/messages/textproto.h"
#include "engine/notation/action_text.h"
#include "engine/notation/announcement.h"
#include "engine/notation/move_entry.h"
#include "engine/notation/move_text.h"
#include "engine/notation/piece_text.h"
#include "engine/util/text.h"
#include "proto/variant.pb.h"
#include "tools/cli/commands.h"
#include "tools/cli/common_flags.h"
#include "tools/cli/console.h"
#include "tools/util/json_text.h"
#include "tools/words/absent_pieces.h"
#include "tools/words/rule_sheet.h"

namespace wildzero {
namespace {

// With only the pieces on `shown`.
std::string Diagram(const Rules& rules, const Setup& setup, SquareSet shown) {
  std::vector<std::string> cells;
  int width = 2;
  for (const Square square : Each(rules.board.All())) {
    const Piece& piece = setup.board[square];
    cells.push_back(
        Has(setup.walls, square) ? "*"
        : piece.empty() || !Has(shown, square)
            ? "."
            : PieceLetter(rules, piece.color, piece.kind, piece.marks));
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

std::string Diagrams(const Game& view) {
  std::vector<std::string> diagrams;
  for (int board = 0; board < view.rules().boards(); ++board) {
    const Rules& rules = view.RulesOf(board);
    const Setup setup = view.Snapshot(board);
    diagrams.push_back(Diagram(rules, setup, ~setup.second_board));
    if (rules.alice)
      diagrams.push_back(Diagram(rules, setup, setup.second_board));
  }
  if (diagrams.size() == 1) return diagrams[0] + "\n";
  std::string text;
  for (int i = 0; i < std::ssize(diagrams); ++i) {
    absl::StrAppend(&text, "Board ", std::string(1, BoardLetter(i)), "\n",
                    diagrams[i], "\n");
  }
  return text;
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
                      game.chooser() != game.mover()
                          ? " picks the opponent's move"
                      : game.memory().wall_due ? " to place a wall"
                                               : " to move",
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
    flags.Switch("--file", as_file_,
                 "Prints only the rules, as one variant file without a parent");
    flags.Json(json_);
  }

  absl::Status Run() override {
    if (!seat_.empty() && FoldName(seat_) != "white" &&
        FoldName(seat_) != "black") {
      return BadUsage("--seat takes white or black");
    }
    ASSIGN_OR_RETURN(const PositionFlags::Choice choice, position_.Choose());
    const bool explains = !choice.given && moves_.empty() && seat_.empty();
    if (as_file_ && (json_ || !explains))
      return BadUsage("--file prints no position, and no JSON; give it alone");
    if (explains && !json_) {
      for (const std::string& warning : AbsentPieceWarnings(*choice.variant))
        Warn(warning);
    }
    if (as_file_) {
      std::cout << PrintTextproto(choice.variant->spec());
      return absl::OkStatus();
    }
    return ShowPosition(choice, explains);
  }

 private:
  struct Option {
    std::string coordinates;
    std::string san;
  };

  absl::Status ShowPosition(const PositionFlags::Choice& choice,
                            bool explains) const {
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
    json_ ? PrintJson(game, *view, explains) : Print(game, *view);
    if (explains && !json_) std::cout << "\n" << RuleSheet(game.variant());
    return absl::OkStatus();
  }

  Color team() const { return FoldName(seat_) == "white" ? kWhite : kBlack; }

  std::vector<std::string> FogSquares(const Game& game) const {
    std::vector<std::string> names;
    for (const Square square : Each(FogOver(game, team())))
      names.push_back(game.rules().board.Name(square));
    return names;
  }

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

  void PrintJson(const Game& game, const Game& view, bool explains) const {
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
    if (game.rules().fog && !seat_.empty()) json["fog"] = FogSquares(game);
    if (explains) {
      for (const auto& [title, entries] : RuleSections(game.variant()))
        json["rules"][title] = entries;
      json["warnings"] = AbsentPieceWarnings(game.variant());
    }
    std::cout << JsonText(json) << "\n";
  }

  void Print(const Game& game, const Game& view) const {
    const TeamRules& teams = game.rules().teams;
    std::cout << Diagrams(view) << "Variant: " << game.variant().name()
              << "\nFEN: " << FenOf(view) << "\n";
    if (game.rules().fog && !seat_.empty())
      std::cout << "Fog: " << absl::StrJoin(FogSquares(game), " ") << "\n";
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
  bool as_file_ = false;
  bool json_ = false;
};

}  // namespace

CommandInfo ShowInfo() {
  return Describe<ShowCommand>(
      "show", "Shows a variant's rules, or a position and its legal moves",
      "crazyhouse --moves \"e4 d5 exd5 Qxd5\"");
}

}  // namespace wildzero
