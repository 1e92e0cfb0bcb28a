// Real daemons on loopback, for end-to-end tests.

#pragma once

#include <deque>
#include <string>
#include <vector>

#include "tests/support/process.h"
#include "tests/support/scratch_folder.h"

namespace ice {

// Values for --peer-timeout. A roll call waits a tenth of it for the workers that are not the first
// to answer, so a test that needs them all, or no warning, takes the long one. A test that waits
// for a frozen peer takes the short one; with less, a busy peer would count as frozen.
inline constexpr const char* kLongPeerTimeout = "600";
inline constexpr const char* kShortPeerTimeout = kSanitized ? "3" : "1";

// A daemon that has begun to listen, on a port that the system chose unless `options` say --listen.
class RunningDaemon : public Process {
 public:
  RunningDaemon(const std::string& program, const std::vector<std::string>& options,
                const Surroundings& surroundings);

  // "127.0.0.1:PORT". Empty if it failed to start.
  const std::string& address() const { return address_; }

 private:
  std::string address_;
};

// Machines that share a home folder, and with it the token. Its daemons are killed with it.
class Lab {
 public:
  const ScratchFolder& home() const { return home_; }

  // For a program that runs in the home folder.
  Surroundings surroundings() const;

  // It has one thread, unless `options` say otherwise.
  RunningDaemon& StartWorker(std::vector<std::string> options = {});
  RunningDaemon& StartCoordinator(const std::vector<std::string>& options = {});

  // Every worker that was started, as a value for --workers.
  std::string WorkerList() const;

 private:
  ScratchFolder home_;
  std::deque<RunningDaemon> workers_;
  std::deque<RunningDaemon> coordinators_;
};

// A loopback port that refuses every connection, and that nobody else can take.
class ClosedPort {
 public:
  ClosedPort();
  ClosedPort(const ClosedPort&) = delete;
  ClosedPort& operator=(const ClosedPort&) = delete;
  ~ClosedPort();

  int port() const { return port_; }
  std::string address() const { return "127.0.0.1:" + std::to_string(port_); }

 private:
  int socket_;
  int port_ = 0;
};

}  // namespace ice
