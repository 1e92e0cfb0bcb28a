#include "common/cluster/rpc/convert.h"

#include <string>

#include "common/base/status_macros.h"

namespace ice {
namespace {

constexpr int kMostThreads = 1 << 16;

}  // namespace

v1::Endpoint ToProto(const Endpoint& endpoint) {
  v1::Endpoint message;
  message.set_host(endpoint.address.host);
  message.set_port(endpoint.address.port);
  message.set_ip(endpoint.ip);
  return message;
}

absl::StatusOr<Endpoint> FromProto(const v1::Endpoint& message) {
  const auto checked = [&message](const std::string& host) {
    return ParseAddress(Address{host, message.port()}.ToString(), message.port());
  };
  ICE_ASSIGN_OR_RETURN(Address address, checked(message.host()));
  if (!message.ip().empty()) ICE_RETURN_IF_ERROR(checked(message.ip()).status());
  return Endpoint{std::move(address), message.ip()};
}

v1::WorkerInfo ToProto(const WorkerInfo& info) {
  v1::WorkerInfo message;
  message.set_id(info.id);
  message.set_version(info.version);
  message.set_threads(info.threads);
  message.set_memory_limit(info.memory_limit);
  message.set_memory_used(info.memory_used);
  message.set_jobs(info.jobs);
  if (info.advertised) *message.mutable_advertised() = ToProto(*info.advertised);
  message.set_host_name(info.host_name);
  return message;
}

absl::StatusOr<WorkerInfo> FromProto(const v1::WorkerInfo& message) {
  if (message.threads() < 1 || message.threads() > kMostThreads) return Malformed("thread count");
  WorkerInfo info = {.id = message.id(),
                     .version = message.version(),
                     .threads = message.threads(),
                     .memory_limit = message.memory_limit(),
                     .memory_used = message.memory_used(),
                     .jobs = message.jobs()};
  if (message.has_advertised()) {
    ICE_ASSIGN_OR_RETURN(info.advertised, FromProto(message.advertised()));
  }
  // A machine may bear a name that is no host name, and still be a good worker.
  if (ParseAddress(message.host_name(), kWorkerPort).ok()) info.host_name = message.host_name();
  return info;
}

}  // namespace ice
