#include "common/board/move.h"

#include "absl/strings/str_cat.h"

namespace ice {

std::string FormatMove(Move move) {
  return absl::StrCat(move.from.x, " ", move.from.y, " ") + LetterOf(move.direction);
}

std::string FormatMoves(std::span<const Move> moves) {
  std::string text;
  for (const Move move : moves) absl::StrAppend(&text, FormatMove(move), "\n");
  return text;
}

}  // namespace ice
