// Keys outside memory: each as its low KeyShape::bytes, little-endian.

#pragma once

#include <string>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "common/search/space/key.h"
#include "common/search/space/space.h"

namespace ice {

void AppendKeys(KeyShape shape, KeyList keys, std::string& bytes);

// Replaces `keys` with the whole keys among `bytes`.
void UnpackKeys(KeyShape shape, absl::string_view bytes, Key& keys);

// The same for bytes that are not trusted. InvalidArgument unless they are positions of `space`.
absl::Status ReadKeys(const PositionSpace& space, absl::string_view bytes, Key& keys);

}  // namespace ice
