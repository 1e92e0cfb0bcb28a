#pragma once

#include <string>

namespace ice {

// A new, empty folder that is deleted with all it holds on destruction.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const std::string& path() const { return path_; }
  std::string PathOf(const std::string& name) const { return path_ + "/" + name; }

  // Writes a file, and any folders in `name`. Returns its path.
  std::string Write(const std::string& name, const std::string& content) const;

  // Empty when there is no such file.
  std::string Read(const std::string& name) const;

 private:
  std::string path_;
};

}  // namespace ice
