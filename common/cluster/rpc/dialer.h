// The calling side of an RPC.

#pragma once

#include <memory>
#include <stop_token>

#include "absl/status/statusor.h"
#include "common/base/status_macros.h"
#include "common/cluster/net/access.h"
#include "common/cluster/net/endpoint.h"
#include "grpcpp/channel.h"
#include "grpcpp/client_context.h"

namespace ice {

// A connection of its own, made at the first call and closed with the last reference. Its calls
// fail when it cannot be made, and when the peer falls silent for `access.peer_timeout`.
std::shared_ptr<grpc::Channel> Dial(const Endpoint& endpoint, const Access& access);

// A TLS connection to whoever listens there. Never send the token on it.
std::shared_ptr<grpc::Channel> DialTrustingAnyone(const Endpoint& endpoint,
                                                  absl::Duration peer_timeout);

// A channel that is dropped before it has connected lingers until its attempt is over. This closes
// the ones whose attempt has ended. Dial() calls it, and a daemon must also do so every second.
void CloseAbandonedConnections();

// The context of one call. It carries the token and the protocol version, and a stop request
// cancels it. It must outlive the call's stream.
class Call {
 public:
  Call(const Access& access, const std::stop_token& stop);

  grpc::ClientContext* context() { return &context_; }

 private:
  struct Cancel {
    grpc::ClientContext* context;
    void operator()() const { context->TryCancel(); }
  };

  grpc::ClientContext context_;
  std::stop_callback<Cancel> cancel_;
};

// Keeps the code, and puts gRPC's own failures into a few plain words.
absl::Status FromGrpc(const grpc::Status& status);

// Makes a whole call of `method`, such as &v1::Worker::Stub::Describe, on a connection of its own.
template <typename Stub, typename Request, typename Reply>
absl::StatusOr<Reply> CallOnce(const Endpoint& endpoint, const Access& access,
                               grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&,
                                                            Reply*),
                               const std::type_identity_t<Request>& request,
                               const std::stop_token& stop = {}) {
  Call call(access, stop);
  Reply reply;
  ICE_RETURN_IF_ERROR(
      FromGrpc((Stub(Dial(endpoint, access)).*method)(call.context(), request, &reply)));
  return reply;
}

// Ends a stream on which a read or a write has failed, and says why it did. Never OK.
template <typename Stream>
absl::Status WhyEnded(Stream& stream) {
  const absl::Status status = FromGrpc(stream.Finish());
  return status.ok() ? absl::UnavailableError("it ended the call early") : status;
}

}  // namespace ice
