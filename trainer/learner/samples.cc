#include "trainer/learner/samples.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include "engine/game/game_state.h"
#include "engine/nn/features/feature_set.h"
#include "engine/util/status.h"
#include "selfplay/games/self_play.h"

namespace wildzero {
namespace {

constexpr int kMaxActionsInGame = 100000;
// It is odd, so that both sides guess at the hidden pieces.
constexpr int kSearchesPerGuess = 3;

Wdl Mix(const Wdl& a, const Wdl& b, float share_of_b) {
  return {std::lerp(a.win, b.win, share_of_b),
          std::lerp(a.draw, b.draw, share_of_b),
          std::lerp(a.loss, b.loss, share_of_b)};
}

absl::Status CheckShape(const Variant& variant,
                        const proto::GameRecord& record) {
  if (record.fingerprint() != variant.fingerprint())
    return BadInput("it has other rules");
  int64_t policy_entries = 0;
  for (const uint32_t size : record.policy_sizes()) policy_entries += size;
  if (record.actions_size() > kMaxActionsInGame ||
      record.draws_size() != record.values_size() ||
      record.policy_sizes_size() != record.values_size() ||
      record.policy_actions_size() != policy_entries ||
      record.policy_weights_size() != policy_entries) {
    return BadInput("its lists differ in length, or are too long");
  }
  // Written so that NaN fails.
  if (!std::ranges::all_of(record.values(),
                           [](float v) { return v >= -1 && v <= 1; }) ||
      !std::ranges::all_of(record.draws(),
                           [](float d) { return d >= 0 && d <= 1; })) {
    return BadInput("a value is out of range, or not a number");
  }
  return absl::OkStatus();
}

// Encodes one position after another, in the same memory.
class SampleEncoder {
 public:
  explicit SampleEncoder(const Encoder& encoder) : encoder_(encoder) {}

  // Returns the moves, each with a weight of 0.
  std::span<TrainingMove> Encode(const Game& game, const ActionList& choices) {
    rows_.resize(game.at_chance() ? 0 : choices.size());
    encoder_.Encode(game, inputs_, {choices.begin(), rows_.size()},
                    rows_.data());
    moves_.resize(rows_.size());
    std::ranges::transform(rows_, moves_.begin(), [](MoveFeatures rows) {
      return TrainingMove{rows, 0};
    });
    FeatureIndex* slots = inputs_.slots.data();
    filled_ = {slots, std::remove(slots, slots + inputs_.size, 0)};
    return moves_;
  }
  // In place of the last position's moves: the squares, each weighted by
  // whether a hidden king, or another hidden man, truly stands there. Returns
  // false if the net makes no such guess, or there is nothing to guess.
  bool EncodeHidden(const Game& game, bool kings) {
    if (inputs_.size == 0) return false;  // The game is only being checked.
    const FeatureSet& features = encoder_.features();
    const FeatureTable::Range rows = features.policy.Find("enemy");
    if (rows.count == 0) return false;
    const Color enemy = Other(game.side());
    const KindSet royals = game.rules().sides[enemy].royals;
    const SquareSet hidden =
        game.Snapshot(0).Find(enemy, kings ? royals : ~royals);
    moves_.clear();
    for (Square square = 0; square < features.squares; ++square) {
      const int row = rows.first + (kings ? 0 : features.squares) +
                      features.Seen(0)[inputs_.view][square];
      moves_.push_back(
          {{0, static_cast<PolicySlot>(row), 0}, Has(hidden, square)});
    }
    return hidden != 0;
  }
  Sample sample(Wdl target) const { return {filled_, moves_, target}; }

 private:
  const Encoder& encoder_;
  Inputs inputs_;
  std::span<const FeatureIndex> filled_;
  std::vector<MoveFeatures> rows_;
  std::vector<TrainingMove> moves_;
};

class Decoder {
 public:
  Decoder(const proto::GameRecord& record, std::unique_ptr<Game> game,
          const Encoder& encoder)
      : record_(record), game_(std::move(game)), encoder_(encoder) {}

  absl::StatusOr<Samples> Decode(TargetMix mix) && {
    for (int i = 0; i < record_.actions_size(); ++i) {
      const Action action(record_.actions(i));
      const ActionList choices =
          game_->outcome().over() ? ActionList() : game_->Choices();
      if (!Allows(choices, action))
        return BadInput("action ", i + 1, " is illegal");
      if (i >= record_.opening_actions()) RETURN_IF_ERROR(AddSample(choices));
      game_->Apply(action);
    }
    if (searches_ != record_.values_size())
      return BadInput("it has more targets than moves");
    RETURN_IF_ERROR(CheckResult());
    SetValueTargets(mix);
    samples_.ShrinkToFit();
    return std::move(samples_);
  }

 private:
  struct Viewpoint {
    Color side;
    Color chooser;
    bool searched;
    bool secret;  // The teams may know different things.
  };

  bool Allows(const ActionList& choices, Action action) const {
    if (!game_->HidesFrom(game_->chooser())) return choices.contains(action);
    if (!action.refused())
      return !choices.empty() && game_->Legal().contains(action);
    return choices.contains(action.AsTry()) &&
           game_->Attempt(action.AsTry()) == action;
  }

  absl::Status AddSample(const ActionList& legal) {
    const bool searched = !game_->at_chance();
    const std::span<TrainingMove> moves = encoder_.Encode(*game_, legal);
    if (searched) RETURN_IF_ERROR(ReadPolicy(legal, moves));
    Keep(searched);
    if (searched && searches_ % kSearchesPerGuess == 0 &&
        encoder_.EncodeHidden(*game_, /*kings=*/searches_ % 4 < 2))
      Keep(/*searched=*/false);
    return absl::OkStatus();
  }

  void Keep(bool searched) {
    samples_.Add(encoder_.sample({}));
    viewpoints_.push_back(
        {game_->mover(), game_->chooser(), searched,
         game_->HidesFrom(kWhite) || game_->HidesFrom(kBlack)});
  }

  absl::Status ReadPolicy(const ActionList& legal,
                          std::span<TrainingMove> moves) {
    if (searches_ == record_.values_size())
      return BadInput("it has more moves than targets");
    const uint32_t size = record_.policy_sizes(searches_++);
    if (size == 0) return BadInput("a policy target is empty");
    const Action* move = legal.begin();
    for (uint32_t i = 0; i < size; ++i, ++policy_entries_) {
      // Targets come almost in the order of the moves.
      const Action target(record_.policy_actions(policy_entries_));
      while (move != legal.end() && *move != target) ++move;
      if (move == legal.end()) move = std::ranges::find(legal, target);
      const uint32_t weight = record_.policy_weights(policy_entries_);
      if (move == legal.end() || weight == 0 ||
          weight > std::numeric_limits<uint16_t>::max()) {
        return BadInput("a policy target has an illegal move or weight");
      }
      moves[move - legal.begin()].weight = weight;
    }
    return absl::OkStatus();
  }

  absl::Status CheckResult() const {
    const Outcome outcome = game_->outcome();
    const Result result =
        !outcome.over() && record_.capped() ? Result::kDraw : outcome.result;
    if (result != Result::kOngoing && StoredResult(result) == record_.result())
      return absl::OkStatus();
    return BadInput("its result is wrong");
  }

  // Runs for White throughout, so that it does not matter who moves when. While
  // there are secrets, a team learns only from its own searches.
  void SetValueTargets(TargetMix mix) {
    const Wdl result = Wdl::Of(WhiteValue(game_->rules(), game_->outcome()), 1);
    std::array<Wdl, 2> returns = {result, result};
    int search = searches_;
    for (size_t i = viewpoints_.size(); i-- > 0;) {
      const Viewpoint& viewpoint = viewpoints_[i];
      Wdl& own = returns[viewpoint.chooser];
      if (viewpoint.searched) {
        --search;
        own = Mix(Wdl::Of(record_.values(search), record_.draws(search)), own,
                  mix.lambda);
      }
      if (!viewpoint.secret) returns[Other(viewpoint.chooser)] = own;
      const Wdl target = Mix(own, result, mix.result_share);
      samples_.SetTarget(i, viewpoint.side == kWhite
                                ? target
                                : Wdl{target.loss, target.draw, target.win});
    }
  }

  const proto::GameRecord& record_;
  std::unique_ptr<Game> game_;
  Samples samples_;
  std::vector<Viewpoint> viewpoints_;
  int searches_ = 0;
  int policy_entries_ = 0;
  SampleEncoder encoder_;
};

}  // namespace

size_t Samples::bytes() const {
  return sizeof(*this) + entries_.size() * sizeof(Entry) +
         inputs_.size() * sizeof(FeatureIndex) +
         moves_.size() * sizeof(TrainingMove);
}

Sample Samples::operator[](size_t index) const {
  const Entry& entry = entries_[index];
  return {std::span(inputs_).subspan(entry.first_input, entry.input_count),
          std::span(moves_).subspan(entry.first_move, entry.move_count),
          entry.target};
}

void Samples::Add(const Sample& sample) {
  decisions_ += sample.moves.empty() ? 0 : 1;
  entries_.push_back({static_cast<uint32_t>(inputs_.size()),
                      static_cast<uint32_t>(moves_.size()),
                      static_cast<uint16_t>(sample.inputs.size()),
                      static_cast<uint16_t>(sample.moves.size()),
                      sample.target});
  inputs_.insert(inputs_.end(), sample.inputs.begin(), sample.inputs.end());
  moves_.insert(moves_.end(), sample.moves.begin(), sample.moves.end());
}

void Samples::Clear() {
  decisions_ = 0;
  entries_.clear();
  inputs_.clear();
  moves_.clear();
}

void Samples::ShrinkToFit() {
  entries_.shrink_to_fit();
  inputs_.shrink_to_fit();
  moves_.shrink_to_fit();
}

absl::StatusOr<Samples> DecodeGame(const Variant& variant,
                                   const Encoder& encoder,
                                   const proto::GameRecord& record,
                                   TargetMix mix) {
  RETURN_IF_ERROR(CheckShape(variant, record));
  ASSIGN_OR_RETURN(std::unique_ptr<Game> game,
                   NewGame(variant, record.start_fen()));
  return Decoder(record, std::move(game), encoder).Decode(mix);
}

Samples ImitationSamples(const Playthrough& play, const Encoder& encoder,
                         Result result) {
  Samples samples;
  SampleEncoder sampler(encoder);
  const std::unique_ptr<Game> game = play.start().Clone();
  const float value = WhiteValue(
      game->rules(),
      {.result = result, .bonus_points = play.game().outcome().bonus_points});
  for (const Action action : play.actions()) {
    game->TurnTo(action.board());
    const ActionList choices = game->Choices();
    const std::span<TrainingMove> moves = sampler.Encode(*game, choices);
    const size_t played =
        std::ranges::find(choices, action.AsTry(), &Action::AsTry) -
        choices.begin();
    if (played < moves.size()) moves[played].weight = 1;
    if (played < choices.size())
      samples.Add(
          sampler.sample(Wdl::Of(game->mover() == kWhite ? value : -value, 1)));
    game->Apply(action);
  }
  samples.ShrinkToFit();
  return samples;
}

}  // namespace wildzero
