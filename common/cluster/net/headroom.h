// What the system still grants this process. gRPC aborts or falls silent when it is refused a
// thread, a descriptor or memory, so the programs look first.

#pragma once

#include "absl/status/status.h"

namespace ice {

// Whether `count` more descriptors could be opened. Takes about `count` system calls.
bool HasFreeDescriptors(int count);

// How many more threads could run at once, up to `most`. It finds out by starting them.
int CountStartableThreads(int most);

// Lifts the soft limit on descriptors, usually 1,024, to the hard one, fits later threads to the
// address space, and keeps the last few that the system allows for gRPC. ResourceExhausted, naming
// the limit, if this process still cannot afford gRPC.
absl::Status MakeRoomForGrpc();

// Unavailable, naming the limit, unless a daemon can afford another call that opens `descriptors`
// of its own. The message is for the caller, who may turn to another daemon.
absl::Status CheckRoomForCall(int descriptors = 0);

}  // namespace ice
