#include "coordinator/coordinator.h"

#include "common/base/machine.h"
#include "common/base/status_macros.h"
#include "common/rpc/server.h"
#include "coordinator/coordinator_service.h"
#include "coordinator/piece_farm_service.h"

namespace ice {
namespace {

// Most jobs take two of a worker's places, so a full coordinator still fits on its workers.
constexpr int kMostJobs = 32;

class CoordinatorDaemon : public Daemon {
 public:
  CoordinatorDaemon(const Access& access, const std::vector<Address>& workers)
      : workers_(workers, access), service_(workers_, jobs_, memory_), pieces_(workers_, jobs_) {}

  absl::Status Start(const Address& listen) {
    ICE_ASSIGN_OR_RETURN(server_, Server::Start(listen, workers_.access(), {&service_, &pieces_}));
    return absl::OkStatus();
  }

  const Address& address() const override { return server_->address(); }

 private:
  GrpcWorkers workers_;
  Admission jobs_ = {kMostJobs, "jobs"};
  MemoryBudget memory_{DefaultMemoryLimit()};
  CoordinatorService service_;
  PieceFarmService pieces_;
  std::unique_ptr<Server> server_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Daemon>> StartCoordinator(const Address& listen,
                                                         const Access& access,
                                                         const std::vector<Address>& workers) {
  auto daemon = std::make_unique<CoordinatorDaemon>(access, workers);
  ICE_RETURN_IF_ERROR(daemon->Start(listen));
  return daemon;
}

}  // namespace ice
