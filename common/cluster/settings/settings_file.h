// The small text files in the user's settings folder.

#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace ice {

// The value of an environment variable; empty when it is not set.
std::string EnvironmentValue(const char* name);

// $XDG_CONFIG_HOME/ice/NAME, or else ~/.config/ice/NAME. Empty when there is no home folder.
std::string SettingsPath(absl::string_view name);

// The text of a file of at most 1 MiB, as Input decodes it, with "\n" for any line end.
// NotFound when there is no such file, and InvalidArgument for any other failure.
absl::StatusOr<std::string> ReadSettingsFile(const std::string& path);

}  // namespace ice
