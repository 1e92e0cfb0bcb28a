#pragma once

#include "absl/status/status.h"
#include "cli/client/client.h"
#include "common/polyomino/farm/farm.h"

namespace ice::polyomino {

// Passes every delivery of the request to `sink`, until `limits` fail. A big query goes to the
// cluster, if the settings name one. Whatever the cluster leaves undone is then done here, after
// one warning, except under --require-cluster. options.on_progress hears of the workers' sweeps
// too.
absl::Status Gather(PieceRequest request, ClusterFlags flags, const Limits& limits,
                    const GrowOptions& options, const DeliverySink& sink,
                    const JobCheckpoint& checkpoint = {});

}  // namespace ice::polyomino
