// Runs the built programs as a user would, for end-to-end tests.
//
// A program sees an empty home folder and no ICE_* or IPA3_* variable, so the settings of whoever
// runs the tests change nothing. It is killed if the test ends first.

#pragma once

#include <sys/types.h>

#include <cstddef>
#include <map>
#include <optional>
#include <ostream>
#include <string>
#include <vector>

#include "absl/time/time.h"
#include "tests/support/scratch_folder.h"

namespace ice {

// Sanitizers multiply a program's memory, so bounds on it hold only without them.
#ifdef ICE_SANITIZED
inline constexpr bool kSanitized = true;
#else
inline constexpr bool kSanitized = false;
#endif

// The path of one of the project's programs, such as "ice" or "worker".
std::string ProgramPath(const std::string& name);

// The path of a file of the source tree, such as "examples/start.pbm".
std::string SourcePath(const std::string& name);

struct Surroundings {
  std::string input = {};                               // Standard input.
  std::map<std::string, std::string> environment = {};  // Set HOME to share settings and a token.
  std::string output_path = {};  // Standard output goes here, and is not captured.
  std::string folder = {};       // The working folder; by default the empty home.
};

struct Finished {
  int status = 0;  // 128 plus the signal if one ended the program, as in a shell.
  std::string out;
  std::string err;
  size_t peak_memory = 0;  // Resident bytes; never less than the test had when it started it.
};

std::ostream& operator<<(std::ostream& out, const Finished& finished);

// A program running in the background.
class Process {
 public:
  // Long enough for a sanitized build on a loaded machine.
  static constexpr absl::Duration kPatience = absl::Seconds(60);

  // `command` begins with one of the project's programs, or with a path that has a slash.
  explicit Process(std::vector<std::string> command, const Surroundings& surroundings = {});
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  pid_t pid() const { return pid_; }

  // What it has written so far.
  std::string Out() const { return files_.Read("out"); }
  std::string Err() const { return files_.Read("err"); }

  bool Running();

  // Does nothing once the program has ended.
  void Signal(int signal);

  // The first whole line of standard error that contains `text`. Nothing if the program ends or
  // the time passes without one.
  std::optional<std::string> WaitForLine(const std::string& text,
                                         absl::Duration patience = kPatience);

  // Kills a program that outlasts `patience`, which shows as status 137.
  Finished Wait(absl::Duration patience = kPatience);

 private:
  void Reap(int options);

  ScratchFolder files_;
  pid_t pid_ = -1;
  std::optional<int> status_;
  size_t peak_memory_ = 0;
};

// Runs a program to its end: RunProgram({"ice", start, end}).
Finished RunProgram(std::vector<std::string> command, const Surroundings& surroundings = {});

// Runs a line of Bash with the project's programs first on PATH, for pipes and redirections.
Finished RunShell(const std::string& script, const Surroundings& surroundings = {});

}  // namespace ice
