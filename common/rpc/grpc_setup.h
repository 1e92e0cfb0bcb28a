#pragma once

namespace ice {

// Sets up gRPC for this process. Call it once, before any thread starts.
void StartGrpc();

}  // namespace ice
