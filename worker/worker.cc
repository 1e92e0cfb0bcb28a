#include "worker/worker.h"

#include <thread>
#include <utility>

#include "common/base/byte_size.h"
#include "common/base/status_macros.h"
#include "common/rpc/log.h"
#include "common/rpc/server.h"
#include "worker/membership.h"
#include "worker/piece_grower_service.h"
#include "worker/resources.h"
#include "worker/worker_service.h"

namespace ice {
namespace {

class WorkerDaemon : public Daemon {
 public:
  WorkerDaemon(Access access, const WorkerOptions& options)
      : access_(std::move(access)),
        options_(options),
        resources_(options.threads, options.memory_limit),
        service_(access_, resources_),
        pieces_(access_, resources_) {}

  absl::Status Start(const Address& listen) {
    ICE_ASSIGN_OR_RETURN(server_, Server::Start(listen, access_, {&service_, &pieces_}));
    std::optional<Address> advertised = options_.advertise;
    if (advertised && advertised->port == 0) advertised->port = address().port;
    service_.SetWhereabouts(address(), advertised);
    Log(LogLevel::kInfo, "version " ICE_VERSION ", threads: ", options_.threads,
        ", memory limit: ", FormatByteSize(options_.memory_limit));
    if (options_.join) {
      membership_ =
          std::jthread([this, own = advertised.value_or(address())](const std::stop_token& stop) {
            StayInPool(*options_.join, own, access_, stop);
          });
    }
    return absl::OkStatus();
  }

  const Address& address() const override { return server_->address(); }

 private:
  const Access access_;
  const WorkerOptions options_;
  WorkerResources resources_;
  WorkerService service_;
  PieceGrowerService pieces_;
  std::unique_ptr<Server> server_;
  std::jthread membership_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Daemon>> StartWorker(const Address& listen, const Access& access,
                                                    const WorkerOptions& options) {
  auto daemon = std::make_unique<WorkerDaemon>(access, options);
  ICE_RETURN_IF_ERROR(daemon->Start(listen));
  return daemon;
}

}  // namespace ice
