#include "cli/gui/browser.h"

#include <fcntl.h>
#include <spawn.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <system_error>

#include "absl/strings/str_cat.h"
#include "common/base/output.h"

namespace ice {
namespace {

std::string Variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

std::string BrowserProgram() {
  if (std::string browser = Variable("BROWSER"); !browser.empty()) return browser;
  return Variable("DISPLAY").empty() && Variable("WAYLAND_DISPLAY").empty() ? "" : "xdg-open";
}

// Returns its path, or nothing if it cannot be written.
std::string WriteForwardingPage(const std::string& url) {
  constexpr absl::string_view kSuffix = ".html";
  std::error_code ignored;
  const std::filesystem::path folder = std::filesystem::temp_directory_path(ignored);
  if (folder.empty()) return "";
  std::string path = absl::StrCat(folder.string(), "/ice-gui-XXXXXX", kSuffix);
  const int file = mkostemps(path.data(), kSuffix.size(), O_CLOEXEC);  // Its mode is 600.
  if (file < 0) return "";
  const std::string page =
      absl::StrCat("<!DOCTYPE html>\n<meta http-equiv=\"refresh\" content=\"0; url=", url,
                   "\">\n<title>Bits on Ice</title>\n<a href=\"", url, "\">Play Bits on Ice</a>\n");
  const bool written = WriteAll(file, page, path).ok();
  if (close(file) == 0 && written) return path;
  unlink(path.c_str());
  return "";
}

void SpawnDetached(std::string program, std::string argument) {
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    posix_spawn_file_actions_addopen(&files, stream, "/dev/null", O_RDWR, 0);
  }
  // A session of its own keeps the terminal's Ctrl-C from it; our signal handling stays ours.
  sigset_t none;
  sigset_t all;
  sigemptyset(&none);
  sigfillset(&all);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setsigdefault(&attributes, &all);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);

  const std::array<char*, 3> arguments = {program.data(), argument.data(), nullptr};
  posix_spawnp(nullptr, program.c_str(), &files, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
}

}  // namespace

BrowserLaunch::BrowserLaunch(const std::string& url) {
  const std::string program = BrowserProgram();
  if (!program.empty()) page_path_ = WriteForwardingPage(url);
  if (!page_path_.empty()) SpawnDetached(program, page_path_);
}

BrowserLaunch::~BrowserLaunch() {
  if (!page_path_.empty()) unlink(page_path_.c_str());
}

}  // namespace ice
