#include "trainer/store/checkpoints.h"

#include <vector>

#include "absl/strings/str_format.h"
#include "engine/messages/stored_message.h"

namespace wildzero {
namespace {

constexpr Envelope kCheckpointFile = {"WZCK", 1, "checkpoint"};
constexpr std::string_view kFolder = "checkpoints";
constexpr std::string_view kExtension = ".wzcheckpoint";

}  // namespace

std::vector<Path> ListCheckpoints(const Path& directory) {
  return ListDirectory(directory / kFolder, kExtension);
}

absl::StatusOr<proto::Checkpoint> ReadCheckpoint(const Path& path) {
  return ReadMessage<proto::Checkpoint>(path, kCheckpointFile);
}

absl::Status SaveCheckpoint(const Path& directory,
                            const proto::Checkpoint& checkpoint, size_t kept) {
  const Path folder = directory / kFolder;
  RETURN_IF_ERROR(MakeDirectories(folder));
  const std::string name =
      absl::StrFormat("%012d%s", checkpoint.steps(), kExtension);
  RETURN_IF_ERROR(WriteMessage(folder / name, kCheckpointFile, checkpoint));
  const std::vector<Path> saved = ListCheckpoints(directory);
  for (size_t i = 0; kept > 0 && i + kept < saved.size(); ++i)
    RemoveFile(saved[i]);
  for (const Path& leftover : ListDirectory(folder, ".staging"))
    RemoveFile(leftover);
  return absl::OkStatus();
}

absl::StatusOr<std::optional<proto::Checkpoint>> LoadCheckpoint(
    const Path& directory, Notices& notices) {
  const std::vector<Path> saved = ListCheckpoints(directory);
  absl::Status damage;
  for (auto path = saved.rbegin(); path != saved.rend(); ++path) {
    auto checkpoint = ReadCheckpoint(*path);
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
