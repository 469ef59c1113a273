// Keeps a command's outputs off its inputs, runs' data and one another.
#pragma once

#include <string>
#include <vector>

#include "absl/status/status.h"
#include "engine/util/file.h"

namespace wildzero {

struct PositionFlags;
struct RunFlags;
struct SecurityFlags;

// A command that writes a file names all that it reads and writes, and calls
// Check() before it does any work. An empty name is a flag that was not given.
class OutputGuard {
 public:
  OutputGuard& Reads(const Path& file);
  OutputGuard& Reads(const PositionFlags& flags);
  OutputGuard& Reads(const RunFlags& flags);
  OutputGuard& Reads(const SecurityFlags& flags);
  // If `name` is a file: that, and the files that it inherits from.
  OutputGuard& ReadsVariant(const std::string& name);
  // A net, or the files that an engine's command and `options` name.
  OutputGuard& ReadsPlayer(const std::string& player,
                           const std::vector<std::string>& options = {});
  // HOST:PORT, or @FILE.
  OutputGuard& ReadsAddress(const std::string& address);
  // The command makes this run if it is missing. Runs that exist are found
  // without being named.
  OutputGuard& UsesRun(const Path& directory);

  OutputGuard& Writes(std::string flag, const Path& file);
  // Only a net may replace a net.
  OutputGuard& WritesNet(std::string flag, const Path& file);

  // Also fails if an output could not be written later.
  absl::Status Check() const;

 private:
  struct Output {
    std::string flag;
    Path file;
    bool is_net;
  };

  void ReadsWordsOf(const std::string& command);
  absl::Status CheckWritable(const Output& output) const;
  absl::Status CheckHarmless(const Output& output) const;
  bool IsRunData(const Path& place) const;

  std::vector<Path> inputs_ = {kThisProgram};
  std::vector<Path> runs_;  // Resolved.
  std::vector<Output> outputs_;
};

}  // namespace wildzero
