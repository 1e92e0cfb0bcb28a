#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <string>
#include <thread>

#include "absl/status/statusor.h"
#include "cli/gui/api.h"

namespace httplib {
class Server;
}

namespace ice {

// Serves the page and its Api on 127.0.0.1, from Start() until destruction.
//
// Every user of the machine can connect, so a request needs the secret key in its query. Only the
// page's scripts and styles, which are the same for everyone, are served without it.
//
// Other web pages are kept out twice over. The Host header must name loopback, which stops a site
// that points its own name there; an Origin must be the server's own; and an action must be a POST
// of JSON, which no form can send.
class PageServer {
 public:
  // `on_quit` is called on another thread when the player presses Quit.
  PageServer(Api& api, std::function<void()> on_quit);
  ~PageServer();

  // Returns the page's address, with the key. Port 0 stands for any free one.
  absl::StatusOr<std::string> Start(int port);

 private:
  const std::string key_;
  std::unique_ptr<httplib::Server> http_;
  std::atomic<bool> ended_ = false;
  std::jthread listener_;
};

}  // namespace ice
