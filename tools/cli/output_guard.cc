#include "tools/cli/output_guard.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "engine/messages/settings.h"
#include "engine/messages/textproto.h"
#include "engine/util/status.h"
#include "engine/util/text.h"
#include "engine/variants/catalog.h"
#include "tools/cli/common_flags.h"
#include "tools/cli/match_flags.h"
#include "trainer/store/run_directory.h"

namespace wildzero {
namespace {

namespace fs = std::filesystem;

constexpr int kMostLinks = 40;
constexpr int kMostAncestors = 32;
constexpr std::array<std::string_view, 6> kRunParts = {
    "coordinator", "trainers", "spool", "tensorboard", "lab", "slurm"};

// Where the name itself is, even if it is a link.
Path PlaceOf(const Path& path) {
  std::error_code ignored;
  const Path whole = fs::absolute(path, ignored);
  const Path place =
      (fs::weakly_canonical(whole.parent_path(), ignored) / whole.filename())
          .lexically_normal();
  return place.has_filename() ? place : place.parent_path();
}

// Follows links, even to a file that does not exist yet.
Path Resolved(const Path& path) {
  Path place = PlaceOf(path);
  for (int links = 0; links < kMostLinks; ++links) {
    std::error_code no_link;
    const Path target = fs::read_symlink(place, no_link);
    if (no_link) break;
    place = PlaceOf(place.parent_path() / target);
  }
  return place;
}

bool AreOneFile(const Path& a, const Path& b) {
  std::error_code missing;
  return fs::equivalent(a, b, missing) || Resolved(a) == Resolved(b);
}

// An output is first written under another name.
bool Overwrites(const Path& output, const Path& file) {
  return AreOneFile(output, file) ||
         AreOneFile(output.string() + ".staging", file);
}

bool IsWithin(const Path& place, const Path& directory) {
  return std::ranges::mismatch(directory, place).in1 == directory.end();
}

bool IsRun(const Path& directory) {
  const RunDirectory run(directory);
  return run.HasRecord() || IsDirectory(directory / "lab" / "games") ||
         std::ranges::any_of(ListDirectory(run.Trainers()), HasTrainerRecord);
}

// Tuning puts its results in lab/, and a Slurm job its address in slurm/.
bool IsResult(const Path& place, const Path& part) {
  if (place.parent_path() != part) return false;
  if (part.filename() == "slurm") return place.filename() == "address";
  return part.filename() == "lab" && place.extension() != ".init" &&
         place.extension() != ".unfinished";
}

// What a file's first bytes show it to be, of the things that a run stores, or
// "". This finds hard links to a run's files, spools and folders of nets.
std::string_view StoredKindOf(const Path& path) {
  absl::StatusOr<File> file = File::Open(path, O_RDONLY);
  if (!file.ok()) return "";
  const std::string head = file->Read(16).value_or("");
  if (head.starts_with("SQLite format 3")) return "a database";
  // An envelope has four letters, and then a small number in four bytes.
  if (!head.starts_with("WZ") || head.size() < 8 || head[7] != '\0') return "";
  return head.starts_with("WZNT") ? "a net" : "a run's data";
}

bool NamesShippedVariant(const std::string& name) {
  return !absl::EndsWithIgnoreCase(name, ".textproto") &&
         LoadShippedVariant(name).ok();
}

// "" if it has none. Whoever loads a bad file reports it.
std::string ParentNamedIn(const Path& file) {
  if (IsPipeOrDevice(file)) return "";  // It can be read only once.
  proto::Variant spec;
  ParseTextproto(ReadFile(file, kMaxTextprotoBytes).value_or(""), "", spec)
      .IgnoreError();
  return spec.parent();
}

}  // namespace

OutputGuard& OutputGuard::Reads(const Path& file) {
  if (Exists(file)) inputs_.push_back(file);
  return *this;
}

OutputGuard& OutputGuard::Reads(const PositionFlags& flags) {
  return ReadsVariant(flags.variant).Reads(flags.library);
}

OutputGuard& OutputGuard::Reads(const RunFlags& flags) {
  for (const std::string& name : flags.variants) ReadsVariant(name);
  for (const std::string& setting : flags.settings) {
    if (const auto given = SplitKeyValue(setting);
        given.ok() && FoldName(given->key) == "net.module")
      Reads(given->value);
  }
  return Reads(flags.config)
      .Reads(flags.initial_net)
      .Reads(flags.games)
      .UsesRun(flags.directory);
}

OutputGuard& OutputGuard::Reads(const SecurityFlags& flags) {
  return Reads(flags.certificate)
      .Reads(flags.key)
      .Reads(flags.authority)
      .Reads(flags.token);
}

OutputGuard& OutputGuard::ReadsVariant(const std::string& name) {
  Path file;
  std::string next = name;
  for (int depth = 0;
       depth < kMostAncestors && !next.empty() && !NamesShippedVariant(next);
       ++depth) {
    file = file.parent_path() / next;
    if (!Exists(file) || IsDirectory(file)) file += ".textproto";
    Reads(file);
    next = ParentNamedIn(file);
  }
  return *this;
}

// The shell alone knows what a command means, so every word of it and every
// quoted part is taken for a file.
void OutputGuard::ReadsWordsOf(const std::string& command) {
  Reads(command);
  const char* search_path = std::getenv("PATH");
  for (const char* separators : {"'\"", " \t'\"=;&|<>()"}) {
    for (const std::string_view word : absl::StrSplit(
             command, absl::ByAnyChar(separators), absl::SkipEmpty())) {
      Reads(word);
      for (const std::string_view directory :
           absl::StrSplit(search_path == nullptr ? "" : search_path, ':'))
        Reads(Path(directory) / word);
    }
  }
}

OutputGuard& OutputGuard::ReadsPlayer(const std::string& player,
                                      const std::vector<std::string>& options) {
  if (IsOutsideEngine(player)) {
    ReadsWordsOf(player.substr(player.find(':') + 1));
  } else {
    Reads(player);
  }
  for (const std::string& option : options)
    Reads(option.substr(option.find('=') + 1));
  return *this;
}

OutputGuard& OutputGuard::ReadsAddress(const std::string& address) {
  return address.starts_with('@') ? Reads(address.substr(1)) : *this;
}

OutputGuard& OutputGuard::UsesRun(const Path& directory) {
  if (!directory.empty()) runs_.push_back(Resolved(directory));
  return *this;
}

OutputGuard& OutputGuard::Writes(std::string flag, const Path& file) {
  if (!file.empty()) outputs_.push_back({std::move(flag), file, false});
  return *this;
}

OutputGuard& OutputGuard::WritesNet(std::string flag, const Path& file) {
  if (!file.empty()) outputs_.push_back({std::move(flag), file, true});
  return *this;
}

bool OutputGuard::IsRunData(const Path& place) const {
  for (Path part = place; part.has_relative_path(); part = part.parent_path()) {
    const Path root = part.parent_path();
    if (std::ranges::count(kRunParts, part.filename().string()) > 0 &&
        !IsResult(place, part) &&
        (std::ranges::count(runs_, root) > 0 || IsRun(root))) {
      return true;
    }
  }
  return false;
}

absl::Status OutputGuard::CheckWritable(const Output& output) const {
  const Path& file = output.file;
  const Path place = PlaceOf(file);
  const Path parent = place.parent_path();
  const auto holds_a_run = [&](const Path& directory) {
    return std::ranges::any_of(
        runs_, [&](const Path& run) { return IsWithin(run, directory); });
  };
  const bool in_open_directory =
      Exists(parent) ? IsDirectory(parent) && access(parent.c_str(), W_OK) == 0
                     : holds_a_run(parent);
  if (file.has_filename() && !IsDirectory(file) && !holds_a_run(place) &&
      (Exists(file) ? access(file.c_str(), W_OK) == 0 : in_open_directory)) {
    return absl::OkStatus();
  }
  return BadInput("cannot write ", file.string(),
                  "; name a file in a directory that exists");
}

absl::Status OutputGuard::CheckHarmless(const Output& output) const {
  const auto refusal = [&](const auto&... what) {
    return BadInput(output.flag, " ", output.file.string(), " would overwrite ",
                    what..., "; name another file");
  };
  for (const Path& input : inputs_) {
    if (Overwrites(output.file, input))
      return refusal(input.string(), ", which this command reads");
  }
  if (IsRunData(PlaceOf(output.file)) || IsRunData(Resolved(output.file)))
    return refusal("a run's data, or lie among it");
  const std::string_view kind = StoredKindOf(output.file);
  if (!kind.empty() && !(output.is_net && kind == "a net"))
    return refusal(kind);
  for (const Output& other : outputs_) {
    if (&other != &output && Overwrites(output.file, other.file)) {
      return BadUsage(absl::StrCat(output.file.string(), " is named twice, by ",
                                   output.flag, " and ", other.flag,
                                   "; give each its own file"));
    }
  }
  return absl::OkStatus();
}

absl::Status OutputGuard::Check() const {
  for (const Output& output : outputs_) {
    if (!IsPipeOrDevice(output.file)) RETURN_IF_ERROR(CheckHarmless(output));
    RETURN_IF_ERROR(CheckWritable(output));
  }
  return absl::OkStatus();
}

}  // namespace wildzero
