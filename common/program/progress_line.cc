#include "common/program/progress_line.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <atomic>
#include <tuple>

#include "absl/strings/str_cat.h"
#include "common/base/output.h"

namespace ice {
namespace {

constexpr absl::string_view kClearLine = "\r\033[K";

// There is one terminal, however many progress lines a program makes.
std::atomic<bool> progress_on_screen = false;

// A job that the shell runs in the background must not draw over the prompt.
bool MayDrawOnTerminal() {
  const pid_t foreground = tcgetpgrp(STDERR_FILENO);
  return foreground < 0 ? isatty(STDERR_FILENO) == 1 : foreground == getpgrp();
}

size_t TerminalColumns() {
  winsize size = {};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

void ProgressLine::Update(absl::string_view text) {
  const Clock::time_point now = Clock::now();
  if (now < next_) return;
  const std::string line = absl::StrCat((now - start_) / std::chrono::seconds(1), " s: ", text);
  if (MayDrawOnTerminal()) {
    next_ = now + std::chrono::milliseconds(200);
    PrintToStderr(absl::StrCat(kClearLine, line.substr(0, TerminalColumns() - 1)));
    progress_on_screen = true;
  } else {
    next_ = now + std::chrono::seconds(1);
    if (requested_) PrintToStderr(line + "\n");
  }
}

void ProgressLine::Erase() {
  if (progress_on_screen.exchange(false)) {
    std::ignore = write(STDERR_FILENO, kClearLine.data(), kClearLine.size());
  }
}

std::string WithCommas(uint64_t number) {
  std::string text = absl::StrCat(number);
  for (size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, 1, ',');
  return text;
}

}  // namespace ice
