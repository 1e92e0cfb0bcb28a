// The secret that every program of one cluster shares. No message here ever quotes it.

#pragma once

#include <string>

#include "absl/status/statusor.h"

namespace ice {

// From ICE_TOKEN, or else the settings file "token". NotFound when there is neither.
// InvalidArgument, with the command that makes a good one, for a token that is short enough to
// guess and for a file that other users can read or change.
absl::StatusOr<std::string> FindToken();

// Like FindToken(), but writes a random token, which only the user can read, when there is none.
// Daemons that start together, even over NFS, end up with the same one.
absl::StatusOr<std::string> FindOrCreateToken();

}  // namespace ice
