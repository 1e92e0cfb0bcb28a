// Takes the place of helper_job.cc in a build without gRPC.

#include "cli/client/helper.h"

namespace ice {

Verdict RunThroughHelper(const ClusterFlags& /*flags*/, const JobRequest& /*request*/,
                         const EventSink& /*sink*/, SnapshotStore* /*snapshots*/,
                         const std::stop_token& /*stop*/) {
  return absl::UnavailableError("cannot start ice-remote: this program was built without gRPC");
}

}  // namespace ice
