#include "engine/solve/tables/tablebase.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "engine/game/plain_state.h"
#include "engine/solve/tables/retrograde_table.h"
#include "engine/solve/tables/table_file.h"
#include "engine/util/version.h"

namespace wildzero {
namespace {

constexpr double kUnsuited = std::numeric_limits<double>::infinity();

// Whether its moves are either all progress or never so, and only the former
// allow en passant.
bool IsPawnOrFree(const PieceRules& piece) {
  return piece.progress == Progress::kEveryMove ||
         (piece.progress == Progress::kNoMove &&
          std::ranges::none_of(piece.strides, &ZonedStride::en_passant));
}

// Whether a game that has left a slice can never come back to it.
bool SlicesAreOrdered(const Rules& rules) {
  for (const SideRules& side : rules.sides) {
    for (const Kind kind : Each(side.kinds)) {
      if (!IsPawnOrFree(side.pieces[kind])) return false;
      for (const Kind promoted : Each(side.pieces[kind].promotes_to)) {
        if (side.pieces[promoted].promotes_to != 0) return false;
      }
    }
  }
  return rules.progress_is_final;
}

template <typename Bits>
double Placements(const Position<Bits>& position) {
  const int pieces = Count(position.occupied());
  return pieces > kMostFreePieces
             ? kUnsuited
             : std::pow(position.rules().board.squares(), pieces);
}

template <typename Bits>
class TablebaseOf final : public Tablebase {
 public:
  TablebaseOf(VariantPtr variant, Options options)
      : variant_(std::move(variant)), options_(std::move(options)) {}

  std::vector<RankedMove> Rank(const Game& game,
                               KeepGoing keep_going) override {
    const auto& state = *std::get<const PlainState<Bits>*>(game.state());
    has_failed_ = false;
    needed_.clear();
    std::vector<RankedMove> ranked;
    while ((ranked = RankNow(state)).empty()) {
      if (!BuildNeeded(keep_going)) return {};
    }
    std::ranges::stable_sort(ranked, std::greater(), &RankedMove::prospect);
    return ranked;
  }

  bool has_failed() const override { return has_failed_; }

 private:
  using Table = RetrogradeTable<Bits>;

  static Prospect Ended(const Outcome& end, Color side) {
    return {static_cast<int>(ValueFor(side, end.result)), 0};
  }

  // Empty if a table is needed first.
  std::vector<RankedMove> RankNow(const PlainState<Bits>& state) {
    const int limit = variant_->rules().quiet_plies;
    ActionList moves;
    state.Legal(moves);
    std::vector<RankedMove> ranked;
    for (const Action move : moves) {
      PlainState<Bits> next = state;
      next.Apply(move);
      const Position<Bits>& after = next.position();
      const Outcome end = next.outcome();
      std::optional<Prospect> reply =
          end.over() ? Ended(end, after.side) : Probe(after);
      if (!reply) return {};
      if (limit > 0 && !end.over())
        reply = reply->Within(limit - after.quiet_plies);
      ranked.push_back({move, reply->Before(after.quiet_plies == 0)});
    }
    return ranked;
  }

  std::optional<Prospect> Probe(const Position<Bits>& position) {
    if (const Outcome end = SpecialEnding(position); end.over())
      return Ended(end, position.side);
    if (position.en_passant != 0) return LookAhead(position);
    const auto found = tables_.find(Slice<Bits>::KeyOf(position));
    if (found != tables_.end() && found->second->complete())
      return found->second->Of(position);
    needed_.push_back(position);
    return std::nullopt;
  }

  // No table holds a position in which en passant is possible.
  [[gnu::noinline]] std::optional<Prospect> LookAhead(
      const Position<Bits>& position) {
    const int limit = variant_->rules().quiet_plies;
    ActionList moves;
    GenerateMoves(position, moves);
    Prospect best{-1, 0};
    for (const Action move : moves) {
      const Position<Bits> after = After(position, move);
      const std::optional<Prospect> reply = Probe(after);
      if (!reply) return std::nullopt;
      best = std::max(best, reply->Before(after.quiet_plies == 0));
    }
    return limit > 0 ? best.Within(limit) : best;
  }

  // A table that is being built may need others first.
  bool BuildNeeded(KeepGoing keep_going) {
    while (!needed_.empty()) {
      const size_t depth = needed_.size();
      const Position<Bits> model = needed_.back();
      Table* table = Open(model);
      has_failed_ = table == nullptr;
      if (has_failed_) return false;
      const bool was_read = table->complete();
      table->Build([&](const Position<Bits>& other) { return Probe(other); },
                   keep_going);
      if (table->complete()) {
        // Without the file, it is only built again.
        if (options_.writes && !was_read && IsWorthKeeping(model))
          WriteTableFile(FileOf(model), table->entries()).IgnoreError();
        needed_.pop_back();
      } else if (needed_.size() == depth) {
        return false;
      }
      if (!keep_going(0)) return false;
    }
    return true;
  }

  // Null if the options do not allow it.
  Table* Open(const Position<Bits>& model) {
    const uint64_t key = Slice<Bits>::KeyOf(model);
    if (tables_.contains(key)) return tables_[key].get();
    const bool may_build = Placements(model) <= options_.most_placements;
    const bool is_kept = IsWorthKeeping(model) && Exists(FileOf(model));
    if (!may_build && !is_kept) return nullptr;
    Slice<Bits> slice(variant_->TablesOf<Bits>(0), model);
    const auto bytes =
        static_cast<int64_t>(slice.size() * sizeof(int16_t) + sizeof(Table));
    if (bytes_ + bytes > options_.most_bytes) return nullptr;
    auto table = std::make_unique<Table>(std::move(slice));
    if (is_kept && ReadTableFile(FileOf(model), table->entries()))
      table->TakeAsComplete();
    if (!may_build && !table->complete()) return nullptr;
    bytes_ += bytes;
    return (tables_[key] = std::move(table)).get();
  }

  bool IsWorthKeeping(const Position<Bits>& model) const {
    return !options_.folder.empty() && Placements(model) >= kSmall;
  }

  Path FileOf(const Position<Bits>& model) const {
    return options_.folder /
           absl::StrCat(kVersion, "-", variant_->fingerprint()) /
           absl::StrCat(absl::Hex(Slice<Bits>::KeyOf(model)));
  }

  const VariantPtr variant_;
  const Options options_;
  absl::flat_hash_map<uint64_t, std::unique_ptr<Table>> tables_;
  std::vector<Position<Bits>> needed_;  // The last is built first.
  int64_t bytes_ = 0;
  bool has_failed_ = false;
};

}  // namespace

double Tablebase::PlacementsOf(const Game& game) {
  const Rules& rules = game.rules();
  if (!rules.plain || rules.has_parts || rules.max_plies > 0 ||
      !CyclesAreDraws(rules) || !SlicesAreOrdered(rules))
    return kUnsuited;
  return WithWidthOf(rules, [&]<typename Bits>(Bits) {
    const Position<Bits>& position =
        std::get<const PlainState<Bits>*>(game.state())->position();
    return position.castling == 0 ? Placements(position) : kUnsuited;
  });
}

std::unique_ptr<Tablebase> Tablebase::Create(VariantPtr variant,
                                             Options options) {
  return WithWidthOf(variant->rules(),
                     [&]<typename Bits>(Bits) -> std::unique_ptr<Tablebase> {
                       return std::make_unique<TablebaseOf<Bits>>(
                           std::move(variant), std::move(options));
                     });
}

}  // namespace wildzero
