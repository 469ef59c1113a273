#include "selfplay/arena/uci_player.h"

#include <algorithm>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "engine/game/catalog.h"
#include "engine/notation/move_text.h"
#include "engine/util/stopwatch.h"
#include "engine/util/text.h"
#include "selfplay/arena/subprocess.h"

namespace wildzero {
namespace {

constexpr absl::Duration kStartPatience = absl::Seconds(20);
// Beyond its allowance, before an engine is given up.
constexpr absl::Duration kMovePatience = absl::Seconds(1);
constexpr absl::Duration kNodesPatience = absl::Seconds(10);
constexpr absl::Duration kPatiencePerNode = absl::Milliseconds(1);

struct GoRequest {
  std::string command;
  absl::Duration patience;
};

GoRequest MakeGo(const Allowance& allowance, Color side) {
  const auto ms = [](absl::Duration d) {
    return std::max<int64_t>(absl::ToInt64Milliseconds(d), 1);
  };
  if (allowance.move_time) {
    return {absl::StrCat("go movetime ", ms(*allowance.move_time)),
            *allowance.move_time + kMovePatience};
  }
  if (allowance.clocks) {
    const auto& [white, black] = *allowance.clocks;
    return {absl::StrCat("go wtime ", ms(white.left), " btime ", ms(black.left),
                         " winc ", absl::ToInt64Milliseconds(white.increment),
                         " binc ", absl::ToInt64Milliseconds(black.increment)),
            (*allowance.clocks)[side].left + kMovePatience};
  }
  const int64_t nodes = allowance.nodes.value_or(1);
  return {absl::StrCat("go nodes ", nodes),
          kNodesPatience + nodes * kPatiencePerNode};
}

std::string PositionCommand(const Playthrough& play) {
  std::string command = "position fen " + play.start_fen();
  if (!play.actions().empty()) command += " moves";
  const std::unique_ptr<Game> game = play.start().Clone();
  for (const Action action : play.actions()) {
    absl::StrAppend(&command, " ", CoordinateText(*game, action));
    game->Apply(action);
  }
  return command;
}

class OutsideEngine final : public Player {
 public:
  OutsideEngine(std::string command, VariantPtr variant,
                std::vector<KeyValue> options)
      : command_(std::move(command)),
        variant_(std::move(variant)),
        options_(std::move(options)) {}
  ~OutsideEngine() override {
    if (process_ != nullptr) process_->WriteLine("quit").IgnoreError();
  }

  absl::Status Start() {
    ASSIGN_OR_RETURN(process_, Subprocess::Start(command_));
    RETURN_IF_ERROR(Greet());
    bool named = false;
    for (const KeyValue& option : options_) {
      RETURN_IF_ERROR(SetOption(option.key, option.value));
      named |= FoldName(option.key) == "ucivariant";
    }
    // An option such as VariantPath may have added variants.
    if (!options_.empty()) RETURN_IF_ERROR(Greet());
    if (variant_->spec().castling().king_takes_rook()) {
      RETURN_IF_ERROR(SetOption("UCI_Chess960", "true"));
    }
    return named ? absl::OkStatus() : ChooseVariant();
  }

  absl::Status NewGame(uint64_t /*seed*/) override {
    if (!std::exchange(healthy_, false)) RETURN_IF_ERROR(Start());
    RETURN_IF_ERROR(process_->WriteLine("ucinewgame\nisready"));
    RETURN_IF_ERROR(Await("readyok", kStartPatience).status());
    healthy_ = true;
    return absl::OkStatus();
  }

  absl::StatusOr<Action> Choose(const Playthrough& play,
                                const Allowance& allowance) override {
    healthy_ = false;
    const GoRequest go = MakeGo(allowance, play.game().chooser());
    RETURN_IF_ERROR(
        process_->WriteLine(PositionCommand(play) + "\n" + go.command));
    ASSIGN_OR_RETURN(const std::string line, Await("bestmove", go.patience));
    healthy_ = true;
    const std::vector<std::string_view> words = SplitWords(line);
    return ParseChoice(play.game(), words.size() > 1 ? words[1] : "");
  }

 private:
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
    const auto known =
        std::ranges::find_if(option_names_, [&](const std::string& other) {
          return FoldName(other) == FoldName(name);
        });
    if (known == option_names_.end()) {
      return BadInput("it has no option ", Quote(name),
                      SuggestName(name, option_names_));
    }
    return process_->WriteLine(
        absl::StrCat("setoption name ", *known, " value ", value));
  }

  bool HasOurRules(std::string_view name) const {
    const absl::StatusOr<VariantPtr> other = LoadShippedVariant(name);
    return other.ok() && (*other)->fingerprint() == variant_->fingerprint();
  }

  absl::Status ChooseVariant() {
    if (variant_names_.empty() && HasOurRules(kDefaultVariant))
      return absl::OkStatus();
    auto name = std::ranges::find_if(variant_names_, [&](const auto& n) {
      return AnswersTo(variant_->spec(), n);
    });
    if (name == variant_names_.end()) {
      name = std::ranges::find_if(
          variant_names_, [&](const auto& n) { return HasOurRules(n); });
    }
    if (name != variant_names_.end()) return SetOption("UCI_Variant", *name);
    return BadInput(
        "it does not list ", variant_->name(),
        "; give its own name for it as the option UCI_Variant=NAME");
  }

  const std::string command_;
  const VariantPtr variant_;
  const std::vector<KeyValue> options_;
  std::unique_ptr<Subprocess> process_;
  bool healthy_ = true;
  std::vector<std::string> option_names_;
  std::vector<std::string> variant_names_;
};

}  // namespace

PlayerFactory UciPlayer(std::string command, VariantPtr variant,
                        std::vector<KeyValue> options) {
  return [command = std::move(command), variant = std::move(variant),
          options =
              std::move(options)]() -> absl::StatusOr<std::unique_ptr<Player>> {
    auto engine = std::make_unique<OutsideEngine>(command, variant, options);
    RETURN_IF_ERROR(In("the engine " + Quote(command), engine->Start()));
    return engine;
  };
}

}  // namespace wildzero
