#include "engine/variants/start.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "engine/game/game.h"
#include "engine/messages/error_location.h"
#include "engine/notation/fen.h"
#include "engine/notation/game_fen.h"
#include "engine/util/status.h"
#include "proto/variant.pb.h"

namespace wildzero {
namespace {

constexpr int kMaxDraws = 20000;

// Draws arrangements, not all of which are acceptable.
class Shuffler {
 public:
  Shuffler(const Variant& variant, Random& random)
      : variant_(variant),
        rules_(variant.rules()),
        board_(rules_.board),
        model_(variant.model_start()),
        random_(random) {}

  std::optional<Setup> Draw() {
    setup_ = model_;
    setup_.castling = 0;
    return Arrange() ? std::optional(setup_) : std::nullopt;
  }

 private:
  using Army = std::vector<Kind>;  // By file.

  bool Arrange() {
    const proto::Start::Shuffle shuffle = variant_.spec().start().shuffle();
    if (shuffle == proto::Start::SCATTER) return Scatter();
    const bool drawn = shuffle == proto::Start::RANDOM_ARMY ||
                       shuffle == proto::Start::RANDOM_ARMY_APART;
    const Army white = Shuffled(drawn ? RandomArmy() : ModelArmy());
    if (shuffle == proto::Start::RANDOM_ARMY_APART) return PlaceApart(white);
    if (!Place(kWhite, white) || !Place(kBlack, white)) return false;
    return shuffle != proto::Start::FISCHER ||
           (BishopsAreEven(white) && GrantCastling(kWhite) &&
            GrantCastling(kBlack));
  }

  Army ModelArmy() const {
    Army army;
    for (const Square square : Each(board_.Rank(0))) {
      army.push_back(model_.board[square].kind);
    }
    return army;
  }

  Army RandomArmy() {
    Army army = ModelArmy();
    const auto is_kept = [&](Kind kind) {
      return kind == kNoKind || Has(rules_.sides[kWhite].royals, kind);
    };
    Army choices = army;
    std::erase_if(choices, is_kept);
    std::ranges::sort(choices);
    choices.erase(std::unique(choices.begin(), choices.end()), choices.end());
    for (Kind& kind : army) {
      if (!is_kept(kind)) kind = choices[RandomIndex(random_, choices.size())];
    }
    return army;
  }

  Army Shuffled(Army army) {
    for (size_t i = army.size(); i > 1; --i) {
      std::swap(army[i - 1], army[RandomIndex(random_, i)]);
    }
    return army;
  }

  // How many more bishops stand on one colour than on the other.
  int BishopSurplus(const Army& army) const {
    int surplus = 0;
    for (size_t file = 0; file < army.size(); ++file) {
      if (Has(rules_.bishops, army[file])) surplus += file % 2 == 0 ? 1 : -1;
    }
    return surplus;
  }
  bool BishopsAreEven(const Army& army) const {
    return BishopSurplus(army) == 0;
  }

  // Keeps the army and shuffles again, so that bishops are not made rarer.
  bool PlaceApart(const Army& army) {
    if (BishopSurplus(army) % 2 != 0) return false;
    return std::ranges::all_of(kColors, [&](Color color) {
      for (int i = 0; i < 1000; ++i) {
        const Army order = Shuffled(army);
        if (BishopsAreEven(order)) return Place(color, order);
      }
      return false;
    });
  }

  bool Place(Color color, const Army& army) {
    const int rank = color == kWhite ? 0 : board_.ranks - 1;
    for (int file = 0; file < board_.files; ++file) {
      const Kind kind = army[file];
      if (kind != kNoKind && !Has(rules_.sides[color].kinds, kind))
        return false;
      setup_.board[board_.At(file, rank)] = {kind, color};
    }
    return true;
  }

  // False unless the king stands between two rooks.
  bool GrantCastling(Color color) {
    const CastlingRules& castling = rules_.sides[color].castling;
    if (!castling.enabled()) return true;
    const SquareSet king =
        setup_.Find(color, Bit<KindSet>(castling.king)) & castling.rank;
    const SquareSet rooks = setup_.Find(color, castling.rooks) & castling.rank;
    if (king == 0 || rooks == 0) return false;
    setup_.castling |= Bit(First(king)) | Bit(First(rooks)) | Bit(Last(rooks));
    return First(rooks) < First(king) && First(king) < Last(rooks);
  }

  bool Scatter() {
    setup_.board.fill({});
    for (const Piece& piece : model_.board) {
      if (piece.empty()) continue;
      Square square = 0;
      do {
        square = RandomIndex(random_, board_.squares());
      } while (!setup_.board[square].empty());
      setup_.board[square] = piece;
    }
    return std::ranges::all_of(kColors,
                               [&](Color side) { return IsCalm(side); });
  }

  // Whether `side` would have no check to answer and nothing to capture.
  bool IsCalm(Color side) const {
    Setup setup = setup_;
    setup.side = side;
    const auto game = NewGame(variant_, WriteFen(rules_, setup));
    return game.ok() &&
           std::ranges::none_of((*game)->Legal(), &Action::captures);
  }

  const Variant& variant_;
  const Rules& rules_;
  const Geometry& board_;
  const Setup model_;
  Random& random_;
  Setup setup_;
};

std::optional<std::string> DrawShuffle(const Variant& variant, Random& random) {
  Shuffler shuffler(variant, random);
  for (int i = 0; i < kMaxDraws; ++i) {
    const std::optional<Setup> setup = shuffler.Draw();
    if (!setup) continue;
    const auto game = NewGame(variant, WriteFen(variant.rules(), *setup));
    if (game.ok() && !(*game)->outcome().over()) return FenOf(*(*game));
  }
  return std::nullopt;
}

absl::Status CheckFen(const Variant& variant, const std::string& fen) {
  ASSIGN_OR_RETURN(const auto game, NewGame(variant, fen));
  const Outcome outcome = game->outcome();
  if (!outcome.over()) return absl::OkStatus();
  return BadInput("the game is over at its start, by ",
                  EndingText(outcome.ending),
                  "; change the position, or that ending");
}

}  // namespace

std::string DrawStart(const Variant& variant, Random& random) {
  if (!variant.FixedStart().empty()) return variant.FixedStart();
  const proto::Start& start = variant.spec().start();
  if (!start.library().empty()) {
    return start.library(RandomIndex(random, start.library_size()));
  }
  return DrawShuffle(variant, random).value_or(start.fen());
}

absl::Status CheckStart(const Variant& variant) {
  const proto::Start& start = variant.spec().start();
  if (start.fen().empty()) {
    return BadInput("the variant has no start; add `start { fen: \"...\" }`");
  }
  RETURN_IF_ERROR(AtField({"start", "fen"}, CheckFen(variant, start.fen())));
  for (const std::string& fen : start.library()) {
    RETURN_IF_ERROR(AtField({"library", fen}, CheckFen(variant, fen)));
  }
  Random random(1);
  if (start.shuffle() != proto::Start::FIXED && !DrawShuffle(variant, random)) {
    return AtField({"shuffle"},
                   BadInput("no start position fits this shuffle; "
                            "choose another, or change the pieces"));
  }
  return absl::OkStatus();
}

absl::Status CheckPlayable(const Variant& variant) {
  Random random(1);
  ASSIGN_OR_RETURN(const auto game,
                   NewGame(variant, DrawStart(variant, random)));
  if (!game->Legal().empty()) return absl::OkStatus();
  return BadInput(variant.name(),
                  " starts from an empty board; give it a "
                  "position with --fen or --book, and use a net for its rules");
}

}  // namespace wildzero
