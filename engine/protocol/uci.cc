#include "engine/protocol/uci.h"

#include <algorithm>
#include <atomic>
#include <optional>
#include <thread>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/synchronization/mutex.h"
#include "absl/time/clock.h"
#include "engine/game/catalog.h"
#include "engine/notation/move_entry.h"
#include "engine/notation/move_text.h"
#include "engine/protocol/uci_go.h"
#include "engine/search/options.h"
#include "engine/util/text.h"

namespace wildzero {
namespace {

using Words = std::span<const std::string_view>;

// The words after `first` and before `last`, either of which may be absent.
Words Between(Words words, std::string_view first, std::string_view last) {
  const auto begin = std::ranges::find(words, first);
  if (begin == words.end()) return {};
  return {begin + 1, std::find(begin + 1, words.end(), last)};
}

// The text that `words` were split from, with its own spaces.
std::string Original(Words words) {
  if (words.empty()) return "";
  return {words.front().begin(), words.back().end()};
}

std::string UciName(const proto::Variant& spec) {
  std::string name = spec.has_uci_name() ? spec.uci_name() : spec.name();
  std::ranges::replace(name, ' ', '-');
  return name;
}

absl::Status ReadSpin(std::string_view text, int low, int high, int& number) {
  int parsed = 0;
  if (!absl::SimpleAtoi(text, &parsed) || parsed < low || parsed > high) {
    return BadInput(Quote(text), " is not a number from ", low, " to ", high);
  }
  number = parsed;
  return absl::OkStatus();
}

class Session {
 public:
  Session(const UciSetup& setup, std::ostream& output)
      : setup_(setup),
        output_(output),
        eval_file_(setup.eval_file),
        variant_(setup.variant),
        own_variants_{setup.variant},
        config_(setup.search) {
    Complain(SetPosition({}));
  }

  // Returns false on `quit`.
  bool Handle(std::string_view line) {
    const std::vector<std::string_view> words =
        SplitWords(WithoutByteOrderMark(line));
    if (words.empty()) return true;
    const std::string_view command = words[0];
    if (command == "isready") {
      if (!searcher_.joinable()) PrepareThinker();
      Say("readyok");
    } else if (command == "stop" || command == "quit") {
      EndSearch();
    } else if (command == "ponderhit") {
      PonderHit();
    } else {
      Complain(HandleWhenIdle(command, words));
    }
    return command != "quit";
  }

  // Lets a search with limits reach them, and stops any other.
  void FinishSearch() {
    if (unbounded_) stop_ = true;
    if (searcher_.joinable()) searcher_.join();
  }

 private:
  void Say(std::string_view line) {
    const absl::MutexLock lock(output_mutex_);
    output_ << line << '\n' << std::flush;
  }

  void Complain(const absl::Status& status) {
    if (!status.ok())
      Say(absl::StrCat("info string error: ", status.message()));
  }

  absl::Status HandleWhenIdle(std::string_view command, Words words) {
    constexpr std::array<std::string_view, 5> kCommands = {
        "uci", "ucinewgame", "setoption", "position", "go"};
    if (std::ranges::count(kCommands, command) == 0) {
      return BadInput("unknown command ", Quote(command));
    }
    FinishSearch();
    if (command == "uci") Introduce();
    if (command == "ucinewgame" && thinker_) thinker_->Forget();
    if (command == "position") return SetPosition(words);
    if (command == "go") return Go(words);
    if (command != "setoption") return absl::OkStatus();
    return SetOption(Original(Between(words, "name", "value")),
                     Original(Between(words, "value", "")));
  }

  void Introduce() {
    std::vector<std::string> names;
    for (const proto::Variant& spec : ShippedVariants())
      names.push_back(UciName(spec));
    for (const VariantPtr& variant : own_variants_) {
      const std::string name = UciName(variant->spec());
      if (std::ranges::count(names, name) == 0) names.push_back(name);
    }
    Say("id name wildzero\nid author the wildzero authors");
    Say(absl::StrCat("option name UCI_Variant type combo default ",
                     UciName(setup_.variant->spec()), " var ",
                     absl::StrJoin(names, " var ")));
    Say(absl::StrCat("option name EvalFile type string default ",
                     setup_.eval_file.empty() ? "<empty>" : setup_.eval_file));
    Say("option name VariantPath type string default <empty>\n"
        "option name Config type string default <empty>\n"
        "option name UCI_Chess960 type check default false\n"
        "option name Hash type spin default 64 min 1 max 16384\n"
        "option name Threads type spin default 1 min 1 max 1\n"
        "option name MultiPV type spin default 1 min 1 max 500\n"
        "option name Move Overhead type spin default 10 min 0 max 10000\n"
        "uciok");
  }

  absl::Status SetOption(const std::string& name, std::string value) {
    const std::string key = FoldName(name);
    if (value == "<empty>") value.clear();
    int threads = 1;
    if (key == "threads") return ReadSpin(value, 1, 1, threads);
    if (key == "multipv") return ReadSpin(value, 1, 500, multi_pv_);
    if (key == "moveoverhead") return ReadSpin(value, 0, 10000, overhead_ms_);
    if (key == "variantpath") return AddVariant(value);
    thinker_.reset();
    if (key == "evalfile") {
      eval_file_ = value;
      return absl::OkStatus();
    }
    if (key == "ucichess960") {
      king_takes_rook_ = absl::AsciiStrToLower(value) == "true";
      return SetPosition({});
    }
    if (key == "ucivariant") return SetVariant(value);
    return SetSearchOption(config_, name, value);
  }

  absl::Status AddVariant(const std::string& path) {
    if (path.empty()) return absl::OkStatus();
    ASSIGN_OR_RETURN(VariantPtr variant, LoadVariant(path));
    own_variants_.insert(own_variants_.begin(), std::move(variant));
    return absl::OkStatus();
  }

  absl::Status SetVariant(const std::string& name) {
    const auto own = std::ranges::find_if(
        own_variants_,
        [&](const VariantPtr& v) { return AnswersTo(v->spec(), name); });
    if (own != own_variants_.end()) {
      variant_ = *own;
    } else {
      ASSIGN_OR_RETURN(variant_, LoadVariant(name));
    }
    written_variant_ = nullptr;
    return SetPosition({});
  }

  // The variant, with castling written as UCI_Chess960 says.
  absl::StatusOr<VariantPtr> WrittenVariant() {
    if (!king_takes_rook_) return variant_;
    if (written_variant_ == nullptr) {
      proto::Variant spec = variant_->spec();
      spec.mutable_castling()->set_king_takes_rook(true);
      ASSIGN_OR_RETURN(written_variant_, Variant::Compile(spec));
    }
    return written_variant_;
  }

  // After an error there is no position, so that no move is made in a wrong
  // one.
  absl::Status SetPosition(Words words) {
    play_.reset();
    std::string fen = Original(Between(words, "fen", "moves"));
    if (fen.empty()) fen = variant_->spec().start().fen();
    ASSIGN_OR_RETURN(VariantPtr variant, WrittenVariant());
    ASSIGN_OR_RETURN(Playthrough play,
                     Playthrough::From(std::move(variant), fen));
    for (const std::string_view text : Between(words, "moves", "")) {
      RETURN_IF_ERROR(PlayText(play, text));
    }
    play_ = std::move(play);
    return absl::OkStatus();
  }

  void PrepareThinker() {
    if (thinker_) return;
    const absl::StatusOr<NetPtr> net = setup_.find_net(eval_file_, *variant_);
    if (!net.ok()) {
      Say(absl::StrCat("info string playing untrained: ",
                       net.status().message()));
    }
    thinker_.emplace(NewEvaluator(net.value_or(nullptr)), config_);
  }

  absl::Status Go(Words words) {
    if (!play_ || play_->game().at_chance() || play_->game().Legal().empty()) {
      if (play_ && play_->game().at_chance())
        Complain(BadInput("give the outcome of chance first"));
      Say("bestmove (none)");
      return absl::OkStatus();
    }
    PrepareThinker();
    const GoCommand go = ParseGo(words, play_->game().chooser(),
                                 absl::Milliseconds(overhead_ms_));
    const SearchLimits none;
    unbounded_ = go.infinite || go.ponder ||
                 (go.limits.time == none.time &&
                  go.limits.simulations == none.simulations);
    stop_ = false;
    pondered_ = go.ponder ? std::optional(go) : std::nullopt;
    silent_ = false;
    searcher_ = std::jthread([this, go, &play = *play_] { Search(play, go); });
    return absl::OkStatus();
  }

  void Search(const Playthrough& play, const GoCommand& go) {
    SearchLimits limits = go.infinite || go.ponder ? SearchLimits{} : go.limits;
    limits.stop = &stop_;
    const auto inform = [&](const SearchReport& report) {
      for (int i = 0; i < std::min<int>(multi_pv_, std::ssize(report.lines));
           ++i) {
        Say(InfoLine(play.game(), report, i));
      }
    };
    const SearchReport report = thinker_->Think(play, limits, inform);
    inform(report);
    while ((go.infinite || go.ponder) && !stop_)
      absl::SleepFor(absl::Milliseconds(1));
    if (!silent_) Say("bestmove " + CoordinateText(play.game(), report.best()));
  }

  // Searches on under the clock, with the tree that pondering has grown.
  void PonderHit() {
    if (!pondered_ || !play_ || !searcher_.joinable()) return;
    GoCommand go = *std::exchange(pondered_, std::nullopt);
    silent_ = true;
    EndSearch();
    go.ponder = unbounded_ = silent_ = stop_ = false;
    searcher_ = std::jthread([this, go, &play = *play_] { Search(play, go); });
  }

  void EndSearch() {
    stop_ = true;
    FinishSearch();
  }

  const UciSetup& setup_;
  absl::Mutex output_mutex_;
  std::ostream& output_;

  // These change only while no search runs.
  std::string eval_file_;
  VariantPtr variant_;
  VariantPtr written_variant_;
  std::vector<VariantPtr> own_variants_;
  proto::SearchConfig config_;
  bool king_takes_rook_ = false;
  int multi_pv_ = 1;
  int overhead_ms_ = 10;
  std::optional<Playthrough> play_;
  std::optional<Thinker> thinker_;

  bool unbounded_ = false;
  std::optional<GoCommand> pondered_;
  std::atomic<bool> stop_ = false;
  std::atomic<bool> silent_ = false;
  std::jthread searcher_;
};

}  // namespace

void RunUci(const UciSetup& setup, std::istream& input, std::ostream& output) {
  Session session(setup, output);
  for (std::string line; std::getline(input, line) && session.Handle(line);) {
  }
  session.FinishSearch();
}

}  // namespace wildzero
