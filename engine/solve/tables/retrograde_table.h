// The prospect of each position of a slice, found by retrograde analysis.
//
// Results spread backwards a ply at a time. Taking moves back only suggests
// where to look next; each position is judged by the move generator, so no rule
// is written twice.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engine/solve/proof.h"
#include "engine/solve/tables/prospect.h"
#include "engine/solve/tables/slice.h"

namespace wildzero {

template <typename Bits>
class RetrogradeTable {
 public:
  // The prospect of a position of another slice. Empty if that is yet to be
  // built.
  using Oracle =
      absl::FunctionRef<std::optional<Prospect>(const Position<Bits>&)>;

  explicit RetrogradeTable(Slice<Bits> slice);

  // Goes on until it is complete, or the oracle or `keep_going` says no.
  void Build(Oracle oracle, KeepGoing keep_going);
  bool complete() const { return ply_ > last_due_; }

  // As if its count of quiet moves had just restarted.
  Prospect Of(const Position<Bits>& position) const;

  // For keeping it in a file.
  std::span<int16_t> entries() { return entries_; }
  void TakeAsComplete() { ply_ = last_due_ + 1; }

 private:
  using BySquare = std::array<Bits, kSquaresIn<Bits>>;

  bool Examine(int64_t index, Oracle oracle);
  std::optional<Prospect> BestOfMoves(const Position<Bits>& position,
                                      const Placement& placement,
                                      Oracle oracle) const;
  void LookBack(const Position<Bits>& position, Placement placement);
  void MakeDue(int64_t index, int ply);

  const Slice<Bits> slice_;
  const int room_;  // The most plies without progress.
  // For each free piece, whence it might come other than along a line.
  std::vector<BySquare> origins_;
  std::vector<int16_t> entries_;
  int ply_ = 0;  // The results that are being found.
  int last_due_ = 0;
  int64_t cursor_ = 0;
  ActionList moves_;
};

extern template class RetrogradeTable<Bits64>;
extern template class RetrogradeTable<Bits128>;
extern template class RetrogradeTable<Bits256>;

}  // namespace wildzero
