// The bytes that hosts exchange. A key travels as its low KeyShape::bytes, little-endian.
//
//   a list of keys    key...
//   a message         kind (1 byte), side (1 byte), stamp (4 bytes), then a list of keys
//
// In a shard of visited keys, each key is followed by its own stamp.

#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "common/search/host/round.h"
#include "common/search/space/key.h"
#include "common/search/space/space.h"

namespace ice {

enum class MessageKind : uint8_t {
  kBatch = 1,          // Successors, to be visited with the stamp.
  kVisitedShard = 2,   // Keys that were visited.
  kFrontierShard = 3,  // Keys that wait to be expanded.
};

struct MessageHeader {
  static constexpr size_t kBytes = 6;

  MessageKind kind = MessageKind::kBatch;
  Side side = Side::kForward;
  Stamp stamp = 0;
};

void AppendHeader(MessageHeader header, std::string& bytes);
void AppendStamp(Stamp stamp, std::string& bytes);
void AppendKeys(KeyShape shape, KeyList keys, std::string& bytes);

// Each consumes the front of `bytes`, which are not trusted. The errors are InvalidArgument.

absl::StatusOr<MessageHeader> TakeHeader(absl::string_view& bytes);
absl::StatusOr<Stamp> TakeStamp(absl::string_view& bytes);

// Fills as much of `room`, a whole number of keys, as it can, and returns that part.
absl::StatusOr<std::span<uint64_t>> TakeKeys(const PositionSpace& space, absl::string_view& bytes,
                                             std::span<uint64_t> room);

}  // namespace ice
