#include "cli/client/ice_remote.h"

#include <spawn.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <system_error>

#include "absl/strings/str_cat.h"
#include "common/base/own_program.h"
#include "common/checkpoint/stop_signals.h"

namespace ice {
namespace {

constexpr absl::string_view kIceRemote = "ice-remote";

// A path beside the real executable, or else the bare name for a search of PATH.
std::string IceRemotePath() {
  const std::string folder = OwnProgramFolder();
  const std::string beside = absl::StrCat(folder, kIceRemote);
  return !folder.empty() && access(beside.c_str(), X_OK) == 0 ? beside : std::string(kIceRemote);
}

absl::Status CannotStart(int error) {
  if (error == EAGAIN) {
    return absl::ResourceExhaustedError(
        absl::StrCat("cannot start ", kIceRemote,
                     ": the limit on processes is reached (ulimit -u, or pids.max)"));
  }
  return absl::UnavailableError(absl::StrCat("cannot start ", kIceRemote, ": ",
                                             error == ENOENT
                                                 ? "it is neither beside this program nor on PATH"
                                                 : std::generic_category().message(error)));
}

// ice-remote inherits the environment, and reads the settings files and the token by itself.
std::vector<std::string> IceRemoteCommand(const std::string& verb, const ClusterFlags& flags) {
  std::vector<std::string> words = {IceRemotePath(), verb, ICE_VERSION};
  const auto add = [&words](absl::string_view option, absl::string_view value) {
    if (!value.empty()) words.push_back(absl::StrCat(option, "=", value));
  };
  add("--workers", flags.workers.value_or(""));
  add("--coordinator", flags.coordinator.value_or(""));
  add("--tls-ca", flags.connection.tls_ca);
  add("--tls-cert", flags.connection.tls_cert);
  add("--tls-key", flags.connection.tls_key);
  add("--log-level", flags.connection.log_level);
  add("--peer-timeout", absl::StrCat(absl::ToDoubleSeconds(flags.connection.peer_timeout)));
  if (flags.connection.insecure) words.emplace_back("--insecure");
  return words;
}

std::vector<char*> ArgumentVector(std::vector<std::string>& words) {
  std::vector<char*> arguments(words.size() + 1);
  for (size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();
  return arguments;
}

}  // namespace

absl::StatusOr<pid_t> StartIceRemote(const ClusterFlags& flags, int socket, bool shielded) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, socket, STDIN_FILENO);
  // Standard output is for the answer alone, whatever a library of ice-remote may print.
  posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);

  // Blocked from its first instruction on, where ignoring them in its main() would leave a gap.
  sigset_t blocked;
  sigemptyset(&blocked);
  for (const int signal : kStopSignals) sigaddset(&blocked, signal);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &blocked);
  if (shielded) posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);

  std::vector<std::string> words = IceRemoteCommand("serve", flags);
  pid_t child = 0;
  const int error = posix_spawnp(&child, words[0].c_str(), &actions, &attributes,
                                 ArgumentVector(words).data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) return CannotStart(error);
  return child;
}

absl::Status BecomeIceRemote(const std::string& verb, const ClusterFlags& flags,
                             const std::vector<std::string>& options) {
  std::vector<std::string> words = IceRemoteCommand(verb, flags);
  words.insert(words.end(), options.begin(), options.end());
  const std::vector<char*> arguments = ArgumentVector(words);
  execvp(arguments[0], arguments.data());
  return CannotStart(errno);
}

}  // namespace ice
