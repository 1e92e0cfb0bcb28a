#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "common/search/host/host.h"
#include "common/search/host/wire.h"
#include "common/search/space/key.h"

namespace ice {

// Collects one message for each host, and sends it when it is full. The messages shrink as the
// hosts grow in number, so that together they take a few MiB. Not thread-safe.
class Outbox {
 public:
  // The most that an outbox holds.
  static size_t BytesFor(KeyShape shape, size_t hosts);

  // Keeps a reference to `send`.
  Outbox(KeyShape shape, size_t hosts, MessageHeader header, const BatchSender& send);

  absl::Status Add(size_t host, KeyList keys);
  absl::Status AddStamped(size_t host, KeyView key, Stamp stamp);

  // Sends the messages that are partly filled.
  absl::Status Flush();

 private:
  absl::Status MakeRoom(size_t host, size_t bytes);
  absl::Status Send(size_t host);

  const KeyShape shape_;
  const size_t message_bytes_;
  const MessageHeader header_;
  const BatchSender& send_;
  std::vector<std::string> messages_;  // By host.
};

}  // namespace ice
