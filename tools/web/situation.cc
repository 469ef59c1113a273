#include "tools/web/situation.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "engine/notation/action_text.h"
#include "tools/web/turn_of.h"
#include "tools/words/rule_words.h"

namespace wildzero {
namespace {

bool Offers(const ActionList& choices, Action::Type type) {
  return std::ranges::count(choices, type, &Action::type) > 0;
}

bool MustCapture(const Game& game, const ActionList& choices) {
  return game.rules().sides[game.side()].must_capture &&
         std::ranges::any_of(choices, [](Action move) {
           return move.captures() || move.captures_on_the_way();
         });
}

std::string RollInstructions(const Game& game, const ActionList& choices) {
  const Turn turn = TurnOf(game);
  if (turn.picked)
    return "The opponent picked the marked piece; you say where it goes.";
  const KindSet face = game.rules().dice[turn.roll];
  const std::string demanded = FaceWords(game.rules(), face);
  const bool obeys = std::ranges::any_of(
      choices, [&](Action choice) { return Has(face, choice.piece()); });
  std::string words = obeys ? absl::StrCat("Move ", demanded)
                            : absl::StrCat("There is no move for ", demanded,
                                           ", so move any piece");
  words += turn.worst ? " for your opponent, as badly as you can." : ".";
  if (Offers(choices, Action::kPick))
    words +=
        " An intelligent or ringed piece is only picked; its owner moves it.";
  return words;
}

// The board whose position ended the game, unless both did.
std::optional<int> DecidingBoard(const Playthrough& play, Outcome outcome) {
  const Game& game = play.game();
  if (!game.rules().teams.enabled) return 0;
  const bool stuck = outcome.ending == Ending::kStalemate;
  if (outcome.ending == Ending::kMoveCap ||
      (stuck && outcome.result == Result::kDraw))
    return std::nullopt;
  if (outcome.ending == Ending::kTime) return game.board();
  // Where nobody waits, a lack of moves is judged on the victim's own turn.
  const bool judged_in_turn = !game.rules().teams.waiting &&
                              (stuck || outcome.ending == Ending::kCheckmate);
  return judged_in_turn || play.actions().empty()
             ? game.board()
             : play.actions().back().board();
}

std::string Extinction(const Rules& rules, const Setup& setup) {
  for (const Color color : {Other(setup.side), setup.side}) {
    for (const ExtinctionRule& rule : rules.sides[color].extinctions) {
      int count = Count(setup.Find(color, rule.kinds));
      for (const Kind kind : Each(rule.kinds))
        count += setup.hands[color][kind];
      if (count > rule.at_most) continue;
      return absl::StrCat(ColorName(color), " has ",
                          ExtinctionWords(rules, color, rule), " left");
    }
  }
  return std::string(EndingText(Ending::kExtinction));
}

// For an ending that is usually a draw: who has won it, if anybody has.
std::string Decision(const Rules& rules, Outcome outcome) {
  if (outcome.result == Result::kDraw || rules.teams.enabled) return "";
  const std::string_view winner =
      ColorName(outcome.result == Result::kWhiteWins ? kWhite : kBlack);
  const Verdict verdict =
      outcome.ending == Ending::kRepetition && rules.repeater != Verdict::kDraws
          ? rules.repeater
          : rules.tiebreak;
  if (verdict == Verdict::kMorePointsWin)
    return absl::StrCat(", and ", winner, " has more points");
  if (verdict == Verdict::kFewerPiecesWin)
    return absl::StrCat(", and ", winner, " has fewer pieces");
  return absl::StrCat(", which ", winner, " wins in this variant");
}

// Of an ending that is usually a draw.
std::string Deadlock(const Rules& rules, const Setup& setup, Ending ending) {
  switch (ending) {
    case Ending::kRepetition:
      return absl::StrCat("The same position has occurred ", rules.repetitions,
                          " times");
    case Ending::kQuietMoves:
      return absl::StrCat("Each side has made ", rules.quiet_plies / 2,
                          " moves without progress, such as a capture");
    case Ending::kDeadMaterial:
      return "Neither side has the pieces to win";
    case Ending::kMoveCap:
      return "The game has reached the limit on its length";
    case Ending::kPasses:
      return "Both sides have passed";
    case Ending::kFullBoard:
      return "The board is full";
    case Ending::kFacingKings:
      return "The kings have been left facing each other";
    case Ending::kCounting:
      return absl::StrCat("The count has passed ", setup.memory.count_limit / 2,
                          " moves");
    default:
      return absl::StrCat("The game has ended by ", EndingText(ending));
  }
}

std::string Cause(const Game& game, Outcome outcome, int board) {
  const Rules& rules = game.RulesOf(board);
  const Setup setup = game.Snapshot(board);
  const bool drawn = outcome.result == Result::kDraw;
  const Color winner =
      OnBoard(board, outcome.result == Result::kWhiteWins ? kWhite : kBlack);
  const std::string_view stuck = ColorName(setup.side);
  const std::string_view odd =
      !drawn && winner == setup.side ? ", which wins in this variant" : "";
  const Color last_mover =
      setup.memory.mid_turn() ? setup.side : Other(setup.side);
  switch (outcome.ending) {
    case Ending::kCheckmate:
      return absl::StrCat(stuck, " is checkmated", odd);
    case Ending::kStalemate:
      if (drawn && rules.teams.enabled) return "Nobody has a move";
      return absl::StrCat(stuck, " has no legal move", odd);
    case Ending::kKingLost:
      return absl::StrCat(ColorName(Other(winner)), " has lost its king");
    case Ending::kChecks:
      return absl::StrCat(ColorName(winner), " has given check number ",
                          rules.sides[winner].checks_to_win);
    case Ending::kGoal:
      return absl::StrCat(drawn ? "Each side" : ColorName(winner),
                          " has reached the goal");
    case Ending::kExtinction:
      return Extinction(rules, setup);
    case Ending::kBareKing:
      return absl::StrCat(ColorName(Other(winner)), " has only its king left");
    case Ending::kPerpetualCheck:
      return absl::StrCat(ColorName(Other(winner)), " gave perpetual check");
    case Ending::kPerpetualChase:
      return absl::StrCat(ColorName(Other(winner)), " kept chasing one piece");
    case Ending::kConnection:
      return absl::StrCat(
          ColorName(last_mover), " has connected its pieces",
          drawn || winner == last_mover ? "" : ", which loses in this variant");
    case Ending::kCastling:
      return setup.memory.last_move.castles() && winner == last_mover
                 ? absl::StrCat(ColorName(winner), " has castled")
                 : absl::StrCat(ColorName(Other(winner)),
                                " has lost the right to castle");
    case Ending::kTime:
      return absl::StrCat(stuck, " has run out of ticks");
    default:
      return Deadlock(rules, setup, outcome.ending) + Decision(rules, outcome);
  }
}

std::string StepWords(const Game& game) {
  const Rules& rules = game.rules();
  const PartMemory& memory = game.memory();
  const int moves = game.move_number() == 1 && game.side() == kWhite
                        ? rules.first_turn_moves
                        : rules.sides[game.side()].moves_per_turn;
  return absl::StrJoin(
      ThoseThatHold({
          {moves > 1 && !memory.wall_due,
           absl::StrCat("This is move ", memory.moves_made + 1, " of ", moves,
                        " in ", ColorName(game.side()), "'s turn.")},
          {memory.count_limit > 0,
           absl::StrCat("The count is at ", memory.count / 2, " of ",
                        memory.count_limit / 2, " moves.")},
      }),
      " ");
}

}  // namespace

std::vector<std::string> ExplainControls(const Rules& rules) {
  const auto either = [&](const auto& holds) {
    return std::ranges::any_of(rules.sides, holds);
  };
  const auto castles_onto_rook = [](const SideRules& side) {
    return side.castling.HasChoiceOfSquares() || side.castling.king_takes_rook;
  };
  return ThoseThatHold({
      {either([](const SideRules& side) { return side.goal.region != 0; }),
       "Flags mark the goal."},
      {either(castles_onto_rook), "To castle, move the king onto its rook."},
      {either(&SideRules::drops),
       "To drop a piece, choose it in your hand and then its square."},
      {rules.has_gates, "A marked corner shows a piece that has yet to move."},
      {rules.alice, "A faint piece stands on the other board."},
  });
}

std::string Instructions(const Game& game) {
  if (game.at_chance()) return "It is up to chance; choose how that falls.";
  if (game.memory().wall_due) {
    return absl::StrCat("Choose a marked square for the ",
                        WallName(game.rules()), ".");
  }
  const ActionList choices = game.Choices();
  const bool may_pass = Offers(choices, Action::kPass);
  if ((may_pass || Offers(choices, Action::kRest)) && choices.size() == 1) {
    return game.rules().teams.waiting
               ? "There is no legal move, so wait for the other board."
               : "There is no legal move, so pass.";
  }
  std::vector<std::string> sentences;
  if (game.InCheckOn(game.board()))
    sentences.push_back(absl::StrCat(ColorName(game.side()), " is in check."));
  if (TurnOf(game).roll != Turn::kUnrolled)
    sentences.push_back(RollInstructions(game, choices));
  if (MustCapture(game, choices))
    sentences.emplace_back("A marked piece must capture.");
  if (game.rules().hides_enemies && !game.rules().fog)
    sentences.emplace_back("Try moves until the umpire allows one.");
  if (Offers(choices, Action::kWall)) {
    sentences.push_back(absl::StrCat("Move, or choose a marked square for the ",
                                     WallName(game.rules()), "."));
  }
  if (may_pass)
    sentences.emplace_back(
        "Your team has more ticks, so you may wait instead of moving.");
  return absl::StrJoin(sentences, " ");
}

bool IsRestricted(const Game& game) {
  return TurnOf(game).roll != Turn::kUnrolled ||
         MustCapture(game, game.Choices());
}

std::string SeriesWords(const Game& game) {
  if (game.outcome().over()) return "";
  if (!game.rules().progressive) return StepWords(game);
  const Turn turn = TurnOf(game);
  return absl::StrCat("Turn ", turn.number, " of at most ",
                      game.rules().last_turn, ": ", ColorName(game.side()),
                      " has ", turn.moves_left, " of ", turn.number,
                      turn.number == 1 ? " move" : " moves", " left.");
}

std::string EndingWords(const Playthrough& play, Outcome outcome) {
  if (!outcome.over()) return "";
  const TeamRules& teams = play.game().rules().teams;
  const std::optional<int> board = DecidingBoard(play, outcome);
  std::string words = Cause(play.game(), outcome, board.value_or(0));
  if (teams.enabled && board)
    absl::StrAppend(&words, " on board ", std::string(1, BoardLetter(*board)));
  if (!teams.enabled || outcome.points() == 0) return words + ".";
  return absl::StrCat(words, ". The winners score ", outcome.points(),
                      outcome.points() == 1 ? " point." : " points.");
}

}  // namespace wildzero
