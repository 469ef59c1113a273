#include "tools/cli/command.h"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <iostream>

#include "absl/strings/cord.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "engine/util/text.h"
#include "engine/util/threads.h"
#include "engine/util/version.h"
#include "tools/cli/console.h"

namespace wildzero {
namespace {

constexpr std::string_view kUsageMark = "wildzero/usage";
constexpr int kFailed = 1;
constexpr int kMisused = 2;
constexpr int64_t kMostThreads = 1024;

class Cli11Flags final : public Flags {
 public:
  explicit Cli11Flags(CLI::App& app) : app_(app) {}

  void Text(const std::string& name, std::string& target,
            const std::string& help, Need need) override {
    const auto store = [&target](const std::string& text) {
      target = text;
      return !text.empty();
    };
    Add(name, help, need, "some text", store)->default_str(target);
  }

  void List(const std::string& name, std::vector<std::string>& target,
            const std::string& help, Need need) override {
    // A flag takes one value each time that it is given.
    Finish(app_.add_option(Key(name), target, help), name, need)
        ->allow_extra_args(!name.starts_with('-'));
  }

  void Number(const std::string& name, int64_t& target, int64_t low,
              int64_t high, const std::string& help, Need need) override {
    const auto store = [&target, low, high](const std::string& text) {
      return absl::SimpleAtoi(text, &target) && target >= low && target <= high;
    };
    Add(name, help, need,
        absl::StrCat("a whole number from ", low, " to ", high), store)
        ->default_str(target >= low && need == kOptional ? absl::StrCat(target)
                                                         : "");
  }

  void Switch(const std::string& name, bool& target,
              const std::string& help) override {
    app_.add_flag(name, target, help);
  }

  void Time(absl::Duration& target, const std::string& help) override {
    Add("--time D", help, kOptional, "a duration such as 90s, 5m or 2h",
        [&target](const std::string& text) {
          return absl::ParseDuration(text, &target) &&
                 target > absl::ZeroDuration();
        });
  }

  void Seed(std::optional<uint64_t>& target) override {
    Add("--seed N", "Seeds all that is random; 1 by default", kOptional,
        "a whole number from 0", [&target](const std::string& text) {
          return absl::SimpleAtoi(text, &target.emplace());
        });
  }

 private:
  static std::string Key(const std::string& name) {
    return name.substr(0, name.find(' '));
  }

  static CLI::Option* Finish(CLI::Option* option, const std::string& name,
                             Need need) {
    const size_t space = name.find(' ');
    return option
        ->type_name(space == std::string::npos ? "" : name.substr(space + 1))
        ->required(need == kRequired);
  }

  CLI::Option* Add(const std::string& name, const std::string& help, Need need,
                   const std::string& wanted,
                   const std::function<bool(const std::string&)>& store) {
    const auto read = [=](const std::string& text) {
      if (!store(text)) {
        throw CLI::ValidationError(
            Key(name), absl::StrCat(Quote(text), " is not ", wanted));
      }
    };
    return Finish(app_.add_option_function<std::string>(Key(name), read, help),
                  name, need);
  }

  CLI::App& app_;
};

int Misused(std::string_view message, std::string_view command) {
  Warn(absl::StrCat(message, "; see `wildzero ", command,
                    command.empty() ? "" : " ", "--help`"));
  return kMisused;
}

// Names the first argument that `app` had no use for, if there is one.
std::string ExplainExtras(const CLI::App& app) {
  const std::vector<std::string> extras = app.remaining();
  if (extras.empty()) return "";
  if (!extras[0].starts_with('-'))
    return "unexpected argument " + Quote(extras[0]);
  std::vector<std::string> names;
  for (const CLI::Option* option : app.get_options()) {
    if (option->nonpositional()) names.push_back(option->get_name());
  }
  return absl::StrCat("unknown flag ", Quote(extras[0]),
                      SuggestName(extras[0], names));
}

int RunCommand(const CommandInfo& info, int argc, char** argv) {
  CLI::App app(info.summary, "wildzero " + info.name);
  app.footer("Example:\n  wildzero " + info.name + " " + info.example);
  app.get_formatter()->enable_footer_formatting(false);
  Cli11Flags flags(app);
  info.command->Declare(flags);
  try {
    app.parse(argc, argv);
  } catch (const CLI::CallForHelp&) {
    std::cout << app.help();
    return 0;
  } catch (const CLI::ParseError& error) {
    const std::string extras = ExplainExtras(app);
    return Misused(extras.empty() ? error.what() : extras, info.name);
  }
  absl::Status status = info.command->Run();
  if (!std::cout.flush())
    status.Update(absl::UnavailableError("cannot write the output"));
  if (IsBadUsage(status)) return Misused(status.message(), info.name);
  if (!status.ok() && !status.message().empty()) Warn(status.message());
  return status.ok() ? 0 : kFailed;
}

void ListCommands(const std::vector<CommandInfo>& commands, std::ostream& out) {
  out << "wildzero learns to play chess variants.\n\nUsage: wildzero COMMAND "
         "[--help]\n       wildzero --version\n\n";
  for (const CommandInfo& info : commands) {
    out << "  " << info.name << std::string(15 - info.name.size(), ' ')
        << info.summary << "\n";
  }
  out << "\nExample:\n  wildzero train three-check --time 5m\n";
}

}  // namespace

void Flags::Threads(int64_t& target) {
  target = AvailableCores();
  Number("--threads N", target, 1, kMostThreads, "Threads to compute on");
}

absl::Status BadUsage(std::string_view message) {
  absl::Status status = absl::InvalidArgumentError(message);
  status.SetPayload(kUsageMark, absl::Cord());
  return status;
}

bool IsBadUsage(const absl::Status& status) {
  return status.GetPayload(kUsageMark).has_value();
}

int Dispatch(std::vector<CommandInfo> commands, int argc, char** argv) {
  const std::string name = argc > 1 ? argv[1] : "";
  if (name.empty() || name == "--help" || name == "-h" || name == "help") {
    ListCommands(commands, name.empty() ? std::cerr : std::cout);
    return name.empty() ? kMisused : 0;
  }
  if (name == "--version") {
    std::cout << "wildzero " << kVersion << "\n";
    return 0;
  }
  // Some commands have two words.
  const std::string second = argc > 2 ? argv[2] : "";
  std::vector<std::string> names;
  std::string family;
  for (const CommandInfo& info : commands) {
    if (info.name == name) return RunCommand(info, argc - 1, argv + 1);
    if (info.name == name + " " + second)
      return RunCommand(info, argc - 2, argv + 2);
    if (info.name.starts_with(name + " ")) {
      absl::StrAppend(&family, info.summary, ". Example:\n  wildzero ",
                      info.name, " ", info.example, "\n");
    }
    names.push_back(info.name.substr(0, info.name.find(' ')));
  }
  if (!family.empty()) {
    const bool asked = second == "--help" || second == "-h";
    (asked ? std::cout : std::cerr) << family;
    return asked ? 0 : kMisused;
  }
  const std::string suggestion = SuggestName(name, names);
  Warn(absl::StrCat(
      "unknown command ", Quote(name),
      suggestion.empty() ? "; see `wildzero --help`" : suggestion));
  return kMisused;
}

}  // namespace wildzero
