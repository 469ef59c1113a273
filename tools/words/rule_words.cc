#include "tools/words/rule_words.h"

#include <array>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace wildzero {
namespace {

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

}  // namespace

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

std::string PieceWords(const Rules& rules, Kind kind, Marks marks) {
  constexpr std::array<std::string_view, kMarkCount> kAdjectives = {
      "intelligent ", "ringed ", "cloaked ", "jumping "};
  std::string words;
  for (int mark = 0; mark < kMarkCount; ++mark) {
    if (Has(marks, mark)) words += kAdjectives[mark];
  }
  return words + rules.kinds[kind].name;
}

bool HasDuck(const Rules& rules) {
  return rules.sides[kWhite].walls.placement == WallPlacement::kDuck ||
         rules.sides[kBlack].walls.placement == WallPlacement::kDuck;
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

}  // namespace wildzero
