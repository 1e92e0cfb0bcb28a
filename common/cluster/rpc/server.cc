#include "common/cluster/rpc/server.h"

#include <openssl/crypto.h>

#include <chrono>
#include <new>
#include <system_error>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "common/base/status_macros.h"
#include "common/cluster/net/headroom.h"
#include "common/cluster/net/lease.h"
#include "common/cluster/net/log.h"
#include "common/cluster/rpc/keepalive.h"
#include "grpcpp/ext/proto_server_reflection_plugin.h"
#include "grpcpp/health_check_service_interface.h"
#include "grpcpp/security/server_credentials.h"
#include "grpcpp/server_builder.h"
#include "grpcpp/support/server_interceptor.h"

namespace ice {
namespace {

// The time that it takes does not tell how much of a guess was right.
bool EqualInConstantTime(absl::string_view guess, absl::string_view secret) {
  return guess.size() == secret.size() &&
         CRYPTO_memcmp(guess.data(), secret.data(), secret.size()) == 0;
}

absl::Status CheckToken(const grpc::ServerContextBase& context, const std::string& token) {
  const absl::string_view given = HeaderOf(context, kTokenHeader);
  if (token.empty() || EqualInConstantTime(given, kTokenPrefix + token)) return absl::OkStatus();
  return absl::UnauthenticatedError(given.empty() ? "it needs a token" : "wrong token");
}

absl::Status CheckCaller(const grpc::ServerContext& context, const Access& access) {
  ICE_RETURN_IF_ERROR(CheckToken(context, access.token));
  if (HeaderOf(context, kProtocolHeader) == absl::StrCat(access.protocol)) return absl::OkStatus();
  return absl::FailedPreconditionError(absl::StrCat(
      "wrong protocol version: it is ice " ICE_VERSION " and speaks version ", access.protocol));
}

// Reflection's handlers are gRPC's own, so all that can be done to a stranger's call is cancel it.
class ReflectionGuard : public grpc::experimental::Interceptor {
 public:
  ReflectionGuard(grpc::ServerContextBase& context, std::string token)
      : context_(context), token_(std::move(token)) {}

  void Intercept(grpc::experimental::InterceptorBatchMethods* methods) override {
    if (methods->QueryInterceptionHookPoint(
            grpc::experimental::InterceptionHookPoints::POST_RECV_INITIAL_METADATA) &&
        !CheckToken(context_, token_).ok()) {
      context_.TryCancel();
    }
    methods->Proceed();
  }

 private:
  grpc::ServerContextBase& context_;
  const std::string token_;
};

class ReflectionGuardFactory : public grpc::experimental::ServerInterceptorFactoryInterface {
 public:
  explicit ReflectionGuardFactory(std::string token) : token_(std::move(token)) {}

  grpc::experimental::Interceptor* CreateServerInterceptor(
      grpc::experimental::ServerRpcInfo* info) override {
    if (!absl::StartsWith(info->method(), "/grpc.reflection.")) return nullptr;
    return new ReflectionGuard(*info->server_context(), token_);
  }

 private:
  const std::string token_;
};

std::shared_ptr<grpc::ServerCredentials> CredentialsFor(const Access& access) {
  if (!access.tls()) return grpc::InsecureServerCredentials();
  grpc::SslServerCredentialsOptions options;
  options.pem_key_cert_pairs.push_back({access.tls_key, access.tls_certificate});
  return grpc::SslServerCredentials(options);
}

// One job running out of memory or threads must not end everybody else's. It is this daemon
// that is unavailable then, and the job may still succeed elsewhere.
absl::Status RunHandler(absl::FunctionRef<absl::Status()> handle) {
  try {
    return handle();
  } catch (const std::bad_alloc&) {
    return absl::UnavailableError("the system refused it more memory");
  } catch (const std::system_error& error) {
    return absl::UnavailableError(absl::StrCat("it cannot start a thread: ", error.what()));
  }
}

}  // namespace

absl::StatusOr<std::unique_ptr<Server>> Server::Start(const Address& address, const Access& access,
                                                      const std::vector<grpc::Service*>& services) {
  ICE_RETURN_IF_ERROR(Lease::StartWatching());
  ICE_ASSIGN_OR_RETURN(std::unique_ptr<Listener> listener,
                       Listener::Open(address, access.peer_timeout));
  grpc::EnableDefaultHealthCheckService(true);
  grpc::reflection::InitProtoReflectionServerBuilderPlugin();
  grpc::ServerBuilder builder;
  for (const auto& [name, value] : KeepaliveArguments(access.peer_timeout)) {
    builder.AddChannelArgument(name, value);
  }
  builder.AddChannelArgument(GRPC_ARG_SERVER_HANDSHAKE_TIMEOUT_MS,
                             InMilliseconds(access.peer_timeout));
  std::vector<std::unique_ptr<grpc::experimental::ServerInterceptorFactoryInterface>> guards;
  guards.push_back(std::make_unique<ReflectionGuardFactory>(access.token));
  builder.experimental().SetInterceptorCreators(std::move(guards));
  for (grpc::Service* service : services) builder.RegisterService(service);

  std::shared_ptr acceptor = builder.experimental().AddExternalConnectionAcceptor(
      grpc::ServerBuilder::experimental_type::ExternalConnectionType::FROM_FD,
      CredentialsFor(access));
  std::unique_ptr<grpc::Server> started = builder.BuildAndStart();
  if (started == nullptr) {
    return absl::InvalidArgumentError(absl::StrCat("cannot serve on ", address.ToString(),
                                                   ": gRPC refuses the settings; see the log"));
  }
  auto server = std::make_unique<Server>(std::move(started), std::move(listener));
  ICE_RETURN_IF_ERROR(server->listener_->Start([acceptor](int socket, int connection) {
    grpc::experimental::ExternalConnectionAcceptor::NewConnectionParameters parameters;
    parameters.listener_fd = socket;
    parameters.fd = connection;
    acceptor->HandleNewConnection(&parameters);
  }));
  return server;
}

Server::Server(std::unique_ptr<grpc::Server> server, std::unique_ptr<Listener> listener)
    : server_(std::move(server)), listener_(std::move(listener)) {}

Server::~Server() {
  listener_.reset();
  server_->Shutdown(/*deadline=*/std::chrono::system_clock::now());
}

grpc::Status Serve(const grpc::ServerContext& context, const Access& access,
                   absl::FunctionRef<absl::Status()> handle) {
  absl::Status status = CheckCaller(context, access);
  if (status.ok()) status = CheckRoomForCall();
  if (status.ok()) {
    status = RunHandler(handle);
  } else {
    Log(LogLevel::kWarn, "refused a call from ", IpOfCaller(context), ": ", status.message());
  }
  if (status.ok()) return grpc::Status::OK;
  // The detail, an empty google.rpc.Status but for its code, marks the message as the daemon's own.
  const std::string detail = {'\x08', static_cast<char>(status.code())};
  return {static_cast<grpc::StatusCode>(status.code()), std::string(status.message()), detail};
}

grpc::Status ServeLeased(const grpc::ServerContext& context, const Access& access,
                         Admission& admission,
                         absl::FunctionRef<absl::Status(const std::stop_token&)> handle) {
  return Serve(context, access, [&]() -> absl::Status {
    ICE_ASSIGN_OR_RETURN(const Admission::Ticket ticket, admission.Enter());
    const Lease lease([&context] { return context.IsCancelled(); });
    return handle(lease.token());
  });
}

absl::string_view HeaderOf(const grpc::ServerContextBase& context, const char* name,
                           absl::string_view otherwise) {
  const auto found = context.client_metadata().find(name);
  if (found == context.client_metadata().end()) return otherwise;
  return {found->second.data(), found->second.size()};
}

std::string IpOfCaller(const grpc::ServerContext& context) {
  const std::string uri = context.peer();  // "ipv4:10.0.0.3:41234" or "ipv6:%5B::1%5D:41234".
  const size_t first = uri.find(':') + 1;
  return absl::StrReplaceAll(uri.substr(first, uri.rfind(':') - first),
                             {{"%5B", ""}, {"%5D", ""}, {"[", ""}, {"]", ""}, {"%25", "%"}});
}

}  // namespace ice
