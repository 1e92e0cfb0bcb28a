#include "common/cluster/rpc/dialer.h"

#include <array>
#include <string>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "common/cluster/net/log.h"
#include "common/cluster/rpc/keepalive.h"
#include "grpcpp/create_channel.h"
#include "grpcpp/security/credentials.h"

namespace ice {
namespace {

// A phrase of gRPC's, and what to tell the user instead. The first match counts.
constexpr auto kPlainWords = std::to_array<std::pair<absl::string_view, absl::string_view>>({
    {"Too many open files", "no file descriptor is left to call it with (ulimit -n)"},
    {"Cannot assign requested address", "no local address or port is left to call it from"},
    {"Cannot allocate memory", "no memory is left to call it with"},
    {"No buffer space", "no memory is left to call it with"},
    {"Connection refused", "connection refused"},
    {"No route to host", "no route to host"},
    {"Network is unreachable", "network unreachable"},
    {"DNS resolution failed", "unknown host"},
    {"is not in peer certificate", "its TLS certificate does not bear that name"},
    {"certificate has expired", "its TLS certificate has expired"},
    {"certificate verify failed",
     "TLS failed: its certificate is out of date, or --tls-ca does not vouch for it"},
    {"handshake failed", "TLS failed: it uses none, or --tls-ca does not vouch for it"},
    {"Handshake read failed", "TLS failed: it uses none, or --tls-ca does not vouch for it"},
    {"keepalive watchdog", "fell silent"},
    {"keepalive timeout", "fell silent"},
    {"ping timeout", "fell silent"},
    {"imeout", "no answer"},
    {"timed out", "no answer"},
    {"failed to connect", "it hung up; does it need TLS?"},
    {"Socket closed", "connection lost"},
});

std::string TargetOf(const Endpoint& endpoint) {
  if (endpoint.ip.empty()) return "dns:///" + endpoint.address.ToString();
  const Address numeric = {absl::StrReplaceAll(endpoint.ip, {{"%", "%25"}}), endpoint.address.port};
  return (absl::StrContains(endpoint.ip, ':') ? "ipv6:" : "ipv4:") + numeric.ToString();
}

}  // namespace

std::shared_ptr<grpc::Channel> Dial(const Endpoint& endpoint, const Access& access) {
  grpc::ChannelArguments arguments;
  for (const auto& [name, value] : KeepaliveArguments(access.peer_timeout)) {
    arguments.SetInt(name, value);
  }
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);  // Or http_proxy captures even loopback.
  arguments.SetInt(GRPC_ARG_ENABLE_RETRIES, 0);
  // A shared connection would also share the back-off from an earlier failure.
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  // Despite its name, this is how long one attempt to connect may take.
  arguments.SetInt(GRPC_ARG_MIN_RECONNECT_BACKOFF_MS,
                   static_cast<int>(absl::ToInt64Milliseconds(access.peer_timeout)));
  if (!access.tls()) {
    return grpc::CreateCustomChannel(TargetOf(endpoint), grpc::InsecureChannelCredentials(),
                                     arguments);
  }
  arguments.SetSslTargetNameOverride(endpoint.address.ToString());
  grpc::SslCredentialsOptions options;
  options.pem_root_certs = access.tls_authority;
  return grpc::CreateCustomChannel(TargetOf(endpoint), grpc::SslCredentials(options), arguments);
}

Call::Call(const Access& access, const std::stop_token& stop) : cancel_(stop, Cancel{&context_}) {
  context_.AddMetadata(kProtocolHeader, absl::StrCat(access.protocol));
  if (!access.token.empty()) context_.AddMetadata(kTokenHeader, kTokenPrefix + access.token);
}

absl::Status FromGrpc(const grpc::Status& status) {
  const auto code = static_cast<absl::StatusCode>(status.error_code());
  const std::string message = status.error_message();
  if (code == absl::StatusCode::kUnimplemented) {
    return absl::FailedPreconditionError("it is another kind of daemon, or another version");
  }
  // A daemon that is stopping cancels its calls. A caller that cancelled needs no explanation.
  if (code == absl::StatusCode::kCancelled) return absl::CancelledError("it stopped");
  if (code == absl::StatusCode::kResourceExhausted && message == "Server Threadpool Exhausted") {
    return absl::UnavailableError("it is short of threads (ulimit -u, or pids.max)");
  }
  // The daemons' own messages quote these plain words, and carry the mark of a detail.
  if (code == absl::StatusCode::kUnavailable && status.error_details().empty()) {
    Log(LogLevel::kTrace, message);
    for (const auto& [phrase, plain] : kPlainWords) {
      if (absl::StrContains(message, phrase)) return {code, plain};
    }
    return {code, "connection lost"};
  }
  return {code, message};
}

}  // namespace ice
