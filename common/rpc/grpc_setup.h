#pragma once

namespace ice {

// Sets up gRPC for this process. Call it once, after MakeRoomForGrpc() and before any call.
void StartGrpc();

}  // namespace ice
