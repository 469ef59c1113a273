#include "trainer/coordinator/stretch.h"

#include <cpuid.h>

#include <array>
#include <limits>

#include "absl/base/no_destructor.h"
#include "absl/hash/hash.h"
#include "absl/random/random.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "engine/nn/conv/device.h"
#include "engine/util/checksum.h"
#include "engine/util/file.h"
#include "engine/util/version.h"
#include "engine/variants/default_settings.h"
#include "google/protobuf/text_format.h"
#include "google/protobuf/util/message_differencer.h"

namespace wildzero {
namespace {

using google::protobuf::Message;

// These bound what clients can add to a record.
constexpr size_t kLargestProcess = 1024;
constexpr int kMostKinds = 100;
constexpr size_t kMostProcesses = 1000000;

std::string CpuName() {
  constexpr unsigned kFirstLeaf = 0x80000002;
  std::array<unsigned, 13> words = {};  // The last ends the string.
  for (unsigned i = 0; i < 3; ++i) {
    unsigned* part = &words[4 * i];
    __get_cpuid(kFirstLeaf + i, part, part + 1, part + 2, part + 3);
  }
  return std::string(
      absl::StripAsciiWhitespace(reinterpret_cast<const char*>(words.data())));
}

// The launcher and `package` leave it beside the program.
std::string Commit() {
  const Path program = ProgramPath();
  return std::string(absl::StripAsciiWhitespace(
      ReadFile(program.parent_path() / "wildzero.commit", 100).value_or("")));
}

// Sets each field that `given` lacks to its value in `used`.
void StateDefaults(const Message& given, const Message& used,
                   Message& defaults) {
  using google::protobuf::TextFormat;
  const google::protobuf::Reflection& fields = *given.GetReflection();
  for (int i = 0; i < given.GetDescriptor()->field_count(); ++i) {
    const auto* field = given.GetDescriptor()->field(i);
    if (field->message_type() != nullptr) {
      StateDefaults(fields.GetMessage(given, field),
                    fields.GetMessage(used, field),
                    *fields.MutableMessage(&defaults, field));
    } else if (!fields.HasField(given, field)) {
      std::string text;
      TextFormat::PrintFieldValueToString(used, field, -1, &text);
      TextFormat::ParseFieldValueFromString(text, field, &defaults);
    }
  }
}

proto::RunConfig DefaultsFor(const proto::RunConfig& given,
                             const proto::VariantRecord& variant) {
  proto::RunConfig used = given;
  *used.mutable_self_play() =
      WithVariantDefaults(given.self_play(), variant.variant());
  proto::RunConfig defaults;
  StateDefaults(given, used, defaults);
  return defaults;
}

void ClearWhatDiffers(const Message& other, Message& message) {
  for (int i = 0; i < message.GetDescriptor()->field_count(); ++i) {
    const auto* field = message.GetDescriptor()->field(i);
    if (!google::protobuf::util::MessageDifferencer().CompareWithFields(
            other, message, {field}, {field}))
      message.GetReflection()->ClearField(&message, field);
  }
}

// Those that hold for all of the run's variants.
proto::RunConfig SharedDefaults(const proto::RunRecord& record) {
  if (record.variants().empty()) return {};
  proto::RunConfig shared = DefaultsFor(record.config(), record.variants(0));
  for (const proto::VariantRecord& variant : record.variants()) {
    ClearWhatDiffers(DefaultsFor(record.config(), variant).self_play(),
                     *shared.mutable_self_play());
  }
  return shared;
}

}  // namespace

const std::string& BuildId() {
  static const absl::NoDestructor<std::string> kId([] {
    const absl::StatusOr<std::string> program =
        ReadFile(kThisProgram, std::numeric_limits<int64_t>::max());
    // A program that cannot be read is like no other.
    return program.ok() ? Sha256(*program)
                        : absl::StrCat(absl::Uniform<uint64_t>(absl::BitGen()));
  }());
  return *kId;
}

proto::Process ThisProcess(std::string_view role, int threads) {
  proto::Process process;
  process.set_role(role);
  process.set_version(kVersion);
  process.set_commit(Commit());
  process.set_program(BuildId());
  process.set_cpu(CpuName());
  process.set_device(CurrentDevice().name);
  process.set_threads(threads);
  return process;
}

StretchLog::StretchLog(proto::RunRecord& record, bool lockstep)
    : record_(record),
      seconds_before_(record.seconds_trained()),
      stretch_(*record.add_stretches()) {
  stretch_.set_unix_seconds(absl::ToUnixSeconds(absl::Now()));
  *stretch_.mutable_config() = record.config();
  *stretch_.mutable_defaults() = SharedDefaults(record);
  stretch_.set_lockstep(lockstep);
  Note("", ThisProcess("coordinator", 1));
}

void StretchLog::Note(std::string_view name, const proto::Process& process) {
  if (!process.has_role() || process.ByteSizeLong() > kLargestProcess ||
      noted_.size() == kMostProcesses ||
      !noted_.insert(absl::HashOf(process.role(), name)).second)
    return;
  proto::Process like = process;
  for (proto::Process& known : *stretch_.mutable_processes()) {
    like.set_count(known.count());
    if (like.SerializeAsString() != known.SerializeAsString()) continue;
    known.set_count(known.count() + 1);
    return;
  }
  like.set_count(1);
  if (stretch_.processes_size() < kMostKinds) *stretch_.add_processes() = like;
}

void StretchLog::Update() {
  stretch_.set_seconds_trained(record_.seconds_trained() - seconds_before_);
  int64_t positions = 0;
  for (const proto::VariantRecord& variant : record_.variants())
    positions += variant.counts().positions();
  stretch_.set_positions(positions);
}

}  // namespace wildzero
