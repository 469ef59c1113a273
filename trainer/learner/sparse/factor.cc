#include "trainer/learner/sparse/factor.h"

#include <algorithm>
#include <utility>

namespace wildzero {
namespace {

constexpr int kStates = FeatureSet::kThreatStates;

// A row of the pieces' inputs.
struct PieceRow {
  int piece;  // Its mover, owner and kind.
  int file;
  int rank;
  int state;
};

template <typename Grouping>
std::vector<FeatureIndex> Groups(int rows, Grouping group_of) {
  std::vector<FeatureIndex> groups(rows);
  for (int row = 0; row < rows; ++row) groups[row] = group_of(row);
  return groups;
}

}  // namespace

Factor::Factor(std::string name, Rate rate, int first_row,
               std::vector<FeatureIndex> groups, size_t width)
    : name_(std::move(name)),
      rate_(rate),
      first_row_(first_row),
      groups_(std::move(groups)),
      shared_(std::vector<float>((std::ranges::max(groups_) + 1) * width),
              width) {}

void Factor::Touch(const Parameter& table) {
  for (size_t i = 0; i < groups_.size(); ++i)
    shared_.touched[groups_[i]] |= table.touched[first_row_ + i];
}

void Factor::Step(const RowKernels& kernels, OptimizerStep step,
                  Columns columns, Parameter& table) {
  const size_t width = table.width;
  const auto add = [&](AlignedFloats& rows, size_t row, const float* addend) {
    const ScaledRow target{static_cast<FeatureIndex>(row), 1};
    kernels.scatter(rows.data(), width, columns, {&target, 1}, addend);
  };
  for (size_t i = 0, row = first_row_; i < groups_.size(); ++i, ++row) {
    if (table.touched[row] != 0)
      add(shared_.gradient, groups_[i], &table.gradient[row * width]);
  }
  step.keep = 0;  // So the values end as the step.
  shared_.Step(kernels, step, columns);
  for (size_t i = 0, row = first_row_; i < groups_.size(); ++i, ++row) {
    if (shared_.touched[groups_[i]] != 0)
      add(table.values, row, &shared_.values[groups_[i] * width]);
  }
}

std::vector<Factor> InputFactors(const FeatureSet& features,
                                 const Geometry& board, size_t width) {
  const FeatureTable::Range rows = features.piece_rows();
  const int files = board.files;
  const int ranks = board.ranks;
  std::vector<Factor> factors;
  const auto add = [&](std::string name, Rate rate, auto group_of) {
    const auto group_of_row = [&](int row) {
      const int square = row / kStates % features.squares;
      return group_of(PieceRow{row / kStates / features.squares,
                               board.FileOf(square), board.RankOf(square),
                               row % kStates});
    };
    factors.emplace_back(std::move(name), rate, rows.first,
                         Groups(rows.count, group_of_row), width);
  };
  add("square_factors", rates::kSquareFactors,
      [&](PieceRow r) { return (r.piece * ranks + r.rank) * files + r.file; });
  add("threat_factors", rates::kThreatFactors,
      [&](PieceRow r) { return r.piece * kStates + r.state; });
  add("rank_factors", rates::kLineFactors,
      [&](PieceRow r) { return r.piece * ranks + r.rank; });
  add("file_factors", rates::kLineFactors,
      [&](PieceRow r) { return r.piece * files + r.file; });
  return factors;
}

std::vector<Factor> PolicyFactors(const FeatureSet& features, size_t width) {
  std::vector<Factor> factors;
  // Each mover, and each aim, has a bank of rows that shares with no other.
  const auto add = [&](const std::string& block, int pieces, int places) {
    const FeatureTable::Range rows = features.policy.Find(block);
    const auto by_piece = [&](int row) { return row / places; };
    const auto by_place = [&](int row) {
      return row / places / pieces * places + row % places;
    };
    factors.emplace_back(block + "_piece_factors", rates::kPolicyFactors,
                         rows.first, Groups(rows.count, by_piece), width);
    factors.emplace_back(block + "_square_factors", rates::kPolicyFactors,
                         rows.first, Groups(rows.count, by_place), width);
  };
  // Castling counts as a piece, and the hand as a place.
  add("from", features.kinds + 1, features.squares + 1);
  add("to", features.kinds, features.squares);
  return factors;
}

}  // namespace wildzero
