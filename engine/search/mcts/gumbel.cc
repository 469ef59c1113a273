#include "engine/search/mcts/gumbel.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "engine/search/mcts/soft_minimax.h"

namespace wildzero {
namespace {

constexpr float kLeastPrior = 1e-12F;
// A forced move needs only a value.
constexpr int kForcedMoveSimulations = 4;
// What is kept from move to move drags the rest of the tree along. Beyond this
// many nodes for each simulation, starting afresh is kinder to the cache.
constexpr size_t kNodesKeptPerSimulation = 512;

// Each game has a new tree. The allocator hands on a small one's memory from
// game to game, but maps a large one afresh, at a page fault for every 170
// nodes.
int TreeMegabytes(int simulations) {
  return std::clamp(simulations / 16, 16, 64);
}

float Logit(const Node& node) {
  return std::log(std::max(node.prior, kLeastPrior));
}

// Adding Gumbel noise to a logit is dividing the prior by an exponential draw.
float NoisyLogit(const Node& node, Random& random) {
  const float uniform = (static_cast<float>(random() >> 41) + 0.5F) * 0x1p-23F;
  return std::log(std::max(node.prior, kLeastPrior) / -std::log(uniform));
}

}  // namespace

GumbelSearch::GumbelSearch(const Game& game, Evaluator& evaluator,
                           const GumbelSettings& settings, uint64_t seed)
    : game_(game),
      settings_(settings),
      tree_(TreeMegabytes(settings.simulations)),
      opponent_(evaluator) {
  open_simulator_ = Simulator::Create(game, tree_, evaluator, settings.puct);
  if (!game.rules().hides()) return;
  for (const Color team : kColors) {
    trackers_.push_back(BeliefTracker::Create(game, team, settings.simulations,
                                              SubSeed(seed, team), &opponent_));
    blind_simulators_.push_back(Simulator::Create(
        trackers_[team]->belief(), tree_, evaluator, settings.puct));
  }
}

void GumbelSearch::Observe(Action action) {
  for (const auto& tracker : trackers_) tracker->Apply(action);
  const size_t most = std::min(kNodesKeptPerSimulation * settings_.simulations,
                               tree_.capacity() / 2);
  if (game_.rules().plain && tree_.size() <= most) {
    tree_.Advance(action);
  } else {
    tree_.Clear();
  }
}

const Decision& GumbelSearch::Run(Random& random) {
  const Color team = game_.chooser();
  simulator_ =
      (game_.HidesFrom(team) ? blind_simulators_[team] : open_simulator_).get();
  const int64_t evaluations_before = simulator_->evaluations();
  const Wdl opinion = simulator_->PrepareRoot();
  const float net_value =
      team == game_.mover() ? opinion.value() : -opinion.value();
  SampleCandidates(random);
  if (!tree_.root().proven()) HalveSequentially();
  CompleteValues(net_value);
  ImprovePolicy();
  evaluations_ += simulator_->evaluations() - evaluations_before;
  const Node& root = tree_.root();
  const Node& chosen = *candidates_[0].node;
  const bool settled =
      root.proven() || chosen.proof == WinFor(Other(root.chooser));
  result_.move = settled ? tree_.BestChild(root).action : chosen.action;
  result_.draw = opinion.draw;
  if (root.proven()) {
    result_.value_for_white = root.value;
    result_.draw = root.proof == Result::kDraw ? 1 : 0;
  }
  return result_;
}

void GumbelSearch::SampleCandidates(Random& random) {
  candidates_.clear();
  for (Node& child : tree_.Children(tree_.root())) {
    candidates_.push_back({&child, NoisyLogit(child, random)});
  }
  const int wanted = settings_.candidates * (game_.rules().has_hands() ? 2 : 1);
  const int count = std::min({wanted, static_cast<int>(candidates_.size()),
                              std::max(settings_.simulations / 2, 2)});
  std::ranges::nth_element(candidates_, candidates_.begin() + count - 1,
                           std::greater(), &Candidate::noisy_logit);
  candidates_.resize(count);
}

void GumbelSearch::HalveSequentially() {
  int left =
      candidates_.size() == 1 ? kForcedMoveSimulations : settings_.simulations;
  int rounds = std::max<int>(std::bit_width(candidates_.size() - 1), 1);
  for (; rounds > 0 && left > 0; --rounds) {
    const int each =
        std::max(left / rounds / static_cast<int>(candidates_.size()), 1);
    for (const Candidate& candidate : candidates_) {
      for (int i = 0; i < each; ++i) simulator_->Simulate(candidate.node);
      left -= each;
      if (tree_.root().proven()) return;
    }
    RankCandidates();
    candidates_.resize((candidates_.size() + 1) / 2);
  }
}

void GumbelSearch::RankCandidates() {
  const float scale = ValueScale();
  for (Candidate& candidate : candidates_)
    candidate.score = candidate.noisy_logit + scale * ValueOf(*candidate.node);
  std::ranges::sort(candidates_, std::greater(), &Candidate::score);
}

float GumbelSearch::ValueOf(const Node& move) const {
  return FlipForBlack(tree_.root().chooser, SoftMinimax(tree_, move));
}

float GumbelSearch::ValueScale() const {
  uint32_t most_visits = 0;
  for (const Candidate& candidate : candidates_) {
    most_visits = std::max(most_visits, candidate.node->visits);
  }
  return (settings_.visit_offset + static_cast<float>(most_visits)) *
         settings_.value_scale;
}

// A move without visits gets a mix of the net's value and that of the visited
// moves, by their priors.
void GumbelSearch::CompleteValues(float net_value) {
  const std::span<const Node> children = tree_.Children(tree_.root());
  values_.resize(children.size());
  float priors = kLeastPrior;
  float weighted = 0;
  for (size_t i = 0; i < children.size(); ++i) {
    if (children[i].visits == 0) continue;
    values_[i] = ValueOf(children[i]);
    priors += children[i].prior;
    weighted += children[i].prior * values_[i];
  }
  const auto visits = static_cast<float>(tree_.root().visits - 1);
  const float mix = (net_value + visits * weighted / priors) / (visits + 1);
  for (size_t i = 0; i < children.size(); ++i) {
    if (children[i].visits == 0) values_[i] = mix;
  }
}

void GumbelSearch::ImprovePolicy() {
  const Node& root = tree_.root();
  const std::span<const Node> children = tree_.Children(root);
  const float scale = ValueScale();
  std::vector<Decision::Target>& policy = result_.policy;
  policy.clear();
  for (size_t i = 0; i < children.size(); ++i) {
    policy.push_back(
        {children[i].action, Logit(children[i]) + scale * values_[i]});
  }
  const float peak =
      std::ranges::max(policy, {}, &Decision::Target::probability).probability;
  float total = 0;
  float visited = 0;
  float weighted_value = 0;
  for (size_t i = 0; i < policy.size(); ++i) {
    const float weight =
        std::exp(std::max(policy[i].probability - peak, -50.0F));
    policy[i].probability = weight;
    total += weight;
    if (children[i].visits == 0) continue;
    visited += weight;
    weighted_value += weight * values_[i];
  }
  for (Decision::Target& target : policy) target.probability /= total;
  const float value = std::clamp(weighted_value / visited, -1.0F, 1.0F);
  result_.value_for_white = FlipForBlack(root.chooser, value);
}

}  // namespace wildzero
