#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "common/search/space/key.h"

namespace ice {

// When a position was first seen. The roots have stamp 0, and every other position has a parent
// with a smaller stamp, which is all that tracing a path back needs.
using Stamp = uint32_t;
inline constexpr Stamp kUnseen = std::numeric_limits<Stamp>::max();

// A view of the stamps of a list of keys: one for each, or else one for all.
struct Stamps {
  Stamp operator[](size_t index) const { return each == nullptr ? all : each[index]; }
  Stamps From(size_t index) const { return each == nullptr ? *this : Stamps{all, each + index}; }

  Stamp all = 0;
  const Stamp* each = nullptr;
};

using StampedKeysVisitor = absl::FunctionRef<absl::Status(KeyList, Stamps)>;

}  // namespace ice
