// Any bytes are either refused, or give moves that survive being written and read again, and that
// can be replayed safely wherever they point.

#include <cstdint>
#include <cstdlib>

#include "common/board/move_list.h"
#include "common/board/pbm.h"
#include "common/board/rules.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const auto list = ice::ParseMoveList({reinterpret_cast<const char*>(data), size}, "moves");
  if (!list.ok()) return 0;
  if (ice::ParseMoveList(ice::FormatMoves(list->moves), "copy")->moves != list->moves) std::abort();
  const ice::Board board = *ice::ParsePbm("P1 5 3 10010 00001 01000", "board");
  ice::Replay({board, board}, list->moves).IgnoreError();
  return 0;
}
