#include "cli/client/packing.h"

namespace ice {

void Packer::Bytes(void* data, size_t size) {
  if (!unpacking_) {
    output_.append(static_cast<const char*>(data), size);
  } else if (failed_ || size > input_.size()) {
    failed_ = true;  // For good: what is left would be read out of step.
  } else {
    input_.remove_prefix(input_.copy(static_cast<char*>(data), size));
  }
}

size_t Packer::Size(size_t size) {
  Visit(size);
  if (!unpacking_ || size <= input_.size()) return size;
  failed_ = true;
  return 0;
}

void Packer::Visit(std::string& text) {
  const size_t size = Size(text.size());
  if (unpacking_) text.resize(size);
  Bytes(text.data(), size);
}

void Packer::Visit(absl::Status& status) {
  absl::StatusCode code = status.code();
  std::string message(status.message());
  (*this)(code, message);
  if (unpacking_) status = absl::Status(code, message);
}

void Packer::Visit(Board& board) {
  int width = board.width();
  int height = board.height();
  (*this)(width, height);
  if (width == 0 && height == 0) return;
  failed_ |= !Board::CheckSize(width, height).ok();
  if (failed_) return;
  if (unpacking_) board = Board(width, height);
  for (int y = 0; y < height; ++y) Bytes(board.Row(y).data(), board.Row(y).size_bytes());
}

}  // namespace ice
