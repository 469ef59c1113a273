// Every position that a variant accepts is safe to search.
#include <cstdlib>
#include <string>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "engine/notation/fen.h"
#include "engine/notation/move_text.h"
#include "engine/player/thinker.h"
#include "tests/support/helpers.h"

namespace wildzero {
namespace {

// WILDZERO_POSITIONS makes a longer run.
int PositionsToTry() {
  const char* asked = std::getenv("WILDZERO_POSITIONS");
  int count = 0;
  return asked != nullptr && absl::SimpleAtoi(asked, &count) ? count : 60;
}

std::vector<std::string> AllVariants() {
  std::vector<std::string> names;
  for (const proto::Variant& spec : ShippedVariants())
    names.push_back(spec.name());
  for (const Path& file : ListDirectory("tests/data/variants"))
    names.push_back(file.string());
  return names;
}

// Positions from random games, with pieces and fields changed at random.
class FenSource {
 public:
  explicit FenSource(const VariantPtr& variant)
      : variant_(variant), play_(Play(variant)) {}

  std::string Next() {
    for (int i = Below(30); i > 0 && !play_.game().Legal().empty(); --i)
      play_.Apply(RandomTry(play_.game(), random_));
    std::vector<std::string> boards;
    for (int board = 0; board < variant_->rules().boards(); ++board) {
      const Rules& rules = play_.game().RulesOf(board);
      Setup setup = play_.game().Snapshot(board);
      for (int i = Below(3); i > 0; --i) Mutate(rules, setup);
      boards.push_back(WriteFen(rules, setup));
    }
    if (play_.game().Legal().empty() || play_.plies() > 200)
      play_ = Play(variant_);
    return absl::StrJoin(boards, " | ");
  }

 private:
  int Below(int limit) { return RandomIndex(random_, limit); }

  Piece AnyPiece(const Rules& rules) {
    return {Below(rules.kind_count()), kColors[Below(2)], Below(8) == 0,
            static_cast<Marks>(Below(4) == 0 ? Below(16) & rules.marks : 0)};
  }

  // Removes pieces, down to bare kings or to none at all.
  void Thin(const Rules& rules, Setup& setup) {
    const bool spares_kings = Below(4) > 0;
    const int kept_in_eight = Below(3);
    for (Piece& piece : setup.board) {
      if (piece.empty() ||
          (spares_kings && Has(rules.sides[piece.color].royals, piece.kind)))
        continue;
      if (Below(8) >= kept_in_eight) piece = {};
    }
    setup.castling = 0;
  }

  // Floods a part of the board with one kind.
  void Crowd(const Rules& rules, Setup& setup) {
    const Piece piece = AnyPiece(rules);
    const Square last = Below(rules.board.squares());
    for (Square square = Below(last + 1); square <= last; ++square) {
      if (setup.board[square].empty()) setup.board[square] = piece;
    }
  }

  void Mutate(const Rules& rules, Setup& setup) {
    const Square square = Below(rules.board.squares());
    switch (Below(9)) {
      case 0:
      case 1:
        return Thin(rules, setup);
      case 2:
        return Crowd(rules, setup);
      case 3:
        setup.board[square] = AnyPiece(rules);
        return;
      case 4:
        setup.side = Other(setup.side);
        return;
      case 5:
        setup.en_passant = Bit(square);
        return;
      case 6:
        if (rules.has_hands())
          setup.hands[Below(2)][Below(rules.kind_count())] =
              Below(2) == 0 ? 1 : kMaxInHand;
        return;
      case 7:
        setup.quiet_plies = 90 + Below(20);
        setup.move_number = 1 + Below(2) * Below(1000000);
        return;
      default:
        setup.checks_left[Below(2)] = 0;
        setup.extras.clear();
    }
  }

  VariantPtr variant_;
  Playthrough play_;
  Random random_{1};
};

Thinker NewThinker(const NetPtr& net, proto::SearchConfig::Algorithm search) {
  proto::SearchConfig config;
  config.set_algorithm(search);
  config.set_tree_megabytes(1);
  return {net, config};
}

NetPtr ShippedNetFor(const Variant& variant) {
  return Net::Read(absl::StrCat("configs/nets/", variant.name(), kNetExtension))
      .value_or(nullptr);
}

// The move is a choice, and the line can be written as the protocols do.
void ExpectSound(const Game& game, const SearchReport& report) {
  ASSERT_FALSE(report.lines.empty());
  ASSERT_TRUE(game.Choices().contains(report.best()));
  const std::unique_ptr<Game> future = game.Clone();
  for (const Action action : report.lines[0].actions) {
    EXPECT_NE(CoordinateText(*future, action), "");
    future->Apply(future->Attempt(action));
  }
}

class AnyPositionTest : public testing::TestWithParam<std::string> {};

TEST_P(AnyPositionTest, IsRefusedOrOverOrGetsAMove) {
  const VariantPtr variant = Load(GetParam());
  const NetPtr net = ShippedNetFor(*variant);
  Thinker tree = NewThinker(net, proto::SearchConfig::MCTS);
  Thinker alpha_beta = NewThinker(net, proto::SearchConfig::ALPHABETA);
  // Only a set-up mode shows an empty board, which is no game.
  const bool set_up_mode = variant->native_kinds() == 0;
  FenSource source(set_up_mode ? Load("chess") : variant);
  Random random(1);
  int searched = 0;
  for (int i = PositionsToTry(); i > 0; --i) {
    const std::string fen = source.Next();
    SCOPED_TRACE(fen);
    absl::StatusOr<Playthrough> play = Playthrough::From(variant, fen);
    if (!play.ok()) continue;
    const Game& game = play->game();
    while (game.at_chance() && !game.Legal().empty())
      play->Apply(game.RandomAction(random));
    if (game.Legal().empty()) {
      EXPECT_TRUE(game.outcome().over() ||
                  (set_up_mode && fen.starts_with("8/8/8/8/8/8/8/8")));
      continue;
    }
    // This includes games that are drawn if a player claims it.
    ++searched;
    ExpectSound(game, tree.Think(*play, {.simulations = 24}));
    if (game.rules().plain)
      ExpectSound(game,
                  alpha_beta.Think(*play, {.simulations = 200, .depth = 3}));
  }
  EXPECT_GT(searched, 0);
}

INSTANTIATE_TEST_SUITE_P(Variants, AnyPositionTest,
                         testing::ValuesIn(AllVariants()), TestName);

TEST(EmptyBoardTest, IsRefusedOutsideASetUpMode) {
  for (const char* name : {"chess", "antichess", "dice", "kriegspiel"}) {
    EXPECT_THAT(ErrorOf(NewGame(*Load(name), "8/8/8/8/8/8/8/8 w - - 0 1")),
                HasSubstr("the board is empty"));
  }
  EXPECT_THAT(ErrorOf(NewGame(*Load("bughouse"),
                              "k7/8/8/8/8/8/8/K7 w | 8/8/8/8/8/8/8/8 w")),
              HasSubstr("the board is empty"));
}

TEST(EmptyBoardTest, PiecesInHandNeedKings) {
  for (const char* name : {"crazyhouse", "bughouse"}) {
    EXPECT_THAT(ErrorOf(NewGame(*Load(name), "8/8/8/8/8/8/8/8[QPp] w - - 0 1")),
                HasSubstr("has no king"));
  }
}

}  // namespace
}  // namespace wildzero
