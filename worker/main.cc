#include <sys/resource.h>

#include <algorithm>
#include <csignal>
#include <optional>
#include <string>

#include "common/base/allocator.h"
#include "common/base/byte_size.h"
#include "common/base/machine.h"
#include "common/cluster/net/headroom.h"
#include "common/cluster/net/log.h"
#include "common/program/cluster_options.h"
#include "common/program/command_line.h"
#include "common/program/limit_flags.h"
#include "common/program/report.h"
#include "common/search/host/round.h"
#include "worker/allocation.h"
#include "worker/worker.h"

namespace ice {
namespace {

constexpr const char* kProgram = "worker";
constexpr int kDefaultNiceness = 10;
constexpr int kGreatestNiceness = 19;

// The system threads that one job takes for each thread that the worker offers.
constexpr int kThreadsPerCore = 3;

// The system threads that the worker has yet to start for itself, and for a first job's calls.
constexpr int kThreadsForServing = 7;

struct WorkerFlags {
  DaemonFlags daemon;
  LimitFlags limits;
  WorkerOptions options;
  int niceness = kDefaultNiceness;
};

void DescribeWorker(Command command, WorkerFlags& flags) {
  AddDaemonOptions(command, kWorkerPort, flags.daemon);
  command.AddOption("--join", "HOST:PORT", "Stay in this coordinator's pool",
                    StoreParsed(flags.options.join, [](absl::string_view text) {
                      return ParseAddress(text, kCoordinatorPort);
                    }));
  command.AddOption("--advertise", "HOST:PORT",
                    "Where others reach this worker (default: where the coordinator does)",
                    StoreParsed(flags.options.advertise, [](absl::string_view text) {
                      return ParseAddress(text, /*default_port=*/0);
                    }));
  flags.limits.AddThreads(command);
  flags.limits.AddMemoryLimit(command);
  command.AddOption("--spill", "DIR",
                    "Let searches and counts go on in this folder when the memory is full",
                    StoreText(flags.options.spill_folder));
  command.AddOption("--nice", "N", "Yield to other programs, from 0 to 19 (default: 10)",
                    StoreNumber(flags.niceness, 0, kGreatestNiceness));
  AddConnectionOptions(command, flags.daemon.connection);
  command.SetFooter(
      "All jobs share the threads and the memory limit; under Slurm, their defaults are the\n"
      "allocation's. Callers need the token in ICE_TOKEN or ~/.config/ice/token, which is\n"
      "created when there is none. SIGTERM stops the worker, and its jobs move to the others.");
}

int ChooseThreads(const LimitFlags& limits) {
  const int wanted = limits.threads.value_or(
      std::min(AvailableCores(), AllocatedCores().value_or(LimitFlags::kMaxThreads)));
  const int startable = CountStartableThreads(kThreadsForServing + kThreadsPerCore * wanted);
  const int threads = std::max(1, (startable - kThreadsForServing) / kThreadsPerCore);
  if (threads < wanted) {
    Log(LogLevel::kWarn, "offering ", threads, " of ", wanted,
        " threads: ulimit -u, ulimit -v or pids.max allows no more");
  }
  return threads;
}

size_t ChooseMemoryLimit(const LimitFlags& limits) {
  if (!limits.memory_limit) {
    return std::min(DefaultMemoryLimit(), AllocatedMemory().value_or(AvailableMemory()) / 4 * 3);
  }
  const std::optional<size_t> left = AddressSpaceLeft();
  if (!left || *limits.memory_limit <= *left / 4 * 3) return *limits.memory_limit;
  Log(LogLevel::kWarn, "lowering --memory-limit: ulimit -v leaves ", FormatByteSize(*left));
  return *left / 4 * 3;
}

int Main(int argc, const char* const* argv) {
  ReportUncaughtExceptions(kProgram);
  WorkerFlags flags;
  CommandLine line(kProgram, "Lend this machine's cores and memory to ice and ipa3.");
  DescribeWorker(line.root(), flags);
  if (const std::optional<int> status = line.Parse(argc, argv)) return *status;
  if (const absl::Status status = flags.limits.ReadEnvironment(); !status.ok()) {
    return Report(kProgram, status);
  }
  KeepFreedBlocks(kMaxKeyMessageBytes);
  BeFirstToBeKilled();  // Its jobs go on elsewhere, which cannot be said of a person's program.
  std::signal(SIGXFSZ, SIG_IGN);  // A spill file that meets `ulimit -f` is just a full disk.
  // Threads inherit the priority, so it is set before the first. One that is lower stays.
  setpriority(PRIO_PROCESS, 0, std::max(flags.niceness, getpriority(PRIO_PROCESS, 0)));
  return RunDaemon(kProgram, kWorkerPort, flags.daemon,
                   [&flags](const Address& listen, const Access& access) {
                     flags.options.threads = ChooseThreads(flags.limits);
                     flags.options.memory_limit = ChooseMemoryLimit(flags.limits);
                     flags.options.follows_free_memory = !flags.limits.memory_limit;
                     flags.options.session_niceness = flags.niceness;
                     return StartWorker(listen, access, flags.options);
                   });
}

}  // namespace
}  // namespace ice

int main(int argc, char** argv) { return ice::Main(argc, argv); }
