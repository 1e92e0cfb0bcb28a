#include "cli/gui/server.h"

#include <fcntl.h>
#include <httplib.h>

#include <cerrno>
#include <random>
#include <string>
#include <system_error>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "cli/gui/assets.h"
#include "cli/gui/bounded_server.h"
#include "common/base/status_macros.h"
#include "common/base/threads.h"

namespace ice {
namespace {

constexpr const char* kLoopback = "127.0.0.1";

// Room for the largest file that page/files.js sends, in base64.
constexpr size_t kLongestBody = size_t{22} << 20;

enum HttpStatus {
  kOk = 200,
  kBadRequest = 400,
  kForbidden = 403,
  kNotFound = 404,
  kLengthRequired = 411,
  kTooLarge = 413,
  kFailed = 500,
};

// 128 bits from the system's source of randomness, in hexadecimal.
std::string MakeKey() {
  std::random_device random("/dev/urandom");
  return absl::StrFormat("%08x%08x%08x%08x", random(), random(), random(), random());
}

// httplib would compress a plain body, which takes far longer than loopback does to carry it.
void Reply(httplib::Response& response, HttpStatus status, const char* type, std::string body) {
  response.status = status;
  const size_t size = body.size();
  response.set_content_provider(
      size, type, [body = std::move(body)](size_t offset, size_t length, httplib::DataSink& sink) {
        return offset <= body.size() && length <= body.size() - offset &&
               sink.write(body.data() + offset, length);
      });
}

void Refuse(httplib::Response& response, HttpStatus status, absl::string_view why) {
  Reply(response, status, "text/plain; charset=utf-8", std::string(why));
}

// Any port will do, because a forwarded one may differ from ours.
bool NamesLoopback(absl::string_view host) {
  const absl::string_view name = host.substr(0, host.find(':'));
  return name == kLoopback || absl::EqualsIgnoreCase(name, "localhost");
}

bool ComesFromOwnPage(const httplib::Request& request) {
  const std::string host = request.get_header_value("Host");
  return NamesLoopback(host) &&
         (!request.has_header("Origin") ||
          request.get_header_value("Origin") == "http://" + host) &&
         (request.method != "POST" ||
          absl::StartsWith(request.get_header_value("Content-Type"), "application/json"));
}

// Takes as long however much of the key is right.
bool HasKey(const httplib::Request& request, absl::string_view key) {
  const std::string given = request.get_param_value("key");
  if (given.size() != key.size()) return false;
  int differences = 0;
  for (size_t i = 0; i < key.size(); ++i) differences |= given[i] ^ key[i];
  return differences == 0;
}

bool NeedsKey(const httplib::Request& request) {
  return request.method != "GET" || request.path == "/" || absl::EndsWith(request.path, ".html");
}

// httplib's own limit covers neither a body in chunks, nor one that it unpacks, nor one that lasts
// until the connection closes. The page sends none of those.
bool StatesItsLength(const httplib::Request& request) {
  return !request.has_header("Transfer-Encoding") && !request.has_header("Content-Encoding") &&
         (request.method == "GET" || request.has_header("Content-Length"));
}

bool IsTooLong(const httplib::Request& request) {
  size_t length = 0;
  return request.has_header("Content-Length") &&
         (!absl::SimpleAtoi(request.get_header_value("Content-Length"), &length) ||
          length > (request.method == "GET" ? 0 : kLongestBody));
}

// Runs before any of the body is read.
httplib::Server::HandlerResponse Guard(absl::string_view key, const httplib::Request& request,
                                       httplib::Response& response) {
  if (!ComesFromOwnPage(request)) {
    Refuse(response, kForbidden, "ice-gui answers only its own page, at 127.0.0.1 or localhost.");
  } else if (NeedsKey(request) && !HasKey(request, key)) {
    Refuse(response, kForbidden,
           "Open the whole address that ice-gui printed, with its key. Each run has a new one.");
  } else if (!StatesItsLength(request)) {
    Refuse(response, kLengthRequired, "A body must state its length, and be uncompressed.");
  } else if (IsTooLong(request)) {
    Refuse(response, kTooLarge, "The request is too large.");
  } else {
    return httplib::Server::HandlerResponse::Unhandled;
  }
  return httplib::Server::HandlerResponse::Handled;
}

const char* MediaTypeOf(absl::string_view name) {
  if (absl::EndsWith(name, ".html")) return "text/html; charset=utf-8";
  if (absl::EndsWith(name, ".css")) return "text/css; charset=utf-8";
  if (absl::EndsWith(name, ".js")) return "text/javascript; charset=utf-8";
  return absl::EndsWith(name, ".svg") ? "image/svg+xml" : "text/plain";
}

void ServeAsset(const httplib::Request& request, httplib::Response& response) {
  const std::string name = request.path == "/" ? "index.html" : request.path.substr(1);
  if (const std::optional<absl::string_view> content = FindAsset(name)) {
    Reply(response, kOk, MediaTypeOf(name), std::string(*content));
  } else {
    Refuse(response, kNotFound, "There is no such page.");
  }
}

void ServeAction(Api& api, const httplib::Request& request, httplib::Response& response) {
  absl::StatusOr<std::string> reply = api.Call(request.matches[1].str(), request.body);
  if (reply.ok()) {
    Reply(response, kOk, "application/json", *std::move(reply));
  } else if (absl::IsNotFound(reply.status())) {
    Refuse(response, kNotFound, reply.status().message());
  } else {
    Refuse(response, absl::IsInvalidArgument(reply.status()) ? kBadRequest : kFailed,
           reply.status().message());
  }
}

// httplib's default, SO_REUSEPORT, would let two games share a port without a word.
void SetSocketOptions(int socket) {
  const int yes = 1;
  setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof(yes));
  fcntl(socket, F_SETFD, FD_CLOEXEC);
}

}  // namespace

PageServer::PageServer(Api& api, std::function<void()> on_quit)
    : key_(MakeKey()), http_(std::make_unique<BoundedServer>(kLongestBody)) {
  http_->set_socket_options(SetSocketOptions);
  http_->set_tcp_nodelay(true);
  http_->set_default_headers({
      {"Content-Security-Policy",
       "default-src 'self'; img-src 'self' blob:; frame-ancestors 'none'"},
      {"Cross-Origin-Resource-Policy", "same-origin"},
      {"Referrer-Policy", "same-origin"},
      {"X-Content-Type-Options", "nosniff"},
      {"Cache-Control", "no-store"},
  });
  http_->set_pre_routing_handler(
      [this](const httplib::Request& request, httplib::Response& response) {
        return Guard(key_, request, response);
      });
  http_->Get("/[^/]{0,64}", ServeAsset);
  http_->Post("/api/quit",
              [on_quit = std::move(on_quit)](const httplib::Request&, httplib::Response& response) {
                response.set_content("{}", "application/json");
                on_quit();
              });
  http_->Post("/api/([a-z]{1,16})",
              [&api](const httplib::Request& request, httplib::Response& response) {
                ServeAction(api, request, response);
              });
}

PageServer::~PageServer() { http_->stop(); }

absl::StatusOr<std::string> PageServer::Start(int port) {
  int bound = port;
  if (port == 0) {
    bound = http_->bind_to_any_port(kLoopback);
  } else if (!http_->bind_to_port(kLoopback, port)) {
    bound = -1;
  }
  if (bound < 0) {
    return absl::InvalidArgumentError(absl::StrFormat("cannot listen on %s:%d: %s", kLoopback, port,
                                                      std::generic_category().message(errno)));
  }
  ICE_ASSIGN_OR_RETURN(listener_, StartThread([this](const std::stop_token&) {
                         http_->listen_after_bind();
                         ended_ = true;
                       }));
  // httplib ignores a stop() that comes before it runs.
  while (!http_->is_running() && !ended_) std::this_thread::yield();
  return absl::StrFormat("http://%s:%d/?key=%s", kLoopback, bound, key_);
}

}  // namespace ice
