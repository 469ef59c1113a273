#include "engine/notation/pgn.h"

#include <algorithm>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "engine/game/catalog.h"
#include "engine/notation/action_text.h"
#include "engine/notation/move_entry.h"
#include "engine/notation/move_text.h"
#include "engine/notation/pgn_variant.h"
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
  const proto::Variant& spec = play.variant()->spec();
  PgnTags tags = {
      {"Event", "?"},
      {"Site", "?"},
      {"Date", "????.??.??"},
      {"Round", "?"},
      {"White", "?"},
      {"Black", "?"},
      {"Result", std::string(ResultText(result))},
      {"Variant", spec.has_pgn_name() ? spec.pgn_name() : spec.name()}};
  // Other programs know the start only of a variant that has a PGN name.
  if (play.start_fen() != play.variant()->FixedStart() ||
      !spec.has_pgn_name()) {
    tags.insert(tags.end(), {{"SetUp", "1"}, {"FEN", play.start_fen()}});
  }
  for (const auto& tag : given) {
    const auto known =
        std::ranges::find(tags, tag.first, &PgnTags::value_type::first);
    if (known == tags.end()) {
      tags.push_back(tag);
    } else {
      known->second = tag.second;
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
    // BPGN has no word for waiting.
    if (action.type() != Action::kPass || !teams.waiting) {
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
                    ColorName(side), "'s move in ", game.Fen());
  }
  return PlayText(play, std::string{BoardLetter(board), ':'} + move.text,
                  MoveOrder::kAny);
}

bool IsOnTwoBoards(const PgnGame& game) {
  return !game.Tag("WhiteA").empty() ||
         (!game.moves.empty() && game.moves[0].seat != 0);
}

absl::StatusOr<Playthrough> ReplayAs(VariantPtr variant,
                                     const PgnReader& reader,
                                     const PgnGame& game) {
  std::string fen(game.Tag("FEN"));
  if (fen.empty()) fen = variant->spec().start().fen();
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

// Whether the board shows the win that the game states.
bool ShowsStatedWin(const Playthrough& play, const PgnGame& game) {
  const Outcome end = play.game().outcome();
  return end.points() > 0 && ResultText(end.result) == game.StatedResult();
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

absl::StatusOr<VariantPtr> PgnReplayer::Shipped(std::string_view name) {
  const std::string key = FoldName(name);
  if (const auto found = loaded_.find(key); found != loaded_.end()) {
    return found->second;
  }
  ASSIGN_OR_RETURN(VariantPtr variant, LoadShippedVariant(name));
  return loaded_[key] = std::move(variant);
}

absl::StatusOr<Playthrough> PgnReplayer::Replay(const PgnReader& reader,
                                                const PgnGame& game) {
  RETURN_IF_ERROR(game.status);
  const std::string_view tag = game.Tag("Variant");
  const bool tagged = !tag.empty() && tag != "?";
  if (given_ != nullptr && (!tagged || AnswersTo(given_->spec(), tag) ||
                            AnswersTo(given_->spec(), WithoutShuffle(tag)))) {
    return ReplayAs(given_, reader, game);
  }
  if (!tagged) return ReplayUntagged(reader, game);
  ASSIGN_OR_RETURN(VariantPtr variant, In(reader.Where(game, game.line),
                                          Shipped(WithoutShuffle(tag))));
  return ReplayAs(std::move(variant), reader, game);
}

absl::StatusOr<Playthrough> PgnReplayer::ReplayUntagged(const PgnReader& reader,
                                                        const PgnGame& game) {
  const std::string_view event = game.Tag("Event");
  ASSIGN_OR_RETURN(VariantPtr usual, Shipped(VariantOfServerEvent(event)));
  if (IsOnTwoBoards(game) && !usual->rules().teams.enabled) {
    ASSIGN_OR_RETURN(usual, Shipped(kDefaultTeamVariant));
  }
  absl::StatusOr<Playthrough> play = ReplayAs(usual, reader, game);
  // An event such as the Capablanca Memorial only sounds like a variant, so the
  // moves must bear its name out.
  const std::string hinted = VariantNamedIn(event);
  if (hinted == kDefaultVariant || hinted == usual->name() ||
      (play.ok() && play->game().outcome().points() > 0))
    return play;
  ASSIGN_OR_RETURN(VariantPtr variant, Shipped(hinted));
  absl::StatusOr<Playthrough> other =
      ReplayAs(std::move(variant), reader, game);
  const bool fits_better =
      other.ok() && (!play.ok() || ShowsStatedWin(*other, game));
  return fits_better ? std::move(other) : std::move(play);
}

}  // namespace wildzero
