#pragma once

#include "absl/functional/function_ref.h"
#include "common/base/limits.h"
#include "common/base/random.h"
#include "common/plan/build/blueprint.h"
#include "common/plan/build/front.h"

namespace ice::build {

// Shifts the loose bits of a backward front about at random. Each lands beside a blocker, so that
// it can move again and frees that blocker too. One that passes a shortage stays there.
//
// Every few shifts it calls `try_hauls`, since a haul may be possible only for a moment, and stops
// if that has changed the front. Returns the effort of the shifts.
Effort Stir(Front& front, const Blueprint& blueprint, Random& random,
            absl::FunctionRef<bool()> try_hauls);

}  // namespace ice::build
