#include "tools/lab/tuning/tune_search.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "engine/player/options.h"
#include "engine/player/thinker.h"
#include "engine/util/text.h"
#include "tools/lab/tuning/spsa.h"

namespace wildzero {
namespace {

using google::protobuf::FieldDescriptor;

constexpr int kDuelsPerRound = 8;
constexpr int kGamesPerDuel = 10;
constexpr int64_t kGamesPerLook = 100;
constexpr std::array<std::string_view, 4> kMctsFields = {
    "exploration", "exploration_growth", "first_play_penalty",
    "policy_temperature"};
constexpr std::array<std::string_view, 5> kAlphaBetaFields = {
    "standing_margin", "futility_margin", "reduction", "policy_reduction",
    "pruning_surprise"};

const FieldDescriptor* FieldOf(const Knob& knob) {
  return proto::SearchConfig::descriptor()->FindFieldByName(knob.name);
}

void SetKnob(const Knob& knob, double place, proto::SearchConfig& config) {
  const double value = knob.low > 0
                           ? knob.low * std::pow(knob.high / knob.low, place)
                           : std::lerp(knob.low, knob.high, place);
  const FieldDescriptor* field = FieldOf(knob);
  if (field->cpp_type() == FieldDescriptor::CPPTYPE_FLOAT) {
    config.GetReflection()->SetFloat(
        &config, field, static_cast<float>(std::round(value * 1000) / 1000));
  } else {
    config.GetReflection()->SetInt32(&config, field,
                                     static_cast<int>(std::lround(value)));
  }
}

double PlaceOf(const Knob& knob, const proto::SearchConfig& config) {
  const FieldDescriptor* field = FieldOf(knob);
  const double held =
      field->cpp_type() == FieldDescriptor::CPPTYPE_FLOAT
          ? double{config.GetReflection()->GetFloat(config, field)}
          : config.GetReflection()->GetInt32(config, field);
  const double value = std::clamp(held, knob.low, knob.high);
  return knob.low > 0
             ? std::log(value / knob.low) / std::log(knob.high / knob.low)
             : (value - knob.low) / (knob.high - knob.low);
}

proto::JobPlayer PlayerAt(proto::JobPlayer player,
                          const std::vector<Knob>& knobs, const Point& point) {
  for (size_t i = 0; i < knobs.size(); ++i)
    SetKnob(knobs[i], point[i], *player.mutable_search());
  return player;
}

// The `index`th of many short matches, each with openings of its own.
Series Duel(Series model, std::vector<proto::JobPlayer> players, int64_t games,
            uint64_t index) {
  model.players = std::move(players);
  model.games = games;
  model.seed = SubSeed(model.seed, index);
  Random random(model.seed);
  std::vector<std::string> openings;
  std::ranges::sample(model.openings, std::back_inserter(openings), games / 2,
                      random);
  model.openings = std::move(openings);
  return model;
}

absl::Status CheckEnds(const Knob& knob) {
  for (const double place : {0.0, 1.0}) {
    proto::SearchConfig config;
    SetKnob(knob, place, config);
    RETURN_IF_ERROR(CheckSearchConfig(config));
  }
  return absl::OkStatus();
}

// As Thinker chooses.
bool PlaysByAlphaBeta(const Series& model, bool has_fast_net) {
  const proto::JobPlayer& player = model.players[0];
  if (!HasAlphaBeta(model.variant->rules())) return false;
  if (player.search().algorithm() != proto::SearchConfig::AUTO)
    return player.search().algorithm() == proto::SearchConfig::ALPHABETA;
  return has_fast_net && player.has_move_seconds();
}

}  // namespace

absl::Status CheckSearchUses(std::string_view field, const Series& model,
                             bool has_fast_net) {
  using Names = std::span<const std::string_view>;
  const bool alpha_beta = PlaysByAlphaBeta(model, has_fast_net);
  const Names others =
      alpha_beta ? Names(kMctsFields) : Names(kAlphaBetaFields);
  if (std::ranges::count(others, field) == 0) return absl::OkStatus();
  return BadInput("these games are played by ",
                  alpha_beta ? "alpha-beta" : "MCTS", ", which does not use ",
                  field, "; --try its own settings, or --set ",
                  "search.algorithm=", alpha_beta ? "MCTS" : "ALPHABETA");
}

std::vector<Knob> UsualKnobs() {
  return {{"exploration", 0.1, 10},
          {"first_play_penalty", -0.5, 1},
          {"policy_temperature", 0.4, 5}};
}

absl::StatusOr<Knob> ParseKnob(std::string_view text) {
  const std::vector<std::string_view> parts =
      absl::StrSplit(text, absl::ByAnyChar("=,"));
  Knob knob{std::string(absl::StripPrefix(parts[0], "search.")), 0, 0};
  std::vector<std::string> names;
  for (int i = 0; i < proto::SearchConfig::descriptor()->field_count(); ++i) {
    const FieldDescriptor* field = proto::SearchConfig::descriptor()->field(i);
    if (field->enum_type() != nullptr) continue;
    names.emplace_back(field->name());
    if (FoldName(names.back()) == FoldName(knob.name)) knob.name = names.back();
  }
  if (std::ranges::count(names, knob.name) == 0)
    return BadInput("there is no numeric search setting ", Quote(knob.name),
                    SuggestName(knob.name, names));
  for (const Knob& usual : UsualKnobs()) {
    if (parts.size() == 1 && usual.name == knob.name) return usual;
  }
  if (parts.size() != 3 || !absl::SimpleAtod(parts[1], &knob.low) ||
      !absl::SimpleAtod(parts[2], &knob.high) || !(knob.low < knob.high) ||
      knob.high - knob.low > 1e6) {
    return BadInput("write ", Quote(text),
                    " as NAME=LOW,HIGH, like exploration=0.5,4");
  }
  RETURN_IF_ERROR(CheckEnds(knob));
  return knob;
}

absl::StatusOr<TunedSearch> TuneSearch(Lab& lab, const Series& model,
                                       const std::vector<Knob>& knobs,
                                       const Sprt& test) {
  for (const Knob& knob : knobs)
    RETURN_IF_ERROR(CheckSearchUses(
        knob.name, model, SuitsAlphaBeta(lab.NetOf(model.players[0].net()))));
  const proto::JobPlayer& first = model.players[0];
  const int rounds = static_cast<int>(
      std::max<int64_t>(model.games / kDuelsPerRound / kGamesPerDuel, 1));
  uint64_t duels_played = 0;
  const auto play = [&](int round,
                        const std::vector<std::pair<Point, Point>>& duels)
      -> absl::StatusOr<std::vector<double>> {
    std::vector<Series> series;
    for (const auto& [up, down] : duels) {
      series.push_back(Duel(
          model, {PlayerAt(first, knobs, up), PlayerAt(first, knobs, down)},
          kGamesPerDuel, duels_played++));
    }
    ASSIGN_OR_RETURN(
        const std::vector<Games> games,
        lab.Play(absl::StrCat("round ", round + 1, " of ", rounds), series));
    std::vector<double> scores;
    for (const Games& duel : games)
      scores.push_back(EstimateElo(TallyPairs(duel)).score);
    return scores;
  };
  Point start;
  for (const Knob& knob : knobs) start.push_back(PlaceOf(knob, first.search()));
  ASSIGN_OR_RETURN(const Point best,
                   Spsa(start, rounds, kDuelsPerRound, model.seed, play));

  const proto::JobPlayer tuned = PlayerAt(first, knobs, best);
  TunedSearch result{tuned.search(), EmptyTally()};
  while (result.verdict == Sprt::kUndecided &&
         GamesIn(result.confirmation) < std::max<int64_t>(model.games / 2, 1)) {
    ASSIGN_OR_RETURN(
        const std::vector<Games> games,
        lab.Play("confirming",
                 {Duel(model, {tuned, first}, kGamesPerLook, duels_played++)}));
    AddTally(result.confirmation, TallyPairs(games[0]));
    result.verdict = test.Decide(result.confirmation);
  }
  return result;
}

}  // namespace wildzero
