#include "common/search/store/frontier.h"

#include <algorithm>
#include <utility>

#include "common/base/allocator.h"
#include "common/base/status_macros.h"

namespace ice {
namespace {

// A new block is a fraction of its queue's length: few allocations, and little unused memory.
constexpr size_t kBlocksPerQueue = 4;
constexpr size_t kMinBlockKeys = 16;

}  // namespace

absl::Status Frontier::Push(KeyList keys, std::span<const Estimate> estimates, Stamp stamp) {
  if (keys.empty()) return absl::OkStatus();
  const std::scoped_lock lock(mutex_);
  ReleaseBelow(stamp);
  const bool held = stamp != 0;
  if (estimates.empty()) {
    if (held) NoteLeast(keys);
    // Held and ready keys go to separate queues, because a queue knows its held keys only by their
    // place at its back. With estimates they may share one, since each round then has a new stamp.
    return Append(held ? 1 : 0, keys, held);
  }
  for (size_t i = 0; i < estimates.size(); ++i) {
    ICE_RETURN_IF_ERROR(Append(estimates[i], keys.subspan(i * key_words_, key_words_), held));
  }
  return absl::OkStatus();
}

absl::StatusOr<std::span<uint64_t>> Frontier::Pop(std::span<uint64_t> room, Stamp stamp) {
  const std::scoped_lock lock(mutex_);
  ReleaseBelow(stamp);
  room = room.first(std::min(room.size(), ready_words_));
  for (size_t taken = 0; taken < room.size();) {
    while (queues_[lowest_].ready_words == 0) ++lowest_;
    Queue& queue = queues_[lowest_];
    Block& block = queue.blocks.front();
    if (!block.pages.resident()) ICE_RETURN_IF_ERROR(SwapIn(block));
    const size_t words = std::min({room.size() - taken, queue.ready_words, block.filled().size()});
    std::ranges::copy(block.filled().first(words), &room[taken]);
    taken += words;
    queue.ready_words -= words;
    ready_words_ -= words;
    block.begin += words;
    if (block.begin == block.capacity) queue.blocks.pop_front();
  }
  return room;
}

size_t Frontier::CountReady(Stamp stamp) {
  const std::scoped_lock lock(mutex_);
  ReleaseBelow(stamp);
  return ready_words_ / key_words_;
}

size_t Frontier::size() const {
  const std::scoped_lock lock(mutex_);
  return (ready_words_ + held_words_) / key_words_;
}

Key Frontier::LeastHeld() const {
  const std::scoped_lock lock(mutex_);
  return least_held_;
}

absl::Status Frontier::SwapOut() {
  const std::scoped_lock lock(mutex_);
  for (Queue& queue : queues_) {
    for (Block& block : queue.blocks) ICE_RETURN_IF_ERROR(block.pages.SwapOut(*space_.file()));
  }
  return absl::OkStatus();
}

absl::Status Frontier::ForEach(StampedKeysVisitor visit) {
  const std::scoped_lock lock(mutex_);
  return ShowAll(queues_, newest_, /*consume=*/false, visit);
}

absl::Status Frontier::Drain(StampedKeysVisitor visit) {
  std::unique_lock lock(mutex_);
  std::vector<Queue> queues = std::exchange(queues_, {});
  holding_.clear();
  least_held_.clear();
  lowest_ = ready_words_ = held_words_ = 0;
  const Stamp newest = newest_;
  lock.unlock();
  return ShowAll(queues, newest, /*consume=*/true, visit);
}

absl::Status Frontier::ShowAll(std::vector<Queue>& queues, Stamp newest, bool consume,
                               StampedKeysVisitor visit) {
  for (Queue& queue : queues) {
    ICE_RETURN_IF_ERROR(Show(queue, 0, queue.ready_words, 0, consume, visit));
  }
  for (Queue& queue : queues) {
    const size_t end = queue.ready_words + queue.held_words;
    ICE_RETURN_IF_ERROR(Show(queue, queue.ready_words, end, newest, consume, visit));
  }
  return absl::OkStatus();
}

absl::Status Frontier::Show(Queue& queue, size_t begin, size_t end, Stamp stamp, bool consume,
                            StampedKeysVisitor visit) {
  size_t passed = 0;
  for (Block& block : queue.blocks) {
    const size_t first = std::exchange(passed, passed + block.end - block.begin);
    const size_t from = std::max(first, begin);
    const size_t to = std::min(passed, end);
    if (from >= to) continue;
    const bool was_out = !block.pages.resident();
    if (was_out) ICE_RETURN_IF_ERROR(SwapIn(block));
    ICE_RETURN_IF_ERROR(visit(block.filled().subspan(from - first, to - from), {.all = stamp}));
    if (consume && to == passed) block.pages = {};
    if (was_out) ICE_RETURN_IF_ERROR(block.pages.SwapOut(*space_.file()));
  }
  return absl::OkStatus();
}

void Frontier::ReleaseBelow(Stamp stamp) {
  if (stamp <= newest_) return;
  newest_ = stamp;
  for (const Estimate estimate : holding_) {
    queues_[estimate].ready_words += std::exchange(queues_[estimate].held_words, 0);
    lowest_ = std::min<size_t>(lowest_, estimate);
  }
  holding_.clear();
  least_held_.clear();
  ready_words_ += std::exchange(held_words_, 0);
}

void Frontier::NoteLeast(KeyList keys) {
  KeyView least = least_held_.empty() ? keys.first(key_words_) : least_held_;
  WithKeyWords(key_words_, [&](auto words) {
    for (size_t i = 0; i < keys.size(); i += words) {
      const KeyView key = keys.subspan(i, words);
      if (std::ranges::lexicographical_compare(key, least.first(words))) least = key;
    }
  });
  if (least.data() != least_held_.data()) least_held_.assign(least.begin(), least.end());
}

absl::Status Frontier::Append(Estimate estimate, KeyList keys, bool held) {
  if (estimate >= queues_.size()) queues_.resize(estimate + 1);
  Queue& queue = queues_[estimate];
  if (held && queue.held_words == 0) holding_.push_back(estimate);
  if (!held) lowest_ = std::min<size_t>(lowest_, estimate);
  while (!keys.empty()) {
    const bool full =
        queue.blocks.empty() || queue.blocks.back().end == queue.blocks.back().capacity;
    if (full) ICE_RETURN_IF_ERROR(AddBlock(queue));
    Block& block = queue.blocks.back();
    if (!block.pages.resident()) ICE_RETURN_IF_ERROR(SwapIn(block));
    block.pages.DropCopy();
    const size_t words = std::min(keys.size(), block.capacity - block.end);
    CopyKey(keys.first(words), block.pages.At<uint64_t>() + block.end);
    block.end += words;
    (held ? queue.held_words : queue.ready_words) += words;
    (held ? held_words_ : ready_words_) += words;
    keys = keys.subspan(words);
  }
  return absl::OkStatus();
}

absl::Status Frontier::AddBlock(Queue& queue) {
  const bool may_spill = space_.file() != nullptr;
  if (queue.blocks.size() > 1 && space_.SpillsFrontier()) {
    ICE_RETURN_IF_ERROR(queue.blocks.back().pages.SwapOut(*space_.file()));
  }
  const size_t most = (may_spill ? SpillFile::kBlockBytes : kHugePageBytes) / sizeof(uint64_t);
  const size_t share = (queue.ready_words + queue.held_words) / kBlocksPerQueue;
  const size_t wanted = std::min(std::max(share, kMinBlockKeys * key_words_), most);
  const size_t words = std::max(wanted / key_words_, size_t{1}) * key_words_;
  std::optional<Pages> pages = Pages::Allocate(words * sizeof(uint64_t), space_.memory());
  if (!pages && may_spill) {
    pages = Pages::Allocate(words * sizeof(uint64_t), MemoryBudget::Unlimited());
  }
  if (!pages) return SearchOutOfMemory();
  queue.blocks.push_back({.pages = *std::move(pages), .capacity = words});
  return absl::OkStatus();
}

absl::Status Frontier::SwapIn(Block& block) {
  for (MemoryBudget* memory : {&space_.memory(), &MemoryBudget::Unlimited()}) {
    ICE_ASSIGN_OR_RETURN(const bool fits, block.pages.SwapIn(*memory));
    if (fits) return absl::OkStatus();
  }
  return SearchOutOfMemory();
}

}  // namespace ice
