#include "engine/variants/long_steps.h"

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "engine/board/geometry.h"
#include "engine/notation/betza_writer.h"
#include "engine/rules/types.h"
#include "engine/util/text.h"

namespace wildzero {
namespace {

using Strides = std::vector<Stride>;
using Zones = std::vector<proto::ZoneMoves>;

// The compiler reports moves that cannot be read.
Strides StridesOf(const std::string& moves) {
  return ParseBetza(moves).value_or(Strides());
}

bool Steps(const Strides& strides, const Stride& direction) {
  return std::ranges::any_of(strides, [&](const Stride& stride) {
    return stride.quiet && stride.files == direction.files &&
           stride.ranks == direction.ranks;
  });
}

// Whether `zone` only repeats quiet steps that a piece with `moves` has.
bool IsLongStep(const proto::ZoneMoves& zone, const Strides& moves) {
  const Strides strides = StridesOf(zone.moves());
  return !strides.empty() && std::ranges::all_of(strides, [&](const Stride& s) {
    return !s.capture && s.range > 1 && Steps(moves, s);
  });
}

const proto::Piece& Named(const proto::Variant& spec, const std::string& name) {
  for (const proto::Piece& piece : spec.pieces()) {
    if (absl::EqualsIgnoreCase(piece.name(), name)) return piece;
  }
  return proto::Piece::default_instance();
}

// One side's piece in one file.
struct Mentions {
  Mentions(const proto::Variant& spec, const std::string& name, Color color)
      : shared(Named(spec, name)),
        own(Named(color == kWhite ? spec.white() : spec.black(), name)) {}

  bool has_moves() const { return own.has_moves() || shared.has_moves(); }
  Strides moves() const {
    return StridesOf((own.has_moves() ? own : shared).moves());
  }
  bool has_own_zones() const { return own.zone_moves_size() > 0; }
  Zones zones() const {
    const auto& list = (has_own_zones() ? own : shared).zone_moves();
    return {list.begin(), list.end()};
  }

  const proto::Piece& shared;
  const proto::Piece& own;  // In the side's block.
};

// Works out one side's zones for one piece.
class Fitter {
 public:
  Fitter(const proto::Variant& parent, const proto::Variant& child,
         const proto::Variant& result, const std::string& name, Color color)
      : before_(parent, name, color),
        stated_(child, name, color),
        after_(result, name, color),
        board_{result.board().files(), result.board().ranks()},
        color_(color),
        fen_(child.start().fen()),
        zones_(after_.zones()) {}

  // Nothing, if they stay as they are.
  std::optional<Zones> Fit() && {
    const bool stated = after_.has_own_zones()
                            ? stated_.has_own_zones()
                            : stated_.shared.zone_moves_size() > 0;
    if (stated) return std::nullopt;
    if (stated_.has_moves()) FollowMoves();
    const int rank = after_.has_own_zones() ? 0 : StartingRank();
    if (rank > 1) FollowStart(rank);
    return changed_ ? std::optional(std::move(zones_)) : std::nullopt;
  }

 private:
  // A long step that repeats a step which the piece has lost repeats its new
  // steps forward instead, unless the piece has first moves of its own.
  void FollowMoves() {
    const Strides moves = after_.moves();
    const bool has_initial = std::ranges::any_of(moves, &Stride::initial);
    for (proto::ZoneMoves& zone : zones_) {
      if (!IsLongStep(zone, before_.moves()) || IsLongStep(zone, moves)) {
        continue;
      }
      const int range = StridesOf(zone.moves()).front().range;
      Strides steps;
      for (Stride step : moves) {
        if (has_initial || !step.quiet || step.ranks != 1 || step.range != 1 ||
            std::abs(step.files) > 1 || step.way != Stride::kFree) {
          continue;
        }
        step.range = range;
        step.capture = false;
        steps.push_back(step);
      }
      zone.set_moves(WriteBetza(steps));
      changed_ = true;
    }
  }

  // The rank, from the side's own edge, of the rearmost of these pieces; or 0
  // if that is no home rank. For an inherited piece it takes a row of them,
  // since a few scattered pawns are a position from the parent's game.
  int StartingRank() const {
    const std::vector<std::string_view> fields = SplitWords(fen_);
    const std::string& letter = after_.shared.letter();
    if (fields.empty() || letter.size() != 1) return 0;
    const std::vector<std::string_view> rows =
        absl::StrSplit(fields[0].substr(0, fields[0].find('[')), '/');
    if (std::ssize(rows) < board_.ranks) return 0;
    const char symbol = color_ == kWhite ? absl::ascii_toupper(letter[0])
                                         : absl::ascii_tolower(letter[0]);
    for (int rank = 1; rank < board_.ranks / 2; ++rank) {
      const auto count = std::ranges::count(
          rows[color_ == kWhite ? board_.ranks - rank : rank - 1], symbol);
      if (count == 0) continue;
      return stated_.has_moves() || 2 * count > board_.files ? rank : 0;
    }
    return 0;
  }

  // Whether any long step already starts from there.
  bool Serves(int rank, const Strides& moves) const {
    for (const proto::ZoneMoves& zone : zones_) {
      if (!IsLongStep(zone, moves)) continue;
      for (const std::string& entry : zone.from()) {
        const SquareSet region = board_.ParseRegion(entry).value_or(0);
        if ((region & board_.Rank(rank - 1)) != 0) return true;
      }
    }
    return false;
  }

  void FollowStart(int rank) {
    const std::string home = absl::StrCat("rank ", rank);
    Strides moves = after_.moves();
    const bool served = Serves(rank, moves);
    for (proto::ZoneMoves& zone : zones_) {
      if (served || zone.from_size() != 1 || !IsLongStep(zone, moves)) continue;
      zone.set_from(0, home);
      changed_ = true;
    }
    // Moves with an `i` hold on the first two ranks without help.
    std::erase_if(moves, [](const Stride& stride) { return !stride.initial; });
    if (rank == 2 || moves.empty()) return;
    for (Stride& stride : moves) stride.initial = false;
    proto::ZoneMoves zone;
    zone.add_from(home);
    zone.set_moves(WriteBetza(moves));
    zone.set_en_passant(
        (after_.own.has_pawn() ? after_.own : after_.shared).pawn());
    const auto is_alike = [&](const proto::ZoneMoves& other) {
      return other.SerializeAsString() == zone.SerializeAsString();
    };
    if (std::ranges::any_of(zones_, is_alike)) return;
    zones_.push_back(zone);
    changed_ = true;
  }

  const Mentions before_;
  const Mentions stated_;
  const Mentions after_;
  const Geometry board_;
  const Color color_;
  const std::string& fen_;  // Empty if it is inherited.
  Zones zones_;
  bool changed_ = false;
};

std::string Serialized(const Zones& zones) {
  proto::Piece piece;
  piece.mutable_zone_moves()->Assign(zones.begin(), zones.end());
  return piece.SerializeAsString();
}

// Inside a `black` block, regions are literal.
void MakeLiteral(const Geometry& board, proto::ZoneMoves& zone) {
  SquareSet region = 0;
  for (const std::string& entry : zone.from()) {
    region |= board.ParseRegion(entry).value_or(0);
  }
  if (region == 0) return;
  zone.clear_from();
  for (const Square square : Each(board.FlipSet(region))) {
    zone.add_from(board.Name(square));
  }
}

proto::Piece& NamedOrAdded(proto::Variant& block, const std::string& name) {
  for (proto::Piece& piece : *block.mutable_pieces()) {
    if (absl::EqualsIgnoreCase(piece.name(), name)) return piece;
  }
  proto::Piece& piece = *block.add_pieces();
  piece.set_name(name);
  return piece;
}

}  // namespace

void FitLongSteps(const proto::Variant& parent, const proto::Variant& child,
                  proto::Variant& result) {
  const Geometry board{result.board().files(), result.board().ranks()};
  if (!board.IsPossible()) return;
  for (proto::Piece& piece : *result.mutable_pieces()) {
    std::array<std::optional<Zones>, 2> zones;
    std::array<bool, 2> shared{};
    for (const Color color : kColors) {
      zones[color] = Fitter(parent, child, result, piece.name(), color).Fit();
      shared[color] = !Mentions(result, piece.name(), color).has_own_zones();
    }
    const auto& [white, black] = zones;
    if (shared[kWhite] && shared[kBlack] && white && black &&
        Serialized(*white) == Serialized(*black)) {
      piece.mutable_zone_moves()->Assign(white->begin(), white->end());
      continue;
    }
    for (const Color color : kColors) {
      std::optional<Zones>& own = zones[color];
      if (!own) continue;
      if (color == kBlack && shared[kBlack]) {
        for (proto::ZoneMoves& zone : *own) MakeLiteral(board, zone);
      }
      proto::Variant& block =
          color == kWhite ? *result.mutable_white() : *result.mutable_black();
      NamedOrAdded(block, piece.name())
          .mutable_zone_moves()
          ->Assign(own->begin(), own->end());
    }
  }
}

}  // namespace wildzero
