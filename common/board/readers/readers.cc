#include "common/board/readers/readers.h"

#include "absl/strings/str_cat.h"
#include "common/base/byte_size.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"

namespace ice {

WhiteSpace SkipSpace(Input& input) {
  WhiteSpace space;
  while (true) {
    while (SkipBlank(input)) ++space.indent;
    const int byte = input.Peek();
    if (byte != '\n' && byte != '\r') return space;
    input.Skip();
    // A file that was converted to Windows line ends twice has CR CR LF.
    const bool ends_line = byte == '\n' || (input.Peek() != '\n' && input.Peek() != '\r');
    if (ends_line) space = {space.line_ends + 1, 0};
  }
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

}  // namespace ice
