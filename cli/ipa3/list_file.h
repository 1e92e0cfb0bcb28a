// Standard output, as the file that a list with a checkpoint goes to.

#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace ice::polyomino {

// InvalidArgument unless it is a regular file. Later output goes to its end.
absl::Status CheckListFile();

// Puts what has been printed on the disk, and returns a mark of where it ends.
absl::StatusOr<std::string> MarkListFile();

// Drops what was printed after `mark`. False if the file is empty instead, as `>` leaves it.
// InvalidArgument, with nothing changed, if it is some other file.
absl::StatusOr<bool> RewindListFile(absl::string_view mark);

}  // namespace ice::polyomino
