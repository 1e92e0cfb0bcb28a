#include "tests/support/scratch_folder.h"

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <system_error>

namespace ice {

ScratchFolder::ScratchFolder() : path_(std::filesystem::temp_directory_path() / "ice-test-XXXXXX") {
  if (mkdtemp(path_.data()) == nullptr) {
    throw std::system_error(errno, std::generic_category(), path_);
  }
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string ScratchFolder::Write(const std::string& name, const std::string& content) const {
  const std::filesystem::path file = PathOf(name);
  std::filesystem::create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << content;
  return file;
}

std::string ScratchFolder::Read(const std::string& name) const {
  std::ostringstream content;
  content << std::ifstream(PathOf(name), std::ios::binary).rdbuf();
  return content.str();
}

}  // namespace ice
