#include "common/search/store/frontier.h"

#include <algorithm>
#include <optional>
#include <utility>

namespace ice {
namespace {

// A new block is a fraction of its queue's length: few allocations, and little unused memory.
constexpr size_t kBlocksPerQueue = 4;
constexpr size_t kMinBlockKeys = 16;
constexpr size_t kMaxBlockWords = Pages::kHugeBytes / sizeof(uint64_t);

}  // namespace

bool Frontier::Push(KeyList keys, std::span<const Estimate> estimates, Stamp stamp) {
  if (keys.empty()) return true;
  const std::scoped_lock lock(mutex_);
  ReleaseBelow(stamp);
  if (estimates.empty()) return Append(0, keys);
  for (size_t i = 0; i < estimates.size(); ++i) {
    if (!Append(estimates[i], keys.subspan(i * key_words_, key_words_))) return false;
  }
  return true;
}

std::span<uint64_t> Frontier::Pop(std::span<uint64_t> room, Stamp stamp) {
  const std::scoped_lock lock(mutex_);
  ReleaseBelow(stamp);
  room = room.first(std::min(room.size(), ready_words_));
  ready_words_ -= room.size();
  for (size_t taken = 0; taken < room.size();) {
    while (queues_[lowest_].ready_words == 0) ++lowest_;
    Queue& queue = queues_[lowest_];
    Block& block = queue.blocks.front();
    const size_t words = std::min({room.size() - taken, queue.ready_words, block.filled.size()});
    std::ranges::copy(block.filled.first(words), &room[taken]);
    taken += words;
    queue.ready_words -= words;
    block.filled = block.filled.subspan(words);
    if (block.filled.empty() && block.spare_words == 0) queue.blocks.pop_front();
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

void Frontier::ForEach(absl::FunctionRef<void(KeyList)> visit) const {
  const std::scoped_lock lock(mutex_);
  for (const Queue& queue : queues_) {
    for (const Block& block : queue.blocks) visit(block.filled);
  }
}

void Frontier::ReleaseBelow(Stamp stamp) {
  if (stamp <= newest_) return;
  newest_ = stamp;
  for (const Estimate estimate : holding_) {
    queues_[estimate].ready_words += std::exchange(queues_[estimate].held_words, 0);
    lowest_ = std::min<size_t>(lowest_, estimate);
  }
  holding_.clear();
  ready_words_ += std::exchange(held_words_, 0);
}

bool Frontier::Append(Estimate estimate, KeyList keys) {
  if (estimate >= queues_.size()) queues_.resize(estimate + 1);
  Queue& queue = queues_[estimate];
  if (queue.held_words == 0) holding_.push_back(estimate);
  while (!keys.empty()) {
    const bool full = queue.blocks.empty() || queue.blocks.back().spare_words == 0;
    if (full && !AddBlock(queue)) return false;
    Block& block = queue.blocks.back();
    const size_t words = std::min(keys.size(), block.spare_words);
    CopyKey(keys.first(words), block.filled.data() + block.filled.size());
    block.filled = {block.filled.data(), block.filled.size() + words};
    block.spare_words -= words;
    queue.held_words += words;
    held_words_ += words;
    keys = keys.subspan(words);
  }
  return true;
}

bool Frontier::AddBlock(Queue& queue) {
  const size_t share = (queue.ready_words + queue.held_words) / kBlocksPerQueue;
  const size_t wanted = std::min(std::max(share, kMinBlockKeys * key_words_), kMaxBlockWords);
  const size_t words = (wanted + key_words_ - 1) / key_words_ * key_words_;
  std::optional<Pages> pages = Pages::Allocate(words * sizeof(uint64_t), memory_);
  if (!pages) return false;
  const std::span<uint64_t> filled(pages->At<uint64_t>(), size_t{0});
  queue.blocks.push_back({*std::move(pages), filled, words});
  return true;
}

}  // namespace ice
