#include "common/cluster/rpc/health.h"

#include <chrono>
#include <future>
#include <memory>
#include <string>
#include <vector>

#include "common/base/status_macros.h"
#include "common/cluster/net/tls_files.h"
#include "common/cluster/rpc/dialer.h"
#include "grpcpp/generic/generic_stub.h"

namespace ice {
namespace {

absl::Status AskHealthService(const std::shared_ptr<grpc::Channel>& channel, const Access& access) {
  // gRPC ships no client for this service. The request is empty, and this reply says SERVING.
  constexpr absl::string_view kServing = "\x08\x01";
  Call call(access, {});
  call.context()->set_deadline(std::chrono::system_clock::now() +
                               absl::ToChronoMilliseconds(access.peer_timeout));
  grpc::Slice bytes;
  const grpc::ByteBuffer request(&bytes, 1);
  grpc::ByteBuffer reply;
  const auto done = std::make_shared<std::promise<grpc::Status>>();
  grpc::GenericStub stub(channel);
  stub.UnaryCall(call.context(), "/grpc.health.v1.Health/Check", {}, &request, &reply,
                 [done](const grpc::Status& status) { done->set_value(status); });
  ICE_RETURN_IF_ERROR(FromGrpc(done->get_future().get()));
  const bool serving =
      reply.DumpToSingleSlice(&bytes).ok() && std::string(bytes.begin(), bytes.end()) == kServing;
  return serving ? absl::OkStatus() : absl::UnavailableError("not serving");
}

bool AnswersUnderAnotherName(const Endpoint& endpoint, const Access& access) {
  std::vector<std::string> hosts =
      CertifiedHosts(access.tls_certificate + "\n" + access.tls_authority);
  hosts.push_back(OwnHostName());
  for (const Endpoint& number : Resolve(endpoint.address).value_or(std::vector<Endpoint>())) {
    for (const std::string& host : hosts) {
      const Endpoint renamed = {{host, endpoint.address.port}, number.ip};
      if (AskHealthService(Dial(renamed, access), access).ok()) return true;
    }
  }
  return false;
}

}  // namespace

absl::Status CheckHealth(const Endpoint& endpoint, const Access& access) {
  const bool anonymous = !access.tls() && access.token.empty();
  absl::Status health = AskHealthService(
      anonymous ? DialTrustingAnyone(endpoint, access.peer_timeout) : Dial(endpoint, access),
      access);
  if (health.ok() || absl::IsDeadlineExceeded(health)) return health;
  // The message is no guide to a second try: of the two addresses of "localhost", gRPC reports the
  // failure of only one.
  const bool serving = anonymous
                           ? AskHealthService(Dial(endpoint, access), access).ok()
                           : endpoint.IsLoopback() && AnswersUnderAnotherName(endpoint, access);
  return serving ? absl::OkStatus() : health;
}

}  // namespace ice
