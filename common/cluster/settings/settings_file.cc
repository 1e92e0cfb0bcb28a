#include "common/cluster/settings/settings_file.h"

#include <cerrno>
#include <cstdlib>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "common/base/input.h"

namespace ice {
namespace {

constexpr size_t kLargestSettingsFile = size_t{1} << 20;

}  // namespace

std::string EnvironmentValue(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

std::string SettingsPath(absl::string_view name) {
  // The XDG specification says to ignore a relative path.
  if (const std::string folder = EnvironmentValue("XDG_CONFIG_HOME"); folder.starts_with('/')) {
    return absl::StrCat(folder, "/ice/", name);
  }
  const std::string home = EnvironmentValue("HOME");
  return home.empty() ? "" : absl::StrCat(home, "/.config/ice/", name);
}

absl::StatusOr<std::string> ReadSettingsFile(const std::string& path) {
  Input input(path);
  std::string text;
  while (text.size() <= kLargestSettingsFile && input.Peek() != Input::kEnd) {
    absl::StrAppend(&text, input.Ahead());
    input.Skip(input.Ahead().size());
  }
  if (const absl::Status read = input.Explain(absl::OkStatus()); !read.ok()) {
    const bool missing = input.error_number() == ENOENT || input.error_number() == ENOTDIR;
    return missing ? read : absl::InvalidArgumentError(read.message());
  }
  if (text.size() > kLargestSettingsFile) {
    return absl::InvalidArgumentError(absl::StrCat("cannot read ", path, ": it is over 1 MiB"));
  }
  if (absl::StrContains(text, '\0')) {
    return absl::InvalidArgumentError(absl::StrCat(path, " is not plain text; save it as UTF-8"));
  }
  return absl::StrReplaceAll(text, {{"\r\n", "\n"}, {"\r", "\n"}});
}

}  // namespace ice
