// Imports every definition of a variants.ini, and checks each against the
// Fairy-Stockfish that reads the same file: perft from the start, and the
// number of moves at every ply and the result of random games.
//
// Usage: compare_rules PEER VARIANTS.ini [GAMES [NAME]]
#include <iostream>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "engine/game/game.h"
#include "engine/notation/move_text.h"
#include "engine/util/status.h"
#include "engine/util/text.h"
#include "selfplay/arena/subprocess.h"
#include "tools/import/importer.h"

namespace wildzero {
namespace {

constexpr int kPerftDepth = 3;
constexpr int kMaxPlies = 300;
constexpr absl::Duration kPatience = absl::Seconds(20);

class Peer {
 public:
  explicit Peer(std::unique_ptr<Subprocess> process)
      : process_(std::move(process)) {}

  absl::Status Send(const std::string& line) {
    return process_->WriteLine(line);
  }

  absl::StatusOr<uint64_t> Perft(const std::string& moves, int depth) {
    constexpr std::string_view kTotal = "Nodes searched: ";
    RETURN_IF_ERROR(Send(
        absl::StrCat("position startpos moves", moves, "\ngo perft ", depth)));
    while (true) {
      ASSIGN_OR_RETURN(const std::string line, process_->ReadLine(kPatience));
      uint64_t nodes = 0;
      if (line.starts_with(kTotal) &&
          absl::SimpleAtoi(line.substr(kTotal.size()), &nodes))
        return nodes;
    }
  }

  // What the side that ends the game with `last` gets: 1, 0 or -1. Nothing if
  // the peer does not see the game as over.
  absl::StatusOr<std::optional<int>> Verdict(const std::string& moves,
                                             const std::string& last) {
    RETURN_IF_ERROR(Send(absl::StrCat("position startpos moves", moves,
                                      "\ngo depth 4 searchmoves ", last)));
    std::optional<int> verdict;
    while (true) {
      ASSIGN_OR_RETURN(const std::string line, process_->ReadLine(kPatience));
      if (line.starts_with("bestmove")) return verdict;
      if (!absl::StrContains(line, " score ")) continue;
      verdict.reset();
      if (absl::StrContains(line, " mate 1 ")) verdict = 1;
      if (absl::StrContains(line, " mate 0 ") ||
          absl::StrContains(line, " mate -1 "))
        verdict = -1;
      if (absl::StrContains(line, " cp 0 ")) verdict = 0;
    }
  }

 private:
  std::unique_ptr<Subprocess> process_;
};

absl::Status ComparePerft(Peer& peer, const Game& game,
                          const std::string& moves, int depth) {
  ASSIGN_OR_RETURN(const uint64_t theirs, peer.Perft(moves, depth));
  const uint64_t ours = game.Perft(depth);
  if (ours == theirs) return absl::OkStatus();
  return BadInput(
      "perft ", depth, " is ", ours, ", not ", theirs, ", in ", game.Fen(),
      " after",
      moves.substr(moves.size() - std::min<size_t>(moves.size(), 30)));
}

absl::Status CompareGame(Peer& peer, const Variant& variant, Random& random) {
  const std::unique_ptr<Game> game =
      NewGame(variant, variant.FixedStart()).value();
  std::string moves;
  for (int ply = 0; ply < kMaxPlies; ++ply) {
    RETURN_IF_ERROR(ComparePerft(peer, *game, moves, 1));
    const Action move = game->RandomAction(random);
    const std::string text = CoordinateText(*game, move);
    const Color mover = game->mover();
    game->Apply(move);
    if (const Outcome outcome = game->outcome(); outcome.over()) {
      ASSIGN_OR_RETURN(const std::optional<int> verdict,
                       peer.Verdict(moves, text));
      if (verdict == static_cast<int>(ValueFor(mover, outcome.result)))
        return absl::OkStatus();
      return BadInput("the peer does not have ", ResultText(outcome.result),
                      " by ", EndingText(outcome.ending), " in ", game->Fen(),
                      " after ", text);
    }
    absl::StrAppend(&moves, " ", text);
  }
  return absl::OkStatus();
}

absl::Status Compare(Peer& peer, const Variant& variant, int games) {
  RETURN_IF_ERROR(peer.Send(absl::StrCat(
      "setoption name UCI_Variant value ", variant.name(),
      "\nsetoption name UCI_Chess960 value ",
      variant.spec().castling().king_takes_rook() ? "true" : "false")));
  RETURN_IF_ERROR(ComparePerft(
      peer, *NewGame(variant, variant.FixedStart()).value(), "", kPerftDepth));
  Random random(1);
  for (int i = 0; i < games; ++i)
    RETURN_IF_ERROR(CompareGame(peer, variant, random));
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
  ASSIGN_OR_RETURN(auto process,
                   Subprocess::Start(ShellWord(arguments[0]) + " 2>&1"));
  Peer peer(std::move(process));
  RETURN_IF_ERROR(
      peer.Send("uci\nsetoption name VariantPath value " + arguments[1]));
  int imported = 0;
  int agreeing = 0;
  for (const IniSection& section : file) {
    if (arguments.size() > 3 && section.name != arguments[3]) continue;
    const absl::StatusOr<ImportedVariant> result =
        ImportVariant(file, section.name);
    const absl::Status status =
        result.ok() ? Compare(peer, *result->variant, games) : result.status();
    imported += result.ok() ? 1 : 0;
    agreeing += status.ok() ? 1 : 0;
    const char* failure = result.ok() ? "DIFFERS " : "refused ";
    std::cout << (status.ok() ? "agrees  " : failure) << section.name << " "
              << status.message() << '\n';
  }
  std::cout << "Of " << file.size() << " definitions, " << imported
            << " import and " << agreeing << " agree.\n";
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
