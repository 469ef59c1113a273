#include "tools/bench/compare/peer.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "engine/util/status.h"
#include "engine/util/text.h"

namespace wildzero {
namespace {

constexpr absl::Duration kPatience = absl::Seconds(30);
constexpr std::string_view kToStart = "setboard";
// It starts by stating the result, if the game is over.
constexpr std::string_view kAnalysis = "analyze\nexit\n";
constexpr std::string_view kNodes = "Nodes searched: ";
constexpr std::string_view kFen = "Fen: ";

}  // namespace

absl::Status Peer::Choose(const std::string& variant) {
  if (process_ == nullptr) {
    // As a batch job, its search does not get ahead of the order to stop it.
    ASSIGN_OR_RETURN(
        process_,
        Subprocess::Start("chrt --batch 0 " + ShellWord(program_) + " 2>&1"));
    RETURN_IF_ERROR(process_->WriteLine("xboard\noption VariantPath=" + file_));
  }
  RETURN_IF_ERROR(
      process_->WriteLine(absl::StrCat("variant ", variant, "\nforce\nping")));
  return ReadUntil("pong").status();
}

absl::StatusOr<uint64_t> Peer::Perft(int depth) {
  RETURN_IF_ERROR(
      process_->WriteLine(absl::StrCat(kToStart, "\nperft ", depth)));
  ASSIGN_OR_RETURN(const std::string line, ReadUntil(kNodes));
  uint64_t nodes = 0;
  if (absl::SimpleAtoi(line.substr(kNodes.size()), &nodes)) return nodes;
  return BadInput("the peer wrote ", Quote(line));
}

absl::StatusOr<std::vector<Peer::Answer>> Peer::Follow(
    std::span<const Step> steps) {
  std::string script;
  for (const Step& step : steps) {
    const std::string_view command =
        step.command.empty() ? kToStart : step.command;
    absl::StrAppend(&script, command, "\n");
    // Without a search in between, a move after this reads freed memory.
    if (command.starts_with(kToStart)) script += kAnalysis;
    if (!step.asks) continue;
    absl::StrAppend(&script, "d\n", step.lists_moves ? "perft 1\n" : "",
                    kAnalysis, "ping\n");
  }
  script.pop_back();
  RETURN_IF_ERROR(process_->WriteLine(script));
  std::vector<Answer> answers(std::ranges::count(steps, true, &Step::asks));
  for (Answer& answer : answers) {
    ASSIGN_OR_RETURN(answer, ReadAnswer());
  }
  return answers;
}

absl::StatusOr<Peer::Answer> Peer::ReadAnswer() {
  Answer answer;
  while (true) {
    ASSIGN_OR_RETURN(const std::string line, ReadLine());
    if (line.starts_with("pong")) break;
    if (line.starts_with(kFen)) {
      answer.fen = line.substr(kFen.size());
    } else if (line.ends_with(": 1") && !line.starts_with(kNodes)) {
      answer.moves.push_back(line.substr(0, line.find(':')));
    } else if (line.starts_with("Illegal move")) {
      answer.complaint = line;
    } else if (line.ends_with('}')) {
      answer.result = line.substr(0, line.find(' '));
    }
  }
  std::ranges::sort(answer.moves);
  return answer;
}

absl::StatusOr<std::string> Peer::ReadLine() {
  absl::StatusOr<std::string> line = process_->ReadLine(kPatience);
  if (!line.ok()) process_.reset();
  return line;
}

absl::StatusOr<std::string> Peer::ReadUntil(std::string_view prefix) {
  while (true) {
    ASSIGN_OR_RETURN(const std::string line, ReadLine());
    if (line.starts_with(prefix)) return line;
  }
}

}  // namespace wildzero
