#include "common/search/host/wire.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "common/base/status_macros.h"

namespace ice {
namespace {

static_assert(std::endian::native == std::endian::little, "keys are copied as they lie in memory");

absl::Status Malformed(const char* cause) {
  return absl::InvalidArgumentError(std::string("malformed search message: ") + cause);
}

}  // namespace

void AppendHeader(MessageHeader header, std::string& bytes) {
  bytes.push_back(static_cast<char>(header.kind));
  bytes.push_back(static_cast<char>(header.side));
  AppendStamp(header.stamp, bytes);
}

void AppendStamp(Stamp stamp, std::string& bytes) {
  bytes.append(reinterpret_cast<const char*>(&stamp), sizeof(stamp));
}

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

absl::StatusOr<MessageHeader> TakeHeader(absl::string_view& bytes) {
  if (bytes.size() < MessageHeader::kBytes) return Malformed("it is too short");
  if (bytes.size() > kMaxBatchBytes) return Malformed("it is too long");
  MessageHeader header = {.kind = static_cast<MessageKind>(bytes[0]),
                          .side = static_cast<Side>(bytes[1])};
  if (header.kind < MessageKind::kBatch || header.kind > MessageKind::kFrontierShard) {
    return Malformed("its kind is unknown");
  }
  if (header.side > Side::kBackward) return Malformed("its side is unknown");
  bytes.remove_prefix(2);
  ICE_ASSIGN_OR_RETURN(header.stamp, TakeStamp(bytes));
  return header;
}

absl::StatusOr<Stamp> TakeStamp(absl::string_view& bytes) {
  Stamp stamp = kUnseen;
  if (bytes.size() >= sizeof(stamp)) std::memcpy(&stamp, bytes.data(), sizeof(stamp));
  if (stamp == kUnseen) return Malformed("a stamp is missing");
  bytes.remove_prefix(sizeof(stamp));
  return stamp;
}

absl::StatusOr<std::span<uint64_t>> TakeKeys(const PositionSpace& space, absl::string_view& bytes,
                                             std::span<uint64_t> room) {
  const KeyShape shape = space.shape();
  const size_t count = std::min(room.size() / shape.words, bytes.size() / shape.bytes);
  if (count == 0) return Malformed("a key is cut short");
  room = room.first(count * shape.words);
  const uint64_t last_word_mask =
      ~uint64_t{0} >> 8 * (shape.words * sizeof(uint64_t) - shape.bytes);
  WithKeyWords(shape.words, [&, in = bytes](auto words) mutable {
    for (size_t i = 0; i < room.size(); i += words, in.remove_prefix(shape.bytes)) {
      if (in.size() >= words * sizeof(uint64_t)) {
        std::memcpy(&room[i], in.data(), words * sizeof(uint64_t));
      } else {
        std::memcpy(&room[i], in.data(), shape.bytes);
      }
      room[i + words - 1] &= last_word_mask;
    }
  });
  bytes.remove_prefix(count * shape.bytes);
  if (!space.Holds(room)) return Malformed("a key is no position of this puzzle");
  return room;
}

}  // namespace ice
