// How `ice` and `ipa3` reach the cluster without linking gRPC, which would cost each run 10 ms:
// they start `ice-remote VERB VERSION` and talk to it over a socket on its standard input.

#pragma once

#include <functional>
#include <stop_token>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "common/handover/frame_socket.h"
#include "common/handover/packing.h"
#include "common/settings/cluster_settings.h"

namespace ice {

// Receives each frame between the job and its result. ice-remote, and through it the workers, wait
// while it runs. An error ends the job.
using FrameHandler = std::function<absl::Status(const Frame&)>;

// Runs ice-remote, from beside this program or else from PATH, and returns the payload of its
// result. The helper has ended by then, and it also ends when this process does.
//
// Returns Cancelled at once on a stop request, Unavailable when the helper is missing or dies, and
// otherwise the error of the helper or of `on_frame`.
absl::StatusOr<std::string> HandOver(const std::string& verb, const ClusterSettings& settings,
                                     absl::string_view job, const FrameHandler& on_frame,
                                     const std::stop_token& stop = {});

template <>
struct Packing<ClusterSettings> {
  static void Visit(Packer& packer, ClusterSettings& settings);
};

}  // namespace ice
