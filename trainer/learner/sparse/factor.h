// Factors let like rows of a table learn together, so that what is found out
// about a piece on one square is also known of it elsewhere. A factor has a row
// for each group of the table's rows, with the sum of their gradients. Its step
// goes straight into those rows, so a net keeps nothing of it.
#pragma once

#include <string>
#include <vector>

#include "engine/board/geometry.h"
#include "engine/nn/features/feature_set.h"
#include "trainer/learner/sparse/parameter.h"
#include "trainer/learner/sparse/rates.h"

namespace wildzero {

class Factor {
 public:
  // `groups` has the group of each row from `first_row` on.
  Factor(std::string name, Rate rate, int first_row,
         std::vector<FeatureIndex> groups, size_t width);

  const std::string& name() const { return name_; }
  Rate rate() const { return rate_; }
  Parameter& parameter() { return shared_; }

  // Marks the groups of the table's touched rows. It comes before Step().
  void Touch(const Parameter& table);
  // Moves every row of those groups, and leaves the table's gradient as it is.
  void Step(const RowKernels& kernels, OptimizerStep step, Columns columns,
            Parameter& table);

 private:
  std::string name_;
  Rate rate_;
  size_t first_row_;
  std::vector<FeatureIndex> groups_;
  Parameter shared_;
};

// `board` is the largest that the rules allow.
std::vector<Factor> InputFactors(const FeatureSet& features,
                                 const Geometry& board, size_t width);
std::vector<Factor> PolicyFactors(const FeatureSet& features, size_t width);

}  // namespace wildzero
