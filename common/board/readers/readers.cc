#include "common/board/readers/readers.h"

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "common/base/byte_size.h"
#include "common/base/status_macros.h"

namespace ice {

WhiteSpace SkipSpace(Input& input) {
  WhiteSpace space;
  for (int byte = input.Peek(); byte != Input::kEnd && absl::ascii_isspace(byte);) {
    input.Skip();
    const int next = input.Peek();
    const bool ends_line = byte == '\n' || (byte == '\r' && next != '\n' && next != '\r');
    space = ends_line ? WhiteSpace{space.line_ends + 1, 0}
                      : WhiteSpace{space.line_ends, space.indent + 1};
    byte = next;
  }
  return space;
}

void SkipFiller(Input& input) {
  for (SkipSpace(input); input.Peek() == '#'; SkipSpace(input)) input.SkipToLineEnd();
}

absl::StatusOr<Board> AllocateBoard(int64_t width, int64_t height, MemoryClaim& claim) {
  ICE_RETURN_IF_ERROR(Board::CheckSize(width, height));
  const size_t words = (width + Board::kWordBits - 1) / Board::kWordBits * height;
  ICE_RETURN_IF_ERROR(ClaimFor("the board", words * sizeof(uint64_t), claim));
  return Board(static_cast<int>(width), static_cast<int>(height));
}

absl::Status ClaimFor(absl::string_view what, size_t bytes, MemoryClaim& claim) {
  if (claim.Grow(bytes)) return absl::OkStatus();
  return absl::ResourceExhaustedError(
      absl::StrCat(what, " takes ", FormatByteSize(bytes), ", past the memory limit"));
}

absl::Status NeedsConverting(absl::string_view problem) {
  return absl::InvalidArgumentError(
      absl::StrCat(problem,
                   "; ImageMagick makes a board of any image: "
                   "convert IMAGE -background white -alpha remove -threshold 50% board.pbm"));
}

absl::Status NotBlackOrWhite(Cell pixel) {
  return NeedsConverting(
      absl::StrFormat("the pixel at (%d, %d) is neither black nor white", pixel.x, pixel.y));
}

}  // namespace ice
