// TCP sockets that never block, and that no child process inherits. Each function returns a
// descriptor, or -1 with errno set.

#pragma once

#include <netdb.h>

#include "absl/time/time.h"

namespace ice {

// Listens on one address only, even if that is IPv6's "::". Its connections send at once, and break
// when what is sent on them is not taken for `peer_timeout`.
int ListenOnTcp(const addrinfo& address, absl::Duration peer_timeout);

int AcceptTcp(int listening_socket);

}  // namespace ice
