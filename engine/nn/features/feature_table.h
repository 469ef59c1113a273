// The rows of one of a net's tables, as named blocks with one row for each
// choice of labels. Weights go by these names from one variant to another.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/rules/rules.h"

namespace wildzero {

// The labels along one dimension of a block.
using Axis = std::vector<std::string>;

class FeatureTable {
 public:
  struct Range {
    int first = 0;
    int count = 0;
  };

  // Returns the block's first row. The last axis runs fastest.
  int Add(std::string name, std::vector<Axis> axes);
  int size() const { return size_; }
  // Empty if there is no such block.
  Range Find(std::string_view name) const;
  // A name for each row, which means the same under any rules.
  std::vector<std::string> Names() const;

 private:
  struct Block {
    std::string name;
    std::vector<Axis> axes;
    Range rows;
  };

  std::vector<Block> blocks_;
  int size_ = 0;
};

// The usual axes.
namespace axis {

Axis Numbers(int count);
Axis Kinds(const Rules& rules);
// With those of an extra row, if the board can gain one.
Axis Squares(const Rules& rules);
// White alone, where both sides share their rows.
Axis Movers(const Rules& rules);
Axis Owners();
Axis Boards();

}  // namespace axis
}  // namespace wildzero
