#pragma once

namespace ice {

// Sets up gRPC for this process. Call it once, after MakeRoomForGrpc() and before any call.
void StartGrpc();

// gRPC 1.51 takes its pool of threads down with the last channel, and then waits for ever for any
// thread that the system had refused it. This starts the pool now, while there is room, and keeps
// it until the process ends.
void KeepGrpcThreads();

}  // namespace ice
