// What the two daemons' main() functions share. This header includes no gRPC.

#pragma once

#include <functional>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "common/cluster/net/access.h"
#include "common/cluster/settings/address.h"
#include "common/cluster/settings/cluster_settings.h"

namespace ice {

// Serves from its creation to its destruction.
class Daemon {
 public:
  virtual ~Daemon() = default;

  // With the port that the system chose, if it was 0.
  virtual const Address& address() const = 0;

  // Gives its work to others, if it can. Returns within half a minute.
  virtual void PrepareToStop() {}
};

using DaemonStarter =
    std::function<absl::StatusOr<std::unique_ptr<Daemon>>(const Address& listen, const Access&)>;

// Runs a daemon until SIGTERM, SIGINT or SIGHUP, or checks the health of one. Reports any error,
// and returns the exit status. Call it before any thread starts.
int RunDaemon(const std::string& program, int default_port, const DaemonFlags& flags,
              const DaemonStarter& start);

}  // namespace ice
