// The files that the user opens, drops or pastes in the page. The readers are those of `ice`.

#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "cli/gui/game.h"
#include "cli/gui/json.h"

namespace ice {

// What the file holds: see Contents in page/api.js.
absl::StatusOr<Json> DescribeUpload(const Upload& file);

// The picture at this size, as a byte of grey for each pixel, in base64.
absl::StatusOr<std::string> GreysOfUpload(const Upload& file, int width, int height);

// The file's moves, as far as they are legal from `start`.
absl::StatusOr<Recording> RecordingOfUpload(const Upload& file, const Board& start);

}  // namespace ice
