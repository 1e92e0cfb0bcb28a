// Who is behind a job. It is the caller's own word, for lists and logs only.

#pragma once

#include <string>

#include "grpcpp/client_context.h"
#include "grpcpp/server_context.h"

namespace ice {

struct Caller {
  std::string user;
  std::string host;

  // Whoever runs this process.
  static const Caller& Self();

  // From the headers that Introduce() adds. Without them, "?" at the address of the call.
  static Caller Of(const grpc::ServerContext& context);

  void Introduce(grpc::ClientContext& context) const;

  std::string ToString() const { return user + "@" + host; }
};

}  // namespace ice
