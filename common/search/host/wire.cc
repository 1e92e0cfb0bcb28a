#include "common/search/host/wire.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/base/status_macros.h"
#include "common/checkpoint/fields.h"
#include "common/search/space/key_bytes.h"

namespace ice {
namespace {

// Longer messages pack a little better, and fall out of the cache while they are sorted.
constexpr size_t kMostPackedKeys = size_t{1} << 16;

// A group's size costs a byte, so groups must average some keys to be worth it.
constexpr int kKeysPerGroupLog = 2;
constexpr size_t kMostGroupBits = 14;

absl::Status Malformed(absl::string_view cause) {
  return absl::InvalidArgumentError(absl::StrCat("malformed search message: ", cause));
}

size_t GroupBits(KeyShape shape, size_t low_bytes) {
  return shape.bits - std::min(shape.bits, 8 * low_bytes);
}

size_t ChooseLowBytes(KeyShape shape, size_t keys) {
  const size_t affordable = std::max<int>(std::bit_width(keys >> kKeysPerGroupLog), 1) - 1;
  size_t low_bytes = shape.bytes;
  while (shape.words == 1 && low_bytes > 1 && GroupBits(shape, low_bytes - 1) <= affordable) {
    --low_bytes;
  }
  return low_bytes;
}

// Sorts one-word keys into their groups, and appends the size of each group.
Message SortIntoGroups(const Message& message, KeyShape shape, size_t low_bytes,
                       std::string& bytes) {
  const size_t shift = 8 * low_bytes;
  std::vector<uint32_t> places(size_t{1} << GroupBits(shape, low_bytes));
  for (const uint64_t key : message.keys) ++places[key >> shift];
  uint32_t passed = 0;
  for (uint32_t& place : places) {
    PutNumber(place, bytes);
    passed += std::exchange(place, passed);
  }
  Message sorted = {.keys = Key(passed), .own_stamps = message.own_stamps};
  for (size_t i = 0; i < message.keys.size(); ++i) {
    const uint32_t place = places[message.keys[i] >> shift]++;
    sorted.keys[place] = message.keys[i];
    if (!sorted.own_stamps.empty()) sorted.own_stamps[place] = message.own_stamps[i];
  }
  return sorted;
}

void AppendBody(const Message& message, KeyShape shape, std::string& bytes) {
  const size_t count = message.keys.size() / shape.words;
  const size_t low_bytes = ChooseLowBytes(shape, count);
  PutNumber(count, bytes);
  PutNumber(low_bytes, bytes);
  const auto append = [&](const Message& ordered) {
    AppendKeys({.words = shape.words, .bytes = low_bytes}, ordered.keys, bytes);
    for (const Stamp stamp : ordered.own_stamps) PutNumber(stamp, bytes);
  };
  low_bytes == shape.bytes ? append(message)
                           : append(SortIntoGroups(message, shape, low_bytes, bytes));
}

absl::Status TakeBody(absl::string_view body, KeyShape shape, Message& message) {
  FieldReader fields(body);
  const size_t count = fields.Number(kMostPackedKeys);
  const size_t low_bytes = fields.Number(shape.bytes);
  const bool grouped = low_bytes < shape.bytes;
  if (low_bytes == 0 ||
      (grouped && (shape.words > 1 || GroupBits(shape, low_bytes) > kMostGroupBits))) {
    return Malformed("its keys have the wrong length");
  }
  std::vector<uint32_t> sizes(grouped ? size_t{1} << GroupBits(shape, low_bytes) : 0);
  size_t ungrouped = grouped ? count : 0;
  for (uint32_t& size : sizes) ungrouped -= size = fields.Number(ungrouped);
  if (!fields.ok() || ungrouped != 0 || fields.rest().size() < count * low_bytes) {
    return Malformed("it is cut short");
  }
  UnpackKeys({.words = shape.words, .bytes = low_bytes}, fields.rest().substr(0, count * low_bytes),
             message.keys);
  uint64_t* key = message.keys.data();
  for (uint64_t group = 0; group < sizes.size(); ++group) {
    for (const uint64_t* end = key + sizes[group]; key != end;) *key++ |= group << 8 * low_bytes;
  }
  FieldReader stamps(fields.rest().substr(count * low_bytes));
  if (message.header.kind == MessageKind::kVisitedShard && !stamps.finished()) {
    message.own_stamps.resize(count);
  }
  for (Stamp& stamp : message.own_stamps) stamp = stamps.Number(kUnseen - 1);
  return stamps.finished() ? absl::OkStatus() : Malformed("its stamps do not match its keys");
}

}  // namespace

size_t MostKeysPerMessage(KeyShape shape) {
  constexpr size_t kMostBytesBesideKey = 6;  // A stamp, and a part of the sizes of the groups.
  return std::clamp<size_t>((kMaxKeyMessageBytes - 64) / (shape.bytes + kMostBytesBesideKey), 1,
                            kMostPackedKeys);
}

std::string Pack(const Message& message, KeyShape shape) {
  std::string bytes;
  bytes.push_back(static_cast<char>(message.header.kind));
  bytes.push_back(static_cast<char>(message.header.side));
  bytes += FixedBytes(message.header.stamp);
  AppendBody(message, shape, bytes);
  return bytes;
}

absl::Status Unpack(absl::string_view bytes, const PositionSpace& space, Message& message) {
  if (bytes.size() < MessageHeader::kBytes) return Malformed("it is too short");
  if (bytes.size() > kMaxKeyMessageBytes) return Malformed("it is too long");
  message.header = {.kind = static_cast<MessageKind>(bytes[0]),
                    .side = static_cast<Side>(bytes[1]),
                    .stamp = FixedAtFront<Stamp>(bytes.substr(2))};
  const auto [kind, side, stamp] = message.header;
  if (kind < MessageKind::kSuccessors || kind > MessageKind::kFrontierShard ||
      side > Side::kBackward || stamp == kUnseen) {
    return Malformed("its kind, side or stamp is unknown");
  }
  message.own_stamps.clear();
  const absl::string_view body = bytes.substr(MessageHeader::kBytes);
  ICE_RETURN_IF_ERROR(TakeBody(body, space.shape(), message));
  if (!space.Holds(message.keys)) return Malformed("a key is no position of this puzzle");
  return absl::OkStatus();
}

}  // namespace ice
