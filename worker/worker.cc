#include "worker/worker.h"

#include <functional>
#include <thread>
#include <utility>

#include "common/base/byte_size.h"
#include "common/base/machine.h"
#include "common/base/session_priority.h"
#include "common/base/spill_file.h"
#include "common/base/status_macros.h"
#include "common/base/threads.h"
#include "common/base/waiting.h"
#include "common/cluster/net/log.h"
#include "common/cluster/rpc/job_registry.h"
#include "common/cluster/rpc/server.h"
#include "worker/membership.h"
#include "worker/neighbours.h"
#include "worker/piece_grower_service.h"
#include "worker/resources.h"
#include "worker/sweeper_service.h"
#include "worker/worker_service.h"

namespace ice {
namespace {

// Both need watching: other programs take and free memory, and a worker comes to own its session
// when the shell that started it ends, and loses it on `bg`.
void YieldToOthers(const WorkerOptions& options, MemoryBudget* machine_memory,
                   const std::stop_token& stop) {
  SessionPriority priority(options.session_niceness);
  Neighbours neighbours(*machine_memory);
  do {
    if (options.session_niceness > 0) priority.Update();
    if (options.follows_free_memory) neighbours.NoteFreeMemory(AvailableMemory());
  } while (SleepFor(absl::Milliseconds(500), stop));
}

class WorkerDaemon : public Daemon {
 public:
  WorkerDaemon(Access access, const WorkerOptions& options)
      : access_(std::move(access)),
        options_(options),
        resources_(options.threads, options.memory_limit, options.spill_folder),
        service_(access_, resources_),
        pieces_(access_, resources_),
        sweeps_(access_, resources_) {}

  absl::Status Start(const Address& listen) {
    if (!options_.spill_folder.empty()) {
      ICE_RETURN_IF_ERROR(SpillFile::Create(options_.spill_folder).status());
    }
    ICE_ASSIGN_OR_RETURN(server_,
                         Server::Start(listen, access_, {&service_, &pieces_, &sweeps_, &jobs_}));
    std::optional<Address> advertised = options_.advertise;
    if (advertised && advertised->port == 0) advertised->port = address().port;
    service_.SetWhereabouts(address(), advertised);
    Log(LogLevel::kInfo, "version " ICE_VERSION ", threads: ", options_.threads,
        ", memory limit: ", FormatByteSize(options_.memory_limit));
    if (options_.session_niceness > 0 || options_.follows_free_memory) {
      ICE_ASSIGN_OR_RETURN(yielding_, StartThread(std::bind_front(YieldToOthers, options_,
                                                                  &resources_.machine_memory)));
    }
    if (options_.join) {
      ICE_ASSIGN_OR_RETURN(membership_,
                           StartThread(std::bind_front(StayInPool, *options_.join,
                                                       advertised.value_or(address()), access_)));
    }
    return absl::OkStatus();
  }

  const Address& address() const override { return server_->address(); }

  void PrepareToStop() override { resources_.departure.AwaitRelief(); }

 private:
  const Access access_;
  const WorkerOptions options_;
  WorkerResources resources_;
  WorkerService service_;
  PieceGrowerService pieces_;
  SweeperService sweeps_;
  JobRegistry registry_;
  JobRegistryService jobs_ = {access_, registry_};
  std::unique_ptr<Server> server_;
  std::jthread membership_;
  std::jthread yielding_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Daemon>> StartWorker(const Address& listen, const Access& access,
                                                    const WorkerOptions& options) {
  auto daemon = std::make_unique<WorkerDaemon>(access, options);
  ICE_RETURN_IF_ERROR(daemon->Start(listen));
  return daemon;
}

}  // namespace ice
