#include "tools/lab/provenance.h"

#include <unistd.h>

#include <algorithm>
#include <array>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "engine/messages/textproto.h"
#include "engine/util/status.h"
#include "engine/variants/rules_compiler.h"
#include "trainer/store/run_directory.h"

namespace wildzero {
namespace {

constexpr size_t kLongestHash = 256;

Path InitialNetFile(const RunPlan& plan) {
  return plan.directory / "lab" / (plan.variants[0]->name() + ".init");
}

// The seed counts only in lockstep; without that, no seed gives the same net
// twice.
std::string TrainingText(const proto::RunConfig& config, bool lockstep) {
  return absl::StrCat(CanonicalText(TrainingSettings(config)), "\n",
                      lockstep ? config.seed() : 0);
}

bool HaveOneStart(const proto::Variant& a, const proto::Variant& b) {
  return CanonicalText(a.start()) == CanonicalText(b.start());
}

// The trainer's record has the start of the run's first games. The
// coordinator's may have been overwritten with a later one.
bool BeganFromOwnStart(const RunDirectory& run, const Variant& variant) {
  const absl::StatusOr<proto::TrainerRecord> record =
      ReadTrainerRecord(run.Trainers() / variant.name());
  return !record.ok() || HaveOneStart(record->variant(), variant.spec());
}

}  // namespace

std::string HostName() {
  std::array<char, 256> name{};
  return gethostname(name.data(), name.size() - 1) == 0 ? name.data() : "";
}

proto::RunConfig TrainingSettings(proto::RunConfig config) {
  config.clear_search();
  config.clear_storage();
  config.clear_seed();
  return config;
}

std::string SettingsText(const google::protobuf::Message& settings) {
  std::string text =
      absl::StrReplaceAll(CanonicalText(settings), {{" }", "}"}});
  absl::StripAsciiWhitespace(&text);
  return text.empty() ? "the defaults" : text;
}

std::string RecipeOf(const RunPlan& plan, const std::string& initial) {
  const Variant& variant = *plan.variants[0];
  return absl::StrCat(variant.name(), "\n", variant.fingerprint(), "\n",
                      CanonicalText(variant.spec().start()), "\n",
                      TrainingText(plan.changes, plan.lockstep), "\n", initial);
}

bool IsSameGame(const proto::Variant& stored, const Variant& variant) {
  return Fingerprint(stored) == variant.fingerprint() &&
         HaveOneStart(stored, variant.spec());
}

absl::StatusOr<std::string> MismatchOf(const RunPlan& plan,
                                       const std::string& initial) {
  const RunDirectory run(plan.directory);
  if (!run.HasRecord()) return "";
  ASSIGN_OR_RETURN(const proto::RunRecord record, run.ReadRecord());
  const Variant& variant = *plan.variants[0];
  for (const proto::VariantRecord& stored : record.variants()) {
    if (stored.variant().name() != variant.name()) continue;
    if (Fingerprint(stored.variant()) != variant.fingerprint())
      return "other rules";
    if (!HaveOneStart(stored.variant(), variant.spec()) ||
        !BeganFromOwnStart(run, variant))
      return "another start";
    if (!initial.empty() && initial != ReadInitialNet(plan))
      return "another first net";
  }
  proto::RunConfig asked = record.config();
  asked.MergeFrom(plan.changes);
  return TrainingText(asked, plan.lockstep) ==
                 TrainingText(record.config(), plan.lockstep)
             ? ""
             : "other settings";
}

absl::Status WriteInitialNet(const RunPlan& plan, const std::string& initial) {
  if (!initial.empty())
    return WriteFileAtomically(InitialNetFile(plan), initial);
  RemoveFile(InitialNetFile(plan));
  return absl::OkStatus();
}

std::string ReadInitialNet(const RunPlan& plan) {
  return ReadFile(InitialNetFile(plan), kLongestHash).value_or("");
}

}  // namespace wildzero
