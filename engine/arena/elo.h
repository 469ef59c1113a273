// Statistics of matches that are played in pairs.
#pragma once

#include <cstdint>
#include <string>

#include "proto/run.pb.h"

namespace wildzero {

inline constexpr int kPairOutcomes = 5;

// A tally of no games, with its five counts of pairs.
proto::MatchTally EmptyTally();
void AddTally(proto::MatchTally& total, const proto::MatchTally& part);
int64_t GamesIn(const proto::MatchTally& tally);

struct EloEstimate {
  double score =
      0.5;  // The share of the points, where a win can score several.
  double elo = 0;
  // The 95% interval, from the spread of the pairs' scores.
  double low = 0;
  double high = 0;
};

// Always finite: a clean sweep counts as a quarter of a point short of one.
EloEstimate EstimateElo(const proto::MatchTally& tally);

// Of a rated net over the first that was rated, along the matches between them.
// `number` counts from 1.
EloEstimate ChainedElo(
    const google::protobuf::RepeatedPtrField<proto::KeptNet>& nets, int number);
// Such as "+35 Elo [-4, +75] over net 3 in 160 games".
std::string RatingText(const proto::KeptNet& net);

double ScoreFromElo(double elo);

// A sequential test of whether the first player is `high` Elo stronger, or only
// `low`, with errors of 5% each way.
struct Sprt {
  enum Verdict : uint8_t { kUndecided, kLow, kHigh };

  double LogLikelihoodRatio(const proto::MatchTally& tally) const;
  Verdict Decide(const proto::MatchTally& tally) const;

  double low = 0;
  double high = 5;
};

}  // namespace wildzero
