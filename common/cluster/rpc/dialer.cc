#include "common/cluster/rpc/dialer.h"

#include <array>
#include <functional>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "common/cluster/net/call_errors.h"
#include "common/cluster/net/log.h"
#include "common/cluster/net/token_certificate.h"
#include "common/cluster/rpc/keepalive.h"
#include "grpcpp/create_channel.h"
#include "grpcpp/security/credentials.h"

namespace ice {
namespace {

// A phrase of gRPC's, what to tell the user instead, and the kind of error that it is.
struct Rewording {
  absl::string_view phrase;
  absl::string_view plain;
  absl::Status (*error)(absl::string_view) = nullptr;  // By default, plain Unavailable.
};

// A handshake fails in the same way for all of these.
constexpr absl::string_view kTlsFailed =
    "TLS failed: it has another token, runs an older release, or differs in --insecure or --tls-ca";
constexpr absl::string_view kHungUp =
    "it hung up: it is going down, or it needs a token and the caller has --insecure";

// The first match counts.
constexpr auto kRewordings = std::to_array<Rewording>({
    {"Too many open files", "no file descriptor is left to call it with (ulimit -n)",
     CallersShortage},
    {"Cannot assign requested address", "no local address or port is left to call it from",
     CallersShortage},
    {"Cannot allocate memory", "no memory is left to call it with", CallersShortage},
    {"No buffer space", "no memory is left to call it with", CallersShortage},
    {"Connection refused", "connection refused"},
    {"No route to host", "no route to host"},
    {"Network is unreachable", "network unreachable"},
    {"DNS resolution failed", "unknown host"},
    {"is not in peer certificate", "its TLS certificate does not bear that name"},
    {"certificate has expired", "its TLS certificate has expired"},
    {"certificate verify failed", kTlsFailed, FailedHandshake},
    {"handshake failed", kTlsFailed, FailedHandshake},
    {"Handshake read failed", kTlsFailed, FailedHandshake},
    {"keepalive watchdog", "fell silent"},
    {"keepalive timeout", "fell silent"},
    {"ping timeout", "fell silent"},
    {"imeout", "no answer"},
    {"timed out", "no answer"},
    {"failed to connect", kHungUp, FailedHandshake},
});

// gRPC 1.51 never closes the socket of a channel that is destroyed while it waits for a stalled
// peer's greeting, if that greeting comes after all. So a channel that nobody needs any more is
// kept here until its attempt to connect is over.
struct AbandonedChannels {
  std::mutex mutex;
  std::vector<std::shared_ptr<grpc::Channel>> connecting;
};

// Never freed: gRPC may be gone by the time the process exits.
AbandonedChannels& Abandoned() {
  static auto& channels = *new AbandonedChannels;
  return channels;
}

bool IsConnecting(const std::shared_ptr<grpc::Channel>& channel) {
  return channel->GetState(/*try_to_connect=*/false) == GRPC_CHANNEL_CONNECTING;
}

std::shared_ptr<grpc::Channel> KeptWhileConnecting(std::shared_ptr<grpc::Channel> channel) {
  grpc::Channel* const pointer = channel.get();
  return {pointer, [channel = std::move(channel)](grpc::Channel* /*same*/) {
            if (!IsConnecting(channel)) return;
            const std::scoped_lock lock(Abandoned().mutex);
            Abandoned().connecting.push_back(channel);
          }};
}

std::string TargetOf(const Endpoint& endpoint) {
  if (endpoint.ip.empty()) return "dns:///" + endpoint.address.ToString();
  const Address numeric = {absl::StrReplaceAll(endpoint.ip, {{"%", "%25"}}), endpoint.address.port};
  return (absl::StrContains(endpoint.ip, ':') ? "ipv6:" : "ipv4:") + numeric.ToString();
}

grpc::ChannelArguments ArgumentsFor(absl::Duration peer_timeout) {
  grpc::ChannelArguments arguments;
  for (const auto& [name, value] : KeepaliveArguments(peer_timeout)) arguments.SetInt(name, value);
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);  // Or http_proxy captures even loopback.
  arguments.SetInt(GRPC_ARG_ENABLE_RETRIES, 0);
  // A shared connection would also share the back-off from an earlier failure.
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  // Despite its name, this is how long one attempt to connect may take.
  arguments.SetInt(GRPC_ARG_MIN_RECONNECT_BACKOFF_MS, InMilliseconds(peer_timeout));
  return arguments;
}

}  // namespace

std::shared_ptr<grpc::Channel> Dial(const Endpoint& endpoint, const Access& access) {
  CloseAbandonedConnections();
  grpc::ChannelArguments arguments = ArgumentsFor(access.peer_timeout);
  std::shared_ptr<grpc::ChannelCredentials> credentials = grpc::InsecureChannelCredentials();
  if (access.tls()) {
    arguments.SetSslTargetNameOverride(access.tls_from_token ? kTokenCertificateHost
                                                             : endpoint.address.ToString());
    grpc::SslCredentialsOptions options;
    options.pem_root_certs = access.tls_authority;
    credentials = grpc::SslCredentials(options);
  } else {
    // An unanswered ping ends the first attempt. This leaves time to close the channel before the
    // second, which without a TLS handshake would at once be waiting for the greeting again.
    arguments.SetInt(GRPC_ARG_INITIAL_RECONNECT_BACKOFF_MS,
                     InMilliseconds(2 * access.peer_timeout + absl::Seconds(2)));
  }
  return KeptWhileConnecting(grpc::CreateCustomChannel(TargetOf(endpoint), credentials, arguments));
}

std::shared_ptr<grpc::Channel> DialTrustingAnyone(const Endpoint& endpoint,
                                                  absl::Duration peer_timeout) {
  grpc::experimental::TlsChannelCredentialsOptions options;
  options.set_verify_server_certs(false);
  options.set_certificate_verifier(std::make_shared<grpc::experimental::NoOpCertificateVerifier>());
  options.set_check_call_host(false);
  // gRPC wants an authority even so, and a small container has none of the system's. Any will do.
  const TokenCertificate any = MakeTokenCertificate("anyone").value_or(TokenCertificate());
  options.set_certificate_provider(
      std::make_shared<grpc::experimental::StaticDataCertificateProvider>(any.certificate));
  options.watch_root_certs();
  grpc::ChannelArguments arguments = ArgumentsFor(peer_timeout);
  arguments.SetSslTargetNameOverride(kTokenCertificateHost);  // Or the daemon logs a mismatch.
  return grpc::CreateCustomChannel(TargetOf(endpoint), grpc::experimental::TlsCredentials(options),
                                   arguments);
}

void CloseAbandonedConnections() {
  const std::scoped_lock lock(Abandoned().mutex);
  std::erase_if(Abandoned().connecting, std::not_fn(IsConnecting));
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
    for (const auto& [phrase, plain, error] : kRewordings) {
      if (!absl::StrContains(message, phrase)) continue;
      return error != nullptr ? error(plain) : absl::UnavailableError(plain);
    }
    return {code, "connection lost"};
  }
  return {code, message};
}

}  // namespace ice
