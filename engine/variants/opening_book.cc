#include "engine/variants/opening_book.h"

#include <utility>

#include "engine/notation/epd.h"
#include "engine/util/status.h"
#include "engine/variants/pgn_replayer.h"

namespace wildzero {
namespace {

constexpr size_t kMaxOpenings = 1000000;

absl::Status AddOpening(const VariantPtr& variant, std::string_view fen,
                        std::vector<std::string>& book) {
  if (book.size() == kMaxOpenings) {
    return BadInput("a book holds at most ", kMaxOpenings, " openings");
  }
  ASSIGN_OR_RETURN(book.emplace_back(), CheckOpening(*variant, fen));
  return absl::OkStatus();
}

absl::Status AddGames(const VariantPtr& variant, LineReader lines,
                      std::vector<std::string>& book) {
  PgnReader reader(std::move(lines));
  PgnReplayer replayer(variant);
  while (const std::optional<PgnGame> game = reader.Next()) {
    ASSIGN_OR_RETURN(const Playthrough play, replayer.Replay(reader, *game));
    RETURN_IF_ERROR(In(reader.Where(*game, game->line),
                       AddOpening(variant, FenOf(play.game()), book)));
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::string> CheckOpening(const Variant& variant,
                                         std::string_view fen) {
  ASSIGN_OR_RETURN(const std::unique_ptr<Game> game, NewGame(variant, fen));
  if (!game->outcome().over() && !game->Legal().empty()) return FenOf(*game);
  return BadInput("there is no game left to play in ", FenOf(*game),
                  "; use another position");
}

absl::StatusOr<std::vector<std::string>> ReadBook(const VariantPtr& variant,
                                                  const Path& path) {
  ASSIGN_OR_RETURN(LineReader lines, LineReader::Open(path));
  const bool pgn = !HoldsPositions(path);
  std::vector<std::string> book;
  const auto add = [&](const EpdRecord& record) {
    return AddOpening(variant, record.fen, book);
  };
  RETURN_IF_ERROR(pgn ? AddGames(variant, std::move(lines), book)
                      : ForEachEpdRecord(std::move(lines), add));
  if (book.empty()) return BadInput(path.string(), " holds no openings");
  return book;
}

}  // namespace wildzero
