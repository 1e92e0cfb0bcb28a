#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <thread>

#include "absl/status/statusor.h"
#include "cli/gui/api.h"

namespace httplib {
class Server;
}

namespace ice {

// Serves the page and its Api on 127.0.0.1, from Start() until destruction.
//
// Only its own page can drive it from a browser. The Host header must name loopback, which stops a
// site that points its own name there; an Origin must be the server's own; and an action must be a
// POST of JSON, which no form can send. Programs on the same machine are not kept out.
class PageServer {
 public:
  // `on_quit` is called on another thread when the player presses Quit.
  PageServer(Api& api, std::function<void()> on_quit);
  ~PageServer();

  // Returns the port. Port 0 stands for any free one.
  absl::StatusOr<int> Start(int port);

 private:
  std::unique_ptr<httplib::Server> http_;
  std::atomic<bool> ended_ = false;
  std::jthread listener_;
};

}  // namespace ice
