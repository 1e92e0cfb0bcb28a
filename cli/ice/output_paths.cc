#include "cli/ice/output_paths.h"

#include <filesystem>
#include <system_error>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/base/whole_file.h"
#include "common/board/board_file.h"
#include "common/checkpoint/checkpoint.h"

namespace ice {
namespace {

constexpr const char* kStandardOutputPath = "/dev/stdout";

// Pipes and devices can be shared without harm. A name that is still free will be a file.
bool CanLoseData(const std::string& path) {
  std::error_code error;
  return !std::filesystem::is_other(path, error);
}

absl::Status WouldOverwrite(absl::string_view role, absl::string_view what,
                            absl::string_view path) {
  return absl::InvalidArgumentError(absl::StrCat(role, " would overwrite ", what, " ", path));
}

}  // namespace

void OutputPaths::Protect(std::string what, const std::string& path) {
  protected_.push_back({std::move(what), path == "-" ? "/dev/stdin" : path});
}

void OutputPaths::ProtectCheckpoint(const std::optional<std::string>& folder) {
  if (!folder) return;
  Protect("the checkpoint's folder", *folder);
  for (const std::string& path : Checkpoint::FilesIn(*folder)) Protect("the checkpoint", path);
}

absl::Status OutputPaths::Add(absl::string_view role, const std::string& path) {
  const std::string file = path == "-" ? kStandardOutputPath : path;
  const bool can_lose_data = CanLoseData(file);
  for (const Named& other : protected_) {
    if (can_lose_data && AreOneFile(file, other.path))
      return WouldOverwrite(role, other.name, path);
  }
  for (const Named& other : outputs_) {
    if ((path == "-" && other.path == file) || (can_lose_data && AreOneFile(file, other.path))) {
      return absl::InvalidArgumentError(
          absl::StrCat(other.name, " and ", role, " must be different files"));
    }
  }
  outputs_.push_back({std::string(role), file});
  return absl::OkStatus();
}

absl::Status OutputPaths::AddBesideAnswer(absl::string_view role,
                                          const std::optional<std::string>& path) {
  if (!path) return absl::OkStatus();
  if (path->empty() || path == "-" ||
      (CanLoseData(*path) && AreOneFile(*path, kStandardOutputPath))) {
    return absl::InvalidArgumentError(
        absl::StrCat(role, " needs a file of its own, as standard output holds the answer"));
  }
  return Add(role, *path);
}

absl::Status OutputPaths::CheckNoneHolds(const Puzzle& puzzle) const {
  for (const Named& output : outputs_) {
    if (!HoldsData(output.path)) continue;
    const absl::StatusOr<Board> board = ReadBoard(output.path);
    if (board.ok() && (*board == puzzle.start || *board == puzzle.end)) {
      return WouldOverwrite(output.name, "the board", output.path);
    }
  }
  return absl::OkStatus();
}

}  // namespace ice
