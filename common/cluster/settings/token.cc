#include "common/cluster/settings/token.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "common/base/output.h"
#include "common/base/status_macros.h"
#include "common/base/waiting.h"
#include "common/cluster/settings/settings_file.h"

namespace ice {
namespace {

// Anyone who can connect sees a public key that follows from the token, and can test guesses
// against it at leisure.
constexpr size_t kShortestToken = 32;
constexpr size_t kLongestToken = 1024;  // It travels in a header, and gRPC limits those.
constexpr size_t kRandomBytes = 32;

// How long a daemon waits for another one to fill the token file that it has just created.
constexpr absl::Duration kPatienceForToken = absl::Seconds(1);

// `remedy` is a shell command that puts a good token in the place of this one.
absl::StatusOr<std::string> CheckedToken(absl::string_view text, absl::string_view source,
                                         absl::string_view remedy) {
  text = absl::StripAsciiWhitespace(text);
  if (text.size() >= kShortestToken && text.size() <= kLongestToken &&
      std::ranges::all_of(text, absl::ascii_isprint)) {
    return std::string(text);
  }
  return absl::InvalidArgumentError(
      absl::StrCat(source, " must hold a token: one line of ", kShortestToken, " to ",
                   kLongestToken, " ASCII characters. Make one for the whole cluster: ", remedy));
}

absl::StatusOr<std::string> ReadToken(const std::string& path) {
  ICE_ASSIGN_OR_RETURN(const std::string text, ReadSettingsFile(path));
  const std::string remedy =
      absl::StrCat("chmod 600 '", path, "' && openssl rand -hex 32 > '", path, "'");
  struct stat file = {};
  if (stat(path.c_str(), &file) == 0 && (file.st_mode & (S_IRWXG | S_IRWXO)) != 0) {
    return absl::InvalidArgumentError(absl::StrCat(
        path, " is open to other users. Make a new token for the whole cluster: ", remedy));
  }
  return CheckedToken(text, path, remedy);
}

absl::Status CannotCreateToken(const std::string& path) {
  return absl::InvalidArgumentError(absl::StrCat("cannot create ", path, ": ",
                                                 std::generic_category().message(errno),
                                                 "; set ICE_TOKEN or XDG_CONFIG_HOME"));
}

// Like mkdir -p, but private. Sets errno on failure.
bool MakeFoldersAbove(const std::string& path) {
  for (size_t end = path.find('/', 1); end != std::string::npos; end = path.find('/', end + 1)) {
    const std::string folder = path.substr(0, end);
    if (access(folder.c_str(), F_OK) == 0) continue;
    if (mkdir(folder.c_str(), S_IRWXU) != 0 && errno != EEXIST) return false;
  }
  return true;
}

// Of daemons that start together only one can create the file, even over NFS. The others do
// nothing.
absl::Status CreateToken(const std::string& path) {
  if (path.empty()) {
    return absl::InvalidArgumentError("no home folder to keep a token in; set ICE_TOKEN");
  }
  std::array<char, kRandomBytes> random;
  if (getentropy(random.data(), random.size()) != 0 || !MakeFoldersAbove(path)) {
    return CannotCreateToken(path);
  }
  const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (file < 0) return errno == EEXIST ? absl::OkStatus() : CannotCreateToken(path);
  absl::Status status =
      WriteAll(file, absl::BytesToHexString({random.data(), random.size()}) + "\n", path);
  if (status.ok() && fsync(file) != 0) status = CannotCreateToken(path);
  close(file);
  if (!status.ok()) unlink(path.c_str());
  return status;
}

void WaitWhileEmpty(const std::string& path) {
  const absl::Duration end = Uptime() + kPatienceForToken;
  while (ReadSettingsFile(path).value_or("unreadable").empty() && Uptime() < end) {
    SleepFor(absl::Milliseconds(5), {});
  }
}

}  // namespace

absl::StatusOr<std::string> FindToken() {
  if (const std::string token = EnvironmentValue("ICE_TOKEN"); !token.empty()) {
    return CheckedToken(token, "ICE_TOKEN", "export ICE_TOKEN=$(openssl rand -hex 32)");
  }
  const std::string path = SettingsPath("token");
  absl::StatusOr<std::string> token = ReadToken(path);
  if (!absl::IsNotFound(token.status())) return token;
  return absl::NotFoundError(absl::StrCat("there is no token: copy the daemons' token file to ",
                                          path.empty() ? "~/.config/ice/token" : path,
                                          ", or set ICE_TOKEN"));
}

absl::StatusOr<std::string> FindOrCreateToken() {
  absl::StatusOr<std::string> token = FindToken();
  if (token.ok() || !EnvironmentValue("ICE_TOKEN").empty()) return token;
  const std::string path = SettingsPath("token");
  if (absl::IsNotFound(token.status())) ICE_RETURN_IF_ERROR(CreateToken(path));
  WaitWhileEmpty(path);
  return FindToken();
}

}  // namespace ice
