// The serving side of an RPC.

#pragma once

#include <memory>
#include <stop_token>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "common/cluster/net/access.h"
#include "common/cluster/net/admission.h"
#include "common/cluster/net/listener.h"
#include "common/cluster/settings/address.h"
#include "grpcpp/server.h"
#include "grpcpp/server_context.h"

namespace ice {

// Serves some services, the health service and reflection. Destroying it cancels every call, and
// waits for their handlers.
class Server {
 public:
  // InvalidArgument when the port is in use. The services must outlive the server.
  static absl::StatusOr<std::unique_ptr<Server>> Start(const Address& address, const Access& access,
                                                       const std::vector<grpc::Service*>& services);

  Server(std::unique_ptr<grpc::Server> server, std::unique_ptr<Listener> listener);
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server();

  // With the port that the system chose, if it was 0.
  const Address& address() const { return listener_->address(); }

 private:
  std::unique_ptr<grpc::Server> server_;
  std::unique_ptr<Listener> listener_;
};

// The body of every handler goes through one of these two. They refuse a call with a wrong token
// (Unauthenticated) or protocol version (FailedPrecondition), and one that the daemon has no room
// for (Unavailable), before `handle` sees it.
grpc::Status Serve(const grpc::ServerContext& context, const Access& access,
                   absl::FunctionRef<absl::Status()> handle);

// For a call that holds resources. It needs a place in `admission`, and is a lease: within a few
// milliseconds of the caller cancelling, dying or timing out, or of the server stopping, `handle`
// gets a stop request.
grpc::Status ServeLeased(const grpc::ServerContext& context, const Access& access,
                         Admission& admission,
                         absl::FunctionRef<absl::Status(const std::stop_token&)> handle);

absl::string_view HeaderOf(const grpc::ServerContextBase& context, const char* name,
                           absl::string_view otherwise = "");

std::string IpOfCaller(const grpc::ServerContext& context);

}  // namespace ice
