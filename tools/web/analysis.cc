#include "tools/web/analysis.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "engine/notation/move_entry.h"
#include "engine/notation/move_text.h"
#include "engine/util/text.h"
#include "engine/variants/catalog.h"
#include "engine/variants/pgn_replayer.h"
#include "engine/variants/start.h"
#include "tools/web/board_json.h"
#include "tools/web/replay.h"

namespace wildzero {
namespace {

constexpr int kLines = 3;
constexpr size_t kLongestLine = 10;
constexpr size_t kMostActions = 3000;
// For each search that judges a move.
constexpr int64_t kAlphaBetaNodes = 20000;
constexpr int64_t kSimulations = 2000;
constexpr int64_t kSlowSimulations = 200;

absl::Status CheckLength(size_t actions) {
  if (actions <= kMostActions) return absl::OkStatus();
  return BadInput("The game is longer than the limit of ", kMostActions,
                  " moves, rolls and cards.");
}

bool IsFen(std::string_view text) {
  const std::string_view first = text.substr(0, text.find_first_of(" \t\r\n"));
  return absl::StrContains(first, '/') && !absl::StrContains("[{;%", first[0]);
}

absl::StatusOr<Playthrough> Replay(const VariantShelf& shelf,
                                   VariantPtr variant, const PgnReader& reader,
                                   const PgnGame& game) {
  RETURN_IF_ERROR(CheckLength(game.moves.size()));
  const std::string tag(game.Tag("Variant"));
  if (!tag.empty() && !AnswersTo(variant->spec(), tag))
    variant = shelf.Find(tag).value_or(variant);
  // A game without the tag may show its variant in other ways.
  const bool chosen = variant->name() != kDefaultVariant;
  absl::StatusOr<Playthrough> play =
      PgnReplayer(chosen ? variant : nullptr).Replay(reader, game);
  if (play.ok() || !chosen) return play;
  absl::StatusOr<Playthrough> other = PgnReplayer(nullptr).Replay(reader, game);
  return other.ok() ? std::move(other) : std::move(play);
}

absl::StatusOr<Json> ReadGame(const VariantShelf& shelf,
                              const VariantPtr& variant, std::string_view text,
                              int number) {
  PgnReader reader(LineReader::FromText(text, "the text"));
  std::optional<PgnGame> meant;
  int games = 0;
  while (std::optional<PgnGame> game = reader.Next()) {
    if (++games == number) meant = std::move(game);
  }
  if (!meant) return BadInput("The text has no game ", number, ".");
  ASSIGN_OR_RETURN(const Playthrough play,
                   Replay(shelf, variant, reader, *meant));
  Json replay = ReplayJson(play, play.game().outcome());
  if (!meant->StatedResult().empty()) replay["result"] = meant->StatedResult();
  replay["games"] = games;
  return replay;
}

float ForWhite(const Game& game, float value_for_chooser) {
  return game.chooser() == kWhite ? value_for_chooser : -value_for_chooser;
}

bool CanSearch(const Game& game) {
  return !game.at_chance() && !game.Legal().empty();
}

// Null while it is up to chance.
Json FinalValue(const Game& game) {
  const Outcome outcome = game.outcome();
  return outcome.over() ? Json(ValueFor(kWhite, outcome.result)) : Json();
}

// Where pieces are hidden, a line is a guess, and ends where it proves wrong.
Json LineJson(const Game& start, const SearchReport::Line& line) {
  const std::unique_ptr<Game> game = start.Clone();
  std::vector<std::string> texts;
  for (const Action choice : line.actions) {
    if (texts.size() == kLongestLine || !CanSearch(*game)) break;
    const Action action = game->Attempt(choice);
    if (!action.refused() && !game->Legal().contains(action)) break;
    texts.push_back(ChoiceText(*game, action, /*blind=*/false));
    if (action.refused()) break;
    game->Apply(action);
  }
  return Json{{"value", ForWhite(start, line.value_for_chooser)},
              {"plies_to_win", start.chooser() == kWhite ? line.plies_to_win
                                                         : -line.plies_to_win},
              {"first", MoveJson(start, line.actions[0],
                                 start.HidesFrom(start.chooser()))},
              {"texts", texts}};
}

}  // namespace

absl::StatusOr<Json> ReadForAnalysis(const VariantShelf& shelf,
                                     const VariantPtr& variant,
                                     std::string_view text, int number) {
  const std::string_view bare =
      absl::StripAsciiWhitespace(WithoutByteOrderMark(text));
  if (!bare.empty() && !IsFen(bare))
    return ReadGame(shelf, variant, text, number);
  Random random(1);
  ASSIGN_OR_RETURN(
      const Playthrough play,
      Playthrough::From(variant, bare.empty() ? DrawStart(*variant, random)
                                              : std::string(bare)));
  return ReplayJson(play, play.game().outcome());
}

absl::StatusOr<Playthrough> PlayLine(VariantPtr variant, std::string_view fen,
                                     std::string_view moves) {
  const std::vector<std::string_view> words = SplitWords(moves);
  RETURN_IF_ERROR(CheckLength(words.size()));
  ASSIGN_OR_RETURN(Playthrough play,
                   Playthrough::From(std::move(variant), fen));
  for (const std::string_view word : words)
    RETURN_IF_ERROR(PlayText(play, word, MoveOrder::kAny));
  return play;
}

void Analyst::Forget() {
  const absl::MutexLock lock(mutex_);
  thinker_.reset();
}

void Analyst::UseNet(const Rules& rules, const std::string& key,
                     const NetFinder& find_net) {
  if (thinker_ && key == net_key_) return;
  net_key_ = key;
  net_ = find_net();
  proto::SearchConfig config;
  config.set_threads(threads_);
  // Beyond plain turns, MCTS is the one search that values every move.
  if (!rules.plain) config.set_algorithm(proto::SearchConfig::MCTS);
  thinker_.emplace(net_.net, AsUnderClock(config, net_.net));
}

Json Analyst::Lines(const Playthrough& play, absl::Duration time,
                    const std::string& net_key, const NetFinder& find_net) {
  const absl::MutexLock lock(mutex_);
  UseNet(play.game().rules(), net_key, find_net);
  std::vector<Json> lines;
  if (CanSearch(play.game())) {
    const SearchReport report =
        thinker_->Think(play, {.time = time, .lines = kLines});
    for (const SearchReport::Line& line : report.lines) {
      if (lines.size() < kLines) lines.push_back(LineJson(play.game(), line));
    }
  }
  return Json{{"net", net_.Name()}, {"lines", lines}};
}

absl::StatusOr<Json> Analyst::Judge(const Playthrough& play,
                                    std::string_view move,
                                    const std::string& net_key,
                                    const NetFinder& find_net) {
  const Game& game = play.game();
  // In a real game of two boards, either may move.
  if (std::string_view rest = move; ConsumeBoard(game, rest) != game.board()) {
    const std::unique_ptr<Game> turned = game.Clone();
    turned->TurnTo(1 - game.board());
    ASSIGN_OR_RETURN(const Playthrough there,
                     Playthrough::From(play.variant(), FenOf(*turned)));
    if (there.game().board() != game.board())
      return Judge(there, move, net_key, find_net);
  }
  if (!CanSearch(game)) return Json{{"value", FinalValue(game)}, {"loss", 0}};
  const absl::MutexLock lock(mutex_);
  UseNet(game.rules(), net_key, find_net);
  SearchLimits limits{.simulations = !SuitsAlphaBeta(net_.net)
                                         ? kSlowSimulations
                                     : game.rules().plain ? kAlphaBetaNodes
                                                          : kSimulations,
                      .uses_tables = false};
  const SearchReport::Line best = thinker_->Think(play, limits).lines[0];
  float loss = 0;
  if (const auto played = ParseAction(game, move);
      played.ok() && played->AsTry() != best.actions[0].AsTry()) {
    limits.moves = {*played, played->AsTry()};
    const SearchReport report = thinker_->Think(play, limits);
    loss = best.value_for_chooser - report.lines[0].value_for_chooser;
  }
  return Json{{"value", ForWhite(game, best.value_for_chooser)},
              {"loss", std::max(loss, 0.0F)},
              {"team", int{game.chooser()}},
              {"best", MoveJson(game, best.actions[0],
                                game.HidesFrom(game.chooser()))}};
}

}  // namespace wildzero
