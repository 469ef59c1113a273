// How games are won and drawn.
#include <array>

#include "absl/strings/str_cat.h"
#include "proto/variant.pb.h"
#include "tools/words/rule_words.h"

namespace wildzero {
namespace {

// Follows "A side that ...".
std::string_view VerdictWords(Verdict verdict) {
  constexpr std::array kWords = {"draws.",
                                 "loses.",
                                 "wins.",
                                 "wins with fewer pieces, or loses with more.",
                                 "wins with more points, or loses with fewer.",
                                 "ends the game as a win for Black.",
                                 "ends the game as a win for White."};
  return kWords[static_cast<int>(verdict)];
}

Sentences GoalWords(const Rules& rules, const GoalRules& goal) {
  if (goal.region == 0) return {};
  const std::string names = KindNames(rules, goal.kinds);
  const std::string bringing = absl::StrCat(
      "Bringing ",
      goal.count == 1 ? WithArticle(names)
                      : absl::StrCat(goal.count, " pieces (", names, ")"),
      " to the goal", OnRegion(rules, goal.region), " wins",
      goal.safe ? ", if it is safe there" : "",
      goal.reply ? "; Black draws by arriving straight after White." : ".");
  return ThoseThatHold({
      {true, bringing},
      {goal.held, goal.safe
                      ? "If it is attacked there, it must outlast the reply."
                      : "It must outlast the reply there."},
      {goal.blocked, "One piece is enough once the goal has no empty square."},
      {goal.tie_draws, "If both sides have arrived, it is a draw."},
  });
}

std::string ConnectionWords(const proto::Connection& rule) {
  const std::string pieces =
      rule.pieces().empty()
          ? "pieces"
          : absl::StrCat("pieces (", AnyOfNames(rule.pieces()), ")");
  const std::string along = absl::StrCat(
      ", along ",
      Listed(ThoseThatHold({{rule.along_ranks(), "a rank"},
                            {rule.along_files(), "a file"},
                            {rule.along_diagonals(), "a diagonal"}}),
             "or"),
      ",");
  const Sentences pattern = ThoseThatHold({
      {rule.row() > 0,
       absl::StrCat(rule.row(), " ", pieces, " in a row", along)},
      {rule.line() > 0,
       absl::StrCat(rule.line(), " ", pieces, " on one line", along)},
      {rule.square() > 0, absl::StrCat("a block of ", rule.square(), " by ",
                                       rule.square(), " ", pieces)},
      {true,
       absl::StrCat("a chain of ", pieces, " from ", AnyOfNames(rule.from()),
                    " to ", AnyOfNames(rule.to()), along)},
  });
  return absl::StrCat("A side whose move leaves it with ", pattern[0], " ",
                      VerdictWords(static_cast<Verdict>(rule.verdict())));
}

Sentences RoyalGoals(const Rules& rules, const proto::Win& win, Color color) {
  const SideRules& side = rules.sides[color];
  if (side.royals == 0) return {};
  return ThoseThatHold({
      {side.obeys_check, absl::StrCat("A side that is checkmated ",
                                      VerdictWords(side.checkmated))},
      {!win.mate_needs_check_by().empty(),
       absl::StrCat("A mate is only a draw, unless ",
                    WithArticle(AnyOfNames(win.mate_needs_check_by())),
                    " gave one of the checks in a row that led to it.")},
      {!side.obeys_check,
       "There is no check; a side whose king is captured loses."},
      {rules.sides[Other(color)].captures_explode,
       "A side whose king is blown up loses."},
  });
}

Sentences SideGoals(const Rules& rules, const proto::Win& win, Color color) {
  constexpr std::array kWings = {"", " kingside", " queenside", ""};
  const SideRules& side = rules.sides[color];
  Sentences sentences = RoyalGoals(rules, win, color);
  Append(sentences, GoalWords(rules, side.goal));
  for (const proto::Connection& rule : win.connect())
    sentences.push_back(ConnectionWords(rule));
  Append(
      sentences,
      ThoseThatHold({
          {side.checks_to_win > 0,
           absl::StrCat("Giving check number ", side.checks_to_win, " wins.")},
          {win.castling() != proto::Win::NEITHER,
           absl::StrCat("Castling", kWings[win.castling()],
                        " wins, and losing the right to loses.")},
          {win.bare_king_loses(),
           "A bare king loses, unless it can at once bare the other."},
          {side.perpetual_check_loses, "Perpetual check loses."},
          {win.perpetual_chase_loses(),
           "Perpetual chase loses: repeating a position by threatening on "
           "every "
           "move one piece that is unprotected, or outranks its attacker."},
          {!rules.teams.enabled || side.stalemated != Verdict::kDraws,
           absl::StrCat("A side without a move ",
                        VerdictWords(side.stalemated))},
      }));
  for (const ExtinctionRule& rule : side.extinctions) {
    sentences.push_back(absl::StrCat(
        "A side that has ", ExtinctionWords(rules, color, rule), " left",
        rule.enemy_at_least > 0
            ? absl::StrCat(", while the other has at least ",
                           rule.enemy_at_least, ", ")
            : " ",
        VerdictWords(rule.verdict)));
  }
  return sentences;
}

Sentences CountingWords(const proto::Counting& counting) {
  Sentences limits;
  for (const proto::Counting::Limit& limit : counting.bare_king()) {
    const std::string noun = limit.has_piece() ? limit.piece() : "piece";
    limits.push_back(absl::StrCat(
        limit.moves(), " against ",
        limit.at_least() > 1 ? absl::StrCat(limit.at_least(), " ", noun, "s")
        : limit.has_piece()  ? WithArticle(noun)
                             : "anything else"));
  }
  return ThoseThatHold({
      {counting.moves() > 0,
       absl::StrCat(counting.at_most_pieces() > 0
                        ? absl::StrCat("Once a side is down to ",
                                       counting.at_most_pieces(), " pieces")
                        : "Once no piece can promote",
                    ", the game is drawn after a count of ", counting.moves(),
                    " moves.")},
      {!limits.empty(),
       absl::StrCat("Once no piece can promote, a bare king draws by "
                    "outlasting a count of moves",
                    counting.from_piece_count()
                        ? ", which starts from the number of pieces: "
                        : ": ",
                    Listed(limits), ".")},
  });
}

Sentences TiebreakWords(const Rules& rules) {
  const Verdict verdict = rules.tiebreak;
  const std::string_view winner = verdict == Verdict::kWhiteLoses   ? "Black"
                                  : verdict == Verdict::kBlackLoses ? "White"
                                  : verdict == Verdict::kFewerPiecesWin
                                      ? "the side with fewer pieces"
                                      : "the side with more points";
  return ThoseThatHold({
      {verdict != Verdict::kDraws,
       absl::StrCat("A game that would be drawn is won by ", winner, ".")},
      {rules.black_points != 0,
       absl::StrCat("Black has ", rules.black_points,
                    " points beside those of its pieces.")},
  });
}

Sentences DrawWords(const Rules& rules, const proto::Draw& draw) {
  const bool passes = rules.sides[kWhite].passing != Passing::kNever &&
                      rules.sides[kBlack].passing != Passing::kNever;
  return ThoseThatHold({
      {rules.repetitions > 0 && !rules.progressive,
       absl::StrCat("A side whose move makes a position occur ",
                    rules.repetitions, " times ",
                    VerdictWords(rules.repeater))},
      {draw.repetitions_since_progress(),
       "Positions before the last progress do not count as repeated."},
      {rules.quiet_plies > 0,
       absl::StrCat(rules.quiet_plies / 2,
                    " moves each without progress, such as a capture, draw.")},
      {rules.dead_material != DeadMaterial::kNone,
       "It is a draw once neither side has the pieces to win."},
      {passes, "Two passes in a row draw."},
      {draw.full_board(), "It is a draw once no square is empty."},
      {draw.facing_kings(),
       "A side whose king faces the other on an open line must end that, or "
       "pass for a draw."},
      {rules.progressive,
       absl::StrCat("The game is drawn after turn ", rules.last_turn, ".")},
      {rules.max_plies > 0, absl::StrCat("The game is drawn after ",
                                         rules.max_plies, " moves in all.")},
  });
}

}  // namespace

std::string ExtinctionWords(const Rules& rules, Color color,
                            const ExtinctionRule& rule) {
  const bool all = (rules.sides[color].kinds & ~rule.kinds) == 0;
  const std::string noun = all ? "piece" : KindNames(rules, rule.kinds);
  if (rule.at_most == 0) return "no " + noun;
  return rule.at_most == 1
             ? "only one " + noun
             : absl::StrCat("only ", rule.at_most, " ", noun, "s");
}

Sentences ExplainGoals(const Rules& rules, const proto::Variant& spec) {
  Sentences sentences =
      BySide(spec, [&](Color color, const proto::Variant& own) {
        return SideGoals(rules, own.win(), color);
      });
  Append(sentences,
         ThoseThatHold({
             {rules.teams.enabled, "The first board to end decides for both."},
             {rules.teams.bonus_points,
              "A win scores 1 point, and 1 more each if the mate is by a move "
              "rather than a drop, owes something to a gift, or is by a piece "
              "that cannot capture."},
         }));
  Append(sentences, DrawWords(rules, spec.draw()));
  Append(sentences, CountingWords(spec.draw().counting()));
  Append(sentences, TiebreakWords(rules));
  return sentences;
}

}  // namespace wildzero
