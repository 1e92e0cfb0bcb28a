#pragma once

#include "common/search/space/key.h"
#include "common/search/space/problem.h"
#include "common/search/space/spec.h"

namespace ice {

// A mask with every bit: the partitions are even, and nearly every slide leaves its own.
Key FullMask(KeyShape shape);

// The bits of a key that are to choose its partition. It takes those that tell positions apart and
// seldom change, until the sample's partitions are even enough to be shared among `hosts`. Any mask
// gives the same answers. Takes about a millisecond.
Key ChooseMask(const Problem& problem, const BySide<Key>& frontier_sample, int hosts);

}  // namespace ice
