// Streams messages of any size, although gRPC takes only 4 MiB at a time. A message type takes
// part by having a field `Chunk chunk`.

#pragma once

#include <cstddef>
#include <string>

#include "absl/status/statusor.h"
#include "common/base/memory_budget.h"

namespace ice {

inline constexpr size_t kChunkBytes = size_t{1} << 20;

// Room for an answer of 200 million moves.
inline constexpr size_t kLargestMessage = size_t{1} << 30;

// Returns false when the stream has ended.
template <typename Stream, typename Message>
bool WriteInChunks(Stream& stream, const Message& message) {
  if (message.ByteSizeLong() <= kChunkBytes) return stream.Write(message);
  const std::string bytes = message.SerializeAsString();
  Message piece;
  for (size_t done = 0; done < bytes.size(); done += kChunkBytes) {
    piece.mutable_chunk()->set_data(bytes.substr(done, kChunkBytes));
    piece.mutable_chunk()->set_last(done + kChunkBytes >= bytes.size());
    if (!stream.Write(piece)) return false;
  }
  return true;
}

// Returns false when the stream has ended. Chunks are claimed from `memory` until they are parsed.
template <typename Stream, typename Message>
absl::StatusOr<bool> ReadInChunks(Stream& stream, Message& message,
                                  MemoryBudget& memory = MemoryBudget::Unlimited()) {
  constexpr size_t kCopies = 3;  // The joined bytes, the message, and what it is converted to.
  MemoryClaim claim(memory);
  std::string bytes;
  while (stream.Read(&message)) {
    if (!message.has_chunk() && bytes.empty()) return true;
    const std::string& data = message.chunk().data();
    if (data.empty()) return absl::InvalidArgumentError("a chunk is missing or empty");
    if (bytes.size() + data.size() > kLargestMessage || !claim.Grow(kCopies * data.size())) {
      return absl::ResourceExhaustedError("the message is too big for the memory limit");
    }
    bytes += data;
    if (!message.chunk().last()) continue;
    if (message.ParseFromString(bytes) && !message.has_chunk()) return true;
    return absl::InvalidArgumentError("the chunks make no message");
  }
  return false;
}

}  // namespace ice
