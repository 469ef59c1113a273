// Commands that read other programs' files.
#include <iostream>
#include <nlohmann/json.hpp>

#include "absl/strings/str_format.h"
#include "engine/notation/epd.h"
#include "engine/notation/pgn.h"
#include "engine/util/text.h"
#include "engine/variants/catalog.h"
#include "engine/variants/import/importer.h"
#include "engine/variants/pgn_replayer.h"
#include "tools/cli/commands.h"
#include "tools/cli/console.h"
#include "tools/cli/output_guard.h"
#include "tools/util/json_text.h"

namespace wildzero {
namespace {

class ReplayCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Text("FILE", file_, "A PGN or BPGN file, or an EPD file of positions",
               Flags::kRequired);
    flags.Text("--variant V", variant_name_,
               "The variant of games that have no Variant tag");
    flags.Switch("--json", json_,
                 "Print one JSON object a game, and nothing else");
  }

  absl::Status Run() override {
    VariantPtr variant;
    if (!variant_name_.empty()) {
      ASSIGN_OR_RETURN(variant, LoadVariant(variant_name_));
    }
    ASSIGN_OR_RETURN(LineReader lines, LineReader::Open(file_));
    if (HoldsPositions(file_)) {
      RETURN_IF_ERROR(ReplayPositions(std::move(lines), variant));
    } else {
      ReplayGames(std::move(lines), variant);
    }
    if (read_ == 0) return BadInput(file_, " holds no games");
    // Each has had its message.
    return bad_ == 0 ? absl::OkStatus() : BadInput("");
  }

 private:
  void ReplayGames(LineReader lines, const VariantPtr& variant) {
    PgnReader reader(std::move(lines));
    PgnReplayer replayer(variant);
    while (const std::optional<PgnGame> game = reader.Next()) {
      Report(replayer.Replay(reader, *game), game->StatedResult());
    }
  }

  absl::Status ReplayPositions(LineReader lines, VariantPtr variant) {
    if (variant == nullptr) {
      ASSIGN_OR_RETURN(variant, LoadShippedVariant(kDefaultVariant));
    }
    return ForEachEpdRecord(std::move(lines), [&](const EpdRecord& record) {
      Report(In(absl::StrCat(file_, ":", record.line),
                Playthrough::From(variant, record.fen)),
             "");
      return absl::OkStatus();
    });
  }

  // A game's own word counts, since most end by resignation or on time.
  void Report(const absl::StatusOr<Playthrough>& play,
              std::string_view stated) {
    ++read_;
    if (!play.ok()) {
      ++bad_;
      Warn(play.status().message());
      return;
    }
    const Game& game = play->game();
    const std::string_view on_board = ResultText(game.outcome().result);
    const std::string_view result = stated.empty() ? on_board : stated;
    if (json_) {
      std::cout << JsonText(Json{{"variant", game.variant().name()},
                                 {"plies", play->plies()},
                                 {"fen", FenOf(game)},
                                 {"result", result},
                                 {"board_result", on_board},
                                 {"points", game.outcome().points()},
                                 {"game", read_}})
                << "\n";
    } else {
      std::cout << absl::StrFormat("%d: %s, %d plies, %s, %s\n", read_,
                                   game.variant().name(), play->plies(), result,
                                   FenOf(game));
    }
  }

  std::string file_;
  std::string variant_name_;
  bool json_ = false;
  int64_t read_ = 0;
  int64_t bad_ = 0;
};

class ImportCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Text("FILE", file_, "A Fairy-Stockfish variants.ini",
               Flags::kRequired);
    flags.Text("NAME", name_, "The definition to import", Flags::kRequired);
    flags.Text("--output FILE", output_, "The variant file to write",
               Flags::kRequired);
  }

  absl::Status Run() override {
    RETURN_IF_ERROR(
        OutputGuard().Reads(file_).Writes("--output", output_).Check());
    ASSIGN_OR_RETURN(LineReader lines, LineReader::Open(file_));
    ASSIGN_OR_RETURN(const std::vector<IniSection> sections,
                     ReadIni(std::move(lines)));
    const absl::StatusOr<ImportedVariant> imported =
        ImportVariant(sections, name_);
    if (absl::IsNotFound(imported.status()))
      return In(file_, imported.status());
    RETURN_IF_ERROR(imported.status());
    RETURN_IF_ERROR(WriteFileAtomically(output_, imported->text));
    for (const std::string& note : imported->notes) Warn(note);
    Warn("wrote it; look it over with `wildzero show " + ShellWord(output_) +
         "`");
    return absl::OkStatus();
  }

 private:
  std::string file_;
  std::string name_;
  std::string output_;
};

}  // namespace

CommandInfo ImportInfo() {
  return Describe<ImportCommand>(
      "import", "Turns a Fairy-Stockfish definition into a variant file",
      "variants.ini orda --output orda.textproto");
}

CommandInfo ReplayInfo() {
  return Describe<ReplayCommand>(
      "replay", "Reads and checks the games of a PGN or BPGN file",
      "games.pgn --variant atomic");
}

}  // namespace wildzero
