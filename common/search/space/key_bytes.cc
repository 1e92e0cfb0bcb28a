#include "common/search/space/key_bytes.h"

#include <bit>
#include <cstring>

namespace ice {

static_assert(std::endian::native == std::endian::little, "keys are copied as they lie in memory");

// Whole words are stored, and the next key overwrites the excess.
void AppendKeys(KeyShape shape, KeyList keys, std::string& bytes) {
  const size_t begin = bytes.size();
  const size_t end = begin + keys.size() / shape.words * shape.bytes;
  bytes.resize(end + sizeof(uint64_t));
  WithKeyWords(shape.words, [&](auto words) {
    char* out = &bytes[begin];
    for (size_t i = 0; i < keys.size(); i += words, out += shape.bytes) {
      std::memcpy(out, &keys[i], words * sizeof(uint64_t));
    }
  });
  bytes.resize(end);
}

void UnpackKeys(KeyShape shape, absl::string_view bytes, Key& keys) {
  keys.resize(bytes.size() / shape.bytes * shape.words);
  const uint64_t last_word_mask =
      ~uint64_t{0} >> 8 * (shape.words * sizeof(uint64_t) - shape.bytes);
  WithKeyWords(shape.words, [&, room = std::span(keys), in = bytes](auto words) mutable {
    for (size_t i = 0; i < room.size(); i += words, in.remove_prefix(shape.bytes)) {
      if (in.size() >= words * sizeof(uint64_t)) {
        std::memcpy(&room[i], in.data(), words * sizeof(uint64_t));
      } else {
        std::memcpy(&room[i], in.data(), shape.bytes);
      }
      room[i + words - 1] &= last_word_mask;
    }
  });
}

absl::Status ReadKeys(const PositionSpace& space, absl::string_view bytes, Key& keys) {
  UnpackKeys(space.shape(), bytes, keys);
  if (bytes.size() % space.shape().bytes == 0 && space.Holds(keys)) return absl::OkStatus();
  return absl::InvalidArgumentError("a key is no position of this puzzle");
}

}  // namespace ice
