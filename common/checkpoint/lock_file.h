#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "common/base/descriptor.h"

namespace ice {

// A lock that one process holds at a time, and that the system lifts if the process dies. It is on
// a file of its own, because NFS shows other machines the lock on a file but not one on a folder.
// The file is there only while the lock is held, or after a crash.
class LockFile {
 public:
  // An error's message is only the cause, for the caller to put in a sentence.
  static absl::StatusOr<LockFile> Take(std::string path);

  LockFile(LockFile&&) = default;
  ~LockFile();

 private:
  LockFile(std::string path, Descriptor file);

  std::string path_;
  Descriptor file_;
};

}  // namespace ice
