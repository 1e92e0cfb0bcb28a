// Any bytes get a verdict on each line from stage 2. Stage 3 takes whatever stage 2 finds all
// valid, and otherwise either counts or refuses with a message that names the file and a line.

#include <cstdint>
#include <cstdlib>

#include "absl/strings/match.h"
#include "common/polyomino/piece/piece_file.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const absl::string_view bytes(reinterpret_cast<const char*>(data), size);
  uint64_t complaints = 0;
  ice::Input first(bytes, "a.txt");
  const auto [valid, invalid] =
      ice::polyomino::Validate(first, [&](uint64_t, absl::string_view) { ++complaints; }).value();
  ice::Input second(bytes, "a.txt");
  const absl::StatusOr<uint64_t> distinct = ice::polyomino::CountDistinct(second);
  const bool sound =
      distinct.ok() ? *distinct <= valid + invalid && (*distinct == 0) == (valid + invalid == 0)
                    : invalid > 0 && absl::StartsWith(distinct.status().message(), "a.txt: line ");
  if (!sound || complaints != invalid) std::abort();
  return 0;
}
