#include "common/base/session_priority.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <fstream>
#include <string>

namespace ice {
namespace {

constexpr const char* kAutogroupPath = "/proc/self/autogroup";

bool IsForegroundJob() {
  const int terminal = open("/dev/tty", O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  if (terminal < 0) return false;
  const pid_t foreground = tcgetpgrp(terminal);
  close(terminal);
  return foreground == getpid();
}

bool HasSessionToItself() {
  const pid_t leader = getsid(0);  // 0 for one outside this container.
  if (leader <= 0) return false;
  return leader == getpid() || (kill(leader, 0) != 0 && errno == ESRCH) || IsForegroundJob();
}

// The file reads "/autogroup-20 nice 0". A kernel without autogrouping has none.
std::optional<int> SessionNiceness() {
  std::string word;
  int niceness = 0;
  if (std::ifstream(kAutogroupPath) >> word >> word >> niceness) return niceness;
  return std::nullopt;
}

bool SetSessionNiceness(int niceness) {
  return static_cast<bool>(std::ofstream(kAutogroupPath) << niceness << std::flush);
}

}  // namespace

void SessionPriority::Update() {
  if (!HasSessionToItself()) {
    Restore();
    return;
  }
  const std::optional<int> now = SessionNiceness();
  if (now && *now < niceness_ && SetSessionNiceness(niceness_)) original_ = now;
}

void SessionPriority::Restore() {
  if (original_ && SetSessionNiceness(*original_)) original_.reset();
}

}  // namespace ice
