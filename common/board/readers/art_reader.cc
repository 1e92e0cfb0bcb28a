// Text art has no header to check it against, so the reader takes nothing that could be misread: a
// space or a comment inside the picture, or a second picture after a blank line.

#include <algorithm>
#include <cstdint>
#include <deque>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/board/readers/readers.h"
#include "common/board/text_art.h"

namespace ice {
namespace {

class ArtReader {
 public:
  ArtReader(Input& input, WhiteSpace before, MemoryClaim& claim)
      : input_(input), claim_(claim), indent_(before.indent), line_(before.line_ends + 1) {}
  ArtReader(const ArtReader&) = delete;
  ArtReader& operator=(const ArtReader&) = delete;
  ~ArtReader() { claim_.Shrink(words_.size() * sizeof(uint64_t)); }

  bool only_comments() const { return only_comments_; }

  // After a failure, consumes the rest of the line if that is a comment.
  void FinishComment() {
    if (inside_row_) input_.SkipToLineEnd();
  }

  absl::StatusOr<Board> Read() {
    while (input_.Peek() != Input::kEnd) {
      ICE_RETURN_IF_ERROR(ReadRow());
      const auto [line_ends, indent] = SkipSpace(input_);
      if (input_.Peek() == Input::kEnd) break;
      if (line_ends == 0) return Mistake("has a space inside it");
      line_ += line_ends;
      inside_row_ = false;
      if (line_ends > 1) return Mistake("follows a blank line, but a file holds one board");
      if (indent != indent_) return Mistake("is not indented as the first row is");
    }
    ICE_ASSIGN_OR_RETURN(Board board, AllocateBoard(width_, height_, claim_));
    auto word = words_.begin();
    for (int y = 0; y < board.height(); ++y, word += std::ssize(board.Row(0))) {
      std::ranges::copy_n(word, std::ssize(board.Row(y)), board.Row(y).begin());
    }
    return board;
  }

 private:
  absl::Status Mistake(absl::string_view what) const {
    return absl::InvalidArgumentError(absl::StrCat("as text art, line ", line_, " ", what));
  }

  absl::Status ReadRow() {
    int64_t x = 0;
    for (int byte = input_.Peek(); byte != Input::kEnd; byte = input_.Peek(), ++x) {
      if (byte != kBitInArt && byte != kIceInArt) {
        if (byte == '\r' || byte == '\n' || SkipBlank(input_)) break;
        return Mistake(absl::StrFormat("has '%s', but a cell is '#' or '.'",
                                       absl::CHexEscape(input_.Ahead().substr(0, 1))));
      }
      if (x == 0 && byte != '#') only_comments_ = false;
      inside_row_ = true;
      if (x % Board::kWordBits == 0) ICE_RETURN_IF_ERROR(AddWord(x));
      if (byte == kBitInArt) words_.back() |= uint64_t{1} << x % Board::kWordBits;
      input_.Skip();
    }
    if (++height_ == 1) width_ = x;
    if (x == width_) return absl::OkStatus();
    return Mistake(absl::StrFormat("has a row of %d, but the first row has %d cells", x, width_));
  }

  absl::Status AddWord(int64_t x) {
    ICE_RETURN_IF_ERROR(Board::CheckSize(std::max(x + 1, width_), height_ + 1));
    if (!claim_.Grow(sizeof(uint64_t))) {
      return absl::ResourceExhaustedError("the board is past the memory limit");
    }
    words_.push_back(0);
    return absl::OkStatus();
  }

  Input& input_;
  MemoryClaim& claim_;
  const int64_t indent_;
  int64_t line_;
  int64_t width_ = 0;
  int64_t height_ = 0;
  std::deque<uint64_t> words_;  // The rows so far, as a Board lays them out.
  bool only_comments_ = true;
  bool inside_row_ = false;
};

}  // namespace

ArtReading ReadTextArt(Input& input, WhiteSpace before, MemoryClaim& claim) {
  ArtReader reader(input, before, claim);
  ArtReading reading = {.board = reader.Read(), .may_be_comments = reader.only_comments()};
  if (!reading.board.ok() && reading.may_be_comments) reader.FinishComment();
  return reading;
}

}  // namespace ice
