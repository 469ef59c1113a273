// Rule parts, on small positions whose answers follow from the games' rules.
#include "engine/notation/move_entry.h"
#include "engine/notation/move_text.h"
#include "engine/player/thinker.h"
#include "tests/support/helpers.h"

namespace wildzero {
namespace {

using testing::Contains;

VariantPtr Define(const std::string& text) {
  absl::StatusOr<VariantPtr> variant = ParseVariant(text, "x");
  EXPECT_OK(variant.status());
  return variant.value_or(Load("chess"));
}

// Such as "1-0 checkmate".
std::string EndOf(const VariantPtr& variant, std::string_view fen,
                  std::string_view moves) {
  const Outcome outcome = Play(variant, fen, moves).game().outcome();
  return absl::StrCat(ResultText(outcome.result), " ",
                      EndingText(outcome.ending));
}

std::string FenAfter(const VariantPtr& variant, std::string_view fen,
                     std::string_view moves) {
  return FenOf(Play(variant, fen, moves).game());
}

// A game of stones on a board of `files` by `ranks`.
VariantPtr Stones(int files, int ranks, const std::string& board,
                  const std::string& rest) {
  return Define(
      absl::StrCat("board { files: ", files, " ranks: ", ranks,
                   R"( } pieces { name: "stone" letter: "P" } start { fen: ")",
                   board, " w\" } ", rest));
}

TEST(WallsTest, TheDuckBlocksAndMustMove) {
  const VariantPtr duck = Load("duck");
  EXPECT_EQ(FenAfter(duck, "", "e2e4"),
            "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 1 step:1 "
            "last:e2e4 wall:due");
  const Playthrough play = Play(duck, "", "e2e4,e4e6");
  EXPECT_EQ(FenOf(play.game()),
            "rnbqkbnr/pppppppp/4*3/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1");
  EXPECT_THAT(LegalMoves(play.game(), "e7"), IsEmpty());
  EXPECT_THAT(TurnTexts(play.start(), play.actions()),
              ElementsAre("e2e4,e4e6"));
  EXPECT_THAT(LegalMoves(Play(duck, "", "e4,e6 d5").game(), "wall:e"),
              ElementsAre("wall:e2", "wall:e3", "wall:e5"));
}

TEST(WallsTest, TheDuckCanStopEnPassant) {
  const std::string fen = "4k3/8/8/8/3p4/8/4P3/4K3 w - - 0 1";
  EXPECT_THAT(LegalMoves(Play(Load("duck"), fen, "e4,a1").game(), "d4"),
              ElementsAre("d4d3", "d4e3"));
  EXPECT_THAT(LegalMoves(Play(Load("duck"), fen, "e4,e3").game(), "d4"),
              ElementsAre("d4d3"));
}

TEST(WallsTest, AGameEndsOnlyOnceTheWallStands) {
  const std::string fen = "4k3/8/8/8/8/8/4R3/4K3 w - - 0 1";
  EXPECT_EQ(EndOf(Load("duck"), fen, "Rxe8"), "* not over");
  EXPECT_EQ(EndOf(Load("duck"), fen, "Rxe8,a1"), "1-0 king lost");
}

TEST(WallsTest, AWallCanAnswerACheck) {
  const VariantPtr variant =
      Define(R"(parent: "chess" walls { placement: ANY_SQUARE })");
  const Playthrough play =
      Play(variant, "4k3/8/8/8/4r3/8/P7/4K3 w - - 0 1", "a3");
  EXPECT_THAT(LegalMoves(play.game()), ElementsAre("wall:e2", "wall:e3"));
}

TEST(WallsTest, AnIllegalWallLeavesTheMoveUnplayed) {
  Playthrough play = Play(Load("duck"));
  EXPECT_THAT(ErrorOf(PlayText(play, "e2e4,e4d2")),
              HasSubstr("'wall:d2' is not a legal move"));
  EXPECT_THAT(play.actions(), IsEmpty());
}

TEST(WallsTest, HolesStopSlidersAndNeedNoStar) {
  const VariantPtr variant =
      Define(R"(parent: "chess" board { holes: ["a4", "c3"] })");
  const Playthrough play = Play(variant, "4k3/8/8/8/8/8/8/RN2K3 w - - 0 1");
  EXPECT_EQ(FenOf(play.game()), "4k3/8/8/8/*7/2*5/8/RN2K3 w - - 0 1");
  EXPECT_THAT(LegalMoves(play.game(), "a1"), ElementsAre("a1a2", "a1a3"));
  EXPECT_THAT(LegalMoves(play.game(), "b1"), ElementsAre("b1a3", "b1d2"));
  EXPECT_THAT(ErrorOf(NewGame(*variant, "4k3/8/8/8/R7/8/8/4K3 w")),
              HasSubstr("a4 is a hole"));
  EXPECT_THAT(ErrorOf(NewGame(*Load("chess"), "4k3/8/8/8/*7/8/8/4K3 w")),
              HasSubstr("* is a wall"));
}

TEST(GatingTest, APieceEntersWhereOneLeavesOrWhereCastlingBegan) {
  const VariantPtr seirawan = Load("seirawan");
  EXPECT_EQ(FenAfter(seirawan, "", "Nf3/H"),
            "rnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKBHR[Eeh] b "
            "KQBCDFkqbcdfg - 1 1");
  const std::string fen = "4k3/8/8/8/8/8/8/4K2R[H] w K - 0 1";
  EXPECT_EQ(FenAfter(seirawan, fen, "e1g1h"),
            "4k3/8/8/8/8/8/8/4HRK1[] b - - 1 1");
  EXPECT_EQ(FenAfter(seirawan, fen, "h1e1h"),
            "4k3/8/8/8/8/8/8/5RKH[] b - - 1 1");
  EXPECT_EQ(FenAfter(seirawan, fen, "O-O/Hh1"),
            "4k3/8/8/8/8/8/8/5RKH[] b - - 1 1");
}

TEST(ConnectTest, RowsBlocksAndChains) {
  const VariantPtr noughts = Stones(
      3, 3, "3/3/3", "drops { unlimited: true } win { connect { row: 3 } }");
  EXPECT_EQ(EndOf(noughts, "", "@a1 @a2 @b2 @a3 @c3"), "1-0 connection");
  // The well-known count of tic-tac-toe's lines of nine moves.
  EXPECT_EQ(Play(noughts).game().Perft(9), 127872);
  const VariantPtr block = Stones(
      3, 3, "3/3/3",
      "drops { unlimited: true } win { connect { square: 2 verdict: LOSES } }");
  EXPECT_EQ(EndOf(block, "3/P2/PP1 w", "@b2"), "0-1 connection");
  const VariantPtr chain = Stones(3, 3, "3/3/3", R"(drops { unlimited: true }
      win { connect { from: ["file a"] to: ["file c"] along_diagonals: false } })");
  EXPECT_EQ(EndOf(chain, "3/1PP/P2 w", "@c3"), "* not over");
  EXPECT_EQ(EndOf(chain, "3/1PP/P2 w", "@b1"), "1-0 connection");
}

TEST(PlacementTest, ConnectFourHasItsKnownCounts) {
  const VariantPtr variant = Stones(7, 6, "7/7/7/7/7/7",
                                    "drops { unlimited: true placement: "
                                    "FALLING } win { connect { row: 4 } }");
  EXPECT_THAT(LegalMoves(Play(variant, "", "@d1").game(), "P@d"),
              ElementsAre("P@d2"));
  // Every line of seven moves, but for the seven that overfill a file.
  EXPECT_EQ(Play(variant).game().Perft(7), 823543 - 7);
}

TEST(FlipTest, ReversiHasItsKnownCounts) {
  const VariantPtr reversi = Stones(8, 8, "8/8/8/3pP3/3Pp3/8/8/8", R"(
      drops { unlimited: true placement: ENCLOSING } captures { flip: ENCLOSED }
      turns { pass: WITHOUT_A_MOVE } draw { full_board: true tiebreak: MORE_POINTS_WIN })");
  EXPECT_EQ(Play(reversi).game().Perft(7), 55092);
  EXPECT_EQ(EndOf(reversi, "8/8/8/8/8/8/8/PP5p w", "pass pass"), "1-0 passes");
}

TEST(CountingTest, ABareKingEscapesOneRookInSixteenMoves) {
  const VariantPtr makruk = Load("makruk");
  // The count starts from the three pieces on the board.
  EXPECT_EQ(FenAfter(makruk, "7k/8/8/n7/8/8/8/R2K4 w - - 0 1", "Rxa5"),
            "7k/8/8/R7/8/8/8/3K4 b - 32 6 1");
  EXPECT_EQ(EndOf(makruk, "7k/8/8/R7/8/8/8/3K4 w - 32 31 9", "Ra6"),
            "* not over");
  EXPECT_EQ(EndOf(makruk, "7k/8/8/R7/8/8/8/3K4 w - 32 31 9", "Ra6 Kh7"),
            "1/2-1/2 counting");
  EXPECT_EQ(EndOf(makruk, "7k/R7/6K1/8/8/8/8/8 w - 32 32 9", "Ra8"),
            "1-0 checkmate");
}

TEST(RepetitionTest, InMinishogiWhiteLosesWhoeverRepeats) {
  EXPECT_EQ(EndOf(Load("minishogi"), "r2k1/5/5/5/1K2R[] w - - 0 1",
                  "Re2 Ra4 Re1 Ra5 Re2 Ra4 Re1 Ra5 Re2 Ra4 Re1 Ra5"),
            "0-1 repetition");
  EXPECT_EQ(EndOf(Load("minishogi"), "r2k1/5/5/5/1K2R[] b - - 0 1",
                  "Ra4 Re2 Ra5 Re1 Ra4 Re2 Ra5 Re1 Ra4 Re2 Ra5 Re1"),
            "0-1 repetition");
}

TEST(ChaseTest, ChasingALonePieceLosesAndAGuardedOneDoesNot) {
  const std::string cycle = "b1a1 a8b8 a1b1 b8a8 b1a1 a8b8 a1b1 b8a8";
  EXPECT_EQ(
      EndOf(Load("xiangqi"), "3k5/9/c8/9/9/9/9/9/9/1R2K4 w - - 0 1", cycle),
      "0-1 perpetual chase");
  EXPECT_EQ(
      EndOf(Load("xiangqi"), "3k5/9/c7r/9/9/9/9/9/9/1R2K4 w - - 0 1", cycle),
      "1/2-1/2 repetition");
}

TEST(JanggiTest, CannonsShunEachOther) {
  const Playthrough play =
      Play(Load("janggi"), "3k5/9/9/c8/9/p8/9/9/4K4/C1C1p4 w - - 0 1");
  EXPECT_THAT(LegalMoves(play.game(), "a1"), ElementsAre("a1a6"));
}

TEST(JanggiTest, APassEndsAGameOfFacingKingsOnPoints) {
  const std::string fen = "4k4/9/9/9/9/9/9/9/3K5/P8 w - - 0 1";
  const Playthrough play = Play(Load("janggi"), fen, "d2e2");
  EXPECT_THAT(LegalMoves(play.game()),
              ElementsAre("e10d10", "e10e10", "e10f10"));
  // A soldier's two points outweigh Black's one and a half.
  EXPECT_EQ(EndOf(Load("janggi"), fen, "d2e2 pass"), "1-0 facing kings");
  EXPECT_EQ(
      EndOf(Load("janggi"), "4k4/9/9/9/9/9/9/9/3K5/9 w - - 0 1", "0000 e10e10"),
      "0-1 passes");
}

TEST(RoyaltyTest, SpartanKingsAreInCheckOnlyTogether) {
  const VariantPtr spartan = Load("spartan");
  EXPECT_FALSE(
      Play(spartan, "2k2k2/8/8/8/8/8/8/2R1K3 b - - 0 1").game().InCheckOn(0));
  EXPECT_TRUE(
      Play(spartan, "2k2k2/8/8/8/8/8/8/2R1KR2 b - - 0 1").game().InCheckOn(0));
}

TEST(DemotionTest, APieceTurnsOverWithEachMoveAndDropsEitherWayUp) {
  const VariantPtr variant =
      Define(R"(parent: "minishogi" drops { either_form: true }
      pieces { name: "silver" promotion { region: ["all"] optional: false turns_back: true } })");
  const std::string fen = "4k/5/5/5/K1S2[S] w - - 0 1";
  EXPECT_EQ(FenAfter(variant, fen, "c1c2+ Kd5"),
            "3k1/5/5/2+S2/K4[S] w - - 2 2");
  EXPECT_EQ(FenAfter(variant, fen, "c1c2+ Kd5 c2b2-"),
            "3k1/5/5/1S3/K4[S] b - - 3 2");
  EXPECT_EQ(FenAfter(variant, fen, "+S@e1"), "4k/5/5/5/K1S1+S[] b - - 1 1");
}

TEST(StepsTest, ACheckEndsATurnOfMarseillais) {
  const VariantPtr variant = Load("marseillais");
  EXPECT_EQ(Play(variant, "", "e4 f6 a6 Nc3").game().side(), kWhite);
  EXPECT_EQ(Play(variant, "", "e4 f6 a6 Qh5").game().side(), kBlack);
}

TEST(StepsTest, TwoPawnsCanBeTakenEnPassantInOneTurn) {
  const Playthrough play =
      Play(Load("marseillais"), "4k3/1p4p1/8/P6P/8/8/8/4K3 b - - 0 5",
           "b5 g5 axb6 hxg6");
  EXPECT_EQ(FenOf(play.game()), "4k3/8/1P4P1/8/8/8/8/4K3 b - - 0 6");
}

TEST(StepsTest, APositionRepeatsOnlyBetweenTurns) {
  const std::string round = "Ka2 Ka1 Ka7 Ka8 ";
  const std::string fen = "k7/7p/8/8/8/8/7P/K7 w - - 0 5";
  EXPECT_EQ(EndOf(Load("marseillais"), fen, round + "Ka2 Ka1 Ka7"),
            "* not over");
  EXPECT_EQ(EndOf(Load("marseillais"), fen, round + round),
            "1/2-1/2 repetition");
}

// The first actions of the line that a search without a net finds.
std::vector<std::string> BestTurn(const VariantPtr& variant,
                                  std::string_view fen,
                                  proto::SearchConfig::Algorithm algorithm) {
  proto::SearchConfig config;
  config.set_algorithm(algorithm);
  config.set_tree_megabytes(16);
  Thinker thinker(NetPtr(), config);
  Playthrough play = Play(variant, fen);
  std::vector<std::string> turn;
  do {
    const Action best =
        thinker.Think(play, {.simulations = 100000, .depth = 6}).best();
    turn.push_back(CoordinateText(play.game(), best));
    play.Apply(best);
  } while (play.game().memory().mid_turn() && !play.game().outcome().over());
  return turn;
}

TEST(StepsTest, BothSearchesUseTheWholeTurn) {
  for (const auto algorithm :
       {proto::SearchConfig::ALPHABETA, proto::SearchConfig::MCTS}) {
    // The knight needs both moves to smother the king.
    EXPECT_THAT(BestTurn(Load("marseillais"), "6rk/6pp/8/8/8/7N/8/K7 w - - 0 5",
                         algorithm),
                ElementsAre("h3g5", "g5f7"));
    // Black can leave its corner only for b2.
    const VariantPtr isolation =
        Define(R"(parent: "amazons" board { files: 4 ranks: 2 }
        pieces { name: "amazon" moves: "mW" } walls { placement: ANY_SQUARE } start { fen: "q3/*2Q w" })");
    EXPECT_THAT(BestTurn(isolation, "", algorithm), Contains("wall:b2"));
  }
}

TEST(CatalogTest, AUsersFileOutranksAVariantThatWasShippedLater) {
  const Path own =
      WriteScratchFile("makruk.textproto", R"(parent: "shatranj")");
  const std::string child = own.parent_path() / "child.textproto";
  EXPECT_EQ(ParseVariant(R"(parent: "makruk")", child).value()->fingerprint(),
            Load("shatranj")->fingerprint());
  const Path namesake = WriteScratchFile("duck.textproto", R"(parent: "duck")");
  EXPECT_EQ(Load(namesake)->fingerprint(), Load("duck")->fingerprint());
}

TEST(PartErrorsTest, NameTheCause) {
  for (const auto& [text, reason] :
       std::vector<std::pair<std::string, std::string>>{
           {"win { connect { row: 3 square: 2 } }", "give `connect` one of"},
           {"draw { tiebreak: WINS }", "a draw happens to both sides"},
           {"turns { moves: 0 }", "`moves` is 0; use 1 to 20"},
           {"turns { moves: 2 progressive: true }", "do not fit `progressive`"},
           {"walls { placement: DUCK } hidden { enemy_pieces: true }",
            "the umpire has no calls for walls"},
           {"walls { placement: ARROW instead_of_move: true }", "needs a move"},
           {"captures { rifle: true explode: true }",
            "an explosion removes the captor"},
           {"draw { counting { moves: 200 } }", "`moves` is 200; use 0 to 127"},
           {R"(board { holes: ["z9"] })", "z9"},
           {R"(pieces { name: "pawn" promotion { turns_back: true } })",
            "needs one piece in `to`"},
           {R"(pieces { name: "rook" moves: "t[RF]" })", "like t[FR]"},
           {R"(pieces { name: "rook" moves: "aK" })",
            "a step that captures and goes on"},
       }) {
    EXPECT_THAT(ErrorOf(ParseVariant(R"(parent: "chess" )" + text, "x")),
                HasSubstr(reason));
  }
}

}  // namespace
}  // namespace wildzero
