#include "common/settings/settings_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"

namespace ice {
namespace {

constexpr size_t kLargestSettingsFile = size_t{1} << 20;

absl::Status CannotRead(const std::string& path, int error) {
  return {error == ENOENT || error == ENOTDIR ? absl::StatusCode::kNotFound
                                              : absl::StatusCode::kInvalidArgument,
          absl::StrCat("cannot read ", path, ": ", std::generic_category().message(error))};
}

}  // namespace

std::string EnvironmentValue(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

std::string SettingsPath(absl::string_view name) {
  if (const std::string folder = EnvironmentValue("XDG_CONFIG_HOME"); !folder.empty()) {
    return absl::StrCat(folder, "/ice/", name);
  }
  const std::string home = EnvironmentValue("HOME");
  return home.empty() ? "" : absl::StrCat(home, "/.config/ice/", name);
}

absl::StatusOr<std::string> ReadSettingsFile(const std::string& path) {
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return CannotRead(path, errno);
  std::string text;
  std::array<char, 4096> block;
  ssize_t size = 0;
  while (text.size() <= kLargestSettingsFile &&
         (size = read(file, block.data(), block.size())) > 0) {
    text.append(block.data(), size);
  }
  const int error = size < 0 ? errno : EFBIG;
  close(file);
  if (size != 0) return CannotRead(path, error);
  if (absl::StrContains(text, '\0')) {
    return absl::InvalidArgumentError(absl::StrCat(path, " is not plain text; save it as UTF-8"));
  }
  return absl::StrReplaceAll(absl::StripPrefix(text, "\xEF\xBB\xBF"),
                             {{"\r\n", "\n"}, {"\r", "\n"}});
}

}  // namespace ice
