#include "tests/support/daemons.h"

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace ice {
namespace {

std::vector<std::string> DaemonCommand(const std::string& program,
                                       const std::vector<std::string>& options) {
  std::vector<std::string> command = {program, "--listen", "127.0.0.1:0"};
  command.insert(command.end(), options.begin(), options.end());
  return command;
}

}  // namespace

RunningDaemon::RunningDaemon(const std::string& program, const std::vector<std::string>& options,
                             const Surroundings& surroundings)
    : Process(DaemonCommand(program, options), surroundings) {
  const std::string mark = "listening on ";
  if (const std::optional<std::string> line = WaitForLine(mark)) {
    const std::string rest = line->substr(line->find(mark) + mark.size());
    address_ = rest.substr(0, rest.find(' '));
  }
}

Surroundings Lab::surroundings() const {
  // The tests' searches are too small to repay a second worker.
  return {.environment = {{"HOME", home_.path()}, {"ICE_SPREAD_AFTER", "0"}},
          .folder = home_.path()};
}

RunningDaemon& Lab::StartWorker(std::vector<std::string> options) {
  // At a low priority, a loaded machine could starve it until it counts as lost.
  options.insert(options.begin(), {"--threads", "1", "--nice", "0"});
  return workers_.emplace_back("worker", options, surroundings());
}

RunningDaemon& Lab::StartCoordinator(const std::vector<std::string>& options) {
  return coordinators_.emplace_back("coordinator", options, surroundings());
}

std::string Lab::WorkerList() const {
  std::string list;
  for (const RunningDaemon& worker : workers_) list += (list.empty() ? "" : ",") + worker.address();
  return list;
}

ClosedPort::ClosedPort() : socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  sockaddr_in address = {};
  address.sin_family = AF_INET;
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  socklen_t size = sizeof address;
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  if (bind(socket_, generic, size) != 0 || getsockname(socket_, generic, &size) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot reserve a port");
  }
  port_ = ntohs(address.sin_port);
}

ClosedPort::~ClosedPort() { close(socket_); }

}  // namespace ice
