// Which way a variant's figures head as its players get stronger.
#pragma once

#include <string>
#include <vector>

#include "tools/lab/lab.h"
#include "tools/lab/report/report.h"

namespace wildzero {

// The games of one strength of play.
struct Level {
  std::string key;
  std::string label;
  std::vector<Games> by_net = {};
};

struct Levels {
  Level low;
  Level middle;
  Level full;
  // With the middle's nodes. It has no games unless each net has such a one.
  Level half_time;
};

// Whether the gap is both significant and large enough to matter.
bool Differ(const Figure& a, const Figure& b);

// Adds White's score and the draws at each level, their trends, and whether
// they have settled.
void AddTrends(const Levels& levels, VariantReport& report);

// The same for the pieces, from their shares of the army under weaker play.
void AddPieceTrends(Section weaker, VariantReport& report);

}  // namespace wildzero
