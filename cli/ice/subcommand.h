// The commands of `ice`. Each has a file of its own, and a row in the table of main.cc.

#pragma once

#include <memory>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "common/base/exit_status.h"
#include "common/program/command_line.h"

namespace ice {

// What a command leaves for main() to print, once no time limit can cut it short.
struct Answer {
  std::string output = {};   // For standard output.
  std::string remarks = {};  // For standard error, after the output.
  ExitStatus status = ExitStatus::kAnswered;
  std::string spent_checkpoint = {};  // A file to remove once the output is out, if any.
};

// The methods are called in this order.
class Subcommand {
 public:
  virtual ~Subcommand() = default;

  // Adds the arguments and options, which store their values in this object.
  virtual void Describe(Command command) = 0;

  // Refuses values that do not go together, and fills in defaults from the environment.
  virtual absl::Status CheckUsage() = 0;

  virtual absl::StatusOr<Answer> Run() = 0;
};

std::unique_ptr<Subcommand> MakeCancel();
std::unique_ptr<Subcommand> MakeExplore();
std::unique_ptr<Subcommand> MakeGenerate();
std::unique_ptr<Subcommand> MakeJobs();
std::unique_ptr<Subcommand> MakeShow();
std::unique_ptr<Subcommand> MakeSolve();
std::unique_ptr<Subcommand> MakeStatus();
std::unique_ptr<Subcommand> MakeVerify();

// As if `ice solve START END` had been parsed.
std::unique_ptr<Subcommand> MakeSolveOf(std::string start_path, std::string end_path);

}  // namespace ice
