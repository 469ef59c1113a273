// Logistic regression on scores, whose errors allow for rows that come in
// clusters.
#pragma once

#include <utility>
#include <vector>

#include "tools/lab/statistics/statistics.h"

namespace wildzero {

class LogisticFit {
 public:
  using Terms =
      std::vector<std::pair<int, double>>;  // A feature, and its value.
  struct Row {
    Terms terms;
    double score;  // From 0 to 1.
  };
  // Its rows may depend on one another, as the positions of one game do.
  struct Cluster {
    std::vector<Row> rows;
    double weight = 1;
  };

  // The errors are Liang and Zeger's sandwich.
  LogisticFit(int features, const std::vector<Cluster>& clusters);

  // What `terms` add to the log-odds.
  Estimate Worth(const Terms& terms) const;
  // By the delta method, which fails if `unit` could be worth nothing.
  Estimate Ratio(int feature, const Terms& unit) const;

 private:
  std::vector<double> weights_;
  std::vector<std::vector<double>> covariance_;
};

}  // namespace wildzero
