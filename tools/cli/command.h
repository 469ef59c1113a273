// What a subcommand is, and how it declares its flags.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/time/time.h"

namespace wildzero {

// Keeps CLI11, which is slow to compile, in one file. A name such as "--time D"
// is a flag and what it takes; one such as "VARIANT" is a positional argument.
// The targets hold the defaults.
class Flags {
 public:
  enum Need : uint8_t { kOptional, kRequired };

  virtual ~Flags() = default;

  virtual void Text(const std::string& name, std::string& target,
                    const std::string& help, Need need = kOptional) = 0;
  virtual void List(const std::string& name, std::vector<std::string>& target,
                    const std::string& help, Need need = kOptional) = 0;
  virtual void Number(const std::string& name, int64_t& target, int64_t low,
                      int64_t high, const std::string& help,
                      Need need = kOptional) = 0;
  virtual void Switch(const std::string& name, bool& target,
                      const std::string& help) = 0;
  virtual void Time(absl::Duration& target, const std::string& help) = 0;
  virtual void Seed(std::optional<uint64_t>& target) = 0;

  // Sets `target` to the cores available, as its default.
  void Threads(int64_t& target);
  void Json(bool& target) {
    Switch("--json", target, "Print JSON, and nothing else");
  }
};

class Command {
 public:
  virtual ~Command() = default;
  virtual void Declare(Flags& flags) = 0;
  virtual absl::Status Run() = 0;
};

struct CommandInfo {
  std::string name;
  std::string summary;
  std::string example;
  std::unique_ptr<Command> command;
};

template <typename T>
CommandInfo Describe(std::string name, std::string summary,
                     std::string example) {
  return {std::move(name), std::move(summary), std::move(example),
          std::make_unique<T>()};
}

// An error that is about how the command was called, and exits with 2.
absl::Status BadUsage(std::string_view message);
bool IsBadUsage(const absl::Status& status);

// Parses the arguments, runs the command that they name, and returns the exit
// status.
int Dispatch(std::vector<CommandInfo> commands, int argc, char** argv);

}  // namespace wildzero
