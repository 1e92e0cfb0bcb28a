// The one way in which the programs write files by name: whole, or not at all.
//
// The content goes to a temporary file in the same folder, which has no name where the file system
// allows that. It is put on the disk and then renamed over the old one, so neither a full disk nor
// a crash harms what was there. The file keeps its mode, a symbolic link keeps pointing to it, and
// another hard link keeps the old content. Pipes, devices and names such as /dev/fd/3 hold nothing
// that could be lost, and are simply written to.

#pragma once

#include <functional>
#include <span>
#include <string>

#include "absl/status/status.h"

namespace ice {

// Writes a file's content to a descriptor, with WriteAll().
using FileFiller = std::function<absl::Status(int descriptor)>;

struct FileToWrite {
  std::string path;  // "-" is standard output.
  FileFiller fill;
  // Empty for a name that nobody else can have. A caller that holds a lock may choose a name in the
  // same folder, so that it can find and remove the temporary file of a process that was killed.
  std::string temporary_path = {};
};

// What messages call the output at `path`.
inline std::string NameOfOutput(const std::string& path) {
  return path == "-" ? "standard output" : path;
}

// Fails as `fill` does, or with a DataLoss error that names the file and the cause.
absl::Status WriteFile(const FileToWrite& file);

// For files that belong together: none is replaced until all are written.
absl::Status WriteFiles(std::span<const FileToWrite> files);

// Fails as WriteFile() would before it writes, as for a missing folder. Ask before long work.
absl::Status CheckCanWrite(const std::string& path);

// Whether writing to `path` would replace anything: a regular file that is not empty.
bool HoldsData(const std::string& path);

// Whether writing to one path would write to the other, however they are spelled or linked.
bool AreOneFile(const std::string& path, const std::string& other_path);

}  // namespace ice
