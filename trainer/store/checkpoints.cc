#include "trainer/store/checkpoints.h"

#include <vector>

#include "absl/strings/str_format.h"
#include "engine/util/stored_message.h"

namespace wildzero {
namespace {

constexpr Envelope kCheckpointFile = {"WZCK", 1, "checkpoint"};
constexpr std::string_view kFolder = "checkpoints";
constexpr std::string_view kExtension = ".wzcheckpoint";
constexpr size_t kKept = 2;

}  // namespace

absl::Status SaveCheckpoint(const Path& directory,
                            const proto::Checkpoint& checkpoint) {
  const Path folder = directory / kFolder;
  RETURN_IF_ERROR(MakeDirectories(folder));
  const std::string name =
      absl::StrFormat("%012d%s", checkpoint.steps(), kExtension);
  RETURN_IF_ERROR(WriteMessage(folder / name, kCheckpointFile, checkpoint));
  const std::vector<Path> saved = ListDirectory(folder, kExtension);
  for (size_t i = 0; i + kKept < saved.size(); ++i) RemoveFile(saved[i]);
  for (const Path& leftover : ListDirectory(folder, ".staging"))
    RemoveFile(leftover);
  return absl::OkStatus();
}

absl::StatusOr<std::optional<proto::Checkpoint>> LoadCheckpoint(
    const Path& directory, Notices& notices) {
  const std::vector<Path> saved =
      ListDirectory(directory / kFolder, kExtension);
  absl::Status damage;
  for (auto path = saved.rbegin(); path != saved.rend(); ++path) {
    auto checkpoint = ReadMessage<proto::Checkpoint>(*path, kCheckpointFile);
    if (absl::IsDataLoss(checkpoint.status())) {
      damage.Update(checkpoint.status());
      continue;
    }
    RETURN_IF_ERROR(checkpoint.status());
    for (auto newer = saved.rbegin(); newer != path; ++newer) {
      std::error_code ignored;
      std::filesystem::rename(*newer, Path(*newer) += ".damaged", ignored);
      notices.Say(
          "checkpoint",
          newer->string() + " is damaged; resuming from the one before");
    }
    return *std::move(checkpoint);
  }
  RETURN_IF_ERROR(damage);
  return std::nullopt;
}

}  // namespace wildzero
