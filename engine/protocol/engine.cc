#include "engine/protocol/engine.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/time/clock.h"
#include "engine/player/options.h"
#include "engine/search/mate_search.h"
#include "engine/util/text.h"
#include "engine/variants/catalog.h"

namespace wildzero {
namespace {

// The turns that the first `actions` of `line` reach into. Past its end, each
// turn is taken to have all its steps.
int TurnsIn(const Game& start, std::span<const Action> line, int actions) {
  const std::unique_ptr<Game> game = start.Clone();
  int turns = 0;
  Color side = Other(start.side());
  int steps_left = 0;
  for (int i = 0; i < actions; ++i, --steps_left) {
    const bool known = i < std::ssize(line);
    if (i <= std::ssize(line) ? game->side() != side : steps_left <= 0) {
      side = Other(side);
      const SideRules& rules = start.rules().sides[side];
      steps_left = rules.moves_per_turn * (rules.walls.follow_moves() ? 2 : 1);
      ++turns;
    }
    if (known) game->Apply(game->Attempt(line[i]));
  }
  return turns;
}

}  // namespace

VariantOffer OfferOf(const VariantPtr& variant) {
  return {variant->spec(), [variant] { return variant; }};
}

std::string ProtocolName(const proto::Variant& spec) {
  std::string name = spec.has_uci_name() ? spec.uci_name() : spec.name();
  std::ranges::replace_if(
      name,
      [](char c) { return !absl::ascii_isgraph(c) || c == ',' || c == '"'; },
      '-');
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

absl::Status ReadCheck(std::string_view text, bool& checked) {
  return absl::SimpleAtob(text, &checked)
             ? absl::OkStatus()
             : BadInput(Quote(text), " is neither true nor false");
}

int Centipawns(const SearchReport::Line& line) {
  const float value = std::clamp(line.value_for_chooser, -0.999F, 0.999F);
  return static_cast<int>(std::lround(400 * std::atanh(value)));
}

int MovesToMate(const Game& game, const SearchReport::Line& line) {
  const int actions = std::abs(line.plies_to_win);
  const int turns =
      game.rules().has_steps() ? TurnsIn(game, line.actions, actions) : actions;
  const int moves = (turns + 1) / 2;
  return line.plies_to_win > 0 ? moves : -moves;
}

Engine::Engine(const EngineSetup& setup, std::ostream& output,
               std::string remark, std::string note)
    : setup_(setup),
      output_(output),
      remark_(std::move(remark)),
      note_(std::move(note)),
      eval_file_(setup.eval_file),
      variant_(setup.variant),
      own_variants_(setup.own_variants),
      config_(setup.search),
      random_(setup.seed.value_or(std::random_device()())) {
  own_variants_.push_back(OfferOf(setup.variant));
}

void Engine::Say(std::string_view line) {
  const absl::MutexLock lock(output_mutex_);
  output_ << line << '\n' << std::flush;
}

void Engine::Remark(std::string_view text) { SayText(remark_, text); }

void Engine::SayText(std::string_view prefix, std::string_view text) {
  std::string line = absl::StrCat(prefix, text);
  std::ranges::replace_if(line, absl::ascii_iscntrl, ' ');
  Say(line);
}

absl::Status Engine::SetOption(std::string_view name, std::string_view value) {
  Finish();
  const std::string key = FoldName(name);
  if (value == "<empty>") value = "";
  if (key == "moveoverhead") return ReadSpin(value, 0, 10000, overhead_ms_);
  if (key == "skilllevel") return ReadSpin(value, 0, kFullSkill, level_);
  if (key == "ucilimitstrength") return ReadCheck(value, limits_strength_);
  if (key == "ucielo") return ReadSpin(value, kLowestElo, kHighestElo, elo_);
  if (key == "variantpath")
    return Note("VariantPath", AddVariants(std::string(value)));
  thinker_.reset();
  if (key == "config")
    return Note("Config", SetSearchOption(config_, name, value));
  if (key != "evalfile") return SetSearchOption(config_, name, value);
  eval_file_ = value;
  return absl::OkStatus();
}

absl::Status Engine::Note(const std::string& option, absl::Status status) {
  return option_errors_[option] = std::move(status);
}

absl::Status Engine::CheckOptions() const {
  for (const auto& [option, error] : option_errors_)
    RETURN_IF_ERROR(In(option + " was refused", error));
  return absl::OkStatus();
}

absl::Status Engine::AddVariants(const std::string& path) {
  if (path.empty()) return absl::OkStatus();
  ASSIGN_OR_RETURN(const std::vector<VariantOffer> offers,
                   setup_.find_variants(path));
  own_variants_.insert(own_variants_.begin(), offers.begin(), offers.end());
  return absl::OkStatus();
}

std::vector<VariantOffer> Engine::Offers() const {
  std::vector<VariantOffer> offers;
  const auto add = [&](const VariantOffer& offer) {
    const auto name = [](const auto& o) { return ProtocolName(o.names); };
    if (std::ranges::count(offers, name(offer), name) == 0)
      offers.push_back(offer);
  };
  std::ranges::for_each(own_variants_, add);
  for (const proto::Variant& spec : ShippedVariants())
    add({spec, [&spec] { return LoadShippedVariant(spec.name()); }});
  return offers;
}

absl::Status Engine::SetVariant(std::string_view name) {
  Finish();
  return Note("the variant", LoadVariantNamed(name));
}

absl::Status Engine::LoadVariantNamed(std::string_view name) {
  const auto own =
      std::ranges::find_if(own_variants_, [&](const VariantOffer& offer) {
        return AnswersTo(offer.names, name) ||
               ProtocolName(offer.names) == name;
      });
  ASSIGN_OR_RETURN(VariantPtr chosen, own == own_variants_.end()
                                          ? LoadVariant(name)
                                          : own->load());
  if (chosen->name() != variant_->name() ||
      chosen->fingerprint() != variant_->fingerprint()) {
    thinker_.reset();
  }
  variant_ = std::move(chosen);
  variant_source_ = own == own_variants_.end() ? name : own->source;
  NewGame();
  return absl::OkStatus();
}

void Engine::NewGame() {
  Finish();
  if (thinker_) thinker_->Forget();
}

void Engine::Prepare() {
  if (thinker_) return;
  const EngineNet found =
      setup_.find_net ? setup_.find_net(eval_file_, *variant_, variant_source_)
                      : EngineNet();
  for (const std::string& warning : found.warnings) {
    if (told_.insert(warning).second) Remark(warning);
  }
  if (std::exchange(last_notes_, found.notes) != found.notes) {
    for (const std::string& note : found.notes) SayText(note_, note);
  }
  thinker_.emplace(found.net, config_);
}

Skill Engine::skill() const {
  if (!limits_strength_) return {level_};
  return {(elo_ - kLowestElo) * kFullSkill / (kHighestElo - kLowestElo)};
}

Thinker::Choice Engine::Think(const Playthrough& play, const Task& task) {
  std::optional<SearchReport> mate =
      FindMate(play.game(), task.mate_moves, task.limits);
  if (mate) return {*std::move(mate)};
  const auto pick = [&](const SearchReport& report) -> const auto& {
    return skill().Pick(report, random_);
  };
  return thinker_->Choose(play, task.limits, pick, task.inform);
}

void Engine::Start(const Playthrough& play, Task task) {
  Finish();
  Prepare();
  task.limits = skill().Cap(std::move(task.limits));
  task.limits.stop = &stop_;
  endless_ = task.holds || task.limits.endless();
  stop_ = abandoned_ = false;
  searcher_ = std::jthread([this, &play, task = std::move(task)] {
    const Thinker::Choice choice = Think(play, task);
    if (!abandoned_) task.inform(choice.report);
    while (task.holds && !stop_) absl::SleepFor(absl::Milliseconds(1));
    if (!abandoned_) task.conclude(choice.line());
  });
}

void Engine::Finish() {
  if (endless_) stop_ = true;
  if (searcher_.joinable()) searcher_.join();
}

void Engine::Stop() {
  stop_ = true;
  Finish();
}

void Engine::Abandon() {
  abandoned_ = true;
  Stop();
}

}  // namespace wildzero
