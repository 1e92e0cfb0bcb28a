#pragma once

#include "absl/status/statusor.h"
#include "common/base/limits.h"
#include "common/board/move.h"
#include "common/search/host/round.h"
#include "common/search/host/transport.h"
#include "common/search/space/problem.h"

namespace ice {

// The moves from the start to the end by way of a meeting. Hosts keep no parents: each step asks
// the owners of a position's neighbours for their stamps, and goes to the oldest. That costs one
// call for each move and each host that owns a neighbour.
absl::StatusOr<Moves> TraceMoves(const Problem& problem, SearchTransport& transport,
                                 const PartitionMap& map, const Meeting& meeting,
                                 const Limits& limits);

}  // namespace ice
