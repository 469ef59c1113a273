// Fairy-Stockfish, asked about the positions of a game.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/arena/subprocess.h"

namespace wildzero {

// Speaks XBoard's protocol, in which alone the peer claims draws. A peer that
// has died or hangs is replaced at the next Choose().
class Peer {
 public:
  struct Step {
    std::string command;  // That leads to the position; empty for the start.
    bool asks = false;
    bool lists_moves = false;
  };
  struct Answer {
    std::string fen;
    std::string result = "*";        // As PGN writes it.
    std::vector<std::string> moves;  // Sorted.
    std::string complaint;           // About a move since the last answer.
  };

  Peer(std::string program, std::string file)
      : program_(std::move(program)), file_(std::move(file)) {}

  absl::Status Choose(const std::string& variant);

  // Of the start.
  absl::StatusOr<uint64_t> Perft(int depth);

  // Sends a whole game at once. Each step that asks has an answer.
  absl::StatusOr<std::vector<Answer>> Follow(std::span<const Step> steps);

 private:
  absl::StatusOr<Answer> ReadAnswer();
  absl::StatusOr<std::string> ReadLine();
  absl::StatusOr<std::string> ReadUntil(std::string_view prefix);

  const std::string program_;
  const std::string file_;
  std::unique_ptr<Subprocess> process_;
};

}  // namespace wildzero
