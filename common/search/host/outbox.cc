#include "common/search/host/outbox.h"

#include <algorithm>
#include <string>
#include <utility>

#include "common/base/status_macros.h"

namespace ice {
namespace {

// Longer messages pack better and cost the transport less for each byte, and take more memory.
constexpr size_t kOutboxWords = size_t{1} << 18;
constexpr size_t kMinMessageWords = size_t{1} << 9;
constexpr size_t kMaxMessageWords = size_t{1} << 16;

size_t MessageWords(KeyShape shape, size_t hosts, size_t spare_bytes) {
  const size_t all = std::min(kOutboxWords, spare_bytes / sizeof(uint64_t));
  const size_t words = std::clamp(all / hosts, kMinMessageWords, kMaxMessageWords);
  return std::clamp<size_t>(words / shape.words, 1, MostKeysPerMessage(shape)) * shape.words;
}

}  // namespace

Outbox::Outbox(KeyShape shape, size_t hosts, const KeySender& send, size_t spare_bytes)
    : shape_(shape),
      message_words_(MessageWords(shape, hosts, spare_bytes)),
      send_(send),
      messages_(hosts) {}

absl::Status Outbox::Add(size_t host, MessageHeader header, KeyList keys, const Stamp* stamps) {
  Message& message = messages_[host];
  if (message.header != header || message.own_stamps.empty() != (stamps == nullptr)) {
    ICE_RETURN_IF_ERROR(Send(host));
    message.header = header;
  }
  keys_added_ += std::ssize(keys) / shape_.words;
  while (!keys.empty()) {
    const size_t words = std::min(keys.size(), message_words_ - message.keys.size());
    message.keys.reserve(message_words_);
    message.keys.insert(message.keys.end(), keys.begin(), keys.begin() + words);
    keys = keys.subspan(words);
    if (stamps != nullptr) {
      message.own_stamps.insert(message.own_stamps.end(), stamps, stamps + words / shape_.words);
      stamps += words / shape_.words;
    }
    if (message.keys.size() == message_words_) ICE_RETURN_IF_ERROR(Send(host));
  }
  return absl::OkStatus();
}

absl::Status Outbox::Flush() {
  for (size_t host = 0; host < messages_.size(); ++host) ICE_RETURN_IF_ERROR(Send(host));
  return absl::OkStatus();
}

absl::Status Outbox::Send(size_t host) {
  Message& message = messages_[host];
  if (message.keys.empty()) return absl::OkStatus();
  std::string bytes = Pack(message, shape_);
  message.keys.clear();
  message.own_stamps.clear();
  return send_(static_cast<int>(host), std::move(bytes));
}

}  // namespace ice
