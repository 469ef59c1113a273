#include "absl/strings/str_join.h"
#include "engine/nn/safetensors.h"
#include "engine/util/status.h"
#include "engine/util/text.h"
#include "engine/variants/catalog.h"
#include "tools/cli/commands.h"
#include "tools/cli/common_flags.h"
#include "tools/cli/console.h"
#include "tools/cli/output_guard.h"
#include "tools/engine/net_finder.h"
#include "tools/export/game_export.h"

namespace wildzero {
namespace {

class ExportCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Text("--run DIR", directory_, "A run's directory, live or stopped");
    flags.Text("--from NET", source_,
               "In place of --run: a net file, safetensors, or shipped");
    flags.Text("VARIANT", variant_,
               "One of the run's variants; a file needs none");
    flags.Text("--pgn FILE", pgn_, "Gets the games, as PGN or BPGN");
    flags.Text("--net FILE", net_, "Gets the best net");
    flags.Switch("--pack", pack_, "Compresses that file");
    flags.Text("--weights FILE", weights_,
               "Gets that net's weights, as safetensors");
    flags.Text("--positions FILE", rows_,
               "Gets the training rows, as NumPy's .npz");
    flags.Number("--games N", games_, 1, 1000000000000,
                 "Takes only the newest N games");
  }

  absl::Status Run() override {
    if ((pgn_ + net_ + weights_ + rows_).empty())
      return BadUsage("give --pgn, --net, --weights or --positions");
    if (directory_.empty() == source_.empty())
      return BadUsage("give --run or --from");
    if (variant_.empty() && (source_.empty() || source_ == kShipped))
      return BadUsage("give a VARIANT");
    RETURN_IF_ERROR(DeviceFlag().Use(1));
    RETURN_IF_ERROR(OutputGuard()
                        .ReadsVariant(variant_)
                        .Reads(source_)
                        .Writes("--pgn", pgn_)
                        .WritesNet("--net", net_)
                        .Writes("--weights", weights_)
                        .Writes("--positions", rows_)
                        .Check());
    if (!source_.empty()) return ExportSource();
    const RunDirectory run(directory_);
    ASSIGN_OR_RETURN(const proto::RunStatus status, run.ReadStatus());
    ASSIGN_OR_RETURN(const proto::VariantStatus variant, Choose(status));
    if (!(net_ + weights_).empty()) RETURN_IF_ERROR(WriteBest(run, variant));
    return (pgn_ + rows_).empty() ? absl::OkStatus()
                                  : WriteGames(run, variant.name());
  }

 private:
  // By its name in the run, which needs no variant file.
  absl::StatusOr<proto::VariantStatus> Choose(
      const proto::RunStatus& status) const {
    const absl::StatusOr<VariantPtr> loaded = LoadVariant(variant_);
    std::vector<std::string> names;
    for (const proto::VariantStatus& variant : status.variants()) {
      if (FoldName(variant.name()) == FoldName(variant_) ||
          (loaded.ok() && (*loaded)->name() == variant.name()))
        return variant;
      names.push_back(variant.name());
    }
    return BadInput(directory_, " has no variant ", Quote(variant_),
                    "; it has ", absl::StrJoin(names, ", "));
  }

  absl::Status ExportSource() const {
    if (!(pgn_ + rows_).empty() || games_ > 0)
      return BadUsage("only a --run has games");
    if (variant_.empty()) return WriteNet(FindAnyNet(source_), source_);
    ASSIGN_OR_RETURN(const VariantPtr variant, LoadVariant(variant_));
    return WriteNet(FindNet(source_, *variant), source_);
  }

  absl::Status WriteBest(const RunDirectory& run,
                         const proto::VariantStatus& variant) const {
    if (variant.best() == 0)
      return BadInput(directory_, " has no net for ", variant.name(),
                      " yet; train it for longer");
    return WriteNet(Net::Read(run.NetFile(variant.name(), variant.best())),
                    absl::StrCat("net ", variant.best()));
  }

  absl::Status WriteNet(const absl::StatusOr<NetPtr>& found,
                        const std::string& name) const {
    ASSIGN_OR_RETURN(const NetPtr net, found);
    if (!net_.empty()) {
      RETURN_IF_ERROR(
          WriteFileAtomically(net_, pack_ ? net->PackedBytes() : net->Bytes()));
      Warn(absl::StrCat("wrote ", name, " to ", net_));
    }
    if (weights_.empty()) return absl::OkStatus();
    RETURN_IF_ERROR(WriteFileAtomically(weights_, WriteSafetensors(*net)));
    Warn(absl::StrCat("wrote the weights of ", name, " to ", weights_));
    return absl::OkStatus();
  }

  absl::Status WriteGames(const RunDirectory& run,
                          const std::string& name) const {
    ASSIGN_OR_RETURN(const StoredGames stored, StoredGames::Open(run, name));
    if (!pgn_.empty()) {
      ASSIGN_OR_RETURN(const int64_t games,
                       ExportPgn(stored, games_, pgn_, Interrupt()));
      Warn(absl::StrCat("wrote ", games, " games to ", pgn_));
    }
    if (rows_.empty()) return absl::OkStatus();
    // A trainer's directory on its own has no settings.
    const proto::RunRecord record =
        run.ReadRecord().value_or(proto::RunRecord());
    ASSIGN_OR_RETURN(
        const int64_t rows,
        ExportRows(stored, games_, record.config(), rows_, Interrupt()));
    Warn(absl::StrCat("wrote ", rows, " rows to ", rows_));
    return absl::OkStatus();
  }

  std::string directory_;
  std::string source_;
  std::string variant_;
  std::string pgn_;
  std::string net_;
  std::string weights_;
  std::string rows_;
  int64_t games_ = 0;
  bool pack_ = false;
};

}  // namespace

CommandInfo ExportInfo() {
  return Describe<ExportCommand>(
      "export", "Writes a run's games, net, weights or training rows",
      "--run runs/atomic atomic --pgn games.pgn --games 1000");
}

}  // namespace wildzero
