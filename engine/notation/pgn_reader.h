// Streams the games of a PGN or BPGN file, as text.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "engine/util/line_reader.h"

namespace wildzero {

using PgnTags = std::vector<std::pair<std::string, std::string>>;

struct PgnGame {
  struct Move {
    std::string text;
    int line;
    // In BPGN, from the last move number: A or B for White, a or b for Black.
    char seat = 0;
  };

  // The tag's value, or "". Names are matched in any case.
  std::string_view Tag(std::string_view name) const;

  // From the end of the moves or else the Result tag, or "" if neither has one.
  std::string StatedResult() const;

  int number = 0;
  int line = 0;
  PgnTags tags;
  std::vector<Move> moves;  // The main line.
  std::string result;       // The token after the moves, in its usual spelling.
  // The first fault in the game's text. Later games are not affected.
  absl::Status status;
};

class PgnReader {
 public:
  static constexpr int kMaxNesting = 256;
  static constexpr size_t kMaxTags = 256;
  static constexpr size_t kMaxTagBytes = 16384;
  static constexpr size_t kMaxPlies = 20000;

  explicit PgnReader(LineReader lines) : lines_(std::move(lines)) {}

  // The next game, or nothing at the end of the file.
  std::optional<PgnGame> Next();

  // "FILE:LINE: game N".
  std::string Where(const PgnGame& game, int line) const;

 private:
  // Each of these returns false when the game is complete.
  bool FetchLine();
  bool ReadToken();
  bool ReadTag();
  bool ReadWord();
  bool SkipDamagedGame();

  void SkipComment();
  void AddMove(std::string_view word);
  void Fail(std::string_view message);
  void Begin();

  LineReader lines_;
  std::string_view rest_;  // Of the current line.
  PgnGame game_;
  int games_ = 0;
  char seat_ = 0;
  int depth_ = 0;         // Of variations.
  int comment_line_ = 0;  // Where an open comment began.
};

}  // namespace wildzero
