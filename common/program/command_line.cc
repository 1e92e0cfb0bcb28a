#include "common/program/command_line.h"

#include <unistd.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "common/base/exit_status.h"
#include "common/base/output.h"
#include "common/program/nearest_word.h"
#include "common/program/report.h"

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

using Words = std::vector<std::string>;

bool LooksLikeOption(const std::string& word) {
  return word.size() > 1 && word[0] == '-' && !absl::ascii_isdigit(word[1]);
}

Words CommandsOf(const CLI::App& app) {
  Words names;
  for (const CLI::App* command : app.get_subcommands({})) names.push_back(command->get_name());
  return names;
}

Words ListedOptionsOf(const CLI::App& app) {
  Words names;
  for (const CLI::Option* option : app.get_options()) {
    if (option->nonpositional() && !option->get_group().empty()) {
      names.push_back(option->get_name());
    }
  }
  return names;
}

std::string Suggestion(const std::string& typed, const Words& words) {
  const std::string nearest = NearestWord(typed, words);
  return nearest.empty() ? "" : absl::StrCat("; did you mean ", nearest, "?");
}

// The first word that is neither an option of `app` nor the value of one.
Words::iterator FirstArgument(const CLI::App& app, Words& words) {
  for (auto word = words.begin(); word != words.end() && *word != "--"; ++word) {
    if (!LooksLikeOption(*word)) return word;
    const CLI::Option* option = app.get_option_no_throw(*word);
    if (option != nullptr && option->get_items_expected_min() > 0 && ++word == words.end()) break;
  }
  return words.end();
}

// Moves the command to the front, and turns `help COMMAND` into `COMMAND --help`. A word in any
// other place is an argument, even if a command has that name.
absl::Status PutCommandFirst(CLI::App& app, Words& words) {
  const Words commands = CommandsOf(app);
  auto first = FirstArgument(app, words);
  const bool wants_help = first != words.end() && *first == "help";
  if (wants_help) {
    *first = "--help";
    first = FirstArgument(app, words);
  }
  if (first == words.end()) return absl::OkStatus();
  if (std::ranges::count(commands, *first) > 0) {
    std::rotate(words.begin(), first, first + 1);
    return absl::OkStatus();
  }
  const std::string suggestion = Suggestion(*first, commands);
  const auto is_argument = [](const CLI::Option* option) { return option->get_positional(); };
  if (wants_help || std::ranges::none_of(app.get_options(), is_argument)) {
    return absl::InvalidArgumentError(absl::StrCat("'", *first, "' is not a command", suggestion));
  }
  if (!suggestion.empty() && access(first->c_str(), F_OK) != 0) {
    return absl::InvalidArgumentError(
        absl::StrCat("'", *first, "' is neither a command nor a file", suggestion));
  }
  for (const std::string& command : commands) app.get_subcommand(command)->disabled();
  return absl::OkStatus();
}

// An unknown option comes first, because its value is then taken for an argument.
std::optional<std::string> UnknownOption(const CLI::App& app) {
  const std::vector<CLI::App*> chosen = app.get_subcommands();
  const CLI::App& command = chosen.empty() ? app : *chosen.front();
  for (const std::string& word : app.remaining(true)) {
    if (word == "--") break;
    if (!LooksLikeOption(word)) continue;
    const std::string name = word.substr(0, word.find('='));
    return absl::StrCat(name, " is not an option of ", command.get_name(),
                        Suggestion(name, ListedOptionsOf(command)));
  }
  return std::nullopt;
}

}  // namespace

absl::StatusOr<absl::Duration> ParseTime(absl::string_view text) {
  absl::Duration time;
  if (double seconds = 0; absl::SimpleAtod(text, &seconds)) {
    if (std::isfinite(seconds) && seconds > 0) return absl::Seconds(seconds);
  } else if (absl::ParseDuration(text, &time) && time > absl::ZeroDuration()) {
    return time;
  }
  return absl::InvalidArgumentError(
      absl::StrCat("'", text, "' is not a positive time such as 2.5, 30s, 5m or 2h"));
}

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
  const std::string long_name = name.substr(name.find(',') + 1);
  CLI::Option* option =
      app_->add_option_function<std::string>(name, Throwing(long_name, std::move(reader)), help);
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

void Command::AddArguments(const std::string& name, const std::string& help,
                           std::vector<std::string>& target) {
  const auto store = [&target](const CLI::results_t& values) {
    target = values;
    return true;
  };
  app_->add_option(name, CLI::callback_t(store), help)->expected(1, -1)->allow_extra_args();
}

void Command::Hide(const std::string& name) { app_->get_option(name)->group(""); }

void Command::BeginGroup(const std::string& heading) { app_->option_defaults()->group(heading); }

void Command::SetFooter(const std::string& text) { app_->footer(text); }

bool Command::Chosen() const { return app_->parsed(); }

bool Command::Given(const std::string& name) const { return app_->count(name) > 0; }

CommandLine::CommandLine(const std::string& program, const std::string& description)
    : app_(std::make_unique<CLI::App>(description, program)) {
  app_->set_help_flag("-h,--help", "Print this help");
  app_->set_version_flag("--version", program + " " ICE_VERSION, "Print the version");
  app_->require_subcommand(0, 1);
  app_->allow_extras();
  const auto formatter = app_->get_formatter();
  formatter->column_width(kHelpIndent);
  formatter->label("Positionals", "Arguments");
  formatter->label("SUBCOMMAND", "COMMAND");
  formatter->label("REQUIRED", "");
}

CommandLine::~CommandLine() = default;

std::optional<int> CommandLine::Parse(int argc, const char* const* argv) {
  Words words(argv + std::min(argc, 1), argv + argc);
  if (!CommandsOf(*app_).empty()) {
    root().AddSubcommand("help", "Describe a command");
    const absl::Status ordered = PutCommandFirst(*app_, words);
    if (!ordered.ok()) return RefuseUsage(ordered.message());
  }
  try {
    app_->parse(Words(words.rbegin(), words.rend()));
  } catch (const CLI::CallForVersion& version) {
    return Report(app_->get_name(), Print(absl::StrCat(version.what(), "\n")));
  } catch (const CLI::CallForHelp&) {
    return Report(app_->get_name(), Print(app_->help()));
  } catch (const CLI::ParseError& error) {
    return RefuseUsage(UnknownOption(*app_).value_or(error.what()));
  }
  if (const std::optional<std::string> unknown = UnknownOption(*app_)) return RefuseUsage(*unknown);
  Words extra = app_->remaining(true);
  std::erase(extra, "--");
  if (extra.empty()) return std::nullopt;
  return RefuseUsage(absl::StrCat("too many arguments: ", absl::StrJoin(extra, " ")));
}

int CommandLine::RefuseUsage(absl::string_view problem) const {
  std::string command = app_->get_name();
  for (const CLI::App* chosen : app_->get_subcommands()) command += " " + chosen->get_name();
  PrintToStderr(absl::StrCat(app_->get_name(), ": ", problem, "\nTry '", command, " --help'.\n"));
  return static_cast<int>(ExitStatus::kBadInput);
}

}  // namespace ice
