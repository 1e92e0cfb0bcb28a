#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <optional>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "cli/gui/api.h"
#include "cli/gui/assets.h"
#include "cli/gui/browser.h"
#include "cli/gui/server.h"
#include "cli/picture/picture.h"
#include "common/base/output.h"
#include "common/base/status_macros.h"
#include "common/board/board_file.h"
#include "common/checkpoint/stop_signals.h"
#include "common/program/command_line.h"
#include "common/program/limit_flags.h"
#include "common/program/report.h"
#include "common/program/start.h"
#include "common/proof/find/trim.h"
#include "common/solver/solver.h"

namespace ice {
namespace {

constexpr absl::string_view kProgram = "ice-gui";

// Trades verdicts on hard positions against keeping the machine busy after every move.
constexpr absl::Duration kDefaultThinkingTime = absl::Seconds(10);

constexpr const char* kFooter =
    "Without boards it opens an example. The address that it prints holds a secret key, which\n"
    "keeps other users out. Each move goes to standard output, as do the words UNDO and RESET,\n"
    "so 'ice verify' can replay the game; moves that you only watch follow when you play on or\n"
    "quit. The limits apply to the solver, for each position anew. Quit or Ctrl-C ends the game.";

struct GuiRequest {
  std::optional<std::string> start_path;
  std::optional<std::string> end_path;
  int pixels = 0;
  int port = 0;
  bool no_browser = false;
  LimitFlags limits;
};

std::optional<int> ParseGuiRequest(int argc, const char* const* argv, GuiRequest& request) {
  CommandLine line(std::string(kProgram), "Play and edit Bits on Ice puzzles in a web browser.");
  Command command = line.root();
  command.AddArgument("[START]", "The board to begin with", StoreText(request.start_path));
  command.AddArgument("[END]", "The board to reach", StoreText(request.end_path));
  command.AddArgument("[PIXELS]", "The side of a cell, 2 to 500 (default: fit the window)",
                      StoreNumber(request.pixels, 2, 500));
  command.AddOption("--port", "N", "The port on 127.0.0.1 (default: any free one)",
                    StoreNumber(request.port, 0, 65535));
  command.AddFlag("--no-browser", "Only print the address", request.no_browser);
  request.limits.AddThreads(command);
  request.limits.time_limit = kDefaultThinkingTime;
  request.limits.AddTimeLimit(command);
  request.limits.AddMemoryLimit(command);
  command.SetFooter(kFooter);
  if (const std::optional<int> status = line.Parse(argc, argv)) return status;
  if (request.start_path && !request.end_path) {
    return line.RefuseUsage("expected two boards or none: ice-gui START END");
  }
  return std::nullopt;
}

absl::StatusOr<Puzzle> LoadPuzzle(const GuiRequest& request) {
  if (!request.start_path) {
    ICE_ASSIGN_OR_RETURN(Board start, ParseBoard(*FindAsset("letters-start.pbm"), "the example"));
    ICE_ASSIGN_OR_RETURN(Board end, ParseBoard(*FindAsset("letters-end.pbm"), "the example"));
    return Puzzle{std::move(start), std::move(end)};
  }
  ICE_ASSIGN_OR_RETURN(Puzzle puzzle, ReadPuzzle(*request.start_path, *request.end_path));
  ICE_RETURN_IF_ERROR(CheckDrawable(puzzle.start, *request.start_path));
  return puzzle;
}

std::string TitleOf(const GuiRequest& request) {
  if (!request.start_path) return "Example";
  return absl::StrCat(std::filesystem::path(*request.start_path).filename().string(), " → ",
                      std::filesystem::path(*request.end_path).filename().string());
}

// The game and the editor may think at once, so they share `memory`.
Advisor::Solver SolverWithin(const LimitFlags& flags, MemoryBudget& memory) {
  return [&flags, &memory](const Puzzle& puzzle, int patience, std::stop_token stop) {
    const Limits limits = {.threads = flags.Threads(),
                           .deadline = Now() + patience * flags.time_limit,
                           .memory = &memory,
                           .stop = std::move(stop)};
    Verdict verdict = Solve(puzzle, {}, limits).verdict;
    if (auto* lost = std::get_if<Impossible>(&verdict)) {
      lost->why = Trim(puzzle, std::move(lost->why));
    }
    return verdict;
  };
}

// Call it before any thread starts, so that the signals wait for sigwait().
sigset_t BlockEndingSignals() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : kStopSignals) sigaddset(&signals, signal);
  struct sigaction hang_up = {};
  sigaction(SIGHUP, nullptr, &hang_up);
  if (hang_up.sa_handler == SIG_IGN) sigdelset(&signals, SIGHUP);  // As nohup(1) asks.
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  return signals;
}

void RequestEnd() { kill(getpid(), SIGTERM); }

absl::Status ServeUntilEnd(Api& api, const GuiRequest& request) {
  const sigset_t ending_signals = BlockEndingSignals();
  std::signal(SIGPIPE, SIG_IGN);
  PageServer server(api, RequestEnd);
  ICE_ASSIGN_OR_RETURN(const std::string url, server.Start(request.port));
  Tell(kProgram, absl::StrCat("play at ", url));
  std::optional<BrowserLaunch> browser;
  if (!request.no_browser) browser.emplace(url);
  int signal = 0;
  sigwait(&ending_signals, &signal);
  return absl::OkStatus();
}

absl::Status RunGui(GuiRequest& request) {
  ICE_RETURN_IF_ERROR(request.limits.ReadEnvironment());
  ICE_ASSIGN_OR_RETURN(Puzzle puzzle, LoadPuzzle(request));
  absl::Status output;  // Written under the Api's lock, and read once the server has ended.
  const auto transcribe = [&output](absl::string_view line) {
    if (output.ok()) output = Print(line);
    if (!output.ok()) RequestEnd();
    return output;
  };
  MemoryBudget memory(request.limits.MemoryLimit());
  Api api(Game(std::move(puzzle), transcribe), SolverWithin(request.limits, memory),
          {.name = TitleOf(request), .pixels = request.pixels});
  ICE_RETURN_IF_ERROR(ServeUntilEnd(api, request));
  return output.ok() ? api.Finish() : output;
}

}  // namespace
}  // namespace ice

int main(int argc, char** argv) {
  ice::StartProgram(ice::kProgram);
  ice::GuiRequest request;
  if (const std::optional<int> status = ice::ParseGuiRequest(argc, argv, request)) return *status;
  return ice::Report(ice::kProgram, ice::RunGui(request));
}
