// Takes the place of ice_remote_job.cc in a build without gRPC.

#include "cli/client/ice_remote.h"

namespace ice {

Verdict RunThroughIceRemote(const ClusterFlags& /*flags*/, const JobRequest& /*request*/,
                            const EventSink& /*sink*/, SnapshotStore* /*snapshots*/,
                            const std::stop_token& /*stop*/) {
  return absl::UnavailableError("cannot start ice-remote: this program was built without gRPC");
}

}  // namespace ice
