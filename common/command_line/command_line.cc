#include "common/command_line/command_line.h"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "common/base/exit_status.h"
#include "common/base/output.h"

namespace ice {
namespace {

// Wide enough for the longest option with its value.
constexpr size_t kHelpIndent = 30;

std::function<void(const std::string&)> Throwing(std::string name, ValueReader reader) {
  return [name = std::move(name), reader = std::move(reader)](const std::string& value) {
    const absl::Status status = reader(value);
    if (!status.ok()) throw CLI::ValidationError(name, std::string(status.message()));
  };
}

int PrintRequested(const std::string& text) { return static_cast<int>(ExitStatusFor(Print(text))); }

}  // namespace

absl::StatusOr<uint64_t> ParseWholeNumber(absl::string_view text, uint64_t least, uint64_t most) {
  uint64_t number = 0;
  if (std::ranges::all_of(text, absl::ascii_isdigit) && absl::SimpleAtoi(text, &number) &&
      number >= least && number <= most) {
    return number;
  }
  return absl::InvalidArgumentError(
      absl::StrCat("'", text, "' is not a whole number from ", least, " to ", most));
}

Command Command::AddSubcommand(const std::string& name, const std::string& help) {
  CLI::App* subcommand = app_->add_subcommand(name, help);
  subcommand->group("Commands")->footer("")->option_defaults()->group("Options");
  return Command(*subcommand);
}

void Command::AddFlag(const std::string& name, const std::string& help, bool& target) {
  app_->add_flag_callback(name, [&target] { target = true; }, help);
}

void Command::AddOption(const std::string& name, const std::string& value_name,
                        const std::string& help, ValueReader reader) {
  CLI::Option* option =
      app_->add_option_function<std::string>(name, Throwing(name, std::move(reader)), help);
  option->type_name(value_name);
  if (value_name.starts_with('[')) option->expected(0, 1);
  option->take_last();
}

void Command::AddArgument(const std::string& name, const std::string& help, ValueReader reader) {
  const std::string bare(absl::StripSuffix(absl::StripPrefix(name, "["), "]"));
  app_->add_option_function<std::string>(bare, Throwing(bare, std::move(reader)), help)
      ->type_name("")
      ->required(bare == name);
}

void Command::BeginGroup(const std::string& heading) { app_->option_defaults()->group(heading); }

void Command::SetFooter(const std::string& text) { app_->footer(text); }

bool Command::Chosen() const { return app_->parsed(); }

bool Command::Given(const std::string& name) const { return app_->count(name) > 0; }

CommandLine::CommandLine(const std::string& program, const std::string& description)
    : app_(std::make_unique<CLI::App>(description, program)) {
  app_->set_help_flag("-h,--help", "Print this help");
  app_->set_version_flag("--version", program + " " ICE_VERSION, "Print the version");
  app_->require_subcommand(0, 1);
  const auto formatter = app_->get_formatter();
  formatter->column_width(kHelpIndent);
  formatter->label("Positionals", "Arguments");
  formatter->label("SUBCOMMAND", "COMMAND");
  formatter->label("REQUIRED", "");
}

CommandLine::~CommandLine() = default;

std::optional<int> CommandLine::Parse(int argc, const char* const* argv) {
  try {
    app_->parse(argc, argv);
  } catch (const CLI::CallForVersion& version) {
    return PrintRequested(absl::StrCat(version.what(), "\n"));
  } catch (const CLI::CallForHelp&) {
    return PrintRequested(app_->help());
  } catch (const CLI::ParseError& error) {
    return RefuseUsage(error.what());
  }
  // An option may stand before a command, but only one that the command takes too.
  for (const CLI::App* chosen : app_->get_subcommands()) {
    for (const CLI::Option* option : app_->parse_order()) {
      if (option->nonpositional() && chosen->get_option_no_throw(option->get_name()) == nullptr) {
        return RefuseUsage(
            absl::StrCat(option->get_name(), " is not an option of ", chosen->get_name()));
      }
    }
  }
  return std::nullopt;
}

int CommandLine::RefuseUsage(absl::string_view problem) const {
  std::string command = app_->get_name();
  for (const CLI::App* chosen : app_->get_subcommands()) command += " " + chosen->get_name();
  PrintToStderr(absl::StrCat(app_->get_name(), ": ", problem, "\nTry '", command, " --help'.\n"));
  return static_cast<int>(ExitStatus::kBadInput);
}

}  // namespace ice
