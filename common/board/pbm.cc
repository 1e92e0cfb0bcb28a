#include "common/board/pbm.h"

#include "absl/strings/str_cat.h"
#include "common/base/output.h"
#include "common/base/status_macros.h"

namespace ice {
namespace {

std::string HeaderOf(const Board& board) {
  return absl::StrCat("P1 ", board.width(), " ", board.height(), "\n");
}

void AppendRow(const Board& board, int y, std::string& text) {
  size_t at = text.size();
  text.append(size_t{2} * board.width(), ' ');
  for (int x = 0; x < board.width(); ++x, at += 2) text[at] = board.Has({x, y}) ? '1' : '0';
  text.back() = '\n';
}

absl::Status StreamPbm(const Board& board, int descriptor, absl::string_view name) {
  constexpr size_t kBytesPerWrite = size_t{64} << 10;
  std::string text = HeaderOf(board);
  for (int y = 0; y < board.height(); ++y) {
    AppendRow(board, y, text);
    if (text.size() < kBytesPerWrite) continue;
    ICE_RETURN_IF_ERROR(WriteAll(descriptor, text, name));
    text.clear();
  }
  return WriteAll(descriptor, text, name);
}

}  // namespace

std::string FormatPbm(const Board& board) {
  std::string text = HeaderOf(board);
  for (int y = 0; y < board.height(); ++y) AppendRow(board, y, text);
  return text;
}

FileToWrite PbmFile(const Board& board, const std::string& path) {
  return {path, [&board, path](int file) { return StreamPbm(board, file, NameOfOutput(path)); }};
}

}  // namespace ice
