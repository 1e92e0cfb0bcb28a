#include "common/cluster/settings/token.h"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "common/base/output.h"
#include "common/base/status_macros.h"
#include "common/cluster/settings/settings_file.h"

namespace ice {
namespace {

constexpr size_t kLongestToken = 1024;  // It travels in a header, and gRPC limits those.
constexpr size_t kRandomBytes = 32;

absl::StatusOr<std::string> CheckedToken(absl::string_view text, absl::string_view source) {
  text = absl::StripAsciiWhitespace(text);
  if (text.empty() || text.size() > kLongestToken ||
      !std::ranges::all_of(text, absl::ascii_isprint)) {
    return absl::InvalidArgumentError(absl::StrCat(source, " must hold a token: one line of 1 to ",
                                                   kLongestToken, " ASCII characters"));
  }
  return std::string(text);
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

// Fills a private draft and links it into place: a link never replaces another daemon's token, and
// nobody sees half a file.
absl::Status CreateToken(const std::string& path) {
  std::array<char, kRandomBytes> random;
  if (getentropy(random.data(), random.size()) != 0) return CannotCreateToken(path);
  if (!MakeFoldersAbove(path)) return CannotCreateToken(path);
  std::string draft = path + ".XXXXXX";
  const int file = mkstemp(draft.data());
  if (file < 0) return CannotCreateToken(path);
  absl::Status status =
      WriteAll(file, absl::BytesToHexString({random.data(), random.size()}) + "\n", path);
  if (status.ok() &&
      (fsync(file) != 0 || (link(draft.c_str(), path.c_str()) != 0 && errno != EEXIST))) {
    status = CannotCreateToken(path);
  }
  close(file);
  unlink(draft.c_str());
  return status;
}

}  // namespace

absl::StatusOr<std::string> FindToken() {
  if (const std::string token = EnvironmentValue("ICE_TOKEN"); !token.empty()) {
    return CheckedToken(token, "ICE_TOKEN");
  }
  const std::string path = SettingsPath("token");
  const absl::StatusOr<std::string> text = ReadSettingsFile(path);
  if (absl::IsNotFound(text.status())) {
    return absl::NotFoundError(absl::StrCat("there is no token: copy the daemons' token file to ",
                                            path.empty() ? "~/.config/ice/token" : path,
                                            ", or set ICE_TOKEN"));
  }
  ICE_RETURN_IF_ERROR(text.status());
  return CheckedToken(*text, path);
}

absl::StatusOr<std::string> FindOrCreateToken() {
  absl::StatusOr<std::string> token = FindToken();
  if (!absl::IsNotFound(token.status())) return token;
  const std::string path = SettingsPath("token");
  if (path.empty()) {
    return absl::InvalidArgumentError("no home folder to keep a token in; set ICE_TOKEN");
  }
  ICE_RETURN_IF_ERROR(CreateToken(path));
  return FindToken();
}

}  // namespace ice
