#include "tools/cli/common_flags.h"

#include <algorithm>
#include <limits>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "engine/messages/settings.h"
#include "engine/nn/conv/device.h"
#include "engine/notation/epd.h"
#include "engine/util/status.h"
#include "engine/util/text.h"
#include "engine/variants/catalog.h"
#include "engine/variants/opening_book.h"
#include "engine/variants/start.h"
#include "tools/cli/console.h"
#include "tools/cli/run_start.h"
#include "trainer/coordinator/idle_settings.h"
#include "trainer/store/run_record.h"

namespace wildzero {
namespace {

constexpr size_t kMaxSecretBytes = 1 << 20;
constexpr size_t kLongestToken = 1024;

absl::StatusOr<std::string> ReadIfNamed(const std::string& path) {
  if (path.empty()) return "";
  ASSIGN_OR_RETURN(const std::string bytes, ReadFile(path, kMaxSecretBytes));
  const std::string_view text =
      absl::StripAsciiWhitespace(WithoutByteOrderMark(bytes));
  if (text.empty()) return BadInput(path, " is empty");
  return std::string(text);
}

absl::Status ReadWeight(const std::string& text, RunPlan& plan) {
  ASSIGN_OR_RETURN(const KeyValue given, SplitKeyValue(text));
  const auto variant = std::ranges::find_if(
      plan.variants,
      [&](const VariantPtr& v) { return AnswersTo(v->spec(), given.key); });
  if (variant == plan.variants.end())
    return BadInput("--weight names ", Quote(given.key),
                    ", which is not among the variants");
  double& weight = plan.weights[(*variant)->name()];
  if (!absl::SimpleAtod(given.value, &weight))
    return BadInput("the weight ", Quote(given.value), " is not a number");
  return CheckSetting("a weight", weight, 0.001, 1000);
}

}  // namespace

absl::StatusOr<VariantPtr> ChooseVariant(const std::string& name,
                                         Random& random) {
  ASSIGN_OR_RETURN(const VariantPtr named, LoadVariant(name));
  ASSIGN_OR_RETURN(VariantPtr drawn, DrawVariant(named, random));
  if (drawn != named)
    Warn(absl::StrCat(named->name(), " drew ", drawn->name()));
  return drawn;
}

void PositionFlags::Declare(Flags& flags) {
  flags.Text("VARIANT", variant, "A name, an alias or a .textproto file",
             Flags::kRequired);
  flags.Text("--fen FEN", fen, "The position, in place of the start");
  flags.Number("--entry N", entry, 1, std::numeric_limits<int>::max(),
               "Takes this position of the variant's library, counting from 1");
  flags.Text("--library FILE", library,
             "An EPD or PGN file to use as that library");
  flags.Seed(seed);
}

absl::StatusOr<PositionFlags::Choice> PositionFlags::Choose() const {
  const bool from_library = entry > 0 || !library.empty();
  if (!fen.empty() && from_library)
    return BadUsage("give --fen, or --entry, but not both");
  Random random(seed.value_or(kDefaultSeed));
  ASSIGN_OR_RETURN(const VariantPtr chosen, ChooseVariant(variant, random));
  if (!fen.empty()) return Choice{chosen, fen, true};
  if (!from_library) return Choice{chosen, DrawStart(*chosen, random), false};
  const auto& shipped = chosen->spec().start().library();
  std::vector<std::string> fens(shipped.begin(), shipped.end());
  if (!library.empty()) {
    ASSIGN_OR_RETURN(fens, ReadBook(chosen, library));
  }
  if (fens.empty())
    return BadInput(chosen->name(), " has no library; give one with --library");
  if (entry > std::ssize(fens)) {
    return BadInput("--entry is ", entry, ", but the library ends at ",
                    fens.size());
  }
  return Choice{chosen,
                fens[entry > 0 ? entry - 1 : RandomIndex(random, fens.size())],
                true};
}

void RunFlags::Declare(Flags& flags, Flags::Need directory_need) {
  flags.List("VARIANT", variants, "Names, aliases or .textproto files",
             Flags::kRequired);
  flags.Text(
      "--run DIR", directory,
      directory_need == Flags::kRequired
          ? "The run's directory; resumed if it exists"
          : "The run's directory, by default runs/NAME; resumed if it exists",
      directory_need);
  flags.Time(time, "Stops after this long, the last rating match included");
  flags.Number("--positions N", positions, 1,
               std::numeric_limits<int64_t>::max() / 2,
               "Stops when the run has this many positions in all");
  flags.Text("--preset NAME", preset,
             "The family of net, with settings to suit: sparse, conv-small, "
             "conv or conv-large");
  flags.Text("--config FILE", config,
             "Settings, as a RunConfig of proto/config.proto");
  flags.List("--set KEY=VALUE", settings,
             "Changes one setting, such as net.width=128");
  flags.List("--weight VARIANT=W", weights,
             "That variant's share of self-play, beside 1 for the others");
  flags.Seed(seed);
}

void RunFlags::DeclareStart(Flags& flags) {
  flags.Text("--init NET", initial_net,
             "Starts a new run from this net, or this run's best");
  flags.Text("--games FILE.pgn", games,
             "Starts a new run by learning from these games, for up to half "
             "of --time");
}

absl::StatusOr<RunPlan> RunFlags::Plan() const {
  RunPlan plan;
  Random random(seed.value_or(kDefaultSeed));
  for (const std::string& name : variants) {
    ASSIGN_OR_RETURN(plan.variants.emplace_back(), ChooseVariant(name, random));
  }
  ASSIGN_OR_RETURN(plan.changes, ReadSettings(preset, config, settings));
  for (const std::string& weight : weights)
    RETURN_IF_ERROR(ReadWeight(weight, plan));
  if (seed) plan.changes.set_seed(*seed);
  plan.directory = directory.empty() ? Path("runs") / plan.variants[0]->name()
                                     : Path(directory);
  plan.time = time;
  plan.positions = positions;
  if (!initial_net.empty()) RETURN_IF_ERROR(TakeInitialNet(initial_net, plan));
  // A record that cannot be read is reported when the run is opened.
  const absl::StatusOr<proto::RunRecord> record = ReadRunRecord(plan.directory);
  if (record.ok() || !HasRunRecord(plan.directory)) {
    RETURN_IF_ERROR(CheckEffects(plan.changes,
                                 record.value_or(proto::RunRecord()).config()));
  }
  return plan;
}

void DeviceFlag::Declare(Flags& flags) {
  flags.Text("--device cpu|cuda|cuda:N", name,
             "Where a convolutional net or a module runs");
}

absl::Status DeviceFlag::Use(int64_t threads) const {
  return UseDevice(name, static_cast<int>(threads));
}

void SecurityFlags::Declare(Flags& flags) {
  flags.Text("--tls-cert FILE", certificate, "A server's certificate, in PEM");
  flags.Text("--tls-key FILE", key, "That certificate's private key");
  flags.Text("--tls-ca FILE", authority,
             "The certificate that vouches for the servers");
  flags.Text("--tls-name NAME", server_name,
             "The name on the servers' certificate, if not their hosts'");
  flags.Text("--token-file FILE", token,
             "Holds the secret that all of the run's roles share");
  flags.Switch("--insecure", insecure,
               "Lets a role face the network without TLS and a token");
}

absl::StatusOr<Security> SecurityFlags::Read() const {
  Security security;
  ASSIGN_OR_RETURN(security.certificate, ReadIfNamed(certificate));
  ASSIGN_OR_RETURN(security.key, ReadIfNamed(key));
  ASSIGN_OR_RETURN(security.authority, ReadIfNamed(authority));
  ASSIGN_OR_RETURN(security.token, ReadIfNamed(token));
  if (security.token.size() > kLongestToken ||
      !std::ranges::all_of(security.token, absl::ascii_isprint)) {
    return BadInput(token, " must hold one line of at most ", kLongestToken,
                    " ASCII characters");
  }
  security.server_name = server_name;
  security.insecure = insecure;
  return security;
}

}  // namespace wildzero
