#include "engine/solve/tables/retrograde_table.h"

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <utility>

#include "engine/board/width_dispatch.h"

namespace wildzero {
namespace {

// An entry is a win or a loss, as its sign times one more than its plies; or
// one of these. In the end, all of these are draws.
constexpr int16_t kOpen = 0;
constexpr int16_t kClosed = std::numeric_limits<int16_t>::min();
// Plus the ply at which to look at it again.
constexpr int16_t kDue = 1 << 14;

constexpr int64_t kEntriesPerCheck = 1024;
// Beyond any ending of so few pieces.
constexpr int kLongestWin = kDue - 2;

int16_t EntryOf(Prospect prospect) {
  if (prospect.sign == 0) return kClosed;
  return static_cast<int16_t>(prospect.sign * (prospect.plies + 1));
}

Prospect ProspectOf(int entry) {
  if (entry == kOpen || std::abs(entry) >= kDue) return {};
  return {entry > 0 ? 1 : -1, std::abs(entry) - 1};
}

template <typename Bits>
auto OriginsOf(const Tables<Bits>& tables, const PieceTable<Bits>& piece) {
  std::array<Bits, kSquaresIn<Bits>> origins{};
  for (const Square from : Each(tables.all)) {
    Bits targets = piece.leaps[from].quiet | LongStepTargets(piece, from, {});
    for (const MovePath& path : piece.paths[from])
      targets |= static_cast<Bits>(path.Squares());
    for (const Square to : Each(targets)) origins[to] |= Bit<Bits>(from);
  }
  return origins;
}

int RoomOf(const Rules& rules) {
  return rules.quiet_plies == 0 ? kLongestWin
                                : std::min(rules.quiet_plies, kLongestWin);
}

}  // namespace

template <typename Bits>
RetrogradeTable<Bits>::RetrogradeTable(Slice<Bits> slice)
    : slice_(std::move(slice)),
      room_(RoomOf(slice_.tables().rules)),
      entries_(slice_.size()) {
  const Tables<Bits>& tables = slice_.tables();
  for (const auto [color, kind] : slice_.pieces())
    origins_.push_back(OriginsOf(tables, tables.piece(color, kind)));
}

template <typename Bits>
void RetrogradeTable<Bits>::Build(Oracle oracle, KeepGoing keep_going) {
  for (; !complete(); ++ply_, cursor_ = 0) {
    while (cursor_ < slice_.size()) {
      const int64_t end = std::min(cursor_ + kEntriesPerCheck, slice_.size());
      const auto is_due = [due = kDue + ply_](int16_t entry) {
        return entry == due;
      };
      // Counting is much the quicker way to pass over a stretch.
      const int64_t due = ply_ == 0
                              ? end - cursor_
                              : std::count_if(entries_.data() + cursor_,
                                              entries_.data() + end, is_due);
      if (due == 0) cursor_ = end;
      for (; cursor_ < end; ++cursor_) {
        if (ply_ > 0 && !is_due(entries_[cursor_])) continue;
        if (!WithBestInstructionsFor<Bits>(
                [&] { return Examine(cursor_, oracle); }))
          return;
      }
      if (!keep_going(due)) return;
    }
  }
}

template <typename Bits>
Prospect RetrogradeTable<Bits>::Of(const Position<Bits>& position) const {
  return ProspectOf(entries_[slice_.IndexOf(slice_.PlacementOf(position))]);
}

// Returns false if the oracle has no answer yet.
template <typename Bits>
bool RetrogradeTable<Bits>::Examine(int64_t index, Oracle oracle) {
  const Placement placement = slice_.PlacementAt(index);
  const std::optional<Position<Bits>> position = slice_.PositionOf(placement);
  if (!position || InCheck(*position, Other(position->side))) {
    entries_[index] = kClosed;
    return true;
  }
  moves_.clear();
  GenerateMoves(*position, moves_);
  const Outcome end =
      ply_ == 0 ? OutcomeOf(*position, !moves_.empty()) : Outcome{};
  const std::optional<Prospect> best =
      end.over()
          ? Prospect{static_cast<int>(ValueFor(position->side, end.result)), 0}
          : BestOfMoves(*position, placement, oracle);
  if (!best) return false;
  if (end.over() || (best->sign != 0 && best->plies <= ply_)) {
    entries_[index] = EntryOf(*best);
    if (best->sign != 0) LookBack(*position, placement);
  } else {
    if (ply_ > 0) entries_[index] = kOpen;
    if (best->sign != 0) MakeDue(index, best->plies);
  }
  return true;
}

// A move within the slice counts as a draw until its result is known.
template <typename Bits>
std::optional<Prospect> RetrogradeTable<Bits>::BestOfMoves(
    const Position<Bits>& position, const Placement& placement,
    Oracle oracle) const {
  const bool counts_checks = position.checks_left[position.side] > 0;
  Prospect best{-1, 0};
  for (const Action move : moves_) {
    const bool progress = internal::MakesProgress(position, move);
    Prospect reply;
    if (progress || (counts_checks && After(position, move).checks_left !=
                                          position.checks_left)) {
      const std::optional<Prospect> answer = oracle(After(position, move));
      if (!answer) return std::nullopt;
      reply = *answer;
    } else if (ply_ > 0) {
      Placement after{placement.squares, Other(placement.side)};
      *std::ranges::find(after.squares, move.from()) = move.to();
      reply = ProspectOf(entries_[slice_.IndexOf(after)]);
    }
    best = std::max(best, reply.Before(progress));
    if (best.sign > 0 && best.plies <= std::max(ply_, 1)) break;
  }
  return best;
}

// Makes due every position from which a move might lead to this one.
template <typename Bits>
void RetrogradeTable<Bits>::LookBack(const Position<Bits>& position,
                                     Placement placement) {
  const Tables<Bits>& tables = slice_.tables();
  const Bits occupied = position.occupied();
  placement.side = Other(placement.side);
  for (size_t i = 0; i < origins_.size(); ++i) {
    const auto [color, kind] = slice_.pieces()[i];
    if (color != placement.side) continue;
    const PieceTable<Bits>& piece = tables.piece(color, kind);
    const Square to = placement.squares[i];
    Bits origins = origins_[i][to];
    if (piece.straight) origins |= tables.lines.Straight(to, occupied);
    if (piece.diagonal) origins |= tables.lines.Diagonal(to, occupied);
    for (const Square from : Each(origins & ~occupied)) {
      placement.squares[i] = from;
      slice_.ForEachIndex(placement,
                          [&](int64_t index) { MakeDue(index, ply_ + 1); });
    }
    placement.squares[i] = to;
  }
}

template <typename Bits>
void RetrogradeTable<Bits>::MakeDue(int64_t index, int ply) {
  int16_t& entry = entries_[index];
  if (ply > room_ || (entry != kOpen && entry <= kDue + ply)) return;
  entry = static_cast<int16_t>(kDue + ply);
  last_due_ = std::max(last_due_, ply);
}

template class RetrogradeTable<Bits64>;
template class RetrogradeTable<Bits128>;
template class RetrogradeTable<Bits256>;

}  // namespace wildzero
