// `castling.dropped_king_file` and `opposite_wings`, and `win.castling`.
#include "absl/strings/ascii.h"
#include "engine/messages/error_location.h"
#include "engine/rules/make_move.h"
#include "engine/util/text.h"
#include "engine/variants/rule_parts.h"

namespace wildzero {
namespace {

// The rook with which `color` may still castle on a wing, as a set.
template <typename Bits>
Bits RookOn(const Position<Bits>& position, Color color, Action::Type wing) {
  const Bits rights = position.castling & position.by_color[color];
  if (rights == 0) return 0;
  const Square king =
      First(rights & position.by_kind[position.rules(color).castling.king]);
  const Square rook = CastlingRook(rights, king, wing);
  return rook == kNoSquare ? 0 : Bit<Bits>(rook);
}

template <typename Bits>
void GrantAfterDrop(Position<Bits>& after, Square dropped, Square home) {
  const CastlingRules& castling = after.rules(after.side).castling;
  if (!Has(after.Pieces(after.side, castling.king), home)) return;
  const Bits corners =
      Bit<Bits>(First(castling.rank)) | Bit<Bits>(Last(castling.rank));
  Bits rooks =
      corners & after.PiecesOf(after.side, castling.rooks) & ~after.promoted;
  if (dropped != home) rooks &= Bit<Bits>(dropped);
  if (rooks != 0) after.castling |= rooks | Bit<Bits>(home);
}

template <typename Bits>
Outcome CastlingEnding(const Position<Bits>& position, Color color,
                       proto::Win::Wing wings) {
  const bool has_moved = position.last_mover() == color;
  bool can_still_win = false;
  for (const auto& [wing, named] :
       {std::pair(Action::kKingside, proto::Win::KINGSIDE),
        std::pair(Action::kQueenside, proto::Win::QUEENSIDE)}) {
    if (wings != named && wings != proto::Win::EITHER) continue;
    if (has_moved && position.memory.last_move.type() == wing)
      return {WinFor(color), Ending::kCastling};
    can_still_win |= RookOn(position, color, wing) != 0;
  }
  return can_still_win ? Outcome()
                       : Outcome{WinFor(Other(color)), Ending::kCastling};
}

absl::Status CompileDroppedKing(const std::string& name, const Geometry& board,
                                SideRules& side) {
  const int file = name.size() == 1 ? absl::ascii_tolower(name[0]) - 'a' : -1;
  if (file < 1 || file >= board.files - 1) {
    return AtField({"dropped_king_file"},
                   BadInput(Quote(name), " is not a file between the corners"));
  }
  const Square home = First(side.castling.rank & board.File(file));
  side.effects.emplace_back(
      [home](const auto& /*before*/, auto& after, Action move) {
        if (move.type() == Action::kDrop)
          GrantAfterDrop(after, move.to(), home);
      });
  return absl::OkStatus();
}

absl::Status Compile(const proto::Variant& spec, Color color, Rules& rules) {
  SideRules& side = rules.sides[color];
  if (const proto::Win::Wing wings = spec.win().castling();
      wings != proto::Win::NEITHER) {
    RETURN_IF_ERROR(Refuse(
        {{!side.castling.enabled(), "castling",
          "a side that wins by castling needs `castling { enabled: true }`"}}));
    rules.has_parts = true;
    rules.mirrors = false;
    side.ending_rules.emplace_back([=](const auto& position) {
      return CastlingEnding(position, color, wings);
    });
  }
  if (!side.castling.enabled()) return absl::OkStatus();
  if (spec.castling().opposite_wings()) {
    side.effects.emplace_back(
        [](const auto& /*before*/, auto& after, Action move) {
          if (!move.castles()) return;
          after.castling &= ~RookOn(after, Other(after.side), move.type());
          internal::TidyCastling(after);
        });
  }
  if (!spec.castling().has_dropped_king_file()) return absl::OkStatus();
  return CompileDroppedKing(spec.castling().dropped_king_file(), rules.board,
                            side);
}

const RuleParts::Registration kRegistration("castling rights", Compile);

}  // namespace
}  // namespace wildzero
