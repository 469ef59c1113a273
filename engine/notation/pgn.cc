#include "engine/notation/pgn.h"

#include <algorithm>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "engine/notation/action_text.h"
#include "engine/notation/move_entry.h"
#include "engine/notation/move_text.h"
#include "engine/util/status.h"
#include "engine/util/text.h"

namespace wildzero {
namespace {

constexpr size_t kLineWidth = 79;

std::string OnOneLine(std::string_view text) {
  std::string line(text);
  std::ranges::replace_if(line, absl::ascii_iscntrl, ' ');
  return line;
}

void NameFourSeats(PgnTags& tags) {
  const auto white =
      std::ranges::find(tags, "White", &PgnTags::value_type::first);
  const PgnTags board_b = {{"WhiteB", white[1].second},
                           {"BlackB", white[0].second}};
  white[0].first += "A";
  white[1].first += "A";
  tags.insert(white + 2, board_b.begin(), board_b.end());
}

char SeatLetter(int board, Color side) {
  return side == kWhite ? BoardLetter(board)
                        : absl::ascii_tolower(BoardLetter(board));
}

PgnTags AllTags(const Playthrough& play, Result result, const PgnTags& given) {
  const Variant& variant = *play.variant();
  const bool known = !variant.pgn_name().empty();
  PgnTags tags = {{"Event", "?"},
                  {"Site", "?"},
                  {"Date", "????.??.??"},
                  {"Round", "?"},
                  {"White", "?"},
                  {"Black", "?"},
                  {"Result", std::string(ResultText(result))},
                  {"Variant", known ? variant.pgn_name() : variant.name()}};
  // Other programs know the start only of a variant that has a PGN name.
  if (play.start_fen() != play.variant()->FixedStart() || !known) {
    tags.insert(tags.end(), {{"SetUp", "1"}, {"FEN", play.start_fen()}});
  }
  for (const auto& tag : given) {
    const auto same =
        std::ranges::find(tags, tag.first, &PgnTags::value_type::first);
    if (same == tags.end()) {
      tags.push_back(tag);
    } else {
      same->second = tag.second;
    }
  }
  if (play.start().rules().teams.enabled) NameFourSeats(tags);
  return tags;
}

std::string MoveNumber(const Game& game) {
  if (!game.rules().teams.enabled) return absl::StrCat(game.move_number(), ".");
  return absl::StrCat(game.move_number(),
                      std::string{SeatLetter(game.board(), game.side()), '.'});
}

std::vector<std::string> MoveWords(const Playthrough& play) {
  std::vector<std::string> words;
  const std::unique_ptr<Game> game = play.start().Clone();
  const TeamRules& teams = game->rules().teams;
  std::string numbered;
  for (const Action action : play.actions()) {
    game->TurnTo(action.board());
    // BPGN has no word for waiting, which without clocks needs none.
    if (action.type() != Action::kPass || !teams.waiting || teams.clock > 0) {
      const std::string san = SanText(*game, action);
      std::string_view bare = san;
      ConsumeBoard(*game, bare);
      std::string number = MoveNumber(*game);
      const bool is_new = std::exchange(numbered, number) != number;
      if (!teams.enabled && game->side() == kBlack) number += "..";
      words.push_back(is_new ? absl::StrCat(number, " ", bare)
                             : std::string(bare));
    }
    game->Apply(action);
  }
  return words;
}

absl::Status PlayRecorded(const PgnGame::Move& move, Playthrough& play) {
  if (move.seat == 0) return PlayText(play, move.text, MoveOrder::kAny);
  const Game& game = play.game();
  if (!game.rules().teams.enabled) {
    return BadInput("it is on two boards, but ", game.variant().name(),
                    " has one; name another --variant");
  }
  const int board = absl::ascii_toupper(move.seat) - BoardLetter(0);
  const Color side = game.Snapshot(board).side;
  if (move.seat != SeatLetter(board, side)) {
    return BadInput(Quote(move.text), " is out of turn: on its board it is ",
                    ColorName(side), "'s move in ", FenOf(game));
  }
  return PlayText(play, std::string{BoardLetter(board), ':'} + move.text,
                  MoveOrder::kAny);
}

}  // namespace

std::string WritePgn(const Playthrough& play, Result result,
                     const PgnTags& tags, std::string_view remark) {
  std::string text;
  for (const auto& [name, value] : AllTags(play, result, tags)) {
    absl::StrAppend(
        &text, "[", name, " \"",
        absl::StrReplaceAll(OnOneLine(value), {{"\\", "\\\\"}, {"\"", "\\\""}}),
        "\"]\n");
  }
  std::vector<std::string> words = MoveWords(play);
  if (!remark.empty()) {
    words.push_back("{" + absl::StrReplaceAll(OnOneLine(remark), {{"}", ")"}}) +
                    "}");
  }
  words.emplace_back(ResultText(result));
  size_t column = kLineWidth;
  for (const std::string& word : words) {
    const bool fits = column + 1 + word.size() <= kLineWidth;
    absl::StrAppend(&text, fits ? " " : "\n", word);
    column = (fits ? column + 1 : 0) + word.size();
  }
  return text + "\n\n";
}

absl::StatusOr<Playthrough> ReplayAs(VariantPtr variant,
                                     const PgnReader& reader,
                                     const PgnGame& game) {
  std::string fen(game.Tag("FEN"));
  if (fen.empty()) fen = variant->start_fen();
  ASSIGN_OR_RETURN(Playthrough play,
                   In(reader.Where(game, game.line),
                      Playthrough::From(std::move(variant), fen)));
  for (const PgnGame::Move& move : game.moves) {
    const absl::Status status = PlayRecorded(move, play);
    if (status.ok()) continue;
    return In(absl::StrCat(reader.Where(game, move.line), ", move ",
                           play.game().move_number()),
              status);
  }
  return play;
}

}  // namespace wildzero
