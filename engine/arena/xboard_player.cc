#include "engine/arena/xboard_player.h"

#include <algorithm>
#include <map>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "engine/arena/outside_engine.h"
#include "engine/arena/subprocess.h"
#include "engine/protocol/xboard_text.h"
#include "engine/util/stopwatch.h"
#include "engine/util/text.h"
#include "engine/variants/catalog.h"

namespace wildzero {
namespace {

int64_t Centiseconds(absl::Duration time) {
  return std::max<int64_t>(time / absl::Milliseconds(10), 1);
}

// Many engines read only whole seconds after `st`, so a shorter move time is a
// period of one move.
std::string TimeControl(const Allowance& allowance, Color side, bool first) {
  if (allowance.nodes) return absl::StrCat("nps ", *allowance.nodes, "\nst 1");
  if (allowance.move_time) {
    const int64_t time = Centiseconds(*allowance.move_time);
    if (time % 100 == 0) return absl::StrCat("st ", time / 100);
    return absl::StrFormat("level 1 0:%02d 0\ntime %d\notim %d", time / 100 + 1,
                           time, time);
  }
  const Clock& own = (*allowance.clocks)[side];
  const int64_t seconds = std::max<int64_t>(absl::ToInt64Seconds(own.left), 1);
  return absl::StrCat(
      first
          ? absl::StrFormat("level 0 %d:%02d %g\n", seconds / 60, seconds % 60,
                            absl::ToDoubleSeconds(own.increment))
          : "",
      "time ", Centiseconds(own.left), "\notim ",
      Centiseconds((*allowance.clocks)[Other(side)].left));
}

class XboardEngine final : public Player {
 public:
  XboardEngine(std::string command, VariantPtr variant,
               std::vector<KeyValue> options)
      : command_(std::move(command)),
        variant_(std::move(variant)),
        options_(std::move(options)) {}
  ~XboardEngine() override {
    if (process_ != nullptr) process_->WriteLine("quit").IgnoreError();
  }

  absl::Status Start() {
    if (!SuitsXboard(*variant_))
      return BadInput("the XBoard protocol cannot play ", variant_->name());
    ASSIGN_OR_RETURN(process_, Subprocess::Start(command_));
    RETURN_IF_ERROR(In("no `feature done=1`", Greet()));
    if (features_["setboard"] != "1") return BadInput("it lacks `setboard`");
    for (const KeyValue& option : options_) RETURN_IF_ERROR(SetOption(option));
    if (!variant_name_.empty()) return absl::OkStatus();
    ASSIGN_OR_RETURN(
        variant_name_,
        NameAmong(absl::StrSplit(features_["variants"], ',', absl::SkipEmpty()),
                  *variant_, "variant"));
    return absl::OkStatus();
  }

  absl::Status NewGame(uint64_t /*seed*/) override {
    if (!std::exchange(healthy_, false) ||
        (features_["reuse"] == "0" && has_position_)) {
      RETURN_IF_ERROR(Start());
    }
    has_position_ = false;
    const bool usual = variant_name_.empty() || variant_name_ == "normal";
    RETURN_IF_ERROR(process_->WriteLine(
        absl::StrCat("new\n", usual ? "" : "variant " + variant_name_ + "\n",
                     "easy\nnopost\nforce")));
    if (features_["ping"] == "1") {
      RETURN_IF_ERROR(process_->WriteLine("ping 1"));
      for (std::string line; !line.starts_with("pong");) {
        ASSIGN_OR_RETURN(line, process_->ReadLine(kStartPatience));
      }
    }
    healthy_ = true;
    return absl::OkStatus();
  }

  absl::StatusOr<Action> Choose(const Playthrough& play,
                                const Allowance& allowance) override {
    healthy_ = false;
    const Color side = play.game().side();
    const std::string control = TimeControl(allowance, side, !has_position_);
    RETURN_IF_ERROR(
        process_->WriteLine(absl::StrCat(News(play), control, "\ngo")));
    ASSIGN_OR_RETURN(const std::string text,
                     AwaitMove(PatienceFor(allowance, side)));
    RETURN_IF_ERROR(process_->WriteLine("force"));
    ASSIGN_OR_RETURN(const Action move, ParseXboardMove(play.game(), text));
    known_actions_ = play.actions().size() + 1;
    healthy_ = true;
    return move;
  }

 private:
  absl::Status Greet() {
    features_.clear();
    option_names_.clear();
    process_->WriteLine("xboard\nprotover 2")
        .IgnoreError();  // Reading will tell.
    for (const Stopwatch waiting; features_["done"] != "1";) {
      ASSIGN_OR_RETURN(const std::string line,
                       process_->ReadLine(kStartPatience - waiting.Elapsed()));
      if (std::string_view rest = line; absl::ConsumePrefix(&rest, "feature "))
        RETURN_IF_ERROR(NoteFeatures(rest));
    }
    return absl::OkStatus();
  }

  // Each is NAME=VALUE, and a value with spaces is in quotes.
  absl::Status NoteFeatures(std::string_view text) {
    for (size_t equals; (equals = text.find('=')) != std::string_view::npos;) {
      const std::string name(
          absl::StripAsciiWhitespace(text.substr(0, equals)));
      text.remove_prefix(equals + 1);
      const char end = absl::ConsumePrefix(&text, "\"") ? '"' : ' ';
      const std::string_view value = text.substr(0, text.find(end));
      text.remove_prefix(std::min(value.size() + 1, text.size()));
      features_[name] = value;
      if (name == "option")
        option_names_.emplace_back(value.substr(0, value.find(" -")));
      const bool rejected = name == "san" && value == "1";
      RETURN_IF_ERROR(
          process_->WriteLine((rejected ? "rejected " : "accepted ") + name));
    }
    return absl::OkStatus();
  }

  absl::Status SetOption(const KeyValue& option) {
    const std::string key = FoldName(option.key);
    if (key == "variant") {
      variant_name_ = option.value;
      return absl::OkStatus();
    }
    if (key == "memory" || key == "cores")
      return process_->WriteLine(absl::StrCat(key, " ", option.value));
    ASSIGN_OR_RETURN(const std::string name,
                     OptionAmong(option_names_, option.key));
    return process_->WriteLine(
        absl::StrCat("option ", name, "=", option.value));
  }

  // The lines that bring the engine up to date.
  std::string News(const Playthrough& play) {
    std::string lines;
    if (!std::exchange(has_position_, true)) {
      known_actions_ = 0;
      lines = absl::StrCat("setboard ", XboardFen(play.start()), "\n");
    }
    const std::unique_ptr<Game> game = play.start().Clone();
    for (size_t i = 0; i < play.actions().size(); ++i) {
      if (i >= known_actions_) {
        absl::StrAppend(&lines, features_["usermove"] == "1" ? "usermove " : "",
                        XboardMove(*game, play.actions()[i]), "\n");
      }
      game->Apply(play.actions()[i]);
    }
    return lines;
  }

  // A move of two legs may come as two lines.
  absl::StatusOr<std::string> AwaitMove(absl::Duration patience) {
    std::string move;
    for (const Stopwatch waiting; move.empty() || move.ends_with(',');) {
      ASSIGN_OR_RETURN(const std::string line,
                       process_->ReadLine(patience - waiting.Elapsed()));
      const std::vector<std::string_view> words = SplitWords(line);
      if (words.size() > 1 && words[0] == "move") move += words[1];
      for (const char* refusal : {"resign", "Illegal", "1-0", "0-1", "1/2"}) {
        if (line.starts_with(refusal)) return BadInput("it says ", Quote(line));
      }
    }
    return move;
  }

  const std::string command_;
  const VariantPtr variant_;
  const std::vector<KeyValue> options_;
  std::unique_ptr<Subprocess> process_;
  bool healthy_ = true;
  std::map<std::string, std::string> features_;
  std::vector<std::string> option_names_;
  std::string variant_name_;
  bool has_position_ = false;
  size_t known_actions_ = 0;
};

}  // namespace

PlayerFactory XboardPlayer(std::string command, VariantPtr variant,
                           std::vector<KeyValue> options) {
  return OutsidePlayer<XboardEngine>(std::move(command), std::move(variant),
                                     std::move(options));
}

}  // namespace wildzero
