#pragma once

#include <zstd.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "common/board/geometry.h"

namespace ice::check {

// Reads a certificate line by line and word by word, and unpacks it on the way if it is compressed.
// Costs one line and zstd's window, 16 MiB at most, whatever the bytes unpack to.
class Lines {
 public:
  static bool IsCompressed(std::string_view bytes) { return bytes.starts_with("\x28\xB5\x2F\xFD"); }

  // `bytes` must outlive the reader.
  explicit Lines(std::string_view bytes);

  // Moves to the next line that has a word, if there is one. This line must have been read in full.
  bool TryNext();
  void Next();

  // Goes back, so that the next line is the one after line `number`.
  void RewindTo(int64_t number);

  int64_t number() const { return number_; }
  bool has_more_words() const { return !words_.empty(); }

  // Each takes words from this line, and requires that they are what it returns.
  std::string_view ReadWord();
  int64_t ReadNumber();
  Cell ReadCell(Rectangle within);
  Rectangle ReadRectangle(Rectangle within);
  std::vector<Cell> ReadCells(Rectangle within, size_t most);  // The rest of the line.
  bool ReadIsForward();

 private:
  bool FetchLine();
  void Unpack();
  void SkipSpaces();

  std::string_view bytes_;
  std::unique_ptr<ZSTD_DCtx, size_t (*)(ZSTD_DCtx*)> zstd_ = {nullptr, ZSTD_freeDCtx};
  ZSTD_inBuffer packed_ = {};
  bool in_frame_ = false;
  std::vector<char> unpacked_;

  std::string_view ahead_;  // The text after this line, as far as it has been unpacked.
  std::string line_;
  std::string_view words_;  // The part of `line_` that is still to read.
  int64_t number_ = 0;
  size_t padding_ = 0;
};

}  // namespace ice::check
