// Any bytes are either refused, or give moves that can be played safely wherever they point. The
// legal ones survive being written and read again, even strictly.

#include <cstdint>
#include <cstdlib>
#include <string>

#include "common/board/board_file.h"
#include "common/board/move_list.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const ice::Board board = *ice::ParseBoard("#..#.\n....#\n.#...\n", "board");
  const auto play = [&](absl::string_view text, ice::Spelling spelling) {
    ice::Input input(text, "moves");
    return ice::PlayMoveList(board, input, spelling);
  };
  const absl::string_view bytes(reinterpret_cast<const char*>(data), size);
  const auto list = play(bytes, ice::Spelling::kLenient);
  if (play(bytes, ice::Spelling::kStrict).ok() && !list.ok()) std::abort();
  if (!list.ok() || !list->legality.ok()) return 0;
  std::string copy;
  for (const ice::Slide slide : list->slides) copy += ice::FormatMove(slide.move()) + "\n";
  if (play(copy, ice::Spelling::kStrict)->position != list->position) std::abort();
  return 0;
}
