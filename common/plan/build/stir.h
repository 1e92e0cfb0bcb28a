#pragma once

#include "common/base/limits.h"
#include "common/base/random.h"
#include "common/plan/build/blueprint.h"
#include "common/plan/build/front.h"

namespace ice::build {

// Shifts the loose bits of a backward front about at random. Each lands beside a blocker, so that
// it can move again and frees that blocker too. Lone bits thus wander until they meet a wall or
// each other, and a few movable bits become many. One that passes a shortage stays there.
//
// Returns the effort that it took.
Effort Stir(Front& front, const Blueprint& blueprint, Random& random);

}  // namespace ice::build
