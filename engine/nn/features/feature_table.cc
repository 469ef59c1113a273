#include "engine/nn/features/feature_table.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"

namespace wildzero {

int FeatureTable::Add(std::string name, std::vector<Axis> axes) {
  int rows = 1;
  for (const Axis& labels : axes) rows *= static_cast<int>(labels.size());
  blocks_.push_back({std::move(name), std::move(axes), {size_, rows}});
  return std::exchange(size_, size_ + rows);
}

FeatureTable::Range FeatureTable::Find(std::string_view name) const {
  const auto block = std::ranges::find(blocks_, name, &Block::name);
  return block == blocks_.end() ? Range() : block->rows;
}

std::vector<std::string> FeatureTable::Names() const {
  std::vector<std::string> all;
  for (const Block& block : blocks_) {
    std::vector<std::string> names = {block.name};
    for (const Axis& labels : block.axes) {
      std::vector<std::string> longer;
      for (const std::string& name : names) {
        for (const std::string& label : labels) {
          longer.push_back(absl::StrCat(name, "/", label));
        }
      }
      names = std::move(longer);
    }
    all.insert(all.end(), names.begin(), names.end());
  }
  return all;
}

namespace axis {

Axis Numbers(int count) {
  Axis labels;
  for (int i = 0; i < count; ++i) labels.push_back(absl::StrCat(i));
  return labels;
}

Axis Kinds(const Rules& rules) {
  Axis labels;
  for (const KindName& kind : rules.kinds) labels.push_back(kind.name);
  return labels;
}

Axis Squares(const Rules& rules) {
  const Geometry board = rules.LargestBoard();
  Axis labels;
  for (Square s = 0; s < board.squares(); ++s) labels.push_back(board.Name(s));
  return labels;
}

// Shared rows go by White's name, so that they carry over to unequal sides.
Axis Movers(const Rules& rules) {
  if (rules.symmetry == Symmetry::kNone) return {"white", "black"};
  return {"white"};
}

Axis Owners() { return {"own", "enemy"}; }
Axis Boards() { return {"here", "there"}; }

}  // namespace axis
}  // namespace wildzero
