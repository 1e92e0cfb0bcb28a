// The command line of every program: CLI11 behind a small interface, so that help, errors and exit
// statuses are alike everywhere and only one file pays for compiling it.

#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/time/time.h"

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}

namespace ice {

// Checks and stores a value. An error's message is shown after the option's name.
using ValueReader = std::function<absl::Status(absl::string_view)>;

// Digits only, from `least` to `most`.
absl::StatusOr<uint64_t> ParseWholeNumber(absl::string_view text, uint64_t least, uint64_t most);

// A positive time: seconds, such as "2.5", or with units, such as "30s", "5m" and "1h30m".
absl::StatusOr<absl::Duration> ParseTime(absl::string_view text);

// Readers for the usual kinds of value. A target may be a std::optional.
template <typename Target>
ValueReader StoreText(Target& target) {
  return [&target](absl::string_view text) {
    target = std::string(text);
    return absl::OkStatus();
  };
}

// `parse` takes the text and returns an absl::StatusOr.
template <typename Target, typename Parser>
ValueReader StoreParsed(Target& target, Parser parse) {
  return [&target, parse](absl::string_view text) {
    const auto value = parse(text);
    if (value.ok()) target = *value;
    return value.status();
  };
}

template <typename Target>
ValueReader StoreNumber(Target& target, uint64_t least, uint64_t most) {
  return StoreParsed(target,
                     [=](absl::string_view text) { return ParseWholeNumber(text, least, most); });
}

// A handle on a program or one of its subcommands. Targets must outlive parsing. When an option is
// given twice, the last value counts.
class Command {
 public:
  explicit Command(CLI::App& app) : app_(&app) {}

  Command AddSubcommand(const std::string& name, const std::string& help);

  // AddFlag("--stats", ...).
  void AddFlag(const std::string& name, const std::string& help, bool& target);

  // AddOption("--seed", "N", ...), or "-j,--threads" for two names. With a `value_name` in
  // brackets, such as "[HOST:PORT]", the value may be left out, and the reader gets an empty one.
  void AddOption(const std::string& name, const std::string& value_name, const std::string& help,
                 ValueReader reader);

  // AddArgument("START", ...). One in brackets, such as "[MOVES]", may be left out.
  void AddArgument(const std::string& name, const std::string& help, ValueReader reader);

  // The last argument, which may be given any number of times.
  void AddArguments(const std::string& name, const std::string& help,
                    std::vector<std::string>& target);

  // Leaves out of the help an option that is accepted but does nothing for this command.
  void Hide(const std::string& name);

  // Help lists the options that are added from now on under `heading`.
  void BeginGroup(const std::string& heading);

  // Text for the end of the help.
  void SetFooter(const std::string& text);

  // After parsing: whether this subcommand was named, and whether it was given an option.
  bool Chosen() const;
  bool Given(const std::string& name) const;

 private:
  CLI::App* app_;
};

// Comes with --help and --version, and with `help [COMMAND]` if there are subcommands. Options may
// stand before the command that they belong to. A mistyped word is named, with the nearest right
// one.
class CommandLine {
 public:
  CommandLine(const std::string& program, const std::string& description);
  ~CommandLine();

  Command root() { return Command(*app_); }

  // Nothing when the program should go on. Otherwise the help, the version or a usage error has
  // been printed, and this is the exit status.
  std::optional<int> Parse(int argc, const char* const* argv);

  // Prints a usage error that only the program can detect, and returns the exit status.
  int RefuseUsage(absl::string_view problem) const;

 private:
  std::unique_ptr<CLI::App> app_;
};

}  // namespace ice
