#pragma once

#include <memory>

#include "absl/status/statusor.h"
#include "common/base/limits.h"
#include "common/board/board.h"
#include "common/proof/certificate/position_list.h"
#include "common/proof/find/refutation.h"
#include "common/search/driver/search.h"

namespace ice {

// Why a search that ran dry refutes its puzzle, without the positions.
SearchRanDry WitnessOf(const Search& search, RanDry dry);

// The positions of the side that ran dry, as a certificate needs them. Takes two threads at most,
// and obeys the deadline and the stop request of `limits`.
absl::StatusOr<std::shared_ptr<const PositionList>> ListPositions(Search& search, Side side,
                                                                  const Puzzle& puzzle,
                                                                  const Limits& limits);

}  // namespace ice
