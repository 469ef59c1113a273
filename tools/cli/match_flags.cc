#include "tools/cli/match_flags.h"

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "engine/arena/uci_player.h"
#include "engine/arena/xboard_player.h"
#include "engine/messages/settings.h"
#include "engine/player/options.h"
#include "engine/util/text.h"
#include "tools/cli/command.h"
#include "tools/cli/console.h"
#include "tools/engine/net_finder.h"

namespace wildzero {
namespace {

constexpr double kLongest = 1e9;
constexpr double kWidestSprt = 2000;

bool ReadNumber(std::string_view text, double low, double high,
                double& number) {
  return absl::SimpleAtod(text, &number) && number >= low && number <= high;
}

std::optional<Allowance> ParseNodes(std::string_view text) {
  int64_t nodes = 0;
  if (!absl::SimpleAtoi(text, &nodes) || nodes < 1) return std::nullopt;
  return Allowance{nodes, {}, {}};
}

std::optional<Allowance> ParseMoveTime(std::string_view text) {
  double milliseconds = 0;
  if (!ReadNumber(text, 0.001, kLongest, milliseconds)) return std::nullopt;
  return Allowance{{}, absl::Milliseconds(milliseconds), {}};
}

std::optional<Allowance> ParseClock(std::string_view text) {
  const std::vector<std::string_view> parts = absl::StrSplit(text, '+');
  double base = 0;
  double increment = 0;
  if (parts.size() > 2 || !ReadNumber(parts[0], 0.001, kLongest, base) ||
      (parts.size() == 2 && !ReadNumber(parts[1], 0, kLongest, increment))) {
    return std::nullopt;
  }
  const Clock clock{absl::Seconds(base), absl::Seconds(increment)};
  return Allowance{{}, {}, {{clock, clock}}};
}

absl::StatusOr<std::array<Allowance, 2>> ParsePair(
    const std::string& text,
    std::optional<Allowance> (*parse)(std::string_view),
    std::string_view examples) {
  const std::vector<std::string_view> parts = absl::StrSplit(text, ',');
  const std::optional<Allowance> first = parse(parts.front());
  const std::optional<Allowance> second = parse(parts.back());
  if (parts.size() <= 2 && first && second) return std::array{*first, *second};
  return BadUsage(
      absl::StrCat(Quote(text), " is not a limit; write ", examples));
}

absl::StatusOr<NetPtr> NetOf(const std::string& player,
                             const Variant& variant) {
  if (player == "untrained") return nullptr;
  if (player == kShipped || Exists(player)) {
    ASSIGN_OR_RETURN(const KnownNet known, FindKnownNet(player, variant));
    if (known.file != player) Warn(player + " is " + known.Name());
    return known.net;
  }
  const std::vector<std::string> names = {"untrained", "random", "shipped"};
  const std::string suggestion = SuggestName(player, names);
  return BadInput(
      "there is no player ", Quote(player),
      suggestion.empty()
          ? "; name a net file, a run directory, shipped, untrained, "
            "random, uci:COMMAND or xboard:COMMAND"
          : suggestion);
}

}  // namespace

absl::StatusOr<Entrant> ParsePlayer(const std::string& player,
                                    const VariantPtr& variant,
                                    const std::vector<std::string>& options) {
  std::vector<KeyValue> settings;
  for (const std::string& option : options) {
    ASSIGN_OR_RETURN(settings.emplace_back(), SplitKeyValue(option));
  }
  if (IsOutsideEngine(player)) {
    std::string command = player.substr(player.find(':') + 1);
    // A path with spaces needs no quotes of its own.
    if (Exists(command))
      command = ShellWord(std::filesystem::absolute(command).string());
    return Entrant{(player.starts_with("uci:") ? UciPlayer : XboardPlayer)(
        command, variant, settings)};
  }
  if (player == "random") {
    if (!options.empty()) return BadInput("the player random has no options");
    return Entrant{RandomPlayer()};
  }
  proto::SearchConfig config;
  for (const KeyValue& setting : settings) {
    RETURN_IF_ERROR(SetSearchOption(config, setting.key, setting.value));
  }
  ASSIGN_OR_RETURN(const NetPtr net, NetOf(player, *variant));
  return Entrant{NetPlayer(net, config), IsBatched(net)};
}

absl::StatusOr<std::array<Allowance, 2>> ParseAllowances(
    const std::string& nodes, const std::string& move_time,
    const std::string& clock) {
  if (std::ranges::count(
          std::array{nodes.empty(), move_time.empty(), clock.empty()}, false) !=
      1) {
    return BadUsage("give one of --nodes, --movetime and --tc");
  }
  if (!nodes.empty())
    return ParsePair(nodes, ParseNodes, "--nodes 200 or --nodes 200,800");
  if (!clock.empty())
    return ParsePair(clock, ParseClock, "seconds, as in --tc 10+0.1");
  return ParsePair(move_time, ParseMoveTime,
                   "milliseconds, as in --movetime 20 or 20,60");
}

void WarnIfOpeningsRepeat(size_t openings, int64_t games) {
  if (games <= 2 * static_cast<int64_t>(openings)) return;
  Warn(
      "openings will repeat, and with --nodes so may games, which makes the "
      "interval too narrow");
}

absl::StatusOr<Sprt> ParseSprt(const std::string& text) {
  const std::vector<std::string_view> parts = absl::StrSplit(text, ',');
  Sprt sprt;
  if (parts.size() == 2 &&
      ReadNumber(parts[0], -kWidestSprt, kWidestSprt, sprt.low) &&
      ReadNumber(parts[1], -kWidestSprt, kWidestSprt, sprt.high) &&
      sprt.low < sprt.high) {
    return sprt;
  }
  return BadUsage(absl::StrCat(
      Quote(text), " is not a pair of Elo bounds; write --sprt 0,10"));
}

}  // namespace wildzero
