#include "cli/ice/request.h"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "common/base/output.h"
#include "common/base/status_macros.h"
#include "common/command_line/cluster_options.h"
#include "common/command_line/command_line.h"

namespace ice {
namespace {

constexpr uint64_t kLargestCount = std::numeric_limits<int64_t>::max();

constexpr const char* kFooter =
    "A board is a PBM file, or - for standard input. A move is a line \"x y D\": the bit at\n"
    "column x and row y, counted from 0 at the top left, slides N, E, S or W until it meets\n"
    "another bit. 'ice COMMAND --help' describes a command.\n"
    "\n"
    "Exit status:\n"
    "  0  An answer; IMPOSSIBLE is one too\n"
    "  1  The moves given to verify are wrong\n"
    "  2  Bad usage or bad input\n"
    "  3  No answer within the limits\n"
    "  4  No usable worker, for status or under --require-cluster\n"
    "  5  The output could not be written, or an internal error";

absl::StatusOr<BoardSize> ParseBoardSize(absl::string_view text) {
  const std::pair<std::string, std::string> sides =
      absl::StrSplit(absl::AsciiStrToLower(text), absl::MaxSplits('x', 1));
  const absl::StatusOr<uint64_t> width = ParseWholeNumber(sides.first, 0, kLargestCount);
  const absl::StatusOr<uint64_t> height = ParseWholeNumber(sides.second, 0, kLargestCount);
  if (!width.ok() || !height.ok()) {
    return absl::InvalidArgumentError(absl::StrCat("'", text, "' is not a size such as 16x12"));
  }
  ICE_RETURN_IF_ERROR(Board::CheckSize(*width, *height));
  return BoardSize{static_cast<int>(*width), static_cast<int>(*height)};
}

void AddSeed(Command command, const std::string& help, Request& request) {
  command.AddOption("--seed", "N", help,
                    StoreNumber(request.seed, 0, std::numeric_limits<uint64_t>::max()));
}

// For every command that may work for a long time.
void AddJobOptions(Command command, Request& request) {
  request.limits.AddThreads(command);
  request.limits.AddTimeLimit(command);
  request.limits.AddMemoryLimit(command);
  command.AddFlag("--stats", "Report the work done, on standard error", request.stats);
  command.AddFlag("--progress", "Report progress even without a terminal", request.progress);
  AddClusterOptions(command, request.cluster);
}

void AddSolverOptions(Command command, Request& request) {
  command.AddFlag("--explain", "Say why a puzzle is impossible, on standard error",
                  request.explain);
  command.AddOption("--engine", "NAME", EngineChoices() + ", or several (default: auto)",
                    StoreParsed(request.engines, ParseEngines));
  AddSeed(command, "Seed the engines; a one-thread run repeats (default: 0)", request);
  AddJobOptions(command, request);
}

void DescribeSolve(Command command, Request& request) {
  command.AddArgument("[START]", "The board to begin with", StoreText(request.start_path));
  command.AddArgument("[END]", "The board to reach", StoreText(request.end_path));
  command.AddFlag("--shortest", "Find the fewest moves; for small puzzles", request.shortest);
  command.AddOption("--svg", "FILE", "Also draw the solution, or why there is none",
                    StoreText(request.svg_path));
  AddSolverOptions(command, request);
  command.SetFooter(kFooter);
}

void DescribeVerify(Command command, Request& request) {
  command.AddArgument("START", "The board to begin with", StoreText(request.start_path));
  command.AddArgument("END", "The board to reach", StoreText(request.end_path));
  command.AddArgument("[MOVES]", "The answer to check (default: standard input)",
                      StoreText(request.moves_path));
  AddSolverOptions(command, request);
}

void DescribeExplore(Command command, Request& request) {
  command.AddArgument("START", "The board to begin with", StoreText(request.start_path));
  AddJobOptions(command, request);
}

void DescribeGenerate(Command command, Request& request) {
  Recipe& recipe = request.recipe;
  command.AddArgument("START", "The file to write the start to", StoreText(request.start_path));
  command.AddArgument("END", "The file to write the end to", StoreText(request.end_path));
  command.AddOption("--size", "WxH", "The size of a random start",
                    StoreParsed(recipe.size, ParseBoardSize));
  command.AddOption("--bits", "N", "The number of bits in a random start",
                    StoreNumber(recipe.bits, 0, Board::kMaxCells));
  command.AddOption("--from", "BOARD", "Start from this board instead",
                    StoreText(recipe.from_path));
  command.AddOption("--moves", "N", "Random moves from the start to the end",
                    StoreNumber(recipe.moves, 0, kLargestCount));
  AddSeed(command, "Make the same puzzle each time (default: a new one)", request);
  request.limits.AddTimeLimit(command);
  command.AddFlag("--stats", "Report the seed and the moves made, on standard error",
                  request.stats);
}

void DescribeStatus(Command command, Request& request) {
  AddClusterOptions(command, request.cluster);
}

struct Subcommand {
  Verb verb;
  const char* name;
  const char* help;
  void (*describe)(Command, Request&);
};

constexpr auto kSubcommands = std::to_array<Subcommand>({
    {Verb::kVerify, "verify", "Check a list of moves, or a claim of IMPOSSIBLE", DescribeVerify},
    {Verb::kExplore, "explore", "Count the positions that a board can reach", DescribeExplore},
    {Verb::kGenerate, "generate", "Write a random solvable puzzle", DescribeGenerate},
    {Verb::kStatus, "status", "List the workers, or why they are unusable", DescribeStatus},
});

std::optional<std::string> RecipeProblem(const Request& request) {
  const Recipe& recipe = request.recipe;
  if (recipe.from_path ? recipe.size || recipe.bits : !recipe.size || !recipe.bits) {
    return "give either --size and --bits, or --from";
  }
  if (!recipe.moves) return "--moves is required";
  if (recipe.size && *recipe.bits > int64_t{recipe.size->width} * recipe.size->height) {
    return absl::StrCat(*recipe.bits, " bits do not fit on a board of ", recipe.size->width, "x",
                        recipe.size->height);
  }
  if (AreOneFile(request.start_path, request.end_path)) {
    return "START and END must be different files";
  }
  if (recipe.from_path && request.end_path != "-" &&
      AreOneFile(*recipe.from_path, request.end_path)) {
    return "END would overwrite the board given by --from";
  }
  return std::nullopt;
}

std::optional<std::string> UsageProblem(const Request& request) {
  if (request.verb == Verb::kGenerate) return RecipeProblem(request);
  if (request.verb == Verb::kSolve && (request.start_path.empty() || request.end_path.empty())) {
    return "expected two boards: ice START END";
  }
  if (request.verb == Verb::kVerify && request.moves_path == "-" &&
      (request.start_path == "-" || request.end_path == "-")) {
    return "a board and the moves cannot both come from standard input";
  }
  if (request.verb == Verb::kStatus && request.cluster.local) {
    return "--local leaves no workers to list";
  }
  if (request.shortest && ForFewestMoves(request.engines).empty()) {
    return "only the search engine can find the fewest moves";
  }
  return std::nullopt;
}

// Setting up the parser would add a fifth to the time of an easy puzzle.
bool IsJustTwoFiles(const std::vector<absl::string_view>& words) {
  return words.size() == 2 && !absl::StartsWith(words[0], "-") &&
         !absl::StartsWith(words[1], "-") &&
         std::ranges::count(kSubcommands, words[0], &Subcommand::name) == 0;
}

}  // namespace

std::optional<int> ParseRequest(int argc, const char* const* argv, Request& request) {
  const std::vector<absl::string_view> words(argv + std::min(argc, 1), argv + argc);
  if (IsJustTwoFiles(words)) {
    request.start_path = argv[1];
    request.end_path = argv[2];
    return std::nullopt;
  }
  CommandLine line(std::string(kProgram),
                   "Print moves that slide the bits of START into END, or IMPOSSIBLE.");
  DescribeSolve(line.root(), request);
  std::vector<Command> commands;
  for (const Subcommand& subcommand : kSubcommands) {
    commands.push_back(line.root().AddSubcommand(subcommand.name, subcommand.help));
    if (std::ranges::count(words, subcommand.name) > 0)
      subcommand.describe(commands.back(), request);
  }
  if (const std::optional<int> status = line.Parse(argc, argv)) return status;
  for (size_t i = 0; i < commands.size(); ++i) {
    if (commands[i].Chosen()) request.verb = kSubcommands[i].verb;
  }
  if (request.verb != Verb::kSolve && line.root().Given("START")) {
    return line.RefuseUsage("too many arguments");
  }
  if (const std::optional<std::string> problem = UsageProblem(request)) {
    return line.RefuseUsage(*problem);
  }
  return std::nullopt;
}

}  // namespace ice
