#include "coordinator/coordinator.h"

#include <functional>

#include "common/base/status_macros.h"
#include "common/rpc/server.h"
#include "coordinator/coordinator_service.h"

namespace ice {
namespace {

class CoordinatorDaemon : public Daemon {
 public:
  CoordinatorDaemon(const Access& access, const std::vector<Address>& workers)
      : workers_(workers, access),
        service_(workers_),
        jobs_(workers_.access(), workers_.jobs(),
              std::bind_front(&GrpcWorkers::QueryJobs, &workers_)) {}

  absl::Status Start(const Address& listen) {
    v1::Coordinator::Service& puzzles = service_;
    v1::PieceFarm::Service& pieces = service_;
    ICE_ASSIGN_OR_RETURN(server_,
                         Server::Start(listen, workers_.access(),
                                       {&puzzles, &pieces, &jobs_, &service_.snapshots()}));
    return absl::OkStatus();
  }

  const Address& address() const override { return server_->address(); }

 private:
  GrpcWorkers workers_;
  CoordinatorService service_;
  JobRegistryService jobs_;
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
