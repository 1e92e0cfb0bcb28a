#include "common/board/text_art.h"

#include "common/base/status_macros.h"

namespace ice {

absl::Status WriteTextArt(const Board& board,
                          absl::FunctionRef<absl::Status(absl::string_view)> write) {
  constexpr size_t kPieceBytes = size_t{64} << 10;
  std::string text;
  for (int y = 0; y < board.height(); ++y) {
    for (int x = 0; x < board.width(); ++x) text += board.Has({x, y}) ? kBitInArt : kIceInArt;
    text += '\n';
    if (text.size() < kPieceBytes) continue;
    ICE_RETURN_IF_ERROR(write(text));
    text.clear();
  }
  return write(text);
}

}  // namespace ice
