// The rule parts that no outside engine has, against a slow generator that is
// written from their rules and shares no code with the engine.
#include <algorithm>
#include <array>
#include <cctype>
#include <map>

#include "absl/strings/ascii.h"
#include "engine/notation/move_text.h"
#include "tests/support/helpers.h"

namespace wildzero {
namespace {

using Point = std::pair<int, int>;  // A file and a rank, from 0.

Point operator+(Point a, Point b) {
  return {a.first + b.first, a.second + b.second};
}

bool OnBoard(Point point) {
  return point.first >= 0 && point.first < 8 && point.second >= 0 &&
         point.second < 8;
}

std::string Name(Point point) {
  return {static_cast<char>('a' + point.first),
          static_cast<char>('1' + point.second)};
}

// Both in order round the circle.
constexpr std::array<Point, 8> kSteps = {
    {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};
constexpr std::array<Point, 8> kLeaps = {
    {{2, 1}, {1, 2}, {-1, 2}, {-2, 1}, {-2, -1}, {-1, -2}, {1, -2}, {2, -1}}};

struct Options {
  std::string variant;  // The text of its file.
  std::string back_rank = "RNBQKBNR";
  std::array<int, 2> moves = {1, 1};  // White's and Black's.
  int first_turn_moves = 1;
  bool check = true;
  bool rifle = false;
  bool alice = false;
};

struct Move {
  std::string text;
  Point from;
  Point to;
  std::vector<Point> victims = {};
  char promotion = 0;
  bool en_passant = false;
};

// G is a griffon, O a rose, Z a crooked bishop and L a lion. Nobody castles.
class SlowGame {
 public:
  explicit SlowGame(const Options& options)
      : options_(&options), moves_left_(options.first_turn_moves) {
    for (int file = 0; file < 8; ++file) {
      men_[{file, 0}] = {options.back_rank[file], true};
      men_[{file, 1}] = {'P', true};
      men_[{file, 6}] = {'P', false};
      men_[{file, 7}] = {options.back_rank[file], false};
    }
  }

  bool white() const { return white_; }

  std::map<std::string, Move> Legal() const {
    std::map<std::string, Move> legal;
    for (const Move& move : Moves(white_)) {
      SlowGame next = *this;
      const Point landing = next.Shift(move);
      const bool on_b = men_.at(move.from).on_b;
      if (options_->alice && next.men_.at(next.King(white_)).on_b == on_b &&
          next.InCheck(white_))
        continue;
      if (options_->alice && landing != move.from)
        next.men_[landing].on_b ^= true;
      if (!next.InCheck(white_)) legal.emplace(move.text, move);
    }
    return legal;
  }

  void Play(const Move& move) {
    const bool pawn = men_[move.from].kind == 'P';
    const Point landing = Shift(move);
    if (options_->alice && landing != move.from) men_[landing].on_b ^= true;
    if (!move.en_passant) exposed_.clear();
    std::erase_if(exposing_,
                  [&](const auto& entry) { return entry.second == move.from; });
    if (pawn && std::abs(move.to.second - move.from.second) == 2 &&
        !options_->alice)
      exposing_[{move.to.first, (move.to.second + move.from.second) / 2}] =
          move.to;
    if (--moves_left_ > 0 && !InCheck(!white_)) return;
    white_ = !white_;
    moves_left_ = options_->moves[white_ ? 0 : 1];
    exposed_ = std::exchange(exposing_, {});
  }

 private:
  struct Man {
    char kind;
    bool white;
    bool on_b = false;
  };

  // Returns where the piece ends up.
  Point Shift(const Move& move) {
    for (const Point& victim : move.victims) men_.erase(victim);
    if (options_->rifle && !move.victims.empty()) return move.from;
    Man man = men_.extract(move.from).mapped();
    if (move.promotion != 0) man.kind = move.promotion;
    men_[move.to] = man;
    return move.to;
  }

  Point King(bool white) const {
    return std::ranges::find_if(men_,
                                [&](const auto& entry) {
                                  return entry.second.kind == 'K' &&
                                         entry.second.white == white;
                                })
        ->first;
  }

  bool InCheck(bool white) const {
    if (!options_->check) return false;
    const Point king = King(white);
    return std::ranges::any_of(Moves(!white), [&](const Move& move) {
      return std::ranges::count(move.victims, king) > 0;
    });
  }

  // On the board of the piece on `from`.
  bool Blocks(Point from, Point point) const {
    return men_.contains(point) && men_.at(point).on_b == men_.at(from).on_b;
  }
  bool IsPrey(Point from, Point point) const {
    return Blocks(from, point) && men_.at(point).white != men_.at(from).white;
  }
  bool IsEmpty(Point point) const {
    return OnBoard(point) && !men_.contains(point);
  }

  // Goes along `leaps` until a piece or an edge stops it.
  void Walk(Point from, const std::vector<Point>& leaps,
            std::vector<Move>& moves) const {
    Point at = from;
    for (const Point& leap : leaps) {
      at = at + leap;
      if (IsPrey(from, at))
        moves.push_back({Name(from) + Name(at), from, at, {at}});
      if (IsEmpty(at)) moves.push_back({Name(from) + Name(at), from, at});
      if (!OnBoard(at) || Blocks(from, at)) return;
    }
  }

  void AddPawnMove(Move move, std::vector<Move>& moves) const {
    const bool stays = options_->rifle && !move.victims.empty();
    move.text = Name(move.from) + Name(move.to);
    if (stays || (move.to.second != 0 && move.to.second != 7))
      return moves.push_back(move);
    for (const char kind : std::string("QRBN")) {
      moves.push_back(move);
      moves.back().promotion = kind;
      moves.back().text += static_cast<char>(std::tolower(kind));
    }
  }

  void AddPawnMoves(Point from, bool white, std::vector<Move>& moves) const {
    const Point ahead = from + Point(0, white ? 1 : -1);
    const Point beyond = from + Point(0, white ? 2 : -2);
    if (IsEmpty(ahead)) AddPawnMove({"", from, ahead}, moves);
    if (from.second == (white ? 1 : 6) && !Blocks(from, ahead) &&
        IsEmpty(beyond))
      AddPawnMove({"", from, beyond}, moves);
    for (const Point& to : {ahead + Point(1, 0), ahead + Point(-1, 0)}) {
      if (IsPrey(from, to)) AddPawnMove({"", from, to, {to}}, moves);
      if (white == white_ && IsEmpty(to) && exposed_.contains(to) &&
          IsPrey(from, exposed_.at(to)))
        AddPawnMove({"", from, to, {exposed_.at(to)}, 0, true}, moves);
    }
  }

  void AddLionMoves(Point from, std::vector<Move>& moves) const {
    for (const Point& first : kSteps) {
      const Point prey = from + first;
      for (const Point& second : kSteps) {
        const Point to = prey + second;
        if (to != from) Walk(from, {first + second}, moves);
        if (!IsPrey(from, prey)) continue;
        const std::string text =
            Name(from) + Name(prey) + "," + Name(prey) + Name(to);
        if (to == from || IsEmpty(to))
          moves.push_back({text, from, to, {prey}});
        if (IsPrey(from, to)) moves.push_back({text, from, to, {prey, to}});
      }
    }
  }

  // The ways of a piece that begin with the step or leap numbered `i`.
  static std::vector<std::vector<Point>> Ways(char kind, int i) {
    const bool diagonal = i % 2 == 1;
    std::vector<std::vector<Point>> ways;
    if (kind == 'K') ways = {{kSteps[i]}};
    if (kind == 'N') ways = {{kLeaps[i]}};
    if (kind == 'Q' || kind == (diagonal ? 'B' : 'R'))
      ways.emplace_back(7, kSteps[i]);
    for (const int turn : {1, 7}) {
      std::vector<Point> way;
      for (int n = 0; n < 8; ++n) {
        if (kind == 'O') way.push_back(kLeaps[(i + n * turn) % 8]);
        if (kind == 'G' && diagonal)
          way.push_back(kSteps[(i + (n == 0 ? 0 : turn)) % 8]);
        if (kind == 'Z' && diagonal)
          way.push_back(kSteps[(i + n % 2 * 2 * turn) % 8]);
      }
      ways.push_back(way);
    }
    return ways;
  }

  std::vector<Move> Moves(bool white) const {
    std::vector<Move> moves;
    for (const auto& [from, man] : men_) {
      if (man.white != white) continue;
      if (man.kind == 'P') AddPawnMoves(from, white, moves);
      if (man.kind == 'L') AddLionMoves(from, moves);
      for (int i = 0; i < 8; ++i) {
        for (const std::vector<Point>& way : Ways(man.kind, i))
          Walk(from, way, moves);
      }
    }
    return moves;
  }

  const Options* options_;
  std::map<Point, Man> men_;
  bool white_ = true;
  int moves_left_;
  // The pawns that can be taken en passant, by the square passed: the
  // opponent's, and those of this turn.
  std::map<Point, Point> exposed_;
  std::map<Point, Point> exposing_;
};

// Half of all moves are a pawn's, so that en passant and promotion arise.
std::string PickMove(const Game& game, Random& random) {
  ActionList moves = game.Legal();
  moves.Prefer([](Action move) { return move.type() == Action::kEnPassant; });
  if (RandomIndex(random, 2) == 0)
    moves.Prefer([](Action move) { return move.piece() == 0; });
  return CoordinateText(game, moves[RandomIndex(random, moves.size())]);
}

void ExpectSameGames(const Options& options) {
  constexpr int kGames = 8;
  constexpr size_t kLongestGame = 70;
  const auto variant = ParseVariant(options.variant + R"(
      pieces { name: "griffon" letter: "G" moves: "t[FR]" }
      pieces { name: "rose" letter: "O" moves: "qN" }
      pieces { name: "crooked bishop" letter: "Z" moves: "zB" })",
                                    "x");
  ASSERT_OK(variant.status());
  const std::string fen = absl::StrCat(absl::AsciiStrToLower(options.back_rank),
                                       "/pppppppp/8/8/8/8/PPPPPPPP/",
                                       options.back_rank, " w - - 0 1");
  Random random(1);
  for (int i = 0; i < kGames; ++i) {
    Playthrough play = Play(*variant, fen);
    SlowGame slow(options);
    while (play.game().outcome().ending != Ending::kKingLost &&
           play.actions().size() < kLongestGame) {
      const std::map<std::string, Move> legal = slow.Legal();
      std::vector<std::string> expected;
      for (const auto& [text, move] : legal) expected.push_back(text);
      ASSERT_EQ(LegalMoves(play.game()), expected) << FenOf(play.game());
      ASSERT_EQ(play.game().side() == kWhite, slow.white())
          << FenOf(play.game());
      if (legal.empty()) break;
      const std::string text = PickMove(play.game(), random);
      slow.Play(legal.at(text));
      play.Apply(ParseAction(play.game(), text).value());
    }
  }
}

constexpr char kLion[] =
    R"( pieces { name: "lion" letter: "L" moves: "KNAD caK cabK" })";

TEST(SecondGeneratorTest, Marseillais) {
  ExpectSameGames({.variant = R"(parent: "marseillais")", .moves = {2, 2}});
}

TEST(SecondGeneratorTest, Monster) {
  ExpectSameGames({.variant = R"(parent: "monster")",
                   .moves = {2, 1},
                   .first_turn_moves = 2,
                   .check = false});
}

TEST(SecondGeneratorTest, GriffonRoseAndCrookedBishop) {
  ExpectSameGames({.variant = R"(parent: "chess")", .back_rank = "GOZQKZNG"});
}

TEST(SecondGeneratorTest, Lion) {
  ExpectSameGames({.variant = absl::StrCat(R"(parent: "chess")", kLion),
                   .back_rank = "RLBQKBLR"});
}

TEST(SecondGeneratorTest, Rifle) {
  ExpectSameGames({.variant = R"(parent: "rifle")", .rifle = true});
}

TEST(SecondGeneratorTest, Alice) {
  ExpectSameGames({.variant = R"(parent: "alice")", .alice = true});
}

TEST(SecondGeneratorTest, LionsWithTwoMovesATurn) {
  ExpectSameGames({.variant = absl::StrCat(R"(parent: "marseillais")", kLion),
                   .back_rank = "GLBQKBNR",
                   .moves = {2, 2}});
}

TEST(SecondGeneratorTest, AllButTheLionAtOnce) {
  ExpectSameGames(
      {.variant =
           R"(parent: "marseillais" board { alice: true } captures { rifle: true })",
       .back_rank = "GOZQKBNR",
       .moves = {2, 2},
       .rifle = true,
       .alice = true});
}

}  // namespace
}  // namespace wildzero
