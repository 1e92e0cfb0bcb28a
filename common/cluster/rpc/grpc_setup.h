#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "common/cluster/net/access.h"

namespace ice {

// All that a program does before its first call: it makes sure that the machine has room for gRPC,
// loads the token and certificates, and starts the log and gRPC. Call it once, before any thread
// starts.
absl::StatusOr<Access> PrepareForCalls(const std::string& program, const ConnectionFlags& flags,
                                       AccessRole role);

// Only the last of those steps, for tests that need none of the others.
void StartGrpc();

}  // namespace ice
