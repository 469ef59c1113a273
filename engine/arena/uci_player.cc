#include "engine/arena/uci_player.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "engine/arena/outside_engine.h"
#include "engine/arena/subprocess.h"
#include "engine/notation/fen.h"
#include "engine/notation/move_entry.h"
#include "engine/notation/move_text.h"
#include "engine/util/stopwatch.h"
#include "engine/util/text.h"
#include "proto/variant.pb.h"

namespace wildzero {
namespace {

std::string GoCommand(const Allowance& allowance) {
  const auto ms = [](absl::Duration d) {
    return std::max<int64_t>(absl::ToInt64Milliseconds(d), 1);
  };
  if (allowance.move_time)
    return absl::StrCat("go movetime ", ms(*allowance.move_time));
  if (!allowance.clocks)
    return absl::StrCat("go nodes ", allowance.nodes.value_or(1));
  const auto& [white, black] = *allowance.clocks;
  return absl::StrCat("go wtime ", ms(white.left), " btime ", ms(black.left),
                      " winc ", absl::ToInt64Milliseconds(white.increment),
                      " binc ", absl::ToInt64Milliseconds(black.increment));
}

// Other programs know bughouse as one board, whose hands fill from outside.
std::string BoardCommand(const Game& game) {
  return "position fen " + WriteFen(game.rules(), game.Snapshot(game.board()));
}

std::string PositionCommand(const Playthrough& play) {
  std::string command = "position fen " + play.start_fen();
  if (!play.actions().empty()) command += " moves";
  for (const std::string& text : TurnTexts(play.start(), play.actions()))
    absl::StrAppend(&command, " ", text);
  return command;
}

class UciEngine final : public Player {
 public:
  UciEngine(std::string command, VariantPtr variant,
            std::vector<KeyValue> options)
      : command_(std::move(command)),
        variant_(std::move(variant)),
        options_(std::move(options)) {}
  ~UciEngine() override {
    if (process_ != nullptr) process_->WriteLine("quit").IgnoreError();
  }

  absl::Status Start() {
    ASSIGN_OR_RETURN(process_, Subprocess::Start(command_));
    RETURN_IF_ERROR(Greet());
    std::optional<std::string> named;
    for (const KeyValue& option : options_) {
      if (FoldName(option.key) == "ucivariant") {
        named = option.value;
      } else {
        RETURN_IF_ERROR(SetOption(option.key, option.value));
      }
    }
    // An option such as VariantPath may have added variants. The variant comes
    // after, since `uci` sets Fairy-Stockfish back to chess.
    if (!options_.empty()) RETURN_IF_ERROR(Greet());
    if (variant_->spec().castling().king_takes_rook()) {
      RETURN_IF_ERROR(SetOption("UCI_Chess960", "true"));
    }
    return named ? SetOption("UCI_Variant", *named) : ChooseVariant();
  }

  absl::Status NewGame(uint64_t /*seed*/) override {
    wall_.reset();
    if (!std::exchange(healthy_, false)) RETURN_IF_ERROR(Start());
    RETURN_IF_ERROR(process_->WriteLine("ucinewgame\nisready"));
    RETURN_IF_ERROR(Await("readyok", kStartPatience).status());
    healthy_ = true;
    return absl::OkStatus();
  }

  absl::StatusOr<Action> Choose(const Playthrough& play,
                                const Allowance& allowance) override {
    if (wall_) return *std::exchange(wall_, std::nullopt);
    const Game& game = play.game();
    const bool one_board = game.rules().teams.enabled && !knows_teams_;
    if (one_board && game.Legal()[0].type() == Action::kPass)
      return game.Legal()[0];
    healthy_ = false;
    RETURN_IF_ERROR(process_->WriteLine(
        (one_board ? BoardCommand(game) : PositionCommand(play)) + "\n" +
        GoCommand(allowance)));
    ASSIGN_OR_RETURN(
        const std::string line,
        Await("bestmove", PatienceFor(allowance, play.game().chooser())));
    healthy_ = true;
    const std::vector<std::string_view> words = SplitWords(line);
    return TakeMove(play, words.size() > 1 ? words[1] : "");
  }

 private:
  // Keeps the wall that is joined to the move, if one is.
  absl::StatusOr<Action> TakeMove(const Playthrough& play,
                                  std::string_view text) {
    if (!play.game().rules().places_walls() || !absl::StrContains(text, ','))
      return ParseChoice(play.game(), text);
    const size_t known = play.actions().size();
    Playthrough after = Rewound(play, known);
    RETURN_IF_ERROR(PlayText(after, text));
    if (after.actions().size() > known + 1) wall_ = after.actions().back();
    return after.actions()[known];
  }

  // Returns the next line that begins with `word`.
  absl::StatusOr<std::string> Await(std::string_view word,
                                    absl::Duration patience) {
    const Stopwatch waiting;
    while (true) {
      ASSIGN_OR_RETURN(std::string line,
                       process_->ReadLine(patience - waiting.Elapsed()));
      const std::vector<std::string_view> words = SplitWords(line);
      if (words.empty()) continue;
      if (words[0] == word) return line;
      if (words[0] == "option" && words.size() > 2) NoteOption(words);
      if (words[0] == "id" && absl::StrContains(line, "name wildzero"))
        knows_teams_ = true;
    }
  }

  void NoteOption(const std::vector<std::string_view>& words) {
    const auto type = std::find(words.begin() + 2, words.end(), "type");
    option_names_.push_back(absl::StrJoin(words.begin() + 2, type, " "));
    if (option_names_.back() != "UCI_Variant") return;
    variant_names_.clear();
    for (auto word = type; words.end() - word > 1; ++word) {
      if (*word == "var") variant_names_.emplace_back(word[1]);
    }
  }

  absl::Status Greet() {
    option_names_.clear();
    process_->WriteLine("uci").IgnoreError();  // Await() will tell.
    return In("no `uciok`", Await("uciok", kStartPatience).status());
  }

  absl::Status SetOption(const std::string& name, const std::string& value) {
    ASSIGN_OR_RETURN(const std::string known, OptionAmong(option_names_, name));
    return process_->WriteLine(
        absl::StrCat("setoption name ", known, " value ", value));
  }

  absl::Status ChooseVariant() {
    ASSIGN_OR_RETURN(const std::string name,
                     NameAmong(variant_names_, *variant_, "UCI_Variant"));
    return name.empty() ? absl::OkStatus() : SetOption("UCI_Variant", name);
  }

  const std::string command_;
  const VariantPtr variant_;
  const std::vector<KeyValue> options_;
  std::unique_ptr<Subprocess> process_;
  bool healthy_ = true;
  bool knows_teams_ = false;
  std::optional<Action> wall_;
  std::vector<std::string> option_names_;
  std::vector<std::string> variant_names_;
};

}  // namespace

PlayerFactory UciPlayer(std::string command, VariantPtr variant,
                        std::vector<KeyValue> options) {
  return OutsidePlayer<UciEngine>(std::move(command), std::move(variant),
                                  std::move(options));
}

}  // namespace wildzero
