#pragma once

#include "absl/status/status.h"
#include "cli/ipa3/options.h"
#include "common/polyomino/farm/farm.h"

namespace ice::polyomino {

// Passes every delivery of the query to `sink`, until the time limit. A big query goes to the
// cluster, if the settings name one. Whatever the cluster leaves undone is then done here, after
// one warning, except under --require-cluster.
absl::Status Gather(const Options& options, const DeliverySink& sink);

}  // namespace ice::polyomino
