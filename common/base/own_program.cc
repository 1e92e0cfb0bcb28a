#include "common/base/own_program.h"

#include <unistd.h>

#include <array>
#include <climits>

namespace ice {

std::string OwnProgramFolder() {
  std::array<char, PATH_MAX> text;
  const ssize_t size = readlink("/proc/self/exe", text.data(), text.size());
  const std::string path(text.data(), size < 0 ? 0 : size);
  return path.substr(0, path.rfind('/') + 1);
}

}  // namespace ice
