#pragma once

#include <array>
#include <utility>

#include "absl/time/time.h"
#include "grpc/grpc.h"

namespace ice {

// The unit of gRPC's arguments.
inline int InMilliseconds(absl::Duration duration) {
  return static_cast<int>(absl::ToInt64Milliseconds(duration));
}

// Makes either end of a connection ping the other, and close it after about `peer_timeout` of
// silence. That ends the calls on it, and with them their leases.
inline auto KeepaliveArguments(absl::Duration peer_timeout) {
  const int milliseconds = InMilliseconds(peer_timeout);
  return std::to_array<std::pair<const char*, int>>({
      {GRPC_ARG_KEEPALIVE_TIME_MS, milliseconds / 5},
      {GRPC_ARG_KEEPALIVE_TIMEOUT_MS, milliseconds},
      // Newer gRPC waits a minute for the answer to a ping, whatever the above says.
      {"grpc.http2.ping_timeout_ms", milliseconds},
      {GRPC_ARG_KEEPALIVE_PERMIT_WITHOUT_CALLS, 1},
      // By default gRPC soon stops pinging on a quiet call, and hangs up on a peer that goes on.
      {GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0},
      {GRPC_ARG_HTTP2_MIN_RECV_PING_INTERVAL_WITHOUT_DATA_MS, 0},
      {GRPC_ARG_HTTP2_MAX_PING_STRIKES, 0},
  });
}

}  // namespace ice
