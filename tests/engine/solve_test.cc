// The solver's methods, against published results and a search of every line.
#include <map>

#include "engine/game/plain_state.h"
#include "engine/notation/fen.h"
#include "engine/notation/move_text.h"
#include "engine/player/skill.h"
#include "engine/player/thinker.h"
#include "engine/solve/pawn_race/pawn_race.h"
#include "engine/solve/proof_number_search.h"
#include "engine/solve/safety_search.h"
#include "engine/solve/solver.h"
#include "engine/solve/tables/retrograde_table.h"
#include "engine/variants/start.h"
#include "tests/support/helpers.h"

namespace wildzero {
namespace {

constexpr int64_t kBytes = 1 << 22;

bool Always(int64_t /*positions*/) { return true; }

auto UpTo(int64_t positions) {
  return [positions](int64_t more) mutable { return (positions -= more) > 0; };
}

const Position<Bits64>& PositionOf(const Game& game) {
  return std::get<const PlainState<Bits64>*>(game.state())->position();
}

// For the side to move. The rule on quiet moves must end every line.
class Minimax {
 public:
  int Of(const Game& game) {
    if (const Outcome end = game.outcome(); end.over())
      return static_cast<int>(ValueFor(game.side(), end.result));
    const std::pair key(game.Key(), PositionOf(game).quiet_plies);
    if (known_.contains(key)) return known_[key];
    int best = -1;
    for (const Action move : game.Legal()) {
      if (best < 1) best = std::max(best, After(game, move));
    }
    return known_[key] = best;
  }
  int After(const Game& game, Action move) {
    const std::unique_ptr<Game> next = game.Clone();
    next->Apply(move);
    return -Of(*next);
  }

 private:
  std::map<std::pair<uint64_t, int>, int> known_;
};

// With the pieces of the variant's start, and a move to be made.
std::unique_ptr<Game> Scattered(const Variant& variant, Random& random) {
  const Rules& rules = variant.rules();
  for (;;) {
    Setup setup = variant.model_start();
    std::shuffle(setup.board.begin(),
                 setup.board.begin() + rules.board.squares(), random);
    setup.side = kColors[RandomIndex(random, 2)];
    setup.quiet_plies = RandomIndex(random, 3);
    auto game = NewGame(variant, WriteFen(rules, setup));
    if (game.ok() && !(*game)->outcome().over()) return *std::move(game);
  }
}

VariantPtr Small(std::string_view rules) {
  return ParseVariant(absl::StrCat(rules,
                                   " castling { enabled: false } "
                                   "draw { repetitions: 0 quiet_moves: 4 }"),
                      "small.textproto")
      .value();
}

const std::map<std::string, std::string> kSmallRules = {
    {"rook",
     "parent: 'chess' board { files: 4 ranks: 4 } start { fen: 'k3/4/4/1R1K' "
     "}"},
    {"twins",
     "parent: 'chess' board { files: 4 ranks: 3 } start { fen: 'k3/4/BB1K' }"},
    {"en_passant",
     "parent: 'chess' board { files: 3 ranks: 5 } start { fen: "
     "'k2/1p1/3/P2/2K' } "
     "pieces { name: 'pawn' promotion { to: ['rook'] } }"},
    {"antichess",
     "parent: 'antichess' board { files: 4 ranks: 4 } start { fen: "
     "'n3/4/4/1R1K' }"},
    {"atomic",
     "parent: 'atomic' board { files: 4 ranks: 4 } start { fen: 'k3/4/4/1Q1K' "
     "}"},
    {"checks",
     "parent: 'three-check' board { files: 4 ranks: 4 } start { fen: "
     "'k3/4/4/1R1K' }"},
    {"hill",
     "parent: 'chess' board { files: 5 ranks: 4 } win { king_reaches: ['b4'] } "
     "start { fen: '4k/5/5/1N2K' }"},
    {"fairies",
     "parent: 'chess' board { files: 4 ranks: 3 } win { stalemated: LOSES } "
     "pieces { name: 'cannon' letter: 'C' moves: 'mRcpRfF' } "
     "pieces { name: 'hopper' letter: 'G' moves: 'gQnN' } start { fen: "
     "'k3/4/1CGK' }"},
};

class SmallBoardTest : public testing::TestWithParam<std::string> {
 protected:
  const VariantPtr variant_ = Small(kSmallRules.at(GetParam()));
  Minimax minimax_;
  Random random_{1};
};

TEST_P(SmallBoardTest, TablesValueEveryMoveRightlyThoughOftenCutShort) {
  const auto tables = Tablebase::Create(variant_, {});
  int decided = 0;
  for (int i = 0; i < 150; ++i) {
    const std::unique_ptr<Game> game = Scattered(*variant_, random_);
    std::vector<Tablebase::RankedMove> moves;
    while (moves.empty() && !tables->has_failed())
      moves = tables->Rank(*game, UpTo(500));
    ASSERT_EQ(moves.size(), game->Legal().size());
    for (const auto& [move, prospect] : moves) {
      ASSERT_EQ(prospect.sign, minimax_.After(*game, move))
          << FenOf(*game) << " " << SanText(*game, move);
    }
    decided += moves[0].prospect.sign != 0;
  }
  EXPECT_GT(decided, 0);
}

TEST_P(SmallBoardTest, SearchesProveOnlyWhatIsTrue) {
  int proofs = 0;
  for (int i = 0; i < 40; ++i) {
    const std::unique_ptr<Game> game = Scattered(*variant_, random_);
    const Position<Bits64>& root = PositionOf(*game);
    for (const Color color : kColors) {
      const int sign = color == root.side ? 1 : -1;
      // That `aim`'s side gets at least so much.
      const auto check = [&](std::optional<Proof> proof, int aim, int least) {
        if (!proof) return;
        ++proofs;
        EXPECT_GE(aim * minimax_.Of(*game), least) << FenOf(*game);
        EXPECT_EQ(proof->move.has_value(), aim == 1);
        if (proof->move) {
          EXPECT_GE(minimax_.After(*game, *proof->move), least) << FenOf(*game);
        }
      };
      check(ProofNumberSearch(root, color, kBytes).Run(UpTo(20000)), sign, 1);
      SafetySearch safety(root, color, kBytes);
      check(safety.Run(Always), sign, 0);
      check(safety.Refutation(), -sign, 1);
    }
  }
  EXPECT_GT(proofs, 20);
}

INSTANTIATE_TEST_SUITE_P(, SmallBoardTest,
                         testing::Values("rook", "twins", "en_passant",
                                         "antichess", "atomic", "checks",
                                         "hill", "fairies"),
                         TestName);

TEST(PawnRaceTest, ProvesOnlyWhatTheTablesDoAndMostOfThat) {
  const VariantPtr variant =
      ParseVariant(
          "parent: 'chess' board { files: 4 ranks: 5 } "
          "castling { enabled: false } "
          "draw { quiet_moves: 8 } pieces { name: "
          "'pawn' promotion { to: ['queen', 'knight'] } } "
          "start { fen: 'k3/1p2/4/P2P/2K1' }",
          "race.textproto")
          .value();
  const auto tables = Tablebase::Create(variant, {});
  Random random(1);
  int wins = 0;
  int proven = 0;
  for (int i = 0; i < 300; ++i) {
    const std::unique_ptr<Game> game = Scattered(*variant, random);
    ASSERT_TRUE(PawnRace::Suits(PositionOf(*game)));
    const std::vector<Tablebase::RankedMove> moves =
        tables->Rank(*game, Always);
    wins += moves[0].prospect.sign != 0;
    for (const Color color : kColors) {
      const auto proof = PawnRace(PositionOf(*game), color).Run(Always);
      if (!proof) continue;
      ++proven;
      ASSERT_EQ(moves[0].prospect.sign, color == game->side() ? 1 : -1)
          << FenOf(*game);
      if (!proof->move) continue;
      EXPECT_EQ(
          std::ranges::find(moves, *proof->move, &Tablebase::RankedMove::move)
              ->prospect.sign,
          1);
    }
  }
  EXPECT_GT(proven, wins / 2);
  EXPECT_FALSE(PawnRace::Suits(
      PositionOf(Play(Load("atomic"), "4k3/p7/8/8/8/8/P7/4K3").game())));
}

// With Black to move, this is the zugzwang that wins Szén's position for White.
// In some lines Black promotes too, and White cannot capture at once.
TEST(PawnRaceTest, ProvesTheKeyPositionOfThreePawnsEach) {
  const Playthrough play = Play(Load("chess"), "8/8/8/PkP5/1P4p1/5pKp/8/8 b");
  EXPECT_TRUE(PawnRace(PositionOf(play.game()), kWhite).Run(Always));
}

TEST(PawnRaceTest, ItsBookLeadsToAPromotionAgainstAnyDefence) {
  const Playthrough start = Play(Load("chess"), "8/8/8/PkP5/1P4p1/5pKp/8/8 b");
  const Position<Bits64>& root = PositionOf(start.game());
  PawnRace race(root, kWhite);
  ASSERT_TRUE(race.Run(Always));
  const std::array folders = {ScratchDirectory()};
  ASSERT_OK(race.Book(Always)->Write(folders[0], "rules", root));
  const RaceBook book = RaceBook::Read(folders, "rules");
  for (int seed = 0; seed < 50; ++seed) {
    Random random(seed);
    Playthrough play = Play(start.variant(), start.start_fen());
    const Game& game = play.game();
    do {
      ASSERT_FALSE(game.outcome().over()) << FenOf(game);
      play.Apply(game.side() == kWhite ? book.Find(PositionOf(game)).value()
                                       : game.RandomAction(random));
    } while (!play.actions().back().promotes());
  }
  const Playthrough next = Play(start.variant(), start.start_fen(), "Ka6");
  EXPECT_TRUE(book.Find(PositionOf(next.game())));
  EXPECT_FALSE(RaceBook::Read(folders, "other").Find(PositionOf(next.game())));
}

// The longest mates are known to take 10 moves with a queen, and 16 with a
// rook.
TEST(TablesTest, TheLongestMatesAreThePublishedOnes) {
  for (const auto& [fen, plies] :
       {std::pair{"k7/8/8/8/8/8/8/1Q2K3", 19}, {"k7/8/8/8/8/8/8/1R2K3", 31}}) {
    const Playthrough play = Play(Load("chess"), fen);
    const Position<Bits64>& model = PositionOf(play.game());
    const Slice<Bits64> slice(*model.tables, model);
    RetrogradeTable<Bits64> table(slice);
    table.Build([](const Position<Bits64>&) { return Prospect{}; }, Always);
    int longest = 0;
    for (int64_t i = 0; i < slice.size(); ++i) {
      const auto position = slice.PositionOf(slice.PlacementAt(i));
      if (position && table.Of(*position).sign > 0)
        longest = std::max(longest, table.Of(*position).plies);
    }
    EXPECT_EQ(longest, plies);
  }
}

TEST(TablesTest, AKeptTableIsReadUnlessItIsDamaged) {
  const Playthrough play = Play(Load("chess"), "8/8/8/8/8/2k5/8/K1NN4 b");
  const Path folder = ScratchDirectory();
  const auto work = [&](const Tablebase::Options& options) {
    int64_t positions = 0;
    const auto moves = Tablebase::Create(play.variant(), options)
                           ->Rank(play.game(), [&](int64_t more) {
                             positions += more;
                             return true;
                           });
    return moves.empty() ? -1 : positions;
  };
  const Tablebase::Options reading{.most_placements = 1 << 18,
                                   .folder = folder};
  EXPECT_EQ(work(reading), -1);
  EXPECT_GT(work({.folder = folder, .writes = true}), 1000000);
  EXPECT_THAT(work(reading),
              testing::AllOf(testing::Ge(0), testing::Lt(1000000)));
  ASSERT_OK(
      WriteFileAtomically(ListDirectory(ListDirectory(folder)[0])[0], "x"));
  EXPECT_EQ(work(reading), -1);
  EXPECT_EQ(work({.most_bytes = 1000}), -1);
}

TEST(SolverTest, TextbookPositions) {
  using enum Result;
  for (const auto& [name, fen, result] : {
           // The king in front of its pawn on the sixth rank always wins.
           std::tuple{"chess", "4k3/8/4K3/4P3/8/8/8/8 w", kWhiteWins},
           // On the fifth, it needs the opposition.
           {"chess", "8/4k3/8/4K3/4P3/8/8/8 w", kDraw},
           {"chess", "8/4k3/8/4K3/4P3/8/8/8 b", kWhiteWins},
           {"chess", "k7/8/1K6/P7/8/8/8/8 w", kDraw},
           {"chess", "8/8/8/4k3/8/8/8/R3K3 w - - 90 80", kDraw},
           // Legal's mate, in two.
           {"chess",
            "rn1qkbnr/ppp2p1p/3p2p1/4N3/2B1P3/2N5/PPPP1PPP/R1BbK2R w KQkq",
            kWhiteWins},
           // Neither king can cross the wall.
           {"chess", "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w", kDraw},
           // 1. e4 is known to lose by force.
           {"antichess", "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b",
            kBlackWins},
           {"chess", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq",
            kOngoing},
       }) {
    const Playthrough play = Play(Load(name), fen);
    EXPECT_EQ(Solve(play.variant(), play.game(), {.search_bytes = 1 << 26},
                    UpTo(result == kOngoing ? 100000 : 50000000))
                  .result,
              result)
        << fen;
  }
}

TEST(PerfectPlayTest, BishopAndKnightMateWithinThePublishedBound) {
  const VariantPtr variant = Load("bishop-and-knight");
  Thinker thinker(Net::Read("configs/nets/chess.wznet").value(), {});
  Random random(1);
  // However slow the machine, the tables are then there.
  Playthrough first = Play(variant);
  for (int i = 0;
       i < 100 && thinker.Think(first, {8}).lines[0].value_for_chooser < 1; ++i)
    continue;
  for (int i = 0; i < 20; ++i) {
    Playthrough play = Play(variant, DrawStart(*variant, random));
    while (!play.game().outcome().over())
      play.Apply(thinker.Think(play, {8}).best());
    EXPECT_EQ(play.game().outcome().ending, Ending::kCheckmate)
        << play.start_fen();
    EXPECT_LE(play.plies(), 65);
  }
  EXPECT_LT(thinker.Think(first, Skill{4}.Cap({})).lines[0].value_for_chooser,
            1);
}

}  // namespace
}  // namespace wildzero
