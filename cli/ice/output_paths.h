#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "common/board/board.h"

namespace ice {

// Keeps the files that a command writes from replacing what it reads, or each other. Each error is
// InvalidArgument. In all of them "-" is standard input or output.
class OutputPaths {
 public:
  // `what` completes "would overwrite", as in "the board".
  void Protect(std::string what, const std::string& path);
  void ProtectCheckpoint(const std::optional<std::string>& folder);

  // `role` names the output, as in "--proof". Later ones may not be the same file.
  absl::Status Add(absl::string_view role, const std::string& path);

  // For a command whose standard output holds the answer. An absent path is no error.
  absl::Status AddBesideAnswer(absl::string_view role, const std::optional<std::string>& path);

  // A board that came through a pipe has no name to compare, so this compares the content.
  absl::Status CheckNoneHolds(const Puzzle& puzzle) const;

 private:
  struct Named {
    std::string name;
    std::string path;
  };

  std::vector<Named> protected_;
  std::vector<Named> outputs_;
};

}  // namespace ice
