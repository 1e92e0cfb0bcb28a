// What ice-remote can be asked to do. Each verb returns the payload of its result.

#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "common/handover/frame_socket.h"
#include "common/rpc/access.h"
#include "common/settings/cluster_settings.h"

namespace ice {

// A verb is never asked to stop, and may ignore a failed send: the process ends with its parent.
struct Errand {
  ClusterSettings cluster;
  Access access;
  std::string job;  // Packed.
  FrameSocket& parent;
};

absl::StatusOr<std::string> RunJobVerb(const Errand& errand);
absl::StatusOr<std::string> RunPiecesVerb(const Errand& errand);
absl::StatusOr<std::string> RunStatusVerb(const Errand& errand);

}  // namespace ice
