#include "tools/lab/tuning/rule_changes.h"

#include <algorithm>
#include <utility>

#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "engine/messages/settings.h"
#include "engine/messages/textproto.h"
#include "engine/notation/fen.h"
#include "engine/notation/game_fen.h"
#include "engine/util/status.h"
#include "tools/lab/tuning/choices.h"

namespace wildzero {
namespace {

constexpr size_t kMostFreeMoves = 10;

// "a.b=1" as "a { b: 1 }".
std::string Nested(const std::string& key, const std::string& value) {
  const std::vector<std::string_view> path = absl::StrSplit(key, '.');
  std::string text;
  size_t depth = 0;
  for (size_t i = 0; i + 1 < path.size(); ++i, ++depth) {
    absl::StrAppend(&text, path[i], " { ");
    if (path[i] == "pieces" && i + 2 < path.size())
      absl::StrAppend(&text, "name: \"", absl::CEscape(path[++i]), "\" ");
  }
  return absl::StrCat(text, path.back(), ": ", value, std::string(depth, '}'));
}

absl::StatusOr<proto::Variant> ParseChange(const std::string& change) {
  proto::Variant child;
  if (absl::StrContains(change, '{')) {
    RETURN_IF_ERROR(ParseTextproto(change, "--try", child));
    return child;
  }
  ASSIGN_OR_RETURN(const KeyValue setting, SplitKeyValue(change));
  // Text needs no quotes of its own.
  const std::string quoted =
      absl::StrCat("\"", absl::CEscape(setting.value), "\"");
  if (!setting.value.starts_with('"') && !setting.value.starts_with('[') &&
      ParseTextproto(Nested(setting.key, quoted), "--try", child).ok())
    return child;
  child.Clear();
  RETURN_IF_ERROR(
      ParseTextproto(Nested(setting.key, setting.value), "--try", child));
  return child;
}

class Proposer {
 public:
  Proposer(const Variant& variant, Color favoured)
      : variant_(variant),
        rules_(variant.rules()),
        start_(variant.model_start()),
        favoured_(favoured),
        underdog_(Other(favoured)) {}

  std::vector<RuleChange> Propose() && {
    AddCounts();
    AddStalemate();
    if (variant_.spec().start().library_size() > 0) return std::move(changes_);
    AddOdds();
    AddLossOfCastling();
    AddPawnInHand();
    if (rules_.plain && start_.second_board == 0 &&
        !variant_.FixedStart().empty())
      AddFreeMoves();
    return std::move(changes_);
  }

 private:
  template <typename... Words>
  proto::Variant& Add(const Words&... words) {
    return changes_.emplace_back(absl::StrCat(words...)).fields;
  }
  template <typename... Words>
  void AddStart(const Setup& setup, const Words&... words) {
    Add(words...).mutable_start()->set_fen(WriteFen(rules_, setup));
  }
  static proto::Win& WinOf(proto::Variant& fields, Color color) {
    return *(color == kWhite ? fields.mutable_white() : fields.mutable_black())
                ->mutable_win();
  }

  void AddCounts() {
    for (const auto& [color, step] :
         {std::pair{favoured_, 1}, {underdog_, -1}}) {
      const SideRules& side = rules_.sides[color];
      if (const int checks = side.checks_to_win + step;
          side.checks_to_win > 0 && checks > 0) {
        WinOf(Add(ColorName(color), " needs ", checks, " checks"), color)
            .set_checks(checks);
      }
      if (const int count = side.goal.count + step;
          side.goal.count > 1 && count > 0) {
        WinOf(Add(ColorName(color), " needs ", count, " pieces in the goal"),
              color)
            .set_goal_count(count);
      }
    }
    if (const int checks = variant_.spec().win().checks(); checks > 0)
      Add("both need ", checks + 1, " checks")
          .mutable_win()
          ->set_checks(checks + 1);
  }

  // Against draws.
  void AddStalemate() {
    if (rules_.sides[favoured_].stalemated == Verdict::kDraws)
      Add("stalemate wins").mutable_win()->set_stalemated(proto::LOSES);
  }

  // One piece of each kind, and two pawns in turn.
  void AddOdds() {
    const SideRules& side = rules_.sides[favoured_];
    for (const Kind kind : Each(side.kinds & ~side.royals)) {
      const SquareSet squares = start_.Find(favoured_, Bit<KindSet>(kind));
      if (squares == 0) continue;
      const SquareSet chosen = Bit(First(squares)) |
                               (Has(side.pawns, kind) ? Bit(Last(squares)) : 0);
      for (const Square square : Each(chosen)) {
        Setup setup = start_;
        setup.board[square] = {};
        setup.castling &= ~Bit(square);
        setup.gates &= ~Bit(square);
        setup.second_board &= ~Bit(square);
        AddStart(setup, ColorName(favoured_), " lacks the ",
                 rules_.kinds[kind].name, " on ", rules_.board.Name(square));
      }
    }
  }

  void AddLossOfCastling() {
    Setup setup = start_;
    setup.castling &= ~start_.Find(favoured_, ~KindSet{0});
    if (setup.castling != start_.castling)
      AddStart(setup, ColorName(favoured_), " may not castle");
  }

  void AddPawnInHand() {
    const SideRules& side = rules_.sides[underdog_];
    if (!side.drops || !side.has_hand() || side.pawns == 0) return;
    const Kind pawn = First(Bits64{side.pawns});
    Setup setup = start_;
    ++setup.hands[underdog_][pawn];
    AddStart(setup, ColorName(underdog_), " begins with a ",
             rules_.kinds[pawn].name, " in hand");
  }

  // The shortest steps, whose worth runs from nothing to a whole move.
  void AddFreeMoves() {
    Setup turned = start_;
    turned.side = underdog_;
    const auto game = NewGame(variant_, WriteFen(rules_, turned));
    if (!game.ok()) return;
    const ActionList legal = (*game)->Legal();
    std::vector<Action> moves(legal.begin(), legal.end());
    std::erase_if(moves, [](Action move) {
      return move.type() != Action::kQuiet || move.has_extra();
    });
    const Geometry& board = rules_.board;
    std::ranges::stable_sort(moves, {}, [&](Action move) {
      return std::abs(board.RankOf(move.to()) - board.RankOf(move.from()));
    });
    moves.resize(std::min(moves.size(), kMostFreeMoves));
    for (const Action move : moves) {
      Setup setup = start_;
      std::swap(setup.board[move.from()], setup.board[move.to()]);
      setup.castling &= ~Bit(move.from());
      setup.gates &= ~Bit(move.from());
      AddStart(setup, ColorName(underdog_), "'s ",
               rules_.kinds[move.piece()].name, " begins on ",
               board.Name(move.to()), ", not ", board.Name(move.from()));
    }
  }

  const Variant& variant_;
  const Rules& rules_;
  const Setup& start_;
  const Color favoured_;
  const Color underdog_;
  std::vector<RuleChange> changes_;
};

}  // namespace

absl::StatusOr<std::vector<RuleChange>> ChosenChanges(
    const std::vector<std::string>& choices) {
  ASSIGN_OR_RETURN(const auto combinations, Combinations(choices));
  std::vector<RuleChange> changes;
  for (const std::vector<std::string>& parts : combinations) {
    RuleChange& change = changes.emplace_back(absl::StrJoin(parts, " "));
    for (const std::string& part : parts) {
      ASSIGN_OR_RETURN(const proto::Variant fields, ParseChange(part));
      change.fields.MergeFrom(fields);
    }
  }
  return changes;
}

std::vector<RuleChange> ProposedChanges(const Variant& variant,
                                        Color favoured) {
  return Proposer(variant, favoured).Propose();
}

}  // namespace wildzero
