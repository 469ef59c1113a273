#include "trainer/store/run_record.h"

#include "absl/strings/str_format.h"
#include "engine/messages/stored_message.h"
#include "engine/nn/net.h"
#include "engine/variants/rules_compiler.h"

namespace wildzero {
namespace {

constexpr Envelope kRunFile = {"WZRN", 1, "run record"};
constexpr std::string_view kRunFileName = "coordinator/run.wzrun";
constexpr std::string_view kNetFolder = "coordinator/nets";

}  // namespace

bool HasRunRecord(const Path& run) { return Exists(run / kRunFileName); }

absl::StatusOr<proto::RunRecord> ReadRunRecord(const Path& run) {
  if (!HasRunRecord(run)) {
    return absl::NotFoundError(run.string() +
                               " holds no run; `wildzero train` makes one");
  }
  return ReadMessage<proto::RunRecord>(run / kRunFileName, kRunFile);
}

absl::Status WriteRunRecord(const Path& run, const proto::RunRecord& record) {
  return WriteMessage(run / kRunFileName, kRunFile, record);
}

Path KeptNetFile(const Path& run, std::string_view variant, int number) {
  return run / kNetFolder /
         absl::StrFormat("%s-%04d%s", variant, number, kNetExtension);
}

absl::StatusOr<proto::VariantRecord> ReadTrainedVariant(
    const Path& run, const Variant& variant) {
  ASSIGN_OR_RETURN(const proto::RunRecord record, ReadRunRecord(run));
  const proto::VariantRecord* found = nullptr;
  std::string names;
  for (const proto::VariantRecord& stored : record.variants()) {
    absl::StrAppend(&names, names.empty() ? "" : ", ", stored.variant().name());
    if (Fingerprint(stored.variant()) != variant.fingerprint()) continue;
    if (found == nullptr || stored.variant().name() == variant.name())
      found = &stored;
  }
  if (found == nullptr) {
    return BadInput(run.string(), " has nets for ", names,
                    ", but none for the rules of ", variant.name());
  }
  if (found->best() < 1 || found->best() > found->nets_size())
    return BadInput(run.string(), " has no net yet; train it for longer");
  return *found;
}

}  // namespace wildzero
