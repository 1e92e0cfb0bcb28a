// Each method behind the Engine interface. The arguments must outlive the engines.

#pragma once

#include <cstdint>
#include <memory>

#include "common/base/limits.h"
#include "common/solver/engine.h"
#include "common/solver/solver.h"

namespace ice {

std::unique_ptr<Engine> MakeSatEngine(Blackboard& board, uint64_t seed, const Limits& limits);

}  // namespace ice
