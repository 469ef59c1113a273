#include "engine/protocol/uci.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "engine/notation/move_entry.h"
#include "engine/notation/move_text.h"
#include "engine/protocol/uci_go.h"
#include "engine/util/text.h"
#include "engine/util/version.h"
#include "engine/variants/variant_compiler.h"

namespace wildzero {
namespace {

constexpr std::array<std::string_view, 11> kCommands = {
    "uci", "debug",    "isready", "setoption", "register", "ucinewgame",
    "go",  "position", "stop",    "ponderhit", "quit"};

constexpr char kIntroduction[] = R"(id name wildzero %s
id author the wildzero authors
option name UCI_Variant type combo default %s%s
option name EvalFile type string default %s
option name VariantPath type string default <empty>
option name Config type string default <empty>
option name Search type combo default %s var auto var mcts var alphabeta
option name UCI_Chess960 type check default false
option name Threads type spin default %d min 1 max 1024
option name Hash type spin default %d min 1 max 16384
option name Clear Hash type button
option name Ponder type check default false
option name MultiPV type spin default 1 min 1 max 500
option name UCI_ShowWDL type check default false
option name Move Overhead type spin default 10 min 0 max 10000
option name Skill Level type spin default %d min 0 max %d
option name UCI_LimitStrength type check default false
option name UCI_Elo type spin default %d min %d max %d
option name SyzygyPath type string default <empty>
uciok)";

// The words after `first` and before `last`, either of which may be absent.
Words Between(Words words, std::string_view first, std::string_view last) {
  const auto begin = std::ranges::find(words, first);
  if (begin == words.end()) return {};
  return {begin + 1, std::find(begin + 1, words.end(), last)};
}

class Uci final : public Protocol {
 public:
  Uci(const EngineSetup& setup, std::ostream& output)
      : setup_(setup), engine_(setup, output, "info string ", "info string ") {
    Complain(SetPosition({}));
  }

  // Words before the command are skipped, as the protocol asks.
  void Handle(Words words) override {
    const auto command = std::ranges::find_first_of(words, kCommands);
    Complain(command == words.end()
                 ? BadInput("unknown command ", Quote(words[0]))
                 : Obey(*command, {command, words.end()}));
  }

  void Finish() override { engine_.Finish(); }

 private:
  void Complain(const absl::Status& status) {
    if (!status.ok()) engine_.Remark(absl::StrCat("error: ", status.message()));
  }

  absl::Status Obey(std::string_view command, Words words) {
    if (command == "debug" || command == "register") return absl::OkStatus();
    if (command == "isready") {
      engine_.Prepare();
      engine_.Say("readyok");
      return absl::OkStatus();
    }
    const std::optional<GoCommand> pondered = std::exchange(pondered_, {});
    if (command == "ponderhit") {
      if (pondered) PonderHit(*pondered);
      return absl::OkStatus();
    }
    command == "stop" || command == "quit" ? engine_.Stop() : engine_.Finish();
    if (command == "uci") Introduce();
    if (command == "ucinewgame") engine_.NewGame();
    if (command == "go") AnswerGo(words);
    if (command == "position") return SetPosition(words);
    if (command != "setoption") return absl::OkStatus();
    return SetOption(Original(Between(words, "name", "value")),
                     Original(Between(words, "value", "")));
  }

  void Introduce() {
    std::string variants;
    for (const VariantOffer& offer : engine_.Offers())
      absl::StrAppend(&variants, " var ", ProtocolName(offer.names));
    engine_.Say(absl::StrFormat(
        kIntroduction, kVersion, ProtocolName(setup_.variant->spec()), variants,
        setup_.eval_file.empty() ? "<empty>" : setup_.eval_file,
        absl::AsciiStrToLower(
            proto::SearchConfig::Algorithm_Name(setup_.search.algorithm())),
        setup_.search.threads(), setup_.search.tree_megabytes(), kFullSkill,
        kFullSkill, Engine::kHighestElo, Engine::kLowestElo,
        Engine::kHighestElo));
  }

  absl::Status SetOption(const std::string& name, const std::string& value) {
    const std::string key = FoldName(name);
    if (key == "multipv") return ReadSpin(value, 1, 500, multi_pv_);
    if (key == "ucishowwdl") return ReadCheck(value, shows_wdl_);
    if (key == "ucichess960") {
      RETURN_IF_ERROR(ReadCheck(value, king_takes_rook_));
      return SetPosition({});
    }
    if (key == "ucivariant") return SetVariant(value);
    if (key == "variantpath") {
      RETURN_IF_ERROR(engine_.SetOption(name, value));
      // A GUI may send the variant's name before the path that holds it.
      return variant_name_ ? SetVariant(*variant_name_) : absl::OkStatus();
    }
    if (key == "syzygypath") {
      engine_.Remark("SyzygyPath is ignored: wildzero uses no tablebases");
    } else if (key == "clearhash") {
      engine_.NewGame();
    } else if (key != "ponder") {
      return engine_.SetOption(name, value);
    }
    return absl::OkStatus();
  }

  absl::Status SetVariant(const std::string& name) {
    variant_name_ = name;
    RETURN_IF_ERROR(engine_.SetVariant(name));
    written_variant_ = nullptr;
    return SetPosition({});
  }

  // The variant, with castling written as UCI_Chess960 says.
  absl::StatusOr<VariantPtr> WrittenVariant() {
    if (!king_takes_rook_) return engine_.variant();
    if (written_variant_ == nullptr) {
      proto::Variant spec = engine_.variant()->spec();
      spec.mutable_castling()->set_king_takes_rook(true);
      ASSIGN_OR_RETURN(written_variant_, CompileVariant(spec));
    }
    return written_variant_;
  }

  // After an error there is no position, so that no move is made in a wrong
  // one.
  absl::Status SetPosition(Words words) {
    play_.reset();
    std::string fen = Original(Between(words, "fen", "moves"));
    const Words start(words.begin(), std::ranges::find(words, "moves"));
    if (fen.empty() && start.size() > 1 &&
        (start.size() > 2 || start[1] != "startpos")) {
      return BadInput(
          "write `position startpos` or `position fen FEN`, with any moves "
          "after `moves`");
    }
    if (fen.empty()) fen = engine_.variant()->start_fen();
    ASSIGN_OR_RETURN(VariantPtr variant, WrittenVariant());
    ASSIGN_OR_RETURN(Playthrough play,
                     Playthrough::From(std::move(variant), fen));
    for (const std::string_view text : Between(words, "moves", "")) {
      RETURN_IF_ERROR(PlayText(play, text));
    }
    play_ = std::move(play);
    return absl::OkStatus();
  }

  void AnswerGo(Words words) {
    const absl::StatusOr<bool> answered = Go(words);
    Complain(answered.status());
    if (!answered.value_or(false)) engine_.Say("bestmove (none)");
  }

  // Returns false if there is no move to choose.
  absl::StatusOr<bool> Go(Words words) {
    RETURN_IF_ERROR(engine_.CheckOptions());
    if (!play_) return BadInput("the last position was refused");
    const Game& game = play_->game();
    ASSIGN_OR_RETURN(const GoCommand go,
                     ParseGo(words, game, engine_.move_overhead()));
    if (go.perft) {
      SayPerft(game, *go.perft,
               [this](std::string_view line) { engine_.Say(line); });
      return true;
    }
    if (game.Legal().empty()) return false;
    if (game.at_chance()) return BadInput("give the outcome of chance first");
    Search(go);
    return true;
  }

  void Search(const GoCommand& go) {
    const Game& game = play_->game();
    Engine::Task task{go.limits, go.infinite || go.ponder, nullptr, nullptr};
    if (task.holds) task.limits = {.moves = go.limits.moves};
    task.limits.lines = multi_pv_;
    task.mate_moves = go.mate_moves;
    task.inform = [this, &game](const SearchReport& report) {
      for (int i = 0; i < multi_pv_ && i < std::ssize(report.lines); ++i)
        engine_.Say(InfoLine(game, report, i, shows_wdl_));
    };
    task.conclude = [this, &game](const SearchReport::Line& line) {
      engine_.Say(BestMoveLine(game, line));
    };
    if (go.ponder) pondered_ = go;
    engine_.Start(*play_, std::move(task));
  }

  // Searches on under the clock, with what pondering has found.
  void PonderHit(GoCommand go) {
    engine_.Abandon();
    go.ponder = false;
    Search(go);
  }

  const EngineSetup& setup_;
  // These change only while no search runs.
  std::optional<std::string> variant_name_;
  VariantPtr written_variant_;
  bool king_takes_rook_ = false;
  bool shows_wdl_ = false;
  int multi_pv_ = 1;
  std::optional<Playthrough> play_;

  std::optional<GoCommand> pondered_;
  // Last, so that its search ends before what it reads is gone.
  Engine engine_;
};

}  // namespace

std::unique_ptr<Protocol> NewUci(const EngineSetup& setup,
                                 std::ostream& output) {
  return std::make_unique<Uci>(setup, output);
}

}  // namespace wildzero
