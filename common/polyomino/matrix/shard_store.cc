#include "common/polyomino/matrix/shard_store.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "common/base/byte_size.h"
#include "common/base/status_macros.h"

namespace ice::polyomino {
namespace {

// What a block costs besides its bytes: its place in the vector, and the allocator's header.
constexpr size_t kBlockOverhead = 64;

}  // namespace

std::shared_ptr<ShardStore::Shard> ShardStore::Find(ShardId id) {
  const std::scoped_lock lock(mutex_);
  const auto found = shards_.find(id);
  return found != shards_.end() ? found->second : nullptr;
}

std::shared_ptr<ShardStore::Shard> ShardStore::FindOrAdd(ShardId id) {
  const std::scoped_lock lock(mutex_);
  std::shared_ptr<Shard>& shard = shards_[id];
  if (shard == nullptr) shard = std::make_shared<Shard>(memory_);
  return shard;
}

absl::Status ShardStore::Append(ShardId id, absl::string_view bytes) {
  const std::shared_ptr<Shard> shard = FindOrAdd(id);
  const std::scoped_lock lock(shard->mutex);
  if (!shard->spilled && shard->claim.Grow(bytes.size() + kBlockOverhead)) {
    shard->blocks.emplace_back(bytes);
  } else if (spill_ != nullptr) {
    if (!shard->spilled) shard->spilled.emplace(*spill_);
    ICE_RETURN_IF_ERROR(shard->spilled->Append(bytes));
  } else {
    return OutOfMemory(memory_);
  }
  shard->size += bytes.size();
  return absl::OkStatus();
}

size_t ShardStore::Size(ShardId id) {
  const std::shared_ptr<Shard> shard = Find(id);
  if (shard == nullptr) return 0;
  const std::scoped_lock lock(shard->mutex);
  return shard->size;
}

absl::Status ShardStore::Read(ShardId id, Sink sink) {
  const std::shared_ptr<Shard> shard = Find(id);
  if (shard == nullptr) return absl::OkStatus();
  const std::scoped_lock lock(shard->mutex);
  for (const std::string& block : shard->blocks) ICE_RETURN_IF_ERROR(sink(block));
  const std::optional<CheckedSpill>& spilled = shard->spilled;
  std::string block;
  for (size_t done = 0; spilled && done < spilled->size(); done += block.size()) {
    block.resize(std::min(SpillFile::kBlockBytes, spilled->size() - done));
    ICE_RETURN_IF_ERROR(spilled->Read(done, block));
    ICE_RETURN_IF_ERROR(sink(block));
  }
  return absl::OkStatus();
}

void ShardStore::Drop(ShardId id) {
  const std::shared_ptr<Shard> dropped = Find(id);  // So that it is freed outside the lock.
  const std::scoped_lock lock(mutex_);
  shards_.erase(id);
}

absl::Status OutOfMemory(const MemoryBudget& memory) {
  return absl::ResourceExhaustedError(
      absl::StrCat("a sweep needs more than the memory limit of ", FormatByteSize(memory.limit())));
}

absl::Status DamagedStates() { return absl::DataLossError("the states of a sweep are damaged"); }

}  // namespace ice::polyomino
