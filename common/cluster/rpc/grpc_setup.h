#pragma once

namespace ice {

// Sets up gRPC for this process. Call it once, after MakeRoomForGrpc() and before any call.
void StartGrpc();

// gRPC 1.51 takes its pool of threads down with the last channel, and then waits for ever for any
// thread that the system had refused it. This keeps the pool until the process ends. It suits a
// process that runs one job: in a daemon, a pool that was once refused would stall later jobs.
void KeepGrpcThreads();

}  // namespace ice
