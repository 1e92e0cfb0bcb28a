#pragma once

#include <httplib.h>

#include <cstddef>

namespace ice {

// An HTTP server that reads only so much from a connection. Left alone, older versions of httplib
// keep a request's line and headers whatever their size, before any handler can refuse them.
//
// A connection carries one request, or the unread body of a refused one would pass for the next.
class BoundedServer : public httplib::Server {
 public:
  explicit BoundedServer(size_t longest_body) { set_payload_max_length(longest_body); }

 private:
  bool process_and_close_socket(socket_t socket) override;
};

}  // namespace ice
