#include "cli/ice/picture_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "absl/strings/str_cat.h"
#include "cli/picture/picture.h"
#include "common/base/output.h"

namespace ice {
namespace {

bool AreOneFile(const std::string& path, const std::string& other_path) {
  struct stat file = {};
  struct stat other = {};
  return stat(path.c_str(), &file) == 0 && stat(other_path.c_str(), &other) == 0 &&
         file.st_dev == other.st_dev && file.st_ino == other.st_ino;
}

absl::Status CannotSave(const std::string& path) {
  return absl::DataLossError(
      absl::StrCat("cannot write ", path, ": ", std::generic_category().message(errno)));
}

}  // namespace

absl::Status CheckPicture(const Request& request, const Puzzle& puzzle) {
  if (!request.svg_path) return absl::OkStatus();
  const std::string& path = *request.svg_path;
  if (path.empty() || path == "-") {
    return absl::InvalidArgumentError("--svg needs a file, as standard output holds the answer");
  }
  if (AreOneFile(path, request.start_path) || AreOneFile(path, request.end_path)) {
    return absl::InvalidArgumentError(absl::StrCat("--svg would overwrite the board ", path));
  }
  return CheckDrawable(puzzle.start, request.start_path);
}

absl::Status SavePicture(const std::string& path, const Puzzle& puzzle, const Verdict& verdict) {
  const auto* solved = std::get_if<Solved>(&verdict);
  const std::string picture = solved != nullptr
                                  ? DrawSolution(puzzle, solved->moves)
                                  : DrawRefutation(puzzle, std::get<Impossible>(verdict).why);
  const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  if (file < 0) return CannotSave(path);
  absl::Status status = WriteAll(file, picture, path);
  if (close(file) != 0) status.Update(CannotSave(path));
  return status;
}

}  // namespace ice
