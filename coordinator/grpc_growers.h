#pragma once

#include <vector>

#include "common/polyomino/farm/farm.h"
#include "common/rpc/access.h"
#include "coordinator/team.h"

namespace ice {

// Growers that each hold a call of PieceGrower.Grow, over one connection to `member`. `access` must
// outlive them.
std::vector<polyomino::Grower> NewGrpcGrowers(const Member& member, const polyomino::Query& query,
                                              const Access& access);

}  // namespace ice
