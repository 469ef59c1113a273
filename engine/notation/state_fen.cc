#include "engine/notation/state_fen.h"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "engine/game/chance/chance_rules.h"
#include "engine/game/hidden/visibility.h"
#include "engine/game/magic/board_events.h"
#include "engine/game/turns.h"
#include "engine/notation/action_text.h"
#include "engine/rules/position_setup.h"
#include "engine/util/status.h"
#include "engine/util/text.h"

namespace wildzero {
namespace {

constexpr std::string_view kCylinderField = "shape:cylinder";
constexpr std::array<std::pair<std::string_view, bool Blow::*>, 3> kBlowFacts =
    {{{"moved", &Blow::moved},
      {"foreign", &Blow::foreign},
      {"harmless", &Blow::harmless}}};
// A field may need those before it in this list.
constexpr std::array<std::string_view, 10> kTurnFields = {
    "board", "clocks", "turn", "left", "passes",
    "taken", "due",    "roll", "pick", "tried"};

bool ReadNumber(std::string_view text, int most, int& number) {
  return absl::SimpleAtoi(text, &number) && number >= 1 && number <= most;
}

std::pair<std::string_view, std::string_view> Split(std::string_view field) {
  return absl::StrSplit(field, absl::MaxSplits(':', 1));
}

absl::Status Misfit(const Rules& rules, std::string_view field) {
  if (rules.fog && !rules.progressive && rules.dice.empty())
    return BadInput("the field ", Quote(field), " has no place under fog");
  const char* example = rules.progressive       ? "turn:3 left:2"
                        : !rules.dice.empty()   ? "roll:1"
                        : rules.teams.clock > 0 ? "clocks:90,80,80,90"
                        : rules.teams.enabled   ? "board:B"
                                                : "tried:e2e4";
  return BadInput("the field ", Quote(field),
                  " does not fit this position; a FEN may end like ", example);
}

bool ReadBlow(std::string_view text, Blow& blow) {
  for (const std::string_view word : absl::StrSplit(text, ',')) {
    const auto* fact = std::ranges::find(
        kBlowFacts, word, &decltype(kBlowFacts)::value_type::first);
    if (fact == kBlowFacts.end()) return false;
    blow.*fact->second = true;
  }
  return true;
}

template <typename Bits>
absl::StatusOr<BoardState<Bits>> ReadBoard(const Variant& variant,
                                           const ShapedSetup& shaped) {
  const Setup& setup = shaped.setup;
  const Rules& rules = variant.rules();
  const bool cylinder = std::ranges::count(setup.extras, kCylinderField) > 0;
  if (cylinder && (rules.structures & kCylinderShape) == 0)
    return Misfit(rules, kCylinderField);
  const Shape shape = shaped.shape | (cylinder ? kCylinderShape : 0);
  ASSIGN_OR_RETURN(const Position<Bits> plain,
                   FromSetup(variant.TablesOf<Bits>(shape), setup));
  BoardState<Bits> board{MagicPosition<Bits>(plain)};
  MagicPosition<Bits>& position = board.position;
  for (const Square square : Each(position.pieces())) {
    position.SetMarks(square, setup.board[square].marks);
    if (Has(position.promoted, square))
      position.NotePromotion(square, setup.board[square].born_as);
    if (Has(rules.ownerless(), position.kind_on[square]))
      position.Place(position.Lift(square), square);
  }
  position.marked_in_hand.assign(setup.marked_in_hand.begin(),
                                 setup.marked_in_hand.end());
  std::ranges::sort(position.marked_in_hand);
  board.repetitions.template Push<Bits>(position, position.KeyWithMarks());
  for (const std::string& field : setup.extras) {
    const auto [name, value] = Split(field);
    if (name == "check" &&
        !(rules.teams.bonus_points && ReadBlow(value, board.blow)))
      return Misfit(rules, field);
  }
  return board;
}

std::string DueText(const Rules& rules, const Turn& turn) {
  if (turn.stage == Stage::kGift) return "gift";
  if (turn.stage == Stage::kSeeding)
    return absl::StrCat("bacteria-", turn.strip + 1);
  if (turn.stage == Stage::kPromotion) return "promotion";
  return std::ranges::find(rules.gifts, static_cast<Gift::Effect>(turn.item),
                           &Gift::effect)
      ->name;
}

// Reads the fields that describe the turn.
template <typename Bits>
class TurnReader {
 public:
  explicit TurnReader(GameState<Bits>& state)
      : state_(state), rules_(state.rules()), turn_(state.turn) {}

  bool Read(std::string_view name, std::string_view value) {
    if (name == "board") return ReadActiveBoard(value);
    if (name == "clocks") return ReadClocks(value);
    if (name == "turn") return ReadSeries(value);
    if (name == "left")
      return rules_.progressive &&
             ReadNumber(value, turn_.number, turn_.moves_left);
    if (name == "passes")
      return rules_.teams.enabled && ReadNumber(value, 4, turn_.passes);
    if (name == "taken") return ReadCapture(value);
    if (name == "due") return turn_.stage == Stage::kDraw && ReadDue(value);
    if (name == "roll") return turn_.stage == Stage::kDraw && ReadRoll(value);
    if (turn_.stage != Stage::kMove) return false;
    return name == "pick" ? ReadPick(value) : ReadTries(value);
  }

 private:
  bool ReadActiveBoard(std::string_view value) {
    turn_.board = absl::EqualsIgnoreCase(value, "B") ? 1 : 0;
    return rules_.teams.enabled &&
           (turn_.board == 1 || absl::EqualsIgnoreCase(value, "A"));
  }

  bool ReadClocks(std::string_view value) {
    const std::vector<std::string_view> seats = absl::StrSplit(value, ',');
    if (rules_.teams.clock == 0 || seats.size() != 4) return false;
    for (size_t seat = 0; seat < seats.size(); ++seat) {
      int ticks = 0;
      if (seats[seat] != "0" && !ReadNumber(seats[seat], INT16_MAX, ticks))
        return false;
      turn_.clocks[seat / 2][seat % 2] = static_cast<int16_t>(ticks);
    }
    return true;
  }

  bool ReadSeries(std::string_view value) {
    if (!rules_.progressive ||
        !ReadNumber(value, rules_.last_turn + 1, turn_.number))
      return false;
    turn_.moves_left = turn_.number;
    return true;
  }

  bool ReadCapture(std::string_view value) {
    Calls& calls = state_.umpire.calls;
    calls.capture = rules_.board.ConsumeSquare(value);
    calls.took_pawn = value == "-pawn";
    if (!HasUmpire(rules_) || calls.capture == kNoSquare) return false;
    state_.umpire.Open(state_.position(), state_.variant->model_start());
    return calls.took_pawn || value == "-piece";
  }

  bool ReadDue(std::string_view value) {
    const Position<Bits>& position = state_.position();
    const int strips =
        (position.rules().board.squares() - 1) / Action::kSeedingSquares + 1;
    for (const Gift& gift : rules_.gifts) {
      if (value == "gift") turn_.stage = Stage::kGift;
      if (gift.is_item() && value == gift.name) {
        turn_.stage = Stage::kBearer;
        turn_.item = gift.item();
      }
      if (gift.effect == Gift::kRotation && value == "promotion" &&
          BoardEvents<Bits>::AwaitingPromotion(position) != 0) {
        turn_.stage = Stage::kPromotion;
      }
      std::string_view strip = value;
      if (gift.effect == Gift::kBacteria &&
          absl::ConsumePrefix(&strip, "bacteria-") &&
          ReadNumber(strip, strips, turn_.strip)) {
        turn_.stage = Stage::kSeeding;
        --turn_.strip;
      }
    }
    ActionList outcomes;
    ChanceRules<Bits>::Outcomes(state_, outcomes);
    return turn_.stage != Stage::kDraw && !outcomes.empty();
  }

  bool ReadRoll(std::string_view value) {
    turn_.worst = rules_.worst_move && absl::ConsumeSuffix(&value, "-worst");
    if (!ReadNumber(value, static_cast<int>(rules_.dice.size()), turn_.roll))
      return false;
    --turn_.roll;
    turn_.stage = Stage::kMove;
    return true;
  }

  std::optional<Action> Find(const ActionList& actions,
                             std::string_view text) const {
    const Position<Bits>& position = state_.position();
    for (const Action action : actions) {
      if (absl::EqualsIgnoreCase(
              ActionText(position.rules(), position.side, action), text))
        return action;
    }
    return std::nullopt;
  }

  bool ReadPick(std::string_view value) {
    ActionList actions;
    Turns<Bits>::List(state_, state_.position(), actions);
    turn_.picked = Find(actions, absl::StrCat("pick:", value));
    return turn_.picked.has_value();
  }

  bool ReadTries(std::string_view value) {
    if (Visibility<Bits>::Hidden(state_, turn_.board, state_.chooser()) == 0)
      return false;
    ActionList legal;
    Turns<Bits>::List(state_, state_.position(), legal);
    legal.Transform([](Action action) { return action.AsTry(); });
    for (const std::string_view text : absl::StrSplit(value, ',')) {
      ActionList tries;
      Visibility<Bits>::Tries(state_, tries);
      const std::optional<Action> tried = Find(tries, text);
      if (!tried || legal.contains(*tried)) return false;
      state_.refused.push_back(*tried);
    }
    return true;
  }

  GameState<Bits>& state_;
  const Rules& rules_;
  Turn& turn_;
};

template <typename Bits>
absl::Status ReadTurn(std::span<const ShapedSetup> setups,
                      GameState<Bits>& state) {
  std::vector<std::pair<ptrdiff_t, std::string_view>> fields;
  for (const ShapedSetup& shaped : setups) {
    for (const std::string& field : shaped.setup.extras) {
      const std::string_view name = Split(field).first;
      if (field == kCylinderField || name == "check") continue;
      const auto* known = std::ranges::find(kTurnFields, name);
      if (known == kTurnFields.end()) return Misfit(state.rules(), field);
      fields.emplace_back(known - kTurnFields.begin(), field);
    }
  }
  std::ranges::sort(fields);
  // One FEN may have been given for both boards.
  fields.erase(std::unique(fields.begin(), fields.end()), fields.end());
  TurnReader<Bits> reader(state);
  for (const auto& [order, field] : fields) {
    const auto [name, value] = Split(field);
    if (!reader.Read(name, value)) return Misfit(state.rules(), field);
  }
  return absl::OkStatus();
}

template <typename Bits>
void WriteTurn(const GameState<Bits>& state, std::vector<std::string>& fields) {
  const Rules& rules = state.position().rules();
  const Turn& turn = state.turn;
  const Calls& calls = state.umpire.calls;
  const auto add = [&](const auto&... parts) {
    fields.push_back(absl::StrCat(parts...));
  };
  const auto text = [&](Action action) {
    return ActionText(rules, state.position().side, action);
  };
  if (turn.board != state.ScheduledBoard())
    add("board:", std::string(1, BoardLetter(turn.board)));
  if (rules.teams.clock > 0) {
    add("clocks:", absl::StrJoin(turn.clocks[0], ","), ",",
        absl::StrJoin(turn.clocks[1], ","));
  }
  if (rules.progressive) {
    add("turn:", turn.number);
    add("left:", turn.moves_left);
  }
  if (turn.passes > 0) add("passes:", turn.passes);
  if (calls.capture != kNoSquare)
    add("taken:", rules.board.Name(calls.capture),
        calls.took_pawn ? "-pawn" : "-piece");
  if (turn.stage != Stage::kDraw && turn.stage != Stage::kMove)
    add("due:", DueText(rules, turn));
  if (turn.roll != Turn::kUnrolled)
    add("roll:", turn.roll + 1, turn.worst ? "-worst" : "");
  if (turn.picked) add(text(*turn.picked));
  if (state.refused.empty()) return;
  add("tried:",
      absl::StrJoin(state.refused, ",", [&](std::string* out, Action tried) {
        *out += text(tried);
      }));
}

}  // namespace

template <typename Bits>
absl::StatusOr<GameState<Bits>> StateFen<Bits>::Read(
    const Variant& variant, std::span<const ShapedSetup> setups) {
  const Rules& rules = variant.rules();
  ASSIGN_OR_RETURN(const BoardState<Bits> first,
                   ReadBoard<Bits>(variant, setups.front()));
  ASSIGN_OR_RETURN(const BoardState<Bits> last,
                   ReadBoard<Bits>(variant, setups.back()));
  GameState<Bits> state{&variant, {first, last}};
  state.turn.board = state.ScheduledBoard();
  state.BeginTurn();
  for (auto& clocks : state.turn.clocks)
    clocks.fill(static_cast<int16_t>(rules.teams.clock));
  if (rules.progressive) {
    state.turn.number = std::min(first.position.ply(), rules.last_turn) + 1;
    state.turn.moves_left = state.turn.number;
  }
  if (HasUmpire(rules))
    state.umpire.Open(first.position, variant.model_start());
  for (const Color color : kColors) {
    if (rules.fog) state.fog.Open(first.position, color, variant.model_start());
  }
  RETURN_IF_ERROR(ReadTurn(setups, state));
  return state;
}

template <typename Bits>
std::vector<std::string> StateFen<Bits>::Fields(const GameState<Bits>& state,
                                                int board) {
  const BoardState<Bits>& on_board = state.boards[board];
  const Position<Bits>& position = on_board.position;
  std::vector<std::string> fields;
  if ((position.rules().shape & kCylinderShape) != 0)
    fields.emplace_back(kCylinderField);
  std::vector<std::string_view> facts;
  for (const auto& [name, fact] : kBlowFacts) {
    if (on_board.blow.*fact) facts.push_back(name);
  }
  if (!facts.empty()) fields.push_back("check:" + absl::StrJoin(facts, ","));
  if (board == state.rules().boards() - 1) WriteTurn(state, fields);
  return fields;
}

template struct StateFen<Bits64>;
template struct StateFen<Bits128>;
template struct StateFen<Bits256>;

}  // namespace wildzero
