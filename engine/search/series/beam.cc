#include "engine/search/series/beam.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace wildzero {
namespace {

// The likeliest positions, this many for each place in the beam, are evaluated.
constexpr size_t kEvaluatedPerPlace = 4;
// What the policy counts for, beside the logit of the value.
constexpr float kPolicyWeight = 0.3F;
constexpr float kTemperature = 1.2F;

float Promise(const MoveSeries& series) {
  return 2 * std::atanh(0.999F * series.value) +
         kPolicyWeight * std::log(series.probability + 1e-30F);
}

template <typename Merit>
void KeepBest(std::vector<MoveSeries>& all, size_t count, Merit merit) {
  if (all.size() <= count) return;
  std::ranges::nth_element(all, all.begin() + static_cast<ptrdiff_t>(count),
                           std::greater(), merit);
  all.resize(count);
}

}  // namespace

template <typename Bits>
void Beam<Bits>::GoTo(const MoveSeries& series) {
  node_.RewindTo(*root_);
  for (const Action move : series.moves) node_.Apply(move);
}

template <typename Bits>
bool Beam<Bits>::Expand(const MoveSeries& series,
                        std::span<const Action> allowed) {
  GoTo(series);
  node_.Legal(moves_);
  moves_.Prefer(
      [&](Action move) { return std::ranges::count(allowed, move) > 0; });
  encoded_.resize(moves_.size());
  priors_.resize(moves_.size());
  evaluator_.encoder().Encode(node_, inputs_, moves_, encoded_.data());
  evaluator_.Policy(inputs_, encoded_, kTemperature, priors_.data());
  for (size_t i = 0; i < moves_.size(); ++i) {
    child_.RewindTo(node_);
    child_.Apply(moves_[i]);
    const uint64_t key = child_.position().KeyWithMarks();
    const float probability = series.probability * priors_[i];
    const auto [known, is_new] = index_.try_emplace(key, next_.size());
    if (!is_new) {
      next_[known->second].probability += probability;
      continue;
    }
    const Result result = child_.outcome(/*quick=*/true).result;
    MoveSeries& longer = next_.emplace_back(
        MoveSeries{series.moves, key, probability, 0,
                   child_.mover() != root_->mover(), result});
    longer.moves.push_back(moves_[i]);
    if (result == WinFor(root_->mover())) return false;
  }
  return true;
}

template <typename Bits>
void Beam<Bits>::Evaluate(MoveSeries& series) {
  GoTo(series);
  series.result = node_.outcome().result;
  if (series.result != Result::kOngoing) {
    series.finished = true;
    series.value = ValueFor(root_->mover(), series.result);
    return;
  }
  evaluator_.encoder().Encode(node_, inputs_);
  series.value = (series.finished ? -1 : 1) * evaluator_.Value(inputs_).value();
}

template <typename Bits>
std::vector<MoveSeries> Beam<Bits>::Run(const GameState<Bits>& root,
                                        size_t width,
                                        std::span<const Action> first_moves) {
  root_ = &root;
  node_ = child_ = root;
  std::vector<MoveSeries> finished;
  for (std::vector<MoveSeries> beam(1); !beam.empty(); first_moves = {}) {
    next_.clear();
    index_.clear();
    for (const MoveSeries& series : beam) {
      if (must_end_() && width > 1) return {};
      if (Expand(series, first_moves)) continue;
      Evaluate(next_.back());
      return {next_.back()};
    }
    KeepBest(next_, kEvaluatedPerPlace * width, &MoveSeries::probability);
    beam.clear();
    for (MoveSeries& series : next_) {
      Evaluate(series);
      (series.finished ? finished : beam).push_back(std::move(series));
    }
    KeepBest(beam, width, Promise);
  }
  std::ranges::sort(finished, std::greater(), &MoveSeries::value);
  return finished;
}

template class Beam<Bits64>;
template class Beam<Bits128>;
template class Beam<Bits256>;

}  // namespace wildzero
