// Estimates with 95% intervals.
#pragma once

#include <span>
#include <vector>

namespace wildzero {

inline constexpr double kZ95 = 1.959964;

struct Estimate {
  double margin() const { return (high - low) / 2; }
  bool Excludes(double number) const { return number < low || number > high; }

  double value = 0;
  double low = 0;
  double high = 0;
};

// A mean over games. Copies of one game weigh on the mean, but add no
// certainty.
class Mean {
 public:
  void Add(double number, double copies = 1);

  double count() const { return weight_; }
  // Kish's effective sample size.
  double independent_count() const {
    return weight_ == 0 ? 0 : weight_ * weight_ / squared_weights_;
  }

  // For numbers from 0 to 1, with Agresti and Coull's correction for few games.
  Estimate Share(double z = kZ95) const;
  // For numbers from 0 up.
  Estimate Amount() const;

 private:
  double weight_ = 0;
  double squared_weights_ = 0;
  double sum_ = 0;
  double squares_ = 0;
};

// Of independent estimates.
Estimate Difference(const Estimate& a, const Estimate& b);

Estimate InElo(const Estimate& log_odds);

// Cuts its interval off at 0 and 1.
Estimate AsShare(Estimate estimate);

// Widens it, if need be, to this margin.
Estimate AtLeast(Estimate estimate, double margin);

// Widens `pooled` so that it holds for other nets than those that gave
// `values`. A few values say little of their spread, so that is drawn towards
// the `usual` one, as in Smyth's moderated t.
Estimate WithSpread(Estimate pooled, std::span<const double> values,
                    double usual);

// The z at which 95% of sets of `comparisons` intervals all hold (Bonferroni).
double ZForComparisons(int comparisons);
// The same for Student's t.
double TForComparisons(int comparisons, int freedom);

// Each of `repeats` is an independent measurement of the same candidates,
// around a mean of zero. Returns their means, with intervals from the spread
// between repeats, pooled over the candidates as in an analysis of variance,
// and never less than the repeats' own errors. They hold at once with
// `comparisons` in all.
std::vector<Estimate> MeansOfRepeats(
    const std::vector<std::vector<Estimate>>& repeats, int comparisons);

}  // namespace wildzero
