#include "engine/protocol/xboard.h"

#include <algorithm>
#include <atomic>
#include <optional>
#include <utility>

#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "engine/messages/settings.h"
#include "engine/notation/move_entry.h"
#include "engine/protocol/xboard_clock.h"
#include "engine/protocol/xboard_text.h"
#include "engine/util/text.h"
#include "engine/util/version.h"
#include "engine/variants/catalog.h"
#include "engine/variants/start.h"

namespace wildzero {
namespace {

constexpr int kMateScore = 100000;
constexpr int64_t kHintSimulations = 20000;

// python-chess cannot read an option whose name has a space.
constexpr std::string_view kFeatures =
    R"(feature debug=1 ping=1 setboard=1 playother=1 usermove=1 san=0
feature time=1 draw=0 sigint=0 reuse=1 analyze=1 colors=0 name=0
feature nps=1 memory=1 smp=1
feature option="VariantPath -file "
feature option="Config -file "
feature option="SkillLevel -spin 20 0 20"
feature option="MoveOverhead -spin 10 0 10000")";

constexpr std::string_view kIgnored[] = {
    "xboard", "accepted", "rejected", "random", "hard", "easy",    "name",
    "rating", "ics",      "otim",     "draw",   "bk",   "egtpath", "."};
// These end a search without its move. Others wait for the move.
constexpr std::string_view kInterruptions[] = {
    "new",    "force", "result", "setboard", "undo",
    "remove", "exit",  "quit",   "analyze",  "playother"};

absl::Status CheckSuits(const Variant& variant) {
  if (SuitsXboard(variant)) return absl::OkStatus();
  return BadInput("this protocol cannot play it; use UCI or `wildzero web`");
}

class Xboard final : public Protocol {
 public:
  Xboard(const EngineSetup& setup, std::ostream& output)
      : setup_(setup), engine_(setup, output, "telluser ", "# ") {
    Restart();
  }

  void Handle(Words words) override {
    const std::string_view command = words[0];
    if (std::ranges::count(kIgnored, command) > 0) return;
    if (XboardClock::Knows(command)) {
      if (!clock_.Set(words)) Refuse("bad arguments", words);
    } else if (command == "post" || command == "nopost") {
      posts_ = command == "post";
    } else if (command == "computer") {
      against_engine_ = true;
    } else if (command == "?") {
      if (!analysing_) engine_.Stop();
    } else if (command == "ping") {
      if (!analysing_) engine_.Finish();
      engine_.Prepare();
      engine_.Say("pong " + Original(words.subspan(1)));
    } else {
      analysing_ || std::ranges::count(kInterruptions, command) > 0
          ? engine_.Abandon()
          : engine_.Finish();
      const absl::Status status = Obey(command, Original(words.subspan(1)));
      if (!status.ok()) Refuse(status.message(), words);
      if (analysing_) Think();
    }
  }

  void Finish() override { engine_.Finish(); }

 private:
  void Refuse(std::string_view reason, Words words) {
    engine_.Say(absl::StrCat("Error (",
                             absl::StrReplaceAll(reason, {{"\n", " "}}),
                             "): ", Original(words)));
  }

  absl::Status Obey(std::string_view command, const std::string& rest) {
    if (command == "new") return New();
    if (command == "variant") return SetVariant(rest);
    if (command == "memory") return engine_.SetOption("Hash", rest);
    if (command == "cores") return engine_.SetOption("Threads", rest);
    if (command == "option") return SetOption(rest);
    if (command == "protover") {
      Introduce();
    } else if (command == "setboard") {
      SetBoard(FromXboardFen(rest));
    } else if (command == "force" || command == "result" || command == "exit" ||
               command == "analyze" || command == "quit") {
      side_.reset();
      analysing_ = command == "analyze" || (command == "force" && analysing_);
    } else {
      return ObeyInGame(command, rest);
    }
    return absl::OkStatus();
  }

  absl::Status ObeyInGame(std::string_view command, const std::string& rest) {
    if (command == "usermove") {
      TakeMove(rest);
    } else if (!play_) {
      return BadInput("there is no position");
    } else if (command == "go" || command == "playother") {
      const Color side = play_->game().side();
      side_ = command == "go" ? side : Other(side);
      analysing_ = false;
      MoveIfDue();
    } else if (command == "undo" || command == "remove") {
      const size_t plies = command == "undo" ? 1 : 2;
      if (play_->actions().size() < plies)
        return BadInput("command not legal now");
      play_ = Rewound(*play_, play_->actions().size() - plies);
    } else if (command == "hint") {
      Hint();
    } else if (ParseXboardMove(play_->game(), command).ok()) {
      TakeMove(command);
    } else {
      return BadInput("unknown command");
    }
    return absl::OkStatus();
  }

  void Introduce() {
    engine_.Say("feature done=0");
    std::vector<std::string> names;
    for (const VariantOffer& offer : engine_.Offers()) {
      const absl::StatusOr<VariantPtr> variant = offer.load();
      if (variant.ok() && SuitsXboard(**variant) &&
          CheckPlayable(**variant).ok())
        names.push_back(XboardName(offer.names));
    }
    engine_.Say(absl::StrCat("feature myname=\"wildzero ", kVersion, "\"\n",
                             kFeatures));
    engine_.Say(absl::StrCat("feature option=\"EvalFile -file ",
                             setup_.eval_file, "\"\nfeature variants=\"",
                             absl::StrJoin(names, ","), "\"\nfeature done=1"));
  }

  absl::Status SetOption(std::string_view text) {
    ASSIGN_OR_RETURN(const KeyValue option, SplitKeyValue(text));
    return engine_.SetOption(option.key, option.value);
  }

  void Restart() { SetBoard(engine_.variant()->start_fen()); }

  absl::Status New() {
    clock_.NewGame();
    against_engine_ = false;
    side_ = analysing_ ? std::nullopt : std::optional(kBlack);
    return SetVariant(kDefaultVariant);
  }

  absl::Status SetVariant(std::string_view name) {
    play_.reset();
    RETURN_IF_ERROR(engine_.SetVariant(name));
    const Variant& variant = *engine_.variant();
    RETURN_IF_ERROR(CheckSuits(variant));
    Restart();
    if (XboardDefinition(variant, "").empty()) return absl::OkStatus();
    // The GUI keeps the first start that it is sent, so a shuffle is drawn
    // once.
    Random random(shuffle_seed_);
    SetBoard(DrawStart(variant, random));
    for (const std::string& line :
         XboardDefinition(variant, XboardFen(play_->game()))) {
      engine_.Say(line);
    }
    return absl::OkStatus();
  }

  // After an error there is no position, so every move is illegal.
  void SetBoard(const std::string& fen) {
    play_.reset();
    absl::StatusOr<Playthrough> play =
        Playthrough::From(engine_.variant(), fen);
    if (play.ok()) {
      play_ = *std::move(play);
    } else {
      engine_.Say(absl::StrCat("tellusererror Illegal position: ",
                               play.status().message()));
    }
  }

  void TakeMove(std::string_view text) {
    const absl::StatusOr<Action> move =
        play_ ? ParseXboardMove(play_->game(), text) : BadInput("");
    if (!move.ok()) {
      engine_.Say(absl::StrCat("Illegal move: ", text));
      return;
    }
    play_->Apply(*move);
    if (side_) MoveIfDue();
  }

  void MoveIfDue() {
    AnnounceEnd();
    if (side_ == play_->game().side()) Think();
  }

  // Draws that would have to be claimed are left to the GUI. Between engines,
  // it punishes the claim of a win that it cannot see, so the loser must
  // concede.
  void AnnounceEnd() {
    if (!play_->game().Legal().empty()) return;
    const Outcome end = play_->game().outcome();
    if (against_engine_ && end.result == WinFor(*side_)) return;
    engine_.Say(absl::StrCat(ResultText(end.result), " {",
                             EndingText(end.ending), "}"));
  }

  void Post(const SearchReport& report) {
    const SearchReport::Line& line = report.lines[0];
    const int mate = MovesToMate(play_->game(), line);
    std::string text = absl::StrCat(
        report.depth, " ",
        mate == 0 ? Centipawns(line)
                  : mate + (mate > 0 ? kMateScore : -kMateScore),
        " ", report.elapsed / absl::Milliseconds(10), " ", report.simulations);
    const std::unique_ptr<Game> future = play_->game().Clone();
    for (const Action action : line.actions) {
      absl::StrAppend(&text, " ", XboardMove(*future, action));
      future->Apply(action);
    }
    engine_.Say(text);
  }

  // Tells the user why not, unless the game is over.
  bool CanSearch() {
    if (!play_ || play_->game().Legal().empty()) return false;
    absl::Status ready =
        In(play_->variant()->name(), CheckSuits(*play_->variant()));
    ready.Update(engine_.CheckOptions());
    if (!ready.ok())
      engine_.Say(
          absl::StrCat("tellusererror ",
                       absl::StrReplaceAll(ready.message(), {{"\n", " "}})));
    return ready.ok();
  }

  void Think() {
    if (!CanSearch()) return;
    Engine::Task task{{}, analysing_, nullptr, nullptr};
    task.inform = [this, always = analysing_](const SearchReport& report) {
      if (always || posts_) Post(report);
    };
    task.conclude = [](const SearchReport::Line&) {};
    if (!analysing_) {
      task.limits = clock_.Limits(play_->plies() / 2, engine_.move_overhead());
      task.conclude = [this](const SearchReport::Line& line) {
        engine_.Say("move " + XboardMove(play_->game(), line.actions[0]));
        play_->Apply(line.actions[0]);
        AnnounceEnd();
      };
    }
    engine_.Start(*play_, std::move(task));
  }

  void Hint() {
    if (!CanSearch()) return;
    const auto tell = [this](const SearchReport::Line& line) {
      engine_.Say("Hint: " + XboardMove(play_->game(), line.actions[0]));
    };
    engine_.Start(*play_, {{.simulations = kHintSimulations},
                           false,
                           [](const SearchReport&) {},
                           tell});
    engine_.Finish();
  }

  const EngineSetup& setup_;
  XboardClock clock_;
  const uint64_t shuffle_seed_ = setup_.seed.value_or(std::random_device()());
  std::atomic<bool> posts_ = false;
  std::atomic<bool> against_engine_ = false;
  bool analysing_ = false;
  std::optional<Color> side_;  // The engine's. It has none in force mode.
  // While a search runs, only its thread may touch this.
  std::optional<Playthrough> play_;
  // Last, so that its search ends before what it reads is gone.
  Engine engine_;
};

}  // namespace

std::unique_ptr<Protocol> NewXboard(const EngineSetup& setup,
                                    std::ostream& output) {
  return std::make_unique<Xboard>(setup, output);
}

}  // namespace wildzero
