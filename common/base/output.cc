#include "common/base/output.h"

#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "absl/strings/str_cat.h"

namespace ice {

absl::Status CannotWrite(absl::string_view name, int error_number) {
  return absl::DataLossError(
      absl::StrCat("cannot write ", name, ": ", std::generic_category().message(error_number)));
}

absl::Status WriteAll(int descriptor, absl::string_view text, absl::string_view name) {
  while (!text.empty()) {
    const ssize_t written = write(descriptor, text.data(), text.size());
    if (written >= 0) {
      text.remove_prefix(written);
    } else if (errno == EAGAIN) {  // The parent handed down a non-blocking pipe.
      pollfd writable = {.fd = descriptor, .events = POLLOUT, .revents = 0};
      poll(&writable, 1, -1);
    } else if (errno != EINTR) {
      return CannotWrite(name, errno);
    }
  }
  return absl::OkStatus();
}

absl::Status Print(absl::string_view text) {
  return WriteAll(STDOUT_FILENO, text, "standard output");
}

absl::Status SyncOutput() {
  // Pipes and terminals have no disk behind them, and say so in one of these ways.
  if (fsync(STDOUT_FILENO) == 0 || errno == EINVAL || errno == EROFS) return absl::OkStatus();
  return CannotWrite("standard output", errno);
}

void PrintToStderr(absl::string_view text) {
  WriteAll(STDERR_FILENO, text, "standard error").IgnoreError();
}

}  // namespace ice
