#include "tools/web/story.h"

#include <array>
#include <cstdlib>
#include <memory>

#include "absl/strings/str_cat.h"
#include "engine/game/hidden/visibility.h"
#include "engine/game/null_move.h"
#include "engine/notation/action_text.h"
#include "engine/notation/announcement.h"
#include "engine/notation/move_text.h"
#include "tools/web/fog_story.h"
#include "tools/web/turn_of.h"
#include "tools/words/rule_words.h"

namespace wildzero {
namespace {

// Whether `team` is told of `action`, which is about to happen. The rules must
// be able to hide something.
bool Shows(const Game& game, Action action, Color team) {
  return WithGameState(game, [&]<typename Bits>(const GameState<Bits>& state) {
    return Visibility<Bits>::Shows(state, action.OnBoard(0), team);
  });
}

std::string BoardPrefix(const Game& game) {
  return game.rules().teams.enabled
             ? std::string{BoardLetter(game.board()), ':'}
             : "";
}

std::string WithoutBoard(const Game& game, std::string_view text) {
  ConsumeBoard(game, text);
  return std::string(text);
}

std::string LetterOf(const Rules& rules, Kind kind) {
  return rules.kinds[kind].letter == "P" ? "" : rules.kinds[kind].letter;
}

// Long algebraic notation, such as "Ng1-f3".
std::string LongText(const Game& game, Action move) {
  const Rules& rules = game.rules();
  if (move.type() == Action::kDrop) return ActionText(rules, game.side(), move);
  if (move.castles()) {
    return absl::StrCat(move.type() == Action::kKingside ? "O-O" : "O-O-O",
                        rules.sides[game.side()].castling.HasChoiceOfSquares()
                            ? "/" + rules.board.Name(move.to())
                            : "");
  }
  return absl::StrCat(
      LetterOf(rules, move.piece()), rules.board.Name(move.from()),
      move.captures() ? "x" : "-", rules.board.Name(move.to()),
      move.promotes() ? "=" + rules.kinds[move.arriving()].letter : "");
}

std::string CardName(Action card) {
  constexpr std::array kRanks = {"A", "2", "3",  "4", "5", "6", "7",
                                 "8", "9", "10", "J", "Q", "K"};
  constexpr std::array kSuits = {"♥", "♦", "♠", "♣"};
  return absl::StrCat(kRanks[card.to()], kSuits[card.from()]);
}

std::string PickedPiece(const Rules& rules, Action pick) {
  const std::string piece = PieceWords(rules, pick.piece(), pick.marks());
  if (pick.whereabouts() == Action::kOnBoard)
    return absl::StrCat("the ", piece, " on ", rules.board.Name(pick.to()));
  return absl::StrCat("the ", piece,
                      pick.whereabouts() == Action::kInHand ? " in hand" : "");
}

std::string SquareNames(const Geometry& board, SquareSet squares) {
  std::vector<std::string> names;
  for (const Square square : Each(squares)) names.push_back(board.Name(square));
  return names.empty() ? "no square" : Listed(names);
}

// What the roll or the card of this turn demands.
std::string Demand(const Game& game) {
  const Turn turn = TurnOf(game);
  const std::string face =
      FaceWords(game.rules(), game.rules().dice[turn.roll]);
  return absl::StrCat(
      face, " is to move",
      turn.worst ? ", in a worst move that the opponent picks." : ".");
}

// Tells of one action.
class Teller {
 public:
  Teller(const Game& game, Action action, const Viewer& viewer)
      : game_(game),
        rules_(game.rules()),
        action_(action),
        viewer_(viewer),
        after_(game.Clone()),
        blind_(viewer.blind && game.HidesFrom(*viewer.team)),
        seen_(!viewer.blind || Shows(game, action, *viewer.team)) {
    after_->Apply(action);
  }

  Event Tell() const {
    Event event = action_.refused()     ? Refusal()
                  : action_.is_move()   ? Move()
                  : action_.is_chance() ? Chance()
                                        : NonMove();
    event.seen = seen_;
    if (rules_.teams.enabled && !event.words.empty()) {
      event.words =
          absl::StrCat("Board ", BoardPrefix(game_), " ", event.words);
    }
    return event;
  }

 private:
  std::string Subject(Color team) const {
    if (viewer_.Plays(team, game_.board())) return "You";
    if (viewer_.team == team) return "Your partner";
    return std::string(ColorName(OnBoard(game_.board(), team)));
  }
  std::string Mover() const { return Subject(game_.mover()); }
  std::string Target() const { return rules_.board.Name(action_.to()); }

  Setup SeenIn(const Game& game) const {
    return viewer_.blind ? game.ViewOf(*viewer_.team)->Snapshot(game_.board())
                         : game.Snapshot(game_.board());
  }
  std::string PieceOn(const Setup& setup, Square square) const {
    const Piece& piece = setup.board[square];
    return absl::StrCat(
        "the ", piece.empty() ? "unseen piece" : rules_.kinds[piece.kind].name,
        " on ", rules_.board.Name(square));
  }

  // The opponent's refused tries are its own secret, and so is their number.
  Event Refusal() const {
    if (!seen_) return {};
    const std::string text = ChoiceText(game_, action_, true);
    return {"refused", text,
            absl::StrCat("The umpire refused ", WithoutBoard(game_, text),
                         ": something unseen makes it illegal.")};
  }

  Event Move() const {
    Event event = seen_ ? SeenMove() : UnseenMove();
    event.call = AnnouncementOf(*after_);
    if (action_ == kNullMove || action_.type() == Action::kRest) return event;
    const SideRules& side = rules_.sides[game_.side()];
    const bool bombs =
        action_.type() == Action::kDrop && Has(side.bombs, action_.piece());
    if (action_.captures() && Has(side.spellcasters(), action_.piece())) {
      absl::StrAppend(
          &event.words, " A spell ",
          Has(side.charmers, action_.piece()) ? "charmed " : "petrified ",
          PieceOn(SeenIn(game_), action_.to()), ".");
    } else if (bombs || (action_.captures() && side.captures_explode)) {
      AddBlast(event);
    }
    if (side.flips) event.words += Flips();
    return event;
  }

  Event SeenMove() const {
    const std::string text = ChoiceText(game_, action_, blind_);
    const std::string bare = WithoutBoard(game_, text);
    if (action_.type() == Action::kRest)
      return {"move", text, Mover() + " passed."};
    if (game_.chooser() == game_.mover())
      return {"move", text, absl::StrCat(Mover(), " played ", bare, ".")};
    return {"move", text,
            absl::StrCat(Subject(game_.chooser()), " picked ", bare, " as ",
                         Mover() == "You"
                             ? "your"
                             : absl::StrCat(ColorName(game_.side()), "'s"),
                         " worst move.")};
  }

  // A ring is lost by a capture or a check. Its wearer's origin stays secret.
  Event UnseenMove() const {
    if (rules_.fog) {
      const Color team = *viewer_.team;
      return TellThroughFog(*game_.ViewOf(team), *after_->ViewOf(team), team);
    }
    const std::string prefix = BoardPrefix(game_);
    if (rules_.hides_enemies)
      return {"move", prefix + "unseen", Mover() + " moved."};
    const bool appears =
        !action_.castles() && !SeenIn(*after_).board[action_.to()].empty();
    if (!action_.captures() && !appears)
      return {"move", prefix + "unseen", Mover() + " moved an unseen piece."};
    return {
        "move",
        absl::StrCat(prefix, LetterOf(rules_, action_.piece()),
                     action_.captures() ? "x" : "", Target()),
        absl::StrCat(Mover(), "'s unseen ", rules_.kinds[action_.piece()].name,
                     action_.captures() ? " captured on " : " went to ",
                     Target(), ", and can now be seen.")};
  }

  std::string Flips() const {
    const SquareSet flipped =
        SeenIn(game_).Find(Other(game_.side()), ~KindSet{0}) &
        SeenIn(*after_).Find(game_.side(), ~KindSet{0}) & ~Bit(action_.to());
    if (flipped == 0) return "";
    return absl::StrCat(" That flipped ", SquareNames(rules_.board, flipped),
                        ".");
  }

  void AddBlast(Event& event) const {
    const Geometry& board = rules_.board;
    const Setup before = SeenIn(game_);
    const Setup after = SeenIn(*after_);
    const bool drops = action_.type() == Action::kDrop;
    std::vector<std::string> victims;
    if (!drops && after.board[action_.to()].empty())
      victims.emplace_back("the captor");
    for (const Square square : Each(board.All())) {
      const bool removed = !before.board[square].empty() &&
                           after.board[square].empty() &&
                           (drops || square != action_.from());
      const bool near =
          std::abs(board.FileOf(square) - board.FileOf(action_.to())) <= 1 &&
          std::abs(board.RankOf(square) - board.RankOf(action_.to())) <= 1;
      if (removed) victims.push_back(PieceOn(before, square));
      if (removed || near) event.blast.push_back(square);
    }
    absl::StrAppend(&event.words, " The blast removed ",
                    victims.empty() ? "nothing in sight" : Listed(victims),
                    ".");
  }

  Event Chance() const {
    if (action_.type() == Action::kSeeding && action_.seeded() == 0) return {};
    if (!seen_) return {"chance", "unseen", "It befell an unseen piece."};
    Event event{"chance", ChoiceText(game_, action_, blind_), ChanceWords()};
    if (action_.type() == Action::kRoll) event.face = action_.to() + 1;
    if (action_.type() == Action::kCard) event.card = CardName(action_);
    return event;
  }

  std::string ChanceWords() const {
    switch (action_.type()) {
      case Action::kRoll:
        return absl::StrCat(Mover(), " rolled ", action_.to() + 1, ": ",
                            Demand(*after_));
      case Action::kCard:
        return absl::StrCat(Mover(), " drew ", CardName(action_), ": ",
                            action_.to() == Action::kKingCard
                                ? "a king brings a gift, and another card."
                                : Demand(*after_));
      case Action::kGift:
        return absl::StrCat("The gift is ",
                            GiftName(rules_, rules_.gifts[action_.to()]), ". ",
                            ExplainGift(rules_.gifts[action_.to()]));
      case Action::kBearer:
        return absl::StrCat("It went to ", PieceOn(SeenIn(game_), action_.to()),
                            ".");
      case Action::kSeeding:
        return absl::StrCat("Bacteria landed on ",
                            SquareNames(rules_.board, action_.seeded()), ".");
      default:
        return absl::StrCat("The pawn on ", Target(), " became ",
                            WithArticle(rules_.kinds[action_.piece()].name),
                            ".");
    }
  }

  Event NonMove() const {
    const std::string text = ChoiceText(game_, action_, blind_);
    if (action_.type() == Action::kWall) {
      if (!seen_) return {};
      return {"move", text,
              absl::StrCat(Subject(game_.chooser()), " put ",
                           HasDuck(rules_) ? "the duck" : "a wall", " on ",
                           Target(), ".")};
    }
    if (action_.type() == Action::kPick) {
      return {"other", text,
              absl::StrCat(Subject(game_.chooser()), " picked ",
                           PickedPiece(rules_, action_),
                           " to move; its owner says where it goes.")};
    }
    return {"other", text,
            Mover() + (rules_.teams.waiting ? " waited for the other board."
                                            : " had no move, and passed.")};
  }

  const Game& game_;
  const Rules& rules_;
  const Action action_;
  const Viewer& viewer_;
  const std::unique_ptr<Game> after_;
  const bool blind_;  // Whether anything is hidden from the viewer now.
  const bool seen_;
};

}  // namespace

Event Tell(const Game& game, Action action, const Viewer& viewer) {
  return Teller(game, action, viewer).Tell();
}

Event TellStart(const Game& start) {
  Event event{.call = AnnouncementOf(start)};
  if (const int roll = TurnOf(start).roll; roll != Turn::kUnrolled) {
    event.face = roll + 1;
    event.text = absl::StrCat("roll ", event.face);
    event.words = absl::StrCat("The roll is ", event.face, ": ", Demand(start));
  }
  if (event.face > 0 || !event.call.empty()) event.type = "chance";
  return event;
}

std::string ChoiceText(const Game& game, Action action, bool blind) {
  const Rules& rules = game.rules();
  // In fog a side sees what it would capture.
  if (rules.fog && action.is_move()) action = game.Attempt(action);
  switch (action.type()) {
    case Action::kRoll:
      return absl::StrCat("roll ", action.to() + 1,
                          action.from() == 1 ? ", worst move" : "");
    case Action::kCard:
      return CardName(action);
    case Action::kGift:
      return "gift of " + GiftName(rules, rules.gifts[action.to()]);
    case Action::kBearer:
      return "worn on " + rules.board.Name(action.to());
    case Action::kSeeding:
      return "bacteria on " + SquareNames(rules.board, action.seeded());
    case Action::kPromotion:
      return absl::StrCat(rules.kinds[action.piece()].name, " on ",
                          rules.board.Name(action.to()));
    case Action::kPass:
      return rules.teams.waiting ? "Wait" : "Pass";
    case Action::kRest:
      return "Pass";
    case Action::kWall:
      return absl::StrCat(BoardPrefix(game), WallName(rules), " ",
                          rules.board.Name(action.to()));
    case Action::kPick:
      return "Pick " + PickedPiece(rules, action);
    default:
      return blind || action.refused()
                 ? BoardPrefix(game) + LongText(game, action)
                 : SanText(game, action);
  }
}

}  // namespace wildzero
