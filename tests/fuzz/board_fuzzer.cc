// Any bytes are either refused with a message that names the file, or give a board that survives
// being written and read again.

#include <cstdint>
#include <cstdlib>

#include "absl/strings/match.h"
#include "common/board/board_file.h"
#include "common/board/pbm.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  ice::MemoryBudget budget(size_t{1} << 16);  // Clearing huge boards would take all the time.
  ice::MemoryClaim claim(budget);
  const absl::StatusOr<ice::Board> board =
      ice::ParseBoard({reinterpret_cast<const char*>(data), size}, "a.pbm", &claim);
  const bool sound = board.ok() ? ice::ParseBoard(ice::FormatPbm(*board), "copy") == board
                                : absl::StartsWith(board.status().message(), "a.pbm: ");
  if (!sound) std::abort();
  return 0;
}
