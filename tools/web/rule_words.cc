#include "tools/web/rule_words.h"

#include <algorithm>
#include <array>
#include <functional>
#include <initializer_list>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "proto/variant.pb.h"

namespace wildzero {
namespace {

using Sentences = std::vector<std::string>;

constexpr std::string_view kIntelligence =
    "An intelligent piece, marked i, makes no worst move: the opponent may "
    "pick it, but its owner says where it goes.";

// By Gift::Effect, its name and what it does.
constexpr std::array<std::pair<std::string_view, std::string_view>, 8>
    kEffects = {{
        {"", "It is dropped from the hand, as a move of its class."},
        {"a ring of invisibility",
         "The other team cannot see its wearer, marked ?, until that captures "
         "or attacks a king."},
        {"a cloak of double strength",
         "Its wearer, marked ^, can be captured or checked only by two "
         "attackers at once."},
        {"a jumper",
         "Its wearer, marked J, passes over other pieces when it does not "
         "capture."},
        {"a cylinder", "The board's first and last files become adjacent."},
        {"an extra row", "An empty rank opens in the middle of the board."},
        {"bacteria",
         "They land on empty squares, block, and breed after each round. "
         "Either side may capture them."},
        {"a rotation",
         "The pieces turn a quarter round the board, and pawns that land on "
         "their last rank promote."},
    }};

Sentences ThoseThatHold(
    std::initializer_list<std::pair<bool, std::string>> sentences) {
  Sentences holding;
  for (const auto& [holds, sentence] : sentences) {
    if (holds) holding.push_back(sentence);
  }
  return holding;
}

void Append(Sentences& sentences, const Sentences& more) {
  sentences.insert(sentences.end(), more.begin(), more.end());
}

// What holds for both sides is said once.
Sentences BySide(const std::function<Sentences(Color)>& explain) {
  const std::array sides = {explain(kWhite), explain(kBlack)};
  Sentences sentences;
  for (const Color color : kColors) {
    for (const std::string& sentence : sides[color]) {
      if (std::ranges::count(sides[Other(color)], sentence) == 0) {
        sentences.push_back(
            absl::StrCat(ColorName(color), " only: ", sentence));
      } else if (color == kWhite) {
        sentences.push_back(sentence);
      }
    }
  }
  return sentences;
}

std::string KindNames(const Rules& rules, KindSet kinds) {
  Sentences names;
  for (Kind kind = 0; kind < rules.kind_count(); ++kind) {
    if (Has(kinds, kind)) names.push_back(rules.kinds[kind].name);
  }
  return Listed(names, "or");
}

std::string_view VerdictWords(Verdict verdict) {
  constexpr std::array kWords = {"draws.", "loses.", "wins.",
                                 "wins with fewer pieces, or loses with more."};
  return kWords[static_cast<int>(verdict)];
}

std::string GoalWords(const Rules& rules, const GoalRules& goal) {
  const std::string names = KindNames(rules, goal.kinds);
  const bool shared =
      rules.sides[kWhite].goal.region == rules.sides[kBlack].goal.region;
  return absl::StrCat(
      "Bringing ",
      goal.count == 1 ? WithArticle(names)
                      : absl::StrCat(goal.count, " pieces (", names, ")"),
      shared ? " to a flagged square wins"
             : " to a square with a flag of its colour wins",
      goal.safe ? ", if it is safe there" : "",
      goal.reply ? "; Black draws by arriving straight after White." : ".");
}

Sentences SideGoals(const Rules& rules, const proto::Variant& spec,
                    Color color) {
  const SideRules& side = rules.sides[color];
  const proto::Win& own = (color == kWhite ? spec.white() : spec.black()).win();
  const bool royal = side.royals != 0;
  Sentences sentences = ThoseThatHold({
      {royal && side.obeys_check, absl::StrCat("A side that is checkmated ",
                                               VerdictWords(side.checkmated))},
      {royal && !side.obeys_check,
       "There is no check; a side whose king is captured loses."},
      {royal && rules.sides[Other(color)].captures_explode,
       "A side whose king is blown up loses."},
      {side.checks_to_win > 0,
       absl::StrCat("Giving check number ", side.checks_to_win, " wins.")},
      {side.goal.region != 0, GoalWords(rules, side.goal)},
      {(own.has_bare_king_loses() ? own : spec.win()).bare_king_loses(),
       "A bare king loses, unless it can at once bare the other."},
      {side.perpetual_check_loses, "Perpetual check loses."},
      {!rules.teams.enabled || side.stalemated != Verdict::kDraws,
       absl::StrCat("A side without a move ", VerdictWords(side.stalemated))},
  });
  for (const ExtinctionRule& rule : side.extinctions) {
    sentences.push_back(absl::StrCat("A side that has ",
                                     ExtinctionWords(rules, color, rule),
                                     " left ", VerdictWords(rule.verdict)));
  }
  return sentences;
}

Sentences SidePlay(const Rules& rules, Color color) {
  const SideRules& side = rules.sides[color];
  return ThoseThatHold({
      {side.must_capture, "A side that can capture must."},
      {!side.may_give_check, "Giving check is illegal."},
      {side.captures_own, "A side may capture its own pieces, but no king."},
      {side.captures_explode,
       "A capture also removes the captor, and all but pawns around it."},
      {side.castling.HasChoiceOfSquares() || side.castling.king_takes_rook,
       "To castle, move the king onto its rook."},
      {side.captures_to_hand,
       absl::StrCat("A captured piece goes to the hand of its captor",
                    rules.teams.enabled ? "'s partner." : ".")},
      {side.drops,
       "To drop a piece, choose it in your hand and then its square."},
      {side.must_drop, "A side that can drop must."},
  });
}

Sentences ExplainChance(const Rules& rules) {
  if (rules.dice.empty()) return {};
  Sentences faces;
  for (const KindSet face : rules.dice) {
    const bool any = FaceWords(rules, face) == FaceWords(rules, 0);
    faces.push_back(absl::StrCat(faces.size() + 1, " ",
                                 any ? "any piece" : KindNames(rules, face)));
  }
  Sentences sentences = ThoseThatHold({
      {true, absl::StrCat(rules.deck ? "A card" : "A die",
                          " says which class of piece must move: ",
                          absl::StrJoin(faces, "; "),
                          ". If that class has no move, any piece may move.")},
      {rules.deck,
       "Ace to queen count through those classes again and again. A king "
       "brings a gift, and another card."},
      {rules.worst_move,
       absl::StrCat(rules.deck ? "A black card" : "One roll in two",
                    " is a worst move: the opponent picks the move, and will "
                    "pick a bad one.")},
      {Has(rules.marks, kIntelligent), std::string(kIntelligence)},
  });
  for (const Gift& gift : rules.gifts) {
    if (gift.effect == Gift::kPieces) continue;
    sentences.push_back(absl::StrCat("A gift may be ", GiftName(rules, gift),
                                     ". ", ExplainGift(gift)));
  }
  return sentences;
}

}  // namespace

std::string PieceWords(const Rules& rules, Kind kind, Marks marks) {
  constexpr std::array<std::string_view, kMarkCount> kAdjectives = {
      "intelligent ", "ringed ", "cloaked ", "jumping "};
  std::string words;
  for (int mark = 0; mark < kMarkCount; ++mark) {
    if (Has(marks, mark)) words += kAdjectives[mark];
  }
  return words + rules.kinds[kind].name;
}

std::string WithArticle(std::string_view noun) {
  const bool vowel = !noun.empty() && absl::StrContains("aeio", noun[0]);
  return absl::StrCat(vowel ? "an " : "a ", noun);
}

std::string Listed(const std::vector<std::string>& parts,
                   std::string_view conjunction) {
  if (parts.size() < 2) return absl::StrJoin(parts, "");
  return absl::StrCat(absl::StrJoin(parts.begin(), parts.end() - 1, ", "), " ",
                      conjunction, " ", parts.back());
}

std::string FaceWords(const Rules& rules, KindSet face) {
  const KindSet all = (KindSet{1} << rules.kind_count()) - 1;
  face &= all;
  if (face == all || face == 0) return "any piece";
  if (Count(Bits64{face}) <= 2) return WithArticle(KindNames(rules, face));
  return absl::StrCat("a piece of the ", rules.kinds[First(Bits64{face})].name,
                      "'s class");
}

std::string GiftName(const Rules& rules, const Gift& gift) {
  if (gift.effect != Gift::kPieces)
    return std::string(kEffects[gift.effect].first);
  Sentences names;
  for (const Kind kind : gift.pieces)
    names.push_back(WithArticle(PieceWords(rules, kind, gift.marks)));
  return Listed(names);
}

std::string ExplainGift(const Gift& gift) {
  return std::string(Has(gift.marks, kIntelligent)
                         ? kIntelligence
                         : kEffects[gift.effect].second);
}

std::string ExtinctionWords(const Rules& rules, Color color,
                            const ExtinctionRule& rule) {
  const bool all = (rules.sides[color].kinds & ~rule.kinds) == 0;
  const std::string noun = all ? "piece" : KindNames(rules, rule.kinds);
  if (rule.at_most == 0) return "no " + noun;
  return rule.at_most == 1
             ? "only one " + noun
             : absl::StrCat("only ", rule.at_most, " ", noun, "s");
}

std::vector<std::string> ExplainGoals(const Rules& rules,
                                      const proto::Variant& spec) {
  Sentences sentences =
      BySide([&](Color color) { return SideGoals(rules, spec, color); });
  Append(sentences,
         ThoseThatHold({
             {rules.teams.enabled, "The first board to end decides for both."},
             {rules.teams.bonus_points,
              "A win scores 1 point, and 1 more each if the mate is by a move "
              "rather than a drop, owes something to a gift, or is by a piece "
              "that cannot capture."},
             {rules.repetitions > 0 && !rules.progressive,
              absl::StrCat("A side whose move makes a position occur ",
                           rules.repetitions, " times ",
                           VerdictWords(rules.repeater))},
             {rules.quiet_plies > 0,
              absl::StrCat(rules.quiet_plies / 2,
                           " moves each without progress, such as a capture, "
                           "draw.")},
             {rules.progressive, absl::StrCat("The game is drawn after turn ",
                                              rules.last_turn, ".")},
             {rules.max_plies > 0,
              absl::StrCat("The game is drawn after ", rules.max_plies,
                           " moves in all.")},
         }));
  return sentences;
}

std::vector<std::string> ExplainPlay(const Rules& rules) {
  Sentences sentences = ThoseThatHold({
      {rules.teams.enabled,
       "White on board A and Black on board B are partners, as are the other "
       "two. The boards take turns."},
      {rules.teams.enabled && rules.teams.waiting,
       "A check that a drop could block is not mate: the player waits for a "
       "piece."},
      {rules.teams.clock > 0,
       "Each move or wait costs its player a tick, and a player without a tick "
       "loses. The team with more ticks may wait, for a piece to arrive."},
      {rules.cylinder, "The first and last files are adjacent."},
      {rules.progressive,
       "Each turn has one move more than the last, unless a check ends it."},
      {rules.hides_enemies,
       "You see no enemy piece. Try a move; if the umpire refuses it, try "
       "another. The umpire calls captures, checks and pawn tries, which are "
       "the captures open to the pawns of the side to move."},
  });
  Append(sentences,
         BySide([&](Color color) { return SidePlay(rules, color); }));
  Append(sentences, ExplainChance(rules));
  return sentences;
}

}  // namespace wildzero
