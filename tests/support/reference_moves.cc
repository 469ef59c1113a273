#include "tests/support/reference_moves.h"

#include <algorithm>
#include <cstdlib>
#include <set>

namespace wildzero {
namespace {

struct Landing {
  Square square;
  std::vector<Square> passed;
};

int Toward(int distance) { return std::clamp(distance, -1, 1); }

class Board {
 public:
  Board(const Rules& rules, const Setup& setup)
      : rules_(rules), shape_(rules.board), setup_(setup) {}

  const PieceRules& RulesOf(const Piece& piece) const {
    return rules_.sides[piece.color].pieces[piece.kind];
  }
  bool Empty(Square square) const { return setup_.board[square].empty(); }
  bool IsRoyal(const Piece& piece) const {
    return Has(rules_.sides[piece.color].royals, piece.kind);
  }
  bool Touch(Square a, Square b) const {
    return a != b && std::abs(shape_.FileOf(a) - shape_.FileOf(b)) <= 1 &&
           std::abs(shape_.RankOf(a) - shape_.RankOf(b)) <= 1;
  }

  // By file, and then by rank.
  std::vector<Square> Squares(Color color, KindSet kinds) const {
    std::vector<Square> squares;
    for (int file = 0; file < shape_.files; ++file) {
      for (int rank = 0; rank < shape_.ranks; ++rank) {
        const Piece& piece = setup_.board[shape_.At(file, rank)];
        if (!piece.empty() && piece.color == color && Has(kinds, piece.kind)) {
          squares.push_back(shape_.At(file, rank));
        }
      }
    }
    return squares;
  }
  std::vector<Square> Royals(Color color) const {
    return Squares(color, rules_.sides[color].royals);
  }
  std::vector<Square> Men(Color color) const {
    return Squares(color, rules_.sides[color].kinds);
  }

  std::vector<Landing> Walk(Square from, ZonedStride stride) const {
    const PieceRules& piece = RulesOf(setup_.board[from]);
    std::vector<Landing> landings;
    std::vector<Square> passed;
    bool needs_hurdle = stride.way >= Stride::kHopper;
    int left = stride.way == Stride::kGrasshopper ? 1 : stride.range;
    for (Square at = from; Has(stride.from, from) && left > 0;) {
      if (at != from) Bounce(piece, at, stride);
      if (stride.way == Stride::kLame &&
          !LegsAreClear(from, at, stride, passed))
        break;
      at = Step(piece, at, stride.files, stride.ranks);
      if (at == kNoSquare || at == from) break;
      if (needs_hurdle) {
        needs_hurdle = Empty(at);
        continue;
      }
      if (Has(piece.region, at)) landings.push_back({at, passed});
      passed.push_back(at);
      left = Empty(at) ? left - 1 : 0;
    }
    return landings;
  }

  bool Attacks(Color by, Square target) const {
    for (const Square from : Men(by)) {
      for (const ZonedStride& stride : RulesOf(setup_.board[from]).strides) {
        if (stride.capture && std::ranges::count(Walk(from, stride), target,
                                                 &Landing::square) > 0)
          return true;
      }
    }
    return false;
  }

  bool WouldBeCheck(Color color, Square square) const {
    const auto touches = [&](Square king) { return Touch(king, square); };
    if (rules_.sides[Other(color)].captures_explode &&
        std::ranges::any_of(Royals(Other(color)), touches)) {
      return false;
    }
    return Attacks(Other(color), square);
  }

  bool InCheck(Color color) const {
    const SideRules& side = rules_.sides[color];
    std::vector<Square> kings = Royals(color);
    if (!side.obeys_check ||
        (kings.size() > 1 && side.guarded == Guarded::kLast))
      return false;
    if (kings.size() > 1 && side.guarded == Guarded::kNearestA1)
      kings.resize(1);
    const auto attacked = std::ranges::count_if(
        kings, [&](Square king) { return WouldBeCheck(color, king); });
    return attacked > 0 && (side.guarded != Guarded::kAllAtOnce ||
                            attacked == std::ssize(kings));
  }

  bool KingsFace() const {
    for (const Square king : Royals(kWhite)) {
      for (const auto& [files, ranks] :
           {std::pair(0, 1), {0, -1}, {1, 0}, {-1, 0}}) {
        Square at = Step({}, king, files, ranks);
        while (at != kNoSquare && Empty(at)) at = Step({}, at, files, ranks);
        if (std::ranges::count(Royals(kBlack), at) > 0) return true;
      }
    }
    return false;
  }

  bool LostKing(Color color) const {
    return rules_.sides[color].royals != 0 && Royals(color).empty();
  }

 private:
  Square Step(const PieceRules& piece, Square at, int files, int ranks) const {
    int file = shape_.FileOf(at) + files;
    if (piece.cylindrical) file = (file + 10 * shape_.files) % shape_.files;
    const int rank = shape_.RankOf(at) + ranks;
    return shape_.Holds(file, rank) ? shape_.At(file, rank) : kNoSquare;
  }

  void Bounce(const PieceRules& piece, Square at, Stride& stride) const {
    if (!piece.reflective || std::abs(stride.files * stride.ranks) != 1) return;
    const bool side = Step(piece, at, stride.files, 0) == kNoSquare;
    if (side == (Step(piece, at, 0, stride.ranks) == kNoSquare)) return;
    (side ? stride.files : stride.ranks) *= -1;
  }

  bool LegsAreClear(Square from, Square at, Stride leap,
                    std::vector<Square>& passed) const {
    while (std::max(std::abs(leap.files), std::abs(leap.ranks)) > 1) {
      const int files =
          std::abs(leap.files) < std::abs(leap.ranks) ? 0 : Toward(leap.files);
      const int ranks =
          std::abs(leap.ranks) < std::abs(leap.files) ? 0 : Toward(leap.ranks);
      at = Step(RulesOf(setup_.board[from]), at, files, ranks);
      if (at == kNoSquare || !Empty(at)) return false;
      passed.push_back(at);
      leap.files -= files;
      leap.ranks -= ranks;
    }
    return true;
  }

  const Rules& rules_;
  const Geometry& shape_;
  const Setup& setup_;
};

Square RookOf(const Rules& rules, const Setup& setup, Square king,
              Action::Type wing) {
  const int way = wing == Action::kKingside ? 1 : -1;
  for (int file = rules.board.FileOf(king) + way; rules.board.Holds(file, 0);
       file += way) {
    const Square square = rules.board.At(file, rules.board.RankOf(king));
    if (Has(setup.castling, square)) return square;
  }
  return kNoSquare;
}

void Explode(const Rules& rules, Square centre, Setup& setup) {
  for (Square square = 0; square < rules.board.squares(); ++square) {
    Piece& piece = setup.board[square];
    if (piece.empty() || Has(rules.sides[piece.color].blast_proof, piece.kind))
      continue;
    const bool pawn = Has(rules.sides[piece.color].pawns, piece.kind);
    if (square == centre ||
        (!pawn && Board(rules, setup).Touch(square, centre)))
      piece = {};
  }
}

class Generator {
 public:
  Generator(const Rules& rules, const Setup& setup, const PassedOver& passed,
            bool kings_may_face)
      : rules_(rules),
        setup_(setup),
        passed_(passed),
        board_(rules, setup),
        us_(setup.side),
        side_(rules.sides[us_]),
        kings_may_face_(kings_may_face) {}

  std::vector<Action> Generate() {
    for (const Square from : board_.Men(us_)) AddPieceMoves(from);
    for (const Kind kind : Each(side_.drops ? side_.kinds : 0)) AddDrops(kind);
    for (const Square king : board_.Squares(
             us_, side_.castling.enabled() ? 1U << side_.castling.king : 0)) {
      AddCastling(king, Action::kKingside, side_.castling.kingside);
      AddCastling(king, Action::kQueenside, side_.castling.queenside);
    }
    std::erase_if(moves_, [&](Action move) { return !IsLegal(move); });
    if (side_.must_drop)
      Prefer([](Action move) { return move.type() == Action::kDrop; });
    if (side_.must_capture) Prefer([](Action move) { return move.captures(); });
    return {moves_.begin(), moves_.end()};
  }

 private:
  void Prefer(bool (*test)(Action)) {
    if (std::ranges::any_of(moves_, test))
      std::erase_if(moves_, [&](Action move) { return !test(move); });
  }

  void Add(Action move) {
    const PieceRules& piece = side_.pieces[move.piece()];
    const bool in_zone =
        Has(piece.promotion_region, move.to()) ||
        (piece.promotes_on_leaving && Has(piece.promotion_region, move.from()));
    const bool forced = in_zone && Has(piece.forced_promotion, move.to());
    if (!forced) moves_.insert(move);
    if (!forced && move.type() == Action::kEnPassant) return;
    for (const Kind kind : Each(in_zone ? piece.promotes_to : 0)) {
      const int limit = side_.pieces[kind].promotion_limit;
      if (limit == 0 || std::ssize(board_.Squares(us_, 1U << kind)) < limit)
        moves_.insert(move.PromotingTo(kind));
    }
  }

  void AddPieceMoves(Square from) {
    const Kind kind = setup_.board[from].kind;
    for (const ZonedStride& stride : side_.pieces[kind].strides) {
      for (const auto& [to, passed] : board_.Walk(from, stride)) {
        const Piece& target = setup_.board[to];
        if (!target.empty()) {
          const bool prey = target.color != us_ ||
                            (side_.captures_own && !board_.IsRoyal(target));
          if (stride.capture && prey) Add({Action::kCapture, kind, from, to});
          continue;
        }
        if (stride.quiet) Add({Action::kQuiet, kind, from, to});
        if (stride.capture && Has(side_.pawns, kind) &&
            std::ranges::count(passed_.squares, to) > 0) {
          Add({Action::kEnPassant, kind, from, to});
        }
      }
    }
  }

  void AddDrops(Kind kind) {
    const PieceRules& piece = side_.pieces[kind];
    for (Square to = 0;
         to < rules_.board.squares() && setup_.hands[us_][kind] > 0; ++to) {
      const auto on_file = [&](Square s) {
        return rules_.board.FileOf(s) == rules_.board.FileOf(to);
      };
      const bool crowded =
          piece.drop_file_limit > 0 &&
          std::ranges::count_if(board_.Squares(us_, 1U << kind), on_file) >=
              piece.drop_file_limit;
      if (board_.Empty(to) && Has(piece.drop_region, to) && !crowded)
        moves_.insert(Action::Drop(kind, to));
    }
  }

  void AddCastling(Square king, Action::Type wing, SquareSet landings) {
    const Square rook = RookOf(rules_, setup_, king, wing);
    if (!Has(setup_.castling, king) || rook == kNoSquare ||
        setup_.move_number <= side_.castling.after_move)
      return;
    const bool guarded =
        side_.obeys_check && board_.IsRoyal(setup_.board[king]);
    Setup lifted = setup_;
    lifted.board[king] = {};
    for (const Square to : Each(landings)) {
      const auto [low, high] = std::minmax(
          {king, rook, to, to + (wing == Action::kKingside ? -1 : 1)});
      bool allowed = !(guarded && board_.InCheck(us_));
      for (Square square = low; square <= high; ++square) {
        allowed &= square == king || square == rook || board_.Empty(square);
        const bool crossed =
            square > std::min(king, to) && square < std::max(king, to);
        allowed &= !(guarded && crossed &&
                     Board(rules_, lifted).WouldBeCheck(us_, square));
      }
      if (allowed) moves_.insert({wing, side_.castling.king, king, to});
    }
  }

  bool IsLegal(Action move) const {
    const Setup next = ReferenceMake(rules_, setup_, passed_, move);
    const Board after(rules_, next);
    if (after.LostKing(us_)) return false;
    if (after.LostKing(Other(us_))) return true;
    if (after.InCheck(us_) || (!kings_may_face_ && after.KingsFace()))
      return false;
    const bool drop = move.type() == Action::kDrop;
    const bool no_mate = drop && side_.pieces[move.piece()].no_drop_mate;
    const bool no_check =
        !side_.may_give_check || (drop && !side_.drops_may_check);
    if (!(no_mate || no_check) || !after.InCheck(Other(us_))) return true;
    return !no_check &&
           !ReferenceMoves(rules_, next, {}, kings_may_face_).empty();
  }

  const Rules& rules_;
  const Setup& setup_;
  const PassedOver& passed_;
  const Board board_;
  const Color us_;
  const SideRules& side_;
  const bool kings_may_face_;
  std::set<Action> moves_;
};

}  // namespace

std::vector<Action> ReferenceMoves(const Rules& rules, const Setup& setup,
                                   const PassedOver& passed,
                                   bool kings_may_face) {
  return Generator(rules, setup, passed, kings_may_face).Generate();
}

Setup ReferenceMake(const Rules& rules, Setup setup, const PassedOver& passed,
                    Action move) {
  const Color us = std::exchange(setup.side, Other(setup.side));
  const SideRules& side = rules.sides[us];
  Piece mover{move.piece(), us};
  if (move.type() == Action::kDrop) {
    --setup.hands[us][move.piece()];
  } else {
    mover = std::exchange(setup.board[move.from()], {});
  }
  if (move.castles()) {
    const Piece rook = std::exchange(
        setup.board[RookOf(rules, setup, move.from(), move.type())], {});
    setup.board[move.to() + (move.type() == Action::kKingside ? -1 : 1)] = rook;
  }
  if (move.captures()) {
    const Piece prey = std::exchange(
        setup
            .board[move.type() == Action::kCapture ? move.to() : passed.victim],
        {});
    const PieceRules& kind = rules.sides[prey.color].pieces[prey.kind];
    if (side.captures_to_hand &&
        !Has(rules.sides[prey.color].royals, prey.kind)) {
      ++setup.hands[us][prey.promoted ? kind.promoted_from : kind.captured_as];
    }
  }
  mover.kind = move.arriving();
  mover.promoted |= move.promotes() && rules.marks_promotions &&
                    side.pieces[mover.kind].captured_as == mover.kind;
  setup.board[move.to()] = mover;
  if (move.captures() && side.captures_explode)
    Explode(rules, move.to(), setup);
  return setup;
}

PassedOver ReferencePassedOver(const Rules& rules, const Setup& setup,
                               Action move) {
  PassedOver over{{}, move.to()};
  if (move.type() != Action::kQuiet || move.promotes()) return over;
  for (const ZonedStride& stride :
       rules.sides[setup.side].pieces[move.piece()].strides) {
    for (const Landing& landing :
         Board(rules, setup).Walk(move.from(), stride)) {
      if (stride.en_passant && landing.square == move.to())
        over.squares = landing.passed;
    }
  }
  return over;
}

}  // namespace wildzero
