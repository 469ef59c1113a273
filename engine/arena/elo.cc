#include "engine/arena/elo.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "engine/rules/types.h"

namespace wildzero {
namespace {

constexpr double kZ95 = 1.959964;
constexpr double kError = 0.05;
constexpr double kEloLimit = 2000;

struct PairScores {
  double count = 0;
  double mean = 0.5;
  double variance = 0.25;
};

// The first player's share of the points. A draw is half a point each, and a
// win at least one.
struct Points {
  explicit Points(const proto::MatchTally& tally) {
    const double drawn = static_cast<double>(tally.draws()) / 2;
    own =
        drawn + static_cast<double>(std::max(tally.points_won(), tally.wins()));
    all = own + drawn +
          static_cast<double>(std::max(tally.points_lost(), tally.losses()));
  }

  double own;
  double all;
};

// The variance counts in one imaginary pair, half swept and half lost, so that
// a few like results do not look certain.
PairScores Summarise(const proto::MatchTally& tally) {
  PairScores scores;
  double sum = 0;
  for (int i = 0; i < tally.pairs_size(); ++i) {
    scores.count += static_cast<double>(tally.pairs(i));
    sum += static_cast<double>(tally.pairs(i)) * i / 4;
  }
  if (scores.count == 0 || GamesIn(tally) == 0) return scores;
  scores.mean = sum / scores.count;
  double squares =
      (std::pow(scores.mean, 2) + std::pow(1 - scores.mean, 2)) / 2;
  for (int i = 0; i < tally.pairs_size(); ++i) {
    squares += static_cast<double>(tally.pairs(i)) *
               std::pow(i / 4.0 - scores.mean, 2);
  }
  scores.variance = squares / (scores.count + 1);
  const Points points(tally);
  const double stake = points.all / static_cast<double>(GamesIn(tally));
  if (stake <= 1) return scores;
  // Unequal stakes add to the variance: at most as if each were 1 or the most.
  constexpr int kMost = Outcome::kMostPoints;
  scores.mean = points.own / points.all;
  scores.variance *= ((kMost + 1) * stake - kMost) / (stake * stake);
  return scores;
}

double EloFromScore(double score) {
  score = std::clamp(score, ScoreFromElo(-kEloLimit), ScoreFromElo(kEloLimit));
  return 400 * std::log10(score / (1 - score));
}

}  // namespace

proto::MatchTally EmptyTally() {
  proto::MatchTally tally;
  tally.mutable_pairs()->Resize(kPairOutcomes, 0);
  return tally;
}

void AddTally(proto::MatchTally& total, const proto::MatchTally& part) {
  total.set_wins(total.wins() + part.wins());
  total.set_draws(total.draws() + part.draws());
  total.set_losses(total.losses() + part.losses());
  total.set_forfeits(total.forfeits() + part.forfeits());
  total.set_capped(total.capped() + part.capped());
  total.set_points_won(total.points_won() + part.points_won());
  total.set_points_lost(total.points_lost() + part.points_lost());
  total.mutable_pairs()->Resize(kPairOutcomes, 0);
  for (int i = 0; i < std::min(part.pairs_size(), kPairOutcomes); ++i) {
    total.set_pairs(i, total.pairs(i) + part.pairs(i));
  }
}

int64_t GamesIn(const proto::MatchTally& tally) {
  return tally.wins() + tally.draws() + tally.losses();
}

double ScoreFromElo(double elo) { return 1 / (1 + std::pow(10, -elo / 400)); }

EloEstimate EstimateElo(const proto::MatchTally& tally) {
  const auto games = static_cast<double>(GamesIn(tally));
  if (games == 0) return {0.5, 0, -kEloLimit, kEloLimit};
  const Points points(tally);
  const double score = points.own / points.all;
  const double tempered = std::clamp(score, 0.25 / games, 1 - 0.25 / games);
  const PairScores pairs = Summarise(tally);
  const double margin =
      pairs.count == 0 ? 1 : kZ95 * std::sqrt(pairs.variance / pairs.count);
  return {score, EloFromScore(tempered), EloFromScore(tempered - margin),
          EloFromScore(tempered + margin)};
}

// The normal approximation to the generalised test.
double Sprt::LogLikelihoodRatio(const proto::MatchTally& tally) const {
  const PairScores pairs = Summarise(tally);
  const double weak = ScoreFromElo(low);
  const double strong = ScoreFromElo(high);
  return pairs.count * (strong - weak) * (2 * pairs.mean - weak - strong) /
         (2 * pairs.variance);
}

Sprt::Verdict Sprt::Decide(const proto::MatchTally& tally) const {
  const double bound = std::log((1 - kError) / kError);
  const double ratio = LogLikelihoodRatio(tally);
  if (ratio >= bound) return kHigh;
  return ratio <= -bound ? kLow : kUndecided;
}

EloEstimate ChainedElo(
    const google::protobuf::RepeatedPtrField<proto::KeptNet>& nets,
    int number) {
  double elo = 0;
  double below = 0;
  double above = 0;
  while (number > 0 && nets[number - 1].opponent() > 0) {
    const proto::KeptNet& net = nets[number - 1];
    const EloEstimate gain = EstimateElo(net.match());
    elo += gain.elo;
    below = std::hypot(below, gain.elo - gain.low);
    above = std::hypot(above, gain.high - gain.elo);
    number = std::min(net.opponent(), number - 1);
  }
  return {ScoreFromElo(elo), elo, elo - below, elo + above};
}

std::string RatingText(const proto::KeptNet& net) {
  if (!net.has_match()) return "not rated";
  const EloEstimate gain = EstimateElo(net.match());
  return absl::StrFormat(
      "%+.0f Elo [%+.0f, %+.0f] over %s in %d games", gain.elo, gain.low,
      gain.high,
      net.opponent() == 0 ? "untrained" : absl::StrCat("net ", net.opponent()),
      GamesIn(net.match()));
}

}  // namespace wildzero
