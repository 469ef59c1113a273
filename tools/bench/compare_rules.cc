// Imports every definition of a variants.ini, and plays random games of each
// beside the Fairy-Stockfish that reads the same file. After every move, the
// two must have the same position, halfmove clock, legal moves and result.
//
// Usage: compare_rules PEER VARIANTS.ini [GAMES [NAME]]
#include <algorithm>
#include <iostream>
#include <set>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "engine/arena/subprocess.h"
#include "engine/game/game.h"
#include "engine/notation/game_fen.h"
#include "engine/notation/move_text.h"
#include "engine/util/status.h"
#include "engine/util/text.h"
#include "engine/variants/import/importer.h"

namespace wildzero {
namespace {

constexpr int kMaxPlies = 200;
constexpr absl::Duration kPatience = absl::Seconds(10);

// Speaks XBoard's protocol, in which alone the peer claims draws.
class Peer {
 public:
  Peer(std::string program, std::string file)
      : program_(std::move(program)), file_(std::move(file)) {}

  absl::Status NewGame(const Variant& variant) {
    if (process_ == nullptr) {
      ASSIGN_OR_RETURN(process_,
                       Subprocess::Start(ShellWord(program_) + " 2>&1"));
      RETURN_IF_ERROR(Ask("xboard\noption VariantPath=" + file_).status());
    }
    counts_from_zero_ = variant.rules().board.ranks == 10;
    return Ask(absl::StrCat("variant ", variant.name(), "\nforce")).status();
  }

  absl::Status Play(const std::string& move) {
    return process_->WriteLine("usermove " + Renumbered(move, -1));
  }

  absl::StatusOr<std::set<std::string>> Moves() {
    ASSIGN_OR_RETURN(const Lines lines, Ask("perft 1", "Nodes searched"));
    std::set<std::string> moves;
    for (const std::string& line : lines) {
      if (line.ends_with(": 1")) {
        moves.insert(Renumbered(line.substr(0, line.find(':')), 1));
      }
    }
    return moves;
  }

  absl::StatusOr<std::string> Fen() {
    ASSIGN_OR_RETURN(const Lines lines, Ask("d"));
    for (const std::string& line : lines) {
      if (line.starts_with("Fen: ")) return line.substr(line.find(' ') + 1);
    }
    return BadInput("the peer shows no FEN");
  }

  // As PGN writes it. Asked to move, the peer either does or ends the game.
  absl::StatusOr<std::string> Result() {
    ASSIGN_OR_RETURN(const std::string before, Fen());
    RETURN_IF_ERROR(process_->WriteLine("sd 1\ngo"));
    while (true) {
      ASSIGN_OR_RETURN(const std::string line, ReadLine());
      if (line.starts_with("move ")) {
        RETURN_IF_ERROR(Ask("force").status());
        // After a very short search, it names a move without making it.
        ASSIGN_OR_RETURN(const std::string after, Fen());
        if (after != before) RETURN_IF_ERROR(Ask("undo").status());
        return "*";
      }
      if (absl::StrContains(line, '{')) {
        RETURN_IF_ERROR(Ask("force").status());
        return line.substr(0, line.find(' '));
      }
    }
  }

 private:
  using Lines = std::vector<std::string>;

  // A peer that has died or hangs is replaced for the next game.
  absl::StatusOr<std::string> ReadLine() {
    absl::StatusOr<std::string> line = process_->ReadLine(kPatience);
    if (!line.ok()) process_.reset();
    return line;
  }

  // What comes before the line that starts with `last`.
  absl::StatusOr<Lines> Ask(const std::string& commands,
                            std::string_view last = "pong") {
    RETURN_IF_ERROR(
        process_->WriteLine(last == "pong" ? commands + "\nping 1" : commands));
    Lines lines;
    while (true) {
      ASSIGN_OR_RETURN(std::string line, ReadLine());
      if (line.starts_with(last)) return lines;
      lines.push_back(std::move(line));
    }
  }

  // The protocol numbers ten ranks from 0.
  std::string Renumbered(const std::string& move, int change) const {
    if (!counts_from_zero_) return move;
    std::vector<std::pair<std::string, std::string>> ranks;
    for (int rank = 1; rank <= 10; ++rank) {
      const int from = change < 0 ? rank : rank - 1;
      ranks.emplace_back(absl::StrCat(from), absl::StrCat(from + change));
    }
    return absl::StrReplaceAll(move, ranks);
  }

  const std::string program_;
  const std::string file_;
  std::unique_ptr<Subprocess> process_;
  bool counts_from_zero_ = false;
};

// The board and the sorted hands, without the marks of promoted pieces.
std::string Placement(std::string_view fen) {
  std::string text(fen.substr(0, fen.find(' ')));
  std::erase(text, '~');
  const size_t hands = std::min(text.find('['), text.size());
  std::sort(text.begin() + static_cast<std::ptrdiff_t>(hands), text.end());
  return text;
}

int Clock(std::string_view fen) {
  const std::vector<std::string_view> fields = SplitWords(fen);
  int clock = 0;
  return absl::SimpleAtoi(fields[fields.size() - 2], &clock) ? clock : -1;
}

// The peer writes some castling moves as the king taking its rook, and puts no
// letter after a "+" even where the piece has other promotions.
std::string PeerText(const Game& game, Action move,
                     const std::set<std::string>& theirs) {
  if (!move.castles()) {
    const std::string text = CoordinateText(game, move);
    const size_t plus = text.find('+');
    return move.promotes() && plus != std::string::npos
               ? text.substr(0, plus + 1)
               : text;
  }
  const Geometry& board = game.rules().board;
  const std::string from = board.Name(move.from());
  const std::string takes = from + board.Name(game.CastlingPartner(move));
  return theirs.contains(takes) ? takes : from + board.Name(move.to());
}

struct Tally {
  int plies = 0;
  int results = 0;
  // Games in which a drop restarted only the peer's clock.
  int drop_clocks = 0;
};

class GameComparison {
 public:
  GameComparison(Peer& peer, const Variant& variant, Tally& tally)
      : peer_(peer),
        tally_(tally),
        game_(NewGame(variant, variant.FixedStart()).value()) {}

  absl::Status Run(Random& random) {
    RETURN_IF_ERROR(peer_.NewGame(game_->variant()));
    for (int ply = 0; ply < kMaxPlies; ++ply) {
      ++tally_.plies;
      RETURN_IF_ERROR(ComparePositions());
      const Outcome outcome = game_->outcome();
      if (clock_is_off_ && outcome.ending >= Ending::kRepetition) break;
      ASSIGN_OR_RETURN(const std::set<std::string> theirs, peer_.Moves());
      RETURN_IF_ERROR(CompareMoves(theirs));
      // With the same clock and moves, only a repetition could end it there.
      if (!seen_.insert(Placement(FenOf(*game_))).second || outcome.over()) {
        RETURN_IF_ERROR(CompareResults(outcome));
      }
      if (outcome.over()) {
        ++tally_.results;
        break;
      }
      const Action move = Choose(random);
      moves_.push_back(PeerText(*game_, move, theirs));
      dropped_ = move.type() == Action::kDrop;
      RETURN_IF_ERROR(peer_.Play(moves_.back()));
      played_.push_back(move);
      game_->Apply(move);
    }
    tally_.drop_clocks += clock_was_off_ ? 1 : 0;
    return absl::OkStatus();
  }

 private:
  // Now and then it takes its last move back, so that positions repeat.
  Action Choose(Random& random) const {
    if (played_.size() >= 2 && RandomIndex(random, 4) == 0) {
      const Action last = played_[played_.size() - 2];
      for (const Action move : game_->Legal()) {
        if (move.from() == last.to() && move.to() == last.from()) return move;
      }
    }
    return game_->RandomAction(random);
  }

  absl::Status Differs(const std::string& what) const {
    return BadInput(what, " in ", FenOf(*game_), " after ",
                    absl::StrJoin(moves_, " "));
  }

  absl::Status ComparePositions() {
    ASSIGN_OR_RETURN(const std::string theirs, peer_.Fen());
    const std::string ours = FenOf(*game_);
    clock_is_off_ = Clock(ours) != Clock(theirs) && (dropped_ || clock_is_off_);
    clock_was_off_ |= clock_is_off_;
    if (Placement(ours) == Placement(theirs) &&
        (clock_is_off_ || Clock(ours) == Clock(theirs))) {
      return absl::OkStatus();
    }
    return Differs("the peer has " + theirs);
  }

  absl::Status CompareMoves(const std::set<std::string>& theirs) const {
    std::set<std::string> ours;
    for (const Action move : game_->Legal()) {
      ours.insert(PeerText(*game_, move, theirs));
    }
    if (ours == theirs) return absl::OkStatus();
    std::string what = "moves of ours (+) and the peer's (-) alone:";
    for (const std::string& move : ours) {
      if (!theirs.contains(move)) absl::StrAppend(&what, " +", move);
    }
    for (const std::string& move : theirs) {
      if (!ours.contains(move)) absl::StrAppend(&what, " -", move);
    }
    return Differs(what);
  }

  absl::Status CompareResults(const Outcome& outcome) {
    ASSIGN_OR_RETURN(const std::string theirs, peer_.Result());
    if (theirs == ResultText(outcome.result)) return absl::OkStatus();
    return Differs(absl::StrCat("the peer has ", theirs, ", not ",
                                ResultText(outcome.result), " (",
                                EndingText(outcome.ending), ")"));
  }

  Peer& peer_;
  Tally& tally_;
  const std::unique_ptr<Game> game_;
  std::vector<Action> played_;
  std::vector<std::string> moves_;
  std::set<std::string> seen_;
  bool dropped_ = false;
  bool clock_is_off_ = false;
  bool clock_was_off_ = false;
};

absl::Status Compare(Peer& peer, const Variant& variant, int games,
                     Tally& tally) {
  Random random(1);
  for (int i = 0; i < games; ++i)
    RETURN_IF_ERROR(GameComparison(peer, variant, tally).Run(random));
  return absl::OkStatus();
}

absl::Status CompareAll(const std::vector<std::string>& arguments) {
  int games = 5;
  if (arguments.size() < 2 ||
      (arguments.size() > 2 && !absl::SimpleAtoi(arguments[2], &games))) {
    return BadInput("usage: compare_rules PEER VARIANTS.ini [GAMES [NAME]]");
  }
  ASSIGN_OR_RETURN(LineReader lines, LineReader::Open(arguments[1]));
  ASSIGN_OR_RETURN(const std::vector<IniSection> file,
                   ReadIni(std::move(lines)));
  Peer peer(arguments[0], arguments[1]);
  Tally tally;
  int imported = 0;
  int agreeing = 0;
  for (const IniSection& section : file) {
    if (arguments.size() > 3 && section.name != arguments[3]) continue;
    const absl::StatusOr<ImportedVariant> result =
        ImportVariant(file, section.name);
    const absl::Status status =
        result.ok() ? Compare(peer, *result->variant, games, tally)
                    : result.status();
    imported += result.ok() ? 1 : 0;
    agreeing += status.ok() ? 1 : 0;
    const char* failure = result.ok() ? "DIFFERS " : "refused ";
    std::cout << (status.ok() ? "agrees  " : failure) << section.name << " "
              << status.message() << '\n'
              << std::flush;
  }
  std::cout << "Of " << file.size() << " definitions, " << imported
            << " import and " << agreeing << " agree, over " << tally.plies
            << " positions and " << tally.results << " results.\n"
            << "In " << tally.drop_clocks
            << " games a drop restarted only the peer's clock.\n";
  return imported == agreeing ? absl::OkStatus()
                              : BadInput("some definitions differ");
}

}  // namespace
}  // namespace wildzero

int main(int argc, char** argv) {
  const absl::Status status = wildzero::CompareAll({argv + 1, argv + argc});
  if (!status.ok()) std::cerr << status.message() << "\n";
  return status.ok() ? 0 : 1;
}
