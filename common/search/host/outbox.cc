#include "common/search/host/outbox.h"

#include <algorithm>
#include <utility>

#include "common/base/status_macros.h"

namespace ice {
namespace {

// Longer messages cost the transport less for each byte, and take more memory.
constexpr size_t kOutboxBytes = size_t{2} << 20;
constexpr size_t kMinMessageBytes = size_t{4} << 10;

size_t MessageBytes(KeyShape shape, size_t hosts) {
  const size_t least =
      std::max(kMinMessageBytes, MessageHeader::kBytes + shape.bytes + sizeof(Stamp));
  return std::clamp(kOutboxBytes / hosts, least, kMaxBatchBytes);
}

}  // namespace

size_t Outbox::BytesFor(KeyShape shape, size_t hosts) { return hosts * MessageBytes(shape, hosts); }

Outbox::Outbox(KeyShape shape, size_t hosts, MessageHeader header, const BatchSender& send)
    : shape_(shape),
      message_bytes_(MessageBytes(shape, hosts)),
      header_(header),
      send_(send),
      messages_(hosts) {}

absl::Status Outbox::Add(size_t host, KeyList keys) {
  while (!keys.empty()) {
    ICE_RETURN_IF_ERROR(MakeRoom(host, shape_.bytes));
    const size_t room = (message_bytes_ - messages_[host].size()) / shape_.bytes;
    const size_t words = std::min(keys.size(), room * shape_.words);
    AppendKeys(shape_, keys.first(words), messages_[host]);
    keys = keys.subspan(words);
  }
  return absl::OkStatus();
}

absl::Status Outbox::AddStamped(size_t host, KeyView key, Stamp stamp) {
  ICE_RETURN_IF_ERROR(MakeRoom(host, shape_.bytes + sizeof(Stamp)));
  AppendKeys(shape_, key, messages_[host]);
  AppendStamp(stamp, messages_[host]);
  return absl::OkStatus();
}

absl::Status Outbox::Flush() {
  for (size_t host = 0; host < messages_.size(); ++host) {
    if (!messages_[host].empty()) ICE_RETURN_IF_ERROR(Send(host));
  }
  return absl::OkStatus();
}

absl::Status Outbox::MakeRoom(size_t host, size_t bytes) {
  std::string& message = messages_[host];
  if (message.size() + bytes > message_bytes_) ICE_RETURN_IF_ERROR(Send(host));
  if (message.empty()) {
    message.reserve(message_bytes_ + sizeof(uint64_t));  // AppendKeys() overshoots by a word.
    AppendHeader(header_, message);
  }
  return absl::OkStatus();
}

absl::Status Outbox::Send(size_t host) {
  return send_(static_cast<int>(host), std::exchange(messages_[host], {}));
}

}  // namespace ice
