#include "common/search/host/lane.h"

#include <algorithm>
#include <bit>
#include <optional>
#include <utility>

namespace ice {
namespace {

// Small bins stay in the second-level cache. Once the tables have outgrown the TLB, large ones are
// quicker, because the keys of a bin then share page-table entries. Both are totals for all bins.
constexpr size_t kSmallBinsWords = size_t{1} << 15;
constexpr size_t kLargeBinsWords = size_t{1} << 19;
constexpr int64_t kLargeBinsAfterGenerated = 10'000'000;

constexpr size_t kCacheLineWords = 8;

// A batch is unpacked in pieces that stay in the first-level cache.
constexpr size_t kUnpackWords = 512;

constexpr size_t WholeKeys(size_t words, size_t key_words) {
  return std::max(words / key_words, size_t{1}) * key_words;
}

}  // namespace

Lane::Lane(const Problem& problem, PositionStore& store, Seat seat, MemoryBudget& memory)
    : problem_(problem),
      store_(store),
      seat_(seat),
      memory_(memory),
      words_(problem.shape().words),
      claim_(memory),
      estimator_(problem.field().box),
      recent_{{words_, memory}, {words_, memory}} {}

void Lane::Open(Side side, Stamp stamp, Outbox* outbox) {
  side_ = side;
  stamp_ = stamp;
  outbox_ = outbox;
  generated_ever_ += std::exchange(tally_, {}).generated;
  if (ok() && !AllocateBins()) status_ = SearchOutOfMemory();
}

bool Lane::AllocateBins() {
  if (store_.partitions() == 1) return true;
  if (generated_ever_ > kLargeBinsAfterGenerated) GrowBins(kLargeBinsWords);
  if (bin_words_ == 0) GrowBins(kSmallBinsWords);
  return bin_words_ > 0;
}

// Leaves the bins as they are when there is no memory.
void Lane::GrowBins(size_t total_words) {
  const size_t bins = kPartitions + seat_.count;
  // The extra line keeps the ends of the bins in different cache sets.
  const size_t bin_words = WholeKeys(std::bit_ceil(total_words / bins) + kCacheLineWords, words_);
  if (bin_words <= bin_words_) return;
  std::optional<Pages> pages =
      Pages::Allocate((bins * bin_words + kCacheLineWords) * sizeof(uint64_t), memory_);
  if (!pages) return;
  bins_ = *std::move(pages);
  bin_words_ = bin_words;
  fills_.resize(bins);
}

size_t Lane::Expand(size_t count, const Limits& limits) {
  status_.Update(limits.Check());
  if (ok() && stepper_ == nullptr) {
    if (!claim_.Grow(problem_.stepper_bytes())) status_ = SearchOutOfMemory();
    if (ok()) stepper_ = problem_.space().NewStepper();
  }
  if (!ok()) return 0;
  inputs_.resize(count * words_);
  const std::span<uint64_t> parents = store_.frontier(side_).Pop(inputs_, stamp_);
  stepper_->Step(side_, DropDeadEnds(parents), [&](std::span<uint64_t> successors) {
    if (!ok()) return;
    tally_.generated += successors.size() / words_;
    Route(successors);
    status_.Update(limits.Check());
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
  inputs_.resize(WholeKeys(kUnpackWords, words_));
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
      uint64_t* const end = bins + bin * bin_words + fills[bin];
      CopyKey(key, end);
      __builtin_prefetch(end + kCacheLineWords,
                         1);  // Too many streams for the processor to follow.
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
  const KeyList unsent = recent_[side_].DropRepeats(keys);
  tally_.sent += unsent.size() / words_;
  status_ = outbox_->Add(host, unsent);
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
