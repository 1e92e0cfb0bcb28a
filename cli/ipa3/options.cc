#include "cli/ipa3/options.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "cli/grade/grade.h"
#include "common/base/status_macros.h"
#include "common/polyomino/piece/compositions.h"
#include "common/program/cluster_options.h"
#include "common/program/command_line.h"

namespace ice::polyomino {
namespace {

// Each in the order of its enumeration.
constexpr std::array kVerbNames = {"partition", "validate", "distinct",
                                   "generate",  "count",    "verify"};
constexpr std::array kKindNames = {"blokus", "free", "one-sided", "fixed"};
constexpr std::array kClassNames = {"none",      "axis",           "diagonal",     "half-turn",
                                    "both-axes", "both-diagonals", "quarter-turn", "all"};
constexpr std::array kFormatNames = {"bits", "art", "svg"};

// What count takes for a kind.
constexpr std::array kCountedKindNames = {"blokus", "free", "one-sided", "fixed", "all"};
constexpr int kEveryKind = kKindNames.size();

constexpr int kStages = 4;

// The options that mean something only together.
struct PieceChoice {
  std::optional<int> kind;  // A place in kCountedKindNames.
  std::optional<SymmetryClass> symmetry;
};

template <typename Enum, typename Target>
ValueReader StoreChoice(Target& target, std::span<const char* const> names) {
  return [&target, names](absl::string_view text) {
    const auto found = std::ranges::find(names, text);
    if (found == names.end()) {
      return absl::InvalidArgumentError(
          absl::StrCat("'", text, "' is not one of ", absl::StrJoin(names, ", ")));
    }
    target = static_cast<Enum>(found - names.begin());
    return absl::OkStatus();
  };
}

ValueReader StoreSlice(Slice& slice) {
  return [&slice](absl::string_view text) -> absl::Status {
    const std::vector<absl::string_view> numbers = absl::StrSplit(text, '/');
    if (numbers.size() != 2) {
      return absl::InvalidArgumentError(absl::StrCat("'", text, "' is not a part such as 2/8"));
    }
    ICE_ASSIGN_OR_RETURN(slice.count, ParseWholeNumber(numbers[1], 1, Slice::kMaxCount));
    ICE_ASSIGN_OR_RETURN(slice.number, ParseWholeNumber(numbers[0], 1, slice.count));
    return absl::OkStatus();
  };
}

ValueReader StoreSizes(Options& options) {
  return [&options](absl::string_view text) -> absl::Status {
    const std::vector<absl::string_view> ends = absl::StrSplit(text, absl::MaxSplits("..", 1));
    options.range = ends.size() > 1;
    ICE_ASSIGN_OR_RETURN(options.query.smallest,
                         ParseWholeNumber(ends.front(), 1, kMaxCountedSize));
    ICE_ASSIGN_OR_RETURN(options.query.size,
                         ParseWholeNumber(ends.back(), options.query.smallest, kMaxCountedSize));
    return absl::OkStatus();
  };
}

void AddEnumerationOptions(Command command, Options& options, PieceChoice& choice) {
  command.AddOption("--symmetry", "CLASS",
                    absl::StrCat("Only the free pieces with just these symmetries: ",
                                 absl::StrJoin(kClassNames, ", ")),
                    StoreChoice<SymmetryClass>(choice.symmetry, kClassNames));
  command.AddFlag("--no-holes", "Leave out pieces that enclose an empty cell",
                  options.query.no_holes);
  command.AddOption("--part", "I/N", "Do slice I of N; the slices add up to the whole",
                    StoreSlice(options.slice));
  options.checkpoint.AddTo(command);
  options.limits.AddThreads(command);
  options.limits.AddTimeLimit(command);
  command.AddFlag("--stats", "Say on standard error what was done", options.stats);
  command.AddFlag("--progress", "Show progress even when not on a terminal", options.progress);
  AddClusterOptions(command, options.cluster);
}

void AddVerifyOptions(Command verify, Options& options) {
  verify.AddArgument("N", absl::StrCat("The squares in a piece, from 1 to ", kMaxSize),
                     StoreNumber(options.query.size, 1, kMaxSize));
  verify.AddArguments("FILE", "The lists to grade (default: standard input)", options.lists);
  verify.AddOption("--kind", "KIND", "blokus (the default), free, one-sided or fixed",
                   StoreChoice<Kind>(options.query.kind, kKindNames));
  verify.AddFlag("--json", "Print the grades as JSON", options.json);
  options.limits.AddThreads(verify);
  options.limits.AddTimeLimit(verify);
  options.limits.AddMemoryLimit(verify);
}

// Returns the commands in the order of Verb.
std::vector<Command> AddCommands(Command root, Options& options, PieceChoice& choice) {
  std::vector<Command> commands;
  const auto add = [&](const std::string& help) {
    return commands.emplace_back(root.AddSubcommand(kVerbNames[commands.size()], help));
  };
  const std::string file_help = "One piece a line, as 0s and 1s; - is standard input";

  add("Stage 1: print each ordered sum that makes N")
      .AddArgument("N", absl::StrCat("From 1 to ", kMaxComposed),
                   StoreNumber(options.total, 1, kMaxComposed));

  Command validate = add("Stage 2: count a file's valid and invalid pieces");
  validate.AddArgument("FILE", file_help, StoreText(options.file));
  validate.AddFlag("--explain", "Say on standard error why each line is invalid", options.explain);

  Command distinct = add("Stage 3: count a file's distinct pieces");
  distinct.AddArgument("FILE", file_help, StoreText(options.file));
  distinct.AddFlag("--explain", "Say on standard error which lines repeat which", options.explain);

  Command generate = add("Stage 4: print every piece of N squares");
  generate.AddArgument("N", absl::StrCat("The squares in a piece, from 1 to ", kMaxSize),
                       StoreNumber(options.query.size, 1, kMaxSize));
  generate.AddOption("--kind", "KIND", "blokus (the default), free, one-sided or fixed",
                     StoreChoice<int>(choice.kind, kKindNames));
  generate.AddOption("--format", "FORMAT", "bits (the default), art or svg",
                     StoreChoice<Format>(options.format, kFormatNames));
  AddEnumerationOptions(generate, options, choice);

  Command count = add("Count the pieces of N squares, or of each size from A to B");
  count.AddArgument(
      "N", absl::StrCat("The squares in a piece, from 1 to ", kMaxCountedSize, ", or A..B"),
      StoreSizes(options));
  count.AddOption("--kind", "KIND",
                  "blokus (the default), free, one-sided, fixed, or all for a table of every kind "
                  "and class",
                  StoreChoice<int>(choice.kind, kCountedKindNames));
  AddEnumerationOptions(count, options, choice);
  options.limits.AddMemoryLimit(count);
  count.AddOption("--spill", "DIR", "Let the count go on in this folder when memory is full",
                  StoreFolder(options.spill_folder));

  AddVerifyOptions(add("Grade lists of the pieces of N squares, as stage 4 prints them"), options);
  return commands;
}

std::vector<NamedColumn> ColumnsOf(const PieceChoice& choice) {
  std::vector<NamedColumn> columns;
  for (int kind = 0; kind < kEveryKind && !choice.symmetry; ++kind) {
    if (choice.kind.value_or(0) != kind && choice.kind != kEveryKind) continue;
    columns.push_back({kKindNames[kind], ColumnOf(static_cast<Kind>(kind))});
  }
  for (int i = 0; i < kSymmetryClasses; ++i) {
    const auto symmetry = static_cast<SymmetryClass>(i);
    if (choice.symmetry != symmetry && choice.kind != kEveryKind) continue;
    columns.push_back({kClassNames[i], ColumnOf(symmetry)});
  }
  return columns;
}

// Completes the query of generate or count. An error is one of usage.
absl::Status Apply(const PieceChoice& choice, Options& options) {
  constexpr int kFree = static_cast<int>(Kind::kFree);
  if (choice.symmetry && choice.kind.value_or(kFree) != kFree) {
    return absl::InvalidArgumentError("--symmetry is for --kind free");
  }
  Query& query = options.query;
  if (options.verb == Verb::kGenerate) {
    query.goal = Goal::kList;
    query.kind = static_cast<Kind>(choice.kind.value_or(choice.symmetry ? kFree : 0));
    query.symmetry = choice.symmetry;
    if (options.checkpoint.folder && options.format == Format::kSvg) {
      return absl::InvalidArgumentError("--checkpoint cannot resume an SVG sheet");
    }
    return absl::OkStatus();
  }
  options.columns = ColumnsOf(choice);
  std::vector<Column> columns(options.columns.size());
  std::ranges::transform(options.columns, columns.begin(), &NamedColumn::column);
  query = TableQuery(columns, query.smallest, query.size, query.no_holes);
  if (query.no_holes && query.size > kMaxSize) {
    return absl::InvalidArgumentError(
        absl::StrCat("--no-holes counts pieces of up to ", kMaxSize, " squares, not ", query.size));
  }
  return absl::OkStatus();
}

bool IsNumber(absl::string_view word) {
  double number = 0;
  return absl::SimpleAtod(word, &number) && absl::ascii_isdigit(word.back());
}

bool IsOption(absl::string_view word) {
  return word.size() > 1 && word.front() == '-' && !IsNumber(word);
}

// Whether `words`, the program's name first, begin with an argument and no command.
bool IsBare(std::span<const char* const> words) {
  return words.size() > 1 && !IsOption(words[1]) && (words.size() == 2 || IsOption(words[2])) &&
         std::ranges::count(kVerbNames, absl::string_view(words[1])) == 0;
}

absl::StatusOr<const char*> VerbForBare(absl::string_view argument) {
  const char* const variable = std::getenv("IPA3_STAGE");
  const absl::string_view stage = variable != nullptr && *variable != '\0' ? variable : ICE_STAGE;
  if (stage.empty()) return kVerbNames[IsNumber(argument) ? 0 : 1];
  ICE_ASSIGN_OR_RETURN(const uint64_t number, ParseWholeNumber(stage, 1, kStages));
  return kVerbNames[number - 1];
}

}  // namespace

std::optional<int> ParseOptions(int argc, const char* const* argv, Options& options) {
  CommandLine line(std::string(kProgram), "Lists, counts and checks Super Blokus pieces.");
  line.root().SetFooter(
      "'ipa3 ARGUMENT' runs the stage that IPA3_STAGE names, or else the one built in by\n"
      "'make STAGE=N'. With neither, a number means stage 1 and a file stage 2.\n"
      "\n"
      "Exit status:\n"
      "  0  An answer\n"
      "  1  A list given to verify is wrong\n"
      "  2  Bad usage or bad input\n"
      "  3  No answer within the limits\n"
      "  4  No usable worker, under --require-cluster\n"
      "  5  The output could not be written, or an internal error");
  PieceChoice choice;
  const std::vector<Command> commands = AddCommands(line.root(), options, choice);

  std::vector<const char*> words(argv, argv + argc);
  if (IsBare(words)) {
    const absl::StatusOr<const char*> verb = VerbForBare(words[1]);
    if (!verb.ok()) return line.RefuseUsage(absl::StrCat("IPA3_STAGE: ", verb.status().message()));
    words.insert(words.begin() + 1, *verb);
  }
  if (const auto status = line.Parse(static_cast<int>(words.size()), words.data())) return status;

  const auto chosen = std::ranges::find_if(commands, &Command::Chosen);
  if (chosen == commands.end()) return line.RefuseUsage("a command or an argument is required");
  options.verb = static_cast<Verb>(chosen - commands.begin());
  if (options.verb < Verb::kGenerate) return std::nullopt;

  absl::Status status = options.limits.ReadEnvironment();
  if (options.verb == Verb::kVerify) {
    options.query.goal = Goal::kList;
    status.Update(CheckOnePipedAnswer(options.lists));
  } else {
    status.Update(Apply(choice, options));
    status.Update(options.checkpoint.Check());
    status.Update(CheckClusterFlags(options.cluster));
  }
  if (!status.ok()) return line.RefuseUsage(status.message());
  return std::nullopt;
}

}  // namespace ice::polyomino
