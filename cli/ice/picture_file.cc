#include "cli/ice/picture_file.h"

#include "absl/strings/str_cat.h"
#include "cli/picture/picture.h"
#include "common/base/output.h"

namespace ice {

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
  return WriteFile(path, [&](int file) { return WriteAll(file, picture, path); });
}

}  // namespace ice
