#include "common/search/lane.h"

#include <algorithm>
#include <optional>
#include <utility>

namespace ice {
namespace {

// Larger bins take fewer locks and restart the prefetching less often; all of them together should
// stay in the second-level cache. An odd number of cache lines keeps their ends in different sets.
constexpr size_t kBinWords = 520;

// A larger memory of sent keys saves more traffic, until it falls out of the cache.
constexpr size_t kRecentWords = size_t{1} << 16;

}  // namespace

Lane::Lane(const Problem& problem, PositionStore& store, Seat seat, MemoryBudget& memory)
    : problem_(problem),
      store_(store),
      seat_(seat),
      memory_(memory),
      words_(problem.shape().words),
      bin_words_(std::max(kBinWords / words_, size_t{1}) * words_),
      claim_(memory),
      estimator_(problem.field()) {}

void Lane::Open(Side side, Stamp stamp, Outbox* outbox) {
  side_ = side;
  stamp_ = stamp;
  outbox_ = outbox;
  tally_ = {};
  if (ok() && !AllocateBuffers()) status_ = SearchOutOfMemory();
}

bool Lane::AllocateBuffers() {
  const auto allocate = [&](Pages& target, size_t words) {
    if (target.At<uint64_t>() != nullptr) return true;
    std::optional<Pages> pages = Pages::Allocate(words * sizeof(uint64_t), memory_);
    if (pages) target = *std::move(pages);
    return pages.has_value();
  };
  if (store_.partitions() == 1) return true;
  const size_t bins = kPartitions + seat_.count;
  if (!allocate(bins_, bins * bin_words_)) return false;
  fills_.resize(bins);
  return outbox_ == nullptr || allocate(recent_[side_], kRecentWords);
}

size_t Lane::Expand(size_t count) {
  if (ok() && stepper_ == nullptr) {
    if (!claim_.Grow(problem_.stepper_bytes())) status_ = SearchOutOfMemory();
    if (ok()) stepper_ = problem_.space().NewStepper();
  }
  if (!ok()) return 0;
  inputs_.resize(count * words_);
  const std::span<uint64_t> parents = store_.frontier(side_).Pop(inputs_, stamp_);
  stepper_->Step(side_, DropDeadEnds(parents), [&](std::span<uint64_t> successors) {
    tally_.generated += successors.size() / words_;
    Route(successors);
  });
  return parents.size() / words_;
}

KeyList Lane::DropDeadEnds(std::span<uint64_t> keys) {
  if (problem_.dead_ends().empty()) return keys;
  size_t kept = 0;
  for (size_t i = 0; i < keys.size(); i += words_) {
    const KeyView key = keys.subspan(i, words_);
    problem_.space().Compare(key, problem_.root(Side::kForward), difference_);
    if (problem_.dead_ends().Includes(difference_, changes_)) continue;
    CopyKey(key, &keys[kept]);
    kept += words_;
  }
  return keys.first(kept);
}

void Lane::Accept(absl::string_view keys) {
  inputs_.resize(bin_words_);
  while (ok() && !keys.empty()) {
    const absl::StatusOr<std::span<uint64_t>> taken = TakeKeys(problem_.space(), keys, inputs_);
    if (!taken.ok()) return status_.Update(taken.status());
    tally_.accepted += taken->size() / words_;
    Route(*taken);
  }
}

void Lane::Route(std::span<uint64_t> keys) {
  if (store_.partitions() == 1) return Insert(0, keys);
  WithKeyWords(words_, [&](auto words) {
    const size_t hosts = seat_.count;
    const size_t self = seat_.index;
    const size_t bin_words = bin_words_;
    uint64_t* const bins = bins_.At<uint64_t>();
    uint32_t* const fills = fills_.data();
    for (size_t i = 0; i < keys.size(); i += words) {
      const KeyView key = keys.subspan(i, words);
      const uint64_t hash = HashKey(key);
      const size_t owner = OwnerOf(hash, hosts);
      // Arithmetic, because a branch on the owner could not be predicted.
      const size_t foreign = -size_t{owner != self};
      const size_t bin = (PartitionOf(hash) & ~foreign) | ((kPartitions + owner) & foreign);
      CopyKey(key, bins + bin * bin_words + fills[bin]);
      fills[bin] += words;
      if (fills[bin] == bin_words) Empty(bin);
    }
  });
}

void Lane::Empty(size_t bin) {
  const std::span keys(bins_.At<uint64_t>() + bin * bin_words_, std::exchange(fills_[bin], 0));
  if (bin < kPartitions) {
    Insert(bin, keys);
  } else {
    Send(bin - kPartitions, keys);
  }
}

void Lane::Insert(size_t partition, std::span<uint64_t> keys) {
  if (!ok()) return;
  const absl::StatusOr<KeyList> added = store_.Visit(partition, side_, keys, stamp_);
  if (!added.ok()) return status_.Update(added.status());
  Enqueue(*added);
}

void Lane::Enqueue(KeyList keys) {
  estimates_.clear();
  if (problem_.goal() == SearchGoal::kAnyMoves && !problem_.root(Other(side_)).empty()) {
    for (size_t i = 0; i < keys.size(); i += words_) {
      problem_.space().Compare(keys.subspan(i, words_), problem_.root(Other(side_)), difference_);
      estimates_.push_back(estimator_.Of(side_, difference_));
    }
  }
  if (!store_.frontier(side_).Push(keys, estimates_, stamp_)) status_.Update(SearchOutOfMemory());
}

void Lane::Send(size_t host, std::span<uint64_t> keys) {
  if (outbox_ == nullptr) {
    status_.Update(absl::InvalidArgumentError("a batch holds a position of another host"));
  }
  if (!ok()) return;
  const KeyList unsent = DropRecent(keys);
  tally_.sent += unsent.size() / words_;
  status_ = outbox_->Add(host, unsent);
}

// Whole keys are compared, so a key is dropped only if this lane has sent that very key.
KeyList Lane::DropRecent(std::span<uint64_t> keys) {
  return WithKeyWords(words_, [&](auto words) {
    uint64_t* const recent = recent_[side_].At<uint64_t>();
    const size_t places = kRecentWords / words;
    size_t kept = 0;
    for (size_t i = 0; i < keys.size(); i += words) {
      const uint32_t place = PlaceOf(HashKey(keys.subspan(i, words)));
      uint64_t* const remembered = recent + ScaleTo(place, places) * words;
      uint64_t difference = 0;
      for (size_t w = 0; w < words; ++w) {
        const uint64_t word = keys[kept + w] = keys[i + w];
        difference |= std::exchange(remembered[w], ~word) ^ ~word;
      }
      kept += words * (difference != 0);
    }
    return keys.first(kept);
  });
}

absl::StatusOr<Lane::Tally> Lane::Close() {
  for (size_t bin = 0; bin < fills_.size(); ++bin) {
    if (fills_[bin] > 0) Empty(bin);
  }
  if (ok() && outbox_ != nullptr) status_ = outbox_->Flush();
  if (!ok()) return status_;
  return tally_;
}

}  // namespace ice
