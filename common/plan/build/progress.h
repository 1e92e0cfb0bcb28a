#pragma once

#include <cstdint>

namespace ice::build {

// Where a step of the builder stands, after a small piece of its work.
enum class Progress : uint8_t { kGoingOn, kDone, kStuck };

}  // namespace ice::build
