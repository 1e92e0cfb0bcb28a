#include <optional>

#include "common/program/cluster_options.h"
#include "common/program/command_line.h"
#include "common/program/report.h"
#include "common/program/start.h"
#include "coordinator/coordinator.h"

namespace ice {
namespace {

constexpr const char* kProgram = "coordinator";

int Main(int argc, const char* const* argv) {
  StartProgram(kProgram);
  DaemonFlags flags;
  ClusterSettings pool;
  CommandLine line(kProgram, "Share one pool of workers among the users of ice and ipa3.");
  Command command = line.root();
  AddDaemonOptions(command, kCoordinatorPort, flags);
  command.AddOption("--workers", "HOST:PORT,...", "Use these workers, besides those that join",
                    StoreParsed(pool.workers, [](absl::string_view text) {
                      return ParseAddresses(text, kWorkerPort);
                    }));
  AddConnectionOptions(command, flags.connection);
  command.SetFooter(
      "Names are looked up for each job, and one with several addresses is several workers.\n"
      "Callers need the token in ICE_TOKEN or ~/.config/ice/token, which is created when\n"
      "there is none. SIGTERM stops the coordinator, and its clients go on by themselves.");
  if (const std::optional<int> status = line.Parse(argc, argv)) return *status;
  if (const absl::Status loaded = LoadSpreadAfter(pool); !loaded.ok()) {
    return Report(kProgram, loaded);
  }
  return RunDaemon(kProgram, kCoordinatorPort, flags,
                   [&pool](const Address& listen, const Access& access) {
                     return StartCoordinator(listen, access, pool);
                   });
}

}  // namespace
}  // namespace ice

int main(int argc, char** argv) { return ice::Main(argc, argv); }
