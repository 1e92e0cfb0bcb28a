// The bytes that hosts exchange, and that a checkpoint keeps. Numbers are little-endian.
//
//   a message  kind (1 byte), side (1 byte), stamp (4 bytes), a body
//   a body     the number of keys; how many low bytes of each are sent; the size of each group of
//              keys with equal high bits; the low bytes, group by group; any stamps
//
// The numbers of a body are varints. Grouping saves one or two bytes of each one-word key.

#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "common/search/host/round.h"
#include "common/search/space/key.h"
#include "common/search/space/space.h"

namespace ice {

// Checkpoints hold these numbers.
enum class MessageKind : uint8_t {
  kSuccessors = 17,     // Keys to be visited with the stamp.
  kVisitedShard = 18,   // Keys that were visited.
  kFrontierShard = 19,  // Keys that wait to be expanded, since the stamp.
};

struct MessageHeader {
  static constexpr size_t kBytes = 6;

  friend bool operator==(const MessageHeader&, const MessageHeader&) = default;

  MessageKind kind = MessageKind::kSuccessors;
  Side side = Side::kForward;
  Stamp stamp = 0;
};

struct Message {
  Stamps stamps() const { return {header.stamp, own_stamps.empty() ? nullptr : own_stamps.data()}; }

  MessageHeader header = {};
  Key keys = {};
  std::vector<Stamp> own_stamps = {};  // None, or one for each key of a shard of visited keys.
};

// How many keys are sure to fit in kMaxKeyMessageBytes. At least one.
size_t MostKeysPerMessage(KeyShape shape);

// The keys may change their order.
std::string Pack(const Message& message, KeyShape shape);

// The bytes need not be trusted. The errors are InvalidArgument.
absl::Status Unpack(absl::string_view bytes, const PositionSpace& space, Message& message);

}  // namespace ice
