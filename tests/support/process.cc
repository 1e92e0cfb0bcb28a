#include "tests/support/process.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/time/clock.h"

namespace ice {
namespace {

constexpr absl::Duration kPollInterval = absl::Milliseconds(1);
constexpr int kCannotStart = 127;

std::vector<std::string> EnvironmentFor(const Surroundings& surroundings, const std::string& home) {
  std::map<std::string, std::string> variables = surroundings.environment;
  variables.emplace("HOME", home);
  variables.emplace("PATH", ICE_PROGRAM_FOLDER ":/usr/local/bin:/usr/bin:/bin");
  for (const char* inherited : {"ASAN_OPTIONS", "UBSAN_OPTIONS", "TSAN_OPTIONS", "TMPDIR"}) {
    if (const char* value = std::getenv(inherited)) variables.emplace(inherited, value);
  }
  std::vector<std::string> entries;
  entries.reserve(variables.size());
  for (const auto& [name, value] : variables) entries.push_back(absl::StrCat(name, "=", value));
  return entries;
}

std::vector<char*> NullEnded(std::vector<std::string>& strings) {
  std::vector<char*> pointers(strings.size() + 1);
  for (size_t i = 0; i < strings.size(); ++i) pointers[i] = strings[i].data();
  return pointers;
}

bool Redirect(int descriptor, const std::string& path, int flags) {
  return dup2(open(path.c_str(), flags | O_CLOEXEC, 0600), descriptor) == descriptor;
}

}  // namespace

std::string ProgramPath(const std::string& name) { return ICE_PROGRAM_FOLDER "/" + name; }

std::string SourcePath(const std::string& name) { return ICE_SOURCE_FOLDER "/" + name; }

std::ostream& operator<<(std::ostream& out, const Finished& finished) {
  return out << "status " << finished.status << "\nstandard output:\n"
             << finished.out << "\nstandard error:\n"
             << finished.err;
}

Process::Process(std::vector<std::string> command, const Surroundings& surroundings) {
  if (!absl::StrContains(command.front(), '/')) command.front() = ProgramPath(command.front());
  const std::string home = files_.PathOf("home");
  mkdir(home.c_str(), 0700);
  const std::string& folder = surroundings.folder.empty() ? home : surroundings.folder;
  const std::string in = files_.Write("in", surroundings.input);
  const std::string err = files_.PathOf("err");
  const std::string out =
      surroundings.output_path.empty() ? files_.PathOf("out") : surroundings.output_path;
  std::vector<std::string> environment = EnvironmentFor(surroundings, home);
  const std::vector<char*> arguments = NullEnded(command);
  const std::vector<char*> variables = NullEnded(environment);

  pid_ = fork();
  if (pid_ < 0) status_ = kCannotStart;
  if (pid_ != 0) return;
  // The test may have threads, so the child allocates nothing.
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  for (const int inherited : {SIGINT, SIGPIPE}) std::signal(inherited, SIG_DFL);
  if (Redirect(STDIN_FILENO, in, O_RDONLY) && Redirect(STDOUT_FILENO, out, O_WRONLY | O_CREAT) &&
      Redirect(STDERR_FILENO, err, O_WRONLY | O_CREAT) && chdir(folder.c_str()) == 0) {
    execve(arguments.front(), arguments.data(), variables.data());
  }
  _exit(kCannotStart);
}

Process::~Process() {
  Signal(SIGKILL);
  Reap(0);
}

void Process::Reap(int options) {
  int status = 0;
  rusage usage = {};
  if (status_ || wait4(pid_, &status, options, &usage) != pid_) return;
  status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  peak_memory_ = static_cast<size_t>(usage.ru_maxrss) * 1024;
}

bool Process::Running() {
  Reap(WNOHANG);
  return !status_;
}

void Process::Signal(int signal) {
  if (Running()) kill(pid_, signal);
}

std::optional<std::string> Process::WaitForLine(const std::string& text, absl::Duration patience) {
  for (const absl::Time deadline = absl::Now() + patience;; absl::SleepFor(kPollInterval)) {
    const bool last_look = !Running() || absl::Now() > deadline;
    std::vector<std::string> lines = absl::StrSplit(Err(), '\n');
    lines.pop_back();  // Not finished yet.
    for (const std::string& line : lines) {
      if (absl::StrContains(line, text)) return line;
    }
    if (last_look) return std::nullopt;
  }
}

Finished Process::Wait(absl::Duration patience) {
  const absl::Time deadline = absl::Now() + patience;
  while (Running() && absl::Now() < deadline) absl::SleepFor(kPollInterval);
  Signal(SIGKILL);
  Reap(0);
  return {status_.value_or(kCannotStart), Out(), Err(), peak_memory_};
}

Finished RunProgram(std::vector<std::string> command, const Surroundings& surroundings) {
  return Process(std::move(command), surroundings).Wait();
}

Finished RunShell(const std::string& script, const Surroundings& surroundings) {
  return RunProgram({"/bin/bash", "-c", script}, surroundings);
}

}  // namespace ice
