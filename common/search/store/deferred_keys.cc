#include "common/search/store/deferred_keys.h"

#include <algorithm>
#include <vector>

#include "common/base/status_macros.h"
#include "common/search/space/key_bytes.h"

namespace ice {
namespace {

// Comes before each list of keys. Their stamps follow them, if each has its own.
struct DeferredList {
  uint32_t keys;
  Stamp stamp;
  Side side;
  bool moved;
  bool stamped;
  bool unused = false;  // So that no byte that is written is padding.
};

template <typename T>
std::span<char> RoomOf(T* values, size_t count) {
  return {reinterpret_cast<char*>(values), count * sizeof(T)};
}

// Reads spilled bytes from the front, a block at a time.
class BlockReader {
 public:
  explicit BlockReader(const CheckedSpill& source) : source_(source) {}

  bool finished() const { return unread_.empty() && offset_ == source_.size(); }

  absl::Status Read(std::span<char> room) {
    while (!room.empty()) {
      if (unread_.empty()) ICE_RETURN_IF_ERROR(NextBlock());
      const size_t bytes = std::min(room.size(), unread_.size());
      std::ranges::copy(unread_.first(bytes), room.begin());
      room = room.subspan(bytes);
      unread_ = unread_.subspan(bytes);
    }
    return absl::OkStatus();
  }

 private:
  absl::Status NextBlock() {
    if (finished()) return absl::DataLossError("the spilled keys are cut short");
    block_.resize(std::min(SpillFile::kBlockBytes, source_.size() - offset_));
    ICE_RETURN_IF_ERROR(source_.Read(offset_, block_));
    offset_ += block_.size();
    unread_ = block_;
    return absl::OkStatus();
  }

  const CheckedSpill& source_;
  size_t offset_ = 0;
  std::string block_;
  std::span<const char> unread_;
};

}  // namespace

DeferredKeys::DeferredKeys(KeyShape shape, const SpaceBudget& space)
    : shape_(shape), written_(*space.file()), claim_(space.memory()) {
  if (claim_.Grow(space.WriteBufferBytes())) gathered_.reserve(claim_.bytes());
}

absl::Status DeferredKeys::Add(const Arrival& arrival, KeyList keys) {
  DeferredList list = {.keys = static_cast<uint32_t>(keys.size() / shape_.words),
                       .stamp = arrival.stamps.all,
                       .side = arrival.side,
                       .moved = arrival.moved,
                       .stamped = arrival.stamps.each != nullptr};
  std::string bytes(RoomOf(&list, 1).data(), sizeof(list));
  AppendKeys(shape_, keys, bytes);
  if (list.stamped) {
    bytes.append(reinterpret_cast<const char*>(arrival.stamps.each), list.keys * sizeof(Stamp));
  }
  size_ += list.keys;
  return Write(bytes);
}

absl::Status DeferredKeys::Write(std::span<const char> bytes) {
  if (claim_.bytes() == 0) return written_.Append(bytes);
  while (!bytes.empty()) {
    const size_t taken = std::min(bytes.size(), claim_.bytes() - gathered_.size());
    gathered_.append(bytes.data(), taken);
    bytes = bytes.subspan(taken);
    if (gathered_.size() < claim_.bytes()) break;
    ICE_RETURN_IF_ERROR(written_.Append(gathered_));
    gathered_.clear();
  }
  return absl::OkStatus();
}

absl::StatusOr<bool> DeferredKeys::Flush() {
  const bool frees = claim_.bytes() > 0;
  ICE_RETURN_IF_ERROR(written_.Append(gathered_));
  gathered_.clear();
  gathered_.shrink_to_fit();
  claim_.Shrink(claim_.bytes());
  return frees;
}

absl::StatusOr<bool> DeferredKeys::ForEach(Visitor visit) {
  ICE_RETURN_IF_ERROR(Flush().status());
  std::string packed;
  Key keys;
  std::vector<Stamp> stamps;
  for (BlockReader reader(written_); !reader.finished();) {
    DeferredList list = {};
    ICE_RETURN_IF_ERROR(reader.Read(RoomOf(&list, 1)));
    packed.resize(list.keys * shape_.bytes);
    ICE_RETURN_IF_ERROR(reader.Read(packed));
    UnpackKeys(shape_, packed, keys);
    stamps.resize(list.stamped ? list.keys : 0);
    ICE_RETURN_IF_ERROR(reader.Read(RoomOf(stamps.data(), stamps.size())));

    const Stamps all_stamps = {list.stamp, list.stamped ? stamps.data() : nullptr};
    ICE_ASSIGN_OR_RETURN(const bool goes_on, visit({list.side, all_stamps, list.moved}, keys));
    if (!goes_on) return false;
  }
  return true;
}

}  // namespace ice
