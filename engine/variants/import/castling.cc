// Castling, and the start's castling field, which also lists gates.
#include <algorithm>
#include <array>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "engine/variants/import/families.h"

namespace wildzero {
namespace {

std::string FileName(int file) { return {static_cast<char>('a' + file - 1)}; }

// In lower case.
std::string OwnLetters(const SideView& side, std::string letters) {
  std::erase_if(letters, [&](char letter) {
    return absl::ascii_isupper(letter) != (side.color == kWhite);
  });
  return absl::AsciiStrToLower(letters);
}

// The rights that Fairy-Stockfish finds for one side in the start.
class Rights {
 public:
  explicit Rights(const SideView& side)
      : side_(side),
        values_(side.values),
        rank_(side.Ranks(values_.Number("castlingRank"),
                         values_.Number("castlingRank"))),
        castles_(values_.Switch("castling")),
        gating_(values_.Switch("gating")) {
    bool has_hand = values_.Switch("capturesToHand");
    for (const Form& form : side.army.forms) {
      const SquareSet squares = form.squares[side.color];
      own_ |= squares;
      has_hand |= form.at_start[side.color] > Count(squares);
      if (side.Lists("castlingKingPiece", form)) kings_ |= squares & rank_;
      if (side.Lists("castlingRookPieces", form)) rooks_ |= squares & rank_;
    }
    files_are_gates_ = gating_ && (has_hand || !HasGates(values_));
    for (const char letter : OwnLetters(side, side.army.castling)) Read(letter);
    // Without K or Q, an unmoved king castles with any unmoved rook.
    if (files_are_gates_ && (gates_ & kings_) != 0 && castlers() == 0) {
      for (const Square rook : Each(gates_ & rooks_)) Grant(Bit(rook));
    }
  }

  // The king and rooks.
  SquareSet castlers() const {
    const SquareSet partners = partners_[kKingside] | partners_[kQueenside];
    return partners == 0 ? 0 : king_ | partners;
  }
  bool has_rival_rooks() const { return has_rival_rooks_; }
  SquareSet gates() const { return files_are_gates_ ? gates_ : 0; }

  // As X-FEN has them, in lower case.
  std::string Letters() const {
    std::string letters;
    for (const SquareSet partner : partners_) {
      if (partner == 0) continue;
      const Square rook = First(partner);
      if (rook == (IsKingside(partner) ? Last(rooks_) : First(rooks_))) {
        letters += IsKingside(partner) ? 'k' : 'q';
      } else {
        letters += FileName(side_.board.FileOf(rook) + 1);
      }
    }
    return letters;
  }

 private:
  enum Wing { kKingside, kQueenside };

  // The squares of the castling rank from one file to another, counted from 1.
  SquareSet Files(int first, int last) const {
    SquareSet squares = 0;
    for (int file = std::max(first, 1);
         file <= std::min(last, side_.board.files); ++file)
      squares |= side_.board.File(file - 1);
    return squares & rank_;
  }

  // K and Q name the first rook that is found inwards from a given file.
  SquareSet OutermostRook(bool kingside) const {
    const SquareSet found =
        rooks_ & (kingside ? Files(1, values_.File("castlingRookKingsideFile"))
                           : Files(values_.File("castlingRookQueensideFile"),
                                   side_.board.files));
    return found == 0 ? 0 : Bit(kingside ? Last(found) : First(found));
  }

  SquareSet FindKing(SquareSet named) const {
    const bool shuffled = values_.Switch("chess960");
    if (shuffled && (named & kings_) != 0) return named;
    if (kings_ == 0) return 0;
    if (shuffled || !HasSeveral(kings_)) return Bit(First(kings_));
    const int file = values_.File("castlingKingFile");
    return kings_ & Files(file, file);
  }

  void Read(char letter) {
    const bool names_wing = castles_ && (letter == 'k' || letter == 'q');
    const int file = letter - 'a' + 1;
    const SquareSet named =
        names_wing ? OutermostRook(letter == 'k') : Files(file, file);
    if (castles_ && king_ == 0) king_ = FindKing(named);
    // It writes such a right with the other letter, and then finds another
    // rook.
    if (names_wing && named != 0 && king_ != 0)
      has_rival_rooks_ |= named != OutermostRook(IsKingside(named));
    if (gating_) gates_ |= (named & own_) | (names_wing ? king_ : 0);
    if (names_wing || !files_are_gates_) Grant(named & rooks_);
  }

  // Neither it nor the king may be empty.
  bool IsKingside(SquareSet rook) const { return Last(rook) > Last(king_); }

  void Grant(SquareSet rook) {
    if (king_ == 0 || rook == 0) return;
    SquareSet& partner = partners_[IsKingside(rook) ? kKingside : kQueenside];
    has_rival_rooks_ |= partner != 0 && partner != rook;
    partner = rook;
  }

  const SideView& side_;
  Values& values_;
  const SquareSet rank_;
  const bool castles_;
  const bool gating_;
  bool files_are_gates_ = false;
  bool has_rival_rooks_ = false;  // Two are named on one wing.
  SquareSet own_ = 0;
  SquareSet kings_ = 0;
  SquareSet rooks_ = 0;
  SquareSet king_ = 0;
  std::array<SquareSet, 2> partners_{};
  SquareSet gates_ = 0;
};

bool IsRoyal(const proto::Variant& rules, const std::string& name) {
  return AnyPiece(rules, [&](const proto::Piece& piece) {
    return piece.name() == name && piece.royal();
  });
}

void RefuseOddKing(const SideView& side, const std::string& king,
                   const proto::Variant& rules) {
  const bool has_rivals =
      std::ranges::any_of(side.army.forms, [&](const Form& form) {
        return form.type == king && form.name != king &&
               form.at_start[side.color] > 0;
      });
  side.values.RefuseIf(has_rivals || (king != "king" && IsRoyal(rules, "king")),
                       side.Key("castlingKingPiece"),
                       "it must be the king, or else a piece that does not "
                       "start promoted");
  const proto::Check::Guarded guarded = rules.check().guarded();
  side.values.RefuseIf(guarded != proto::Check::ONLY_ONE &&
                           guarded != proto::Check::ALL && king != "king" &&
                           IsRoyal(rules, king),
                       "castling",
                       "wildzero lets no royal piece castle through an attack, "
                       "even if there are several");
}

void TranslateLandings(const SideView& side, proto::Castling& castling) {
  Values& values = side.values;
  const int kingside = values.File("castlingKingsideFile");
  const int queenside = values.File("castlingQueensideFile");
  const int rank = values.Number("castlingRank");
  const auto refuse_unless = [&](bool fits, const char* key) {
    values.RefuseIf(!fits, key, "king and rook must land on the board");
  };
  refuse_unless(kingside > 1 && kingside <= side.board.files,
                "castlingKingsideFile");
  refuse_unless(queenside > 0 && queenside < side.board.files,
                "castlingQueensideFile");
  refuse_unless(rank > 0 && rank <= side.board.ranks, "castlingRank");
  castling.add_kingside_files(FileName(kingside));
  castling.add_queenside_files(FileName(queenside));
  castling.set_rank(rank);
}

void TranslateWins(const SideView& side, proto::Win& win) {
  const std::string text = side.values.Text("castlingWins");
  const std::string wings = text.substr(0, text.find('-'));
  side.values.RefuseIf(wings.find_first_not_of("KQkq ") != std::string::npos,
                       "castlingWins", "write some of KQkq, or -");
  const std::string own = OwnLetters(side, wings);
  const bool kingside = absl::StrContains(own, 'k');
  if (absl::StrContains(own, 'q')) {
    win.set_castling(kingside ? proto::Win::EITHER : proto::Win::QUEENSIDE);
  } else if (kingside) {
    win.set_castling(proto::Win::KINGSIDE);
  }
}

}  // namespace

void TranslateCastling(const SideView& side, proto::Variant& rules) {
  Values& values = side.values;
  for (const char* key :
       {"castlingKingsideFile", "castlingQueensideFile", "castlingKingFile",
        "castlingRookKingsideFile", "castlingRookQueensideFile"})
    values.File(key);
  const std::set<std::string> kings =
      values.Types(side.Key("castlingKingPiece"));
  const std::string king = kings.empty() ? "" : *kings.begin();
  const auto rooks = side.NamesListed(side.Key("castlingRookPieces"));
  const bool shuffled = values.Switch("chess960");
  const bool opposite = values.Switch("oppositeCastling");
  const bool dropped =
      values.Switch("castlingDroppedPiece") && values.Switch("pieceDrops");
  const bool has_rights = Rights(side).castlers() != 0;
  TranslateWins(side, *rules.mutable_win());
  if ((!dropped &&
       (!values.Switch("castling") || side.army.castling.empty())) ||
      std::ranges::count(side.army.forms, king, &Form::name) == 0 ||
      rooks.empty())
    return;
  if (has_rights || dropped) {
    RefuseOddKing(side, king, rules);
    const auto is_royal = [&](const std::string& name) {
      return IsRoyal(rules, name);
    };
    values.RefuseIf(std::ranges::any_of(rooks, is_royal),
                    side.Key("castlingRookPieces"),
                    "Fairy-Stockfish lets no pseudo-royal rook castle");
  }
  proto::Castling& castling = *rules.mutable_castling();
  TranslateLandings(side, castling);
  castling.set_enabled(true);
  castling.set_king(king);
  castling.mutable_rooks()->Assign(rooks.begin(), rooks.end());
  castling.set_king_takes_rook(shuffled);
  castling.set_opposite_wings(opposite);
  castling.set_may_cross_facing_king(rules.check().kings_may_face() ||
                                     !(has_rights || dropped));
  if (dropped)
    castling.set_dropped_king_file(FileName(values.File("castlingKingFile")));
}

std::string CastlingLetters(const SideView& side) {
  const Rights rights(side);
  std::string letters = rights.Letters();
  for (const Square gate : Each(rights.gates() & ~rights.castlers()))
    letters += FileName(side.board.FileOf(gate) + 1);
  return side.color == kWhite ? absl::AsciiStrToUpper(letters) : letters;
}

void RefuseOtherRights(const SideView& side, const Variant& variant) {
  const Rights rights(side);
  const Setup& start = variant.model_start();
  const SquareSet own = start.Find(side.color, ~KindSet{0});
  side.values.RefuseIf(
      rights.castlers() != (start.castling & own), "startFen",
      "Fairy-Stockfish gives its castling rights to other pieces");
  side.values.RefuseIf(rights.has_rival_rooks(), "startFen",
                       "its castling rights name two rooks on one wing");
  SquareSet usable = HasGates(side.values) && rights.gates() != 0 ? own : 0;
  for (const Form& form : side.army.forms) {
    const SquareSet squares = form.squares[side.color];
    if (side.values.Switch("cambodianMoves") &&
        (form.type == "king" || form.type == "fers"))
      usable |= squares;
    side.values.RefuseIf(
        (squares & rights.gates() & usable) != 0 &&
            (side.PromotesAsPawn(form) || !form.promotes_to.empty()),
        "gating", "Fairy-Stockfish cannot gate behind a piece that promotes");
  }
  side.values.RefuseIf(((rights.gates() ^ start.gates) & usable) != 0,
                       "startFen", "Fairy-Stockfish finds other gates in it");
}

}  // namespace wildzero
