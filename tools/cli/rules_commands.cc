// Commands for looking at rules: variants and perft.
#include <algorithm>
#include <iostream>
#include <nlohmann/json.hpp>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "engine/game/game.h"
#include "engine/notation/epd.h"
#include "engine/notation/game_fen.h"
#include "engine/util/status.h"
#include "engine/util/stopwatch.h"
#include "engine/variants/catalog.h"
#include "tools/cli/commands.h"
#include "tools/cli/common_flags.h"
#include "tools/cli/console.h"
#include "tools/util/json_text.h"

namespace wildzero {
namespace {

class VariantsCommand final : public Command {
 public:
  void Declare(Flags& flags) override { flags.Json(json_); }

  absl::Status Run() override {
    std::vector<proto::Variant> specs = ShippedVariants();
    std::ranges::sort(specs, {},
                      [](const proto::Variant& spec) { return spec.name(); });
    std::vector<Json> list;
    for (const proto::Variant& spec : specs) {
      list.push_back(Json{{"name", spec.name()},
                          {"aliases", spec.aliases()},
                          {"summary", spec.summary()}});
      if (json_) continue;
      const std::string aliases = absl::StrJoin(spec.aliases(), ", ");
      std::cout << absl::StrFormat("%-20s %s%s\n", spec.name(), spec.summary(),
                                   aliases.empty() ? "" : " (" + aliases + ")");
    }
    if (json_) std::cout << JsonText(Json{{"variants", list}}) << "\n";
    return absl::OkStatus();
  }

 private:
  bool json_ = false;
};

class PerftCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    position_.Declare(flags);
    flags.Number("--depth N", depth_, 0, kDeepestPerft,
                 "Plies to count; with --epd, the most to check");
    flags.Text("--epd FILE", epd_,
               "Checks the counts in lines like `FEN ;D1 20 ;D2 400`");
    flags.Number("--threads N", threads_, 1, 1024,
                 "Accepted, but perft always uses one");
    flags.Json(json_);
  }

  absl::Status Run() override {
    if (depth_ < 0 && epd_.empty()) return BadUsage("give --depth or --epd");
    ASSIGN_OR_RETURN(const PositionFlags::Choice choice, position_.Choose());
    if (choice.given && !epd_.empty())
      return BadUsage("give a position or --epd, but not both");
    // A shuffle counts from the array in its file, unless a seed draws another.
    const std::string fen = choice.given || position_.seed
                                ? choice.fen
                                : choice.variant->start_fen();
    RETURN_IF_ERROR(
        epd_.empty()
            ? Count(*choice.variant, fen, static_cast<int>(depth_)).status()
            : CheckFile(*choice.variant));
    if (json_) {
      std::cout << JsonText(Json{{"nodes", nodes_}, {"seconds", seconds_}})
                << "\n";
    } else {
      if (!epd_.empty())
        std::cout << checked_ - wrong_ << " of " << checked_
                  << " counts agree; ";
      std::cout << absl::StrFormat("%d nodes in %.3f s\n", nodes_, seconds_);
    }
    if (wrong_ == 0) return absl::OkStatus();
    return BadInput(
        first_wrong_,
        wrong_ > 1 ? absl::StrCat(" (and ", wrong_ - 1, " more)") : "");
  }

 private:
  absl::StatusOr<uint64_t> Count(const Variant& variant, const std::string& fen,
                                 int depth) {
    ASSIGN_OR_RETURN(const std::unique_ptr<Game> game, NewGame(variant, fen));
    const Stopwatch counting;
    const uint64_t nodes = game->Perft(depth);
    seconds_ += counting.Seconds();
    nodes_ += nodes;
    return nodes;
  }

  absl::Status CheckRecord(const Variant& variant, const EpdRecord& record) {
    ASSIGN_OR_RETURN(const std::vector<PerftCount> counts, PerftCounts(record));
    for (const auto& [depth, expected] : counts) {
      if (depth_ >= 0 && depth > depth_) continue;
      ASSIGN_OR_RETURN(const uint64_t nodes, Count(variant, record.fen, depth));
      ++checked_;
      if (nodes != expected && wrong_++ == 0) {
        first_wrong_ =
            absl::StrCat(epd_, ":", record.line, ": depth ", depth, " has ",
                         nodes, " nodes, but the file says ", expected);
      }
    }
    return absl::OkStatus();
  }

  absl::Status CheckFile(const Variant& variant) {
    ASSIGN_OR_RETURN(LineReader lines, LineReader::Open(epd_));
    RETURN_IF_ERROR(ForEachEpdRecord(
        std::move(lines),
        [&](const EpdRecord& record) { return CheckRecord(variant, record); }));
    if (checked_ > 0) return absl::OkStatus();
    return BadInput(epd_,
                    " holds no counts; write lines like `FEN ;D1 20 ;D2 400`");
  }

  PositionFlags position_;
  int64_t depth_ = -1;
  int64_t threads_ = 1;
  std::string epd_;
  bool json_ = false;
  uint64_t nodes_ = 0;
  double seconds_ = 0;
  int checked_ = 0;
  int wrong_ = 0;
  std::string first_wrong_;
};

}  // namespace

CommandInfo VariantsInfo() {
  return Describe<VariantsCommand>("variants", "Lists the variants", "--json");
}

CommandInfo PerftInfo() {
  return Describe<PerftCommand>("perft", "Counts sequences of legal moves",
                                "wildebeest --depth 4");
}

}  // namespace wildzero
