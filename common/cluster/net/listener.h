#pragma once

#include <functional>
#include <memory>
#include <stop_token>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "common/cluster/settings/address.h"

namespace ice {

// A daemon's listening sockets, one for each address of its host, and the thread that accepts from
// them. gRPC's own listener never accepts again once it has met the limit on descriptors. This one
// stops short of the limit, and leaves new connections in the system's queue until there is room.
class Listener {
 public:
  // Takes over `connection`, which came from the listening `socket`.
  using Receiver = std::function<void(int socket, int connection)>;

  // InvalidArgument, with the system's reason, if the port is taken or no address is this
  // machine's. A connection breaks when what is sent on it is not taken for `peer_timeout`.
  static absl::StatusOr<std::unique_ptr<Listener>> Open(const Address& address,
                                                        absl::Duration peer_timeout);

  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;
  ~Listener();

  // With the port that the system chose, if it was 0.
  const Address& address() const { return address_; }

  // Accepts until destruction. Call it once.
  absl::Status Start(Receiver receive);

 private:
  explicit Listener(Address address) : address_(std::move(address)) {}

  int ListenOn(const std::string& ip, absl::Duration peer_timeout);
  void AcceptUntil(const std::stop_token& stop, const Receiver& receive) const;

  Address address_;
  std::vector<int> sockets_;
  std::jthread thread_;
};

}  // namespace ice
