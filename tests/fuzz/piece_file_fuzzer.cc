// Any bytes are refused as no text, or get a verdict on each line from stage 2. Stage 3 takes
// whatever stage 2 finds all valid, and otherwise either counts or refuses with a message that
// names the file and a line. A list that is graded has no line that goes uncounted.

#include <cstdint>
#include <cstdlib>

#include "absl/strings/match.h"
#include "common/polyomino/piece/piece_file.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const absl::string_view bytes(reinterpret_cast<const char*>(data), size);
  uint64_t complaints = 0;
  ice::Input first(bytes, "a.txt");
  const absl::StatusOr<ice::polyomino::Validity> validity =
      ice::polyomino::Validate(first, [&](uint64_t, absl::string_view) { ++complaints; });
  if (!validity.ok()) return 0;
  const auto [valid, invalid] = *validity;
  ice::Input second(bytes, "a.txt");
  const absl::StatusOr<uint64_t> distinct = ice::polyomino::CountDistinct(second);
  const bool sound =
      distinct.ok() ? *distinct <= valid + invalid && (*distinct == 0) == (valid + invalid == 0)
                    : invalid > 0 && absl::StartsWith(distinct.status().message(), "a.txt: line ");
  if (!sound || complaints != invalid) std::abort();
  ice::Input third(bytes, "a.txt");
  const ice::polyomino::PieceList list =
      ice::polyomino::ReadList(third, 4, ice::polyomino::Kind::kBlokus).value();
  if (list.pieces.size() + list.invalid.count + list.repeated.count != valid + invalid)
    std::abort();
  return 0;
}
