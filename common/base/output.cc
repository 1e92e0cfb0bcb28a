#include "common/base/output.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <system_error>

#include "absl/strings/str_cat.h"

namespace ice {
namespace {

absl::Status CannotWrite(absl::string_view name) {
  return absl::DataLossError(
      absl::StrCat("cannot write ", name, ": ", std::generic_category().message(errno)));
}

}  // namespace

absl::Status WriteAll(int descriptor, absl::string_view text, absl::string_view name) {
  while (!text.empty()) {
    const ssize_t written = write(descriptor, text.data(), text.size());
    if (written >= 0) {
      text.remove_prefix(written);
    } else if (errno == EAGAIN) {  // The parent handed down a non-blocking pipe.
      pollfd writable = {.fd = descriptor, .events = POLLOUT, .revents = 0};
      poll(&writable, 1, -1);
    } else if (errno != EINTR) {
      return CannotWrite(name);
    }
  }
  return absl::OkStatus();
}

absl::Status WriteFile(const std::string& path, absl::FunctionRef<absl::Status(int)> fill) {
  const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  if (file < 0) return CannotWrite(path);
  absl::Status status = fill(file);
  if (close(file) != 0) status.Update(CannotWrite(path));
  return status;
}

bool AreOneFile(const std::string& path, const std::string& other_path) {
  namespace fs = std::filesystem;
  std::error_code error;
  if (fs::equivalent(path, other_path, error)) return true;
  const auto resolve = [&](const std::string& name) {
    return fs::weakly_canonical(fs::absolute(name, error), error);
  };
  const fs::path resolved = resolve(path);
  return !resolved.empty() && resolved == resolve(other_path);
}

absl::Status Print(absl::string_view text) {
  return WriteAll(STDOUT_FILENO, text, "standard output");
}

void PrintToStderr(absl::string_view text) {
  WriteAll(STDERR_FILENO, text, "standard error").IgnoreError();
}

}  // namespace ice
