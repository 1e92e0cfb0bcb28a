#pragma once

#include <cstddef>
#include <vector>

#include "absl/status/status.h"
#include "common/search/host/host.h"
#include "common/search/host/wire.h"
#include "common/search/space/key.h"

namespace ice {

// Collects one message for each host of a map, and sends it when it is full. The messages shrink as
// the hosts grow in number, so that together they take a few MiB. Not thread-safe.
class Outbox {
 public:
  // Keeps a reference to `send`. Short of `spare_bytes` of memory, it sends smaller messages.
  Outbox(KeyShape shape, size_t hosts, const KeySender& send,
         size_t spare_bytes = MemoryBudget::kUnlimited);

  // The most that its keys take, when it sends to all hosts but one.
  size_t bytes() const { return (messages_.size() - 1) * message_words_ * sizeof(uint64_t); }

  // `stamps` is null, or has one for each key of a shard of visited keys.
  absl::Status Add(size_t host, MessageHeader header, KeyList keys, const Stamp* stamps = nullptr);

  // Sends the messages that are partly filled.
  absl::Status Flush();

  int64_t keys_added() const { return keys_added_; }

 private:
  absl::Status Send(size_t host);

  const KeyShape shape_;
  const size_t message_words_;
  const KeySender& send_;
  std::vector<Message> messages_;  // By host.
  int64_t keys_added_ = 0;
};

}  // namespace ice
