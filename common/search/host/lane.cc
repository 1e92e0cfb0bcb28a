#include "common/search/host/lane.h"

#include <algorithm>
#include <bit>
#include <optional>
#include <utility>

#include "common/base/status_macros.h"

namespace ice {
namespace {

// Small bins stay in the second-level cache. Once the tables have outgrown the TLB, large ones are
// quicker, because the keys of a bin then share page-table entries; and they make longer writes to
// disk. Both are totals for all bins.
constexpr size_t kSmallBinsWords = size_t{1} << 15;
constexpr size_t kLargeBinsWords = size_t{1} << 19;
constexpr int64_t kLargeBinsAfterKeys = 10'000'000;

// Longer still, and a bin's keys share cache lines too. Bins follow the lane's work up to this
// size, at about half a byte for each position that it has found.
constexpr size_t kLargestBinsWords = size_t{1} << 22;
constexpr size_t kKeysPerBinWord = 96;

// Bins take no more than this part of the memory that is left.
constexpr size_t kBinsPerFreeMemory = 8;

// A table may take milliseconds to grow. A thread puts this many bins aside before it waits.
constexpr size_t kMostBacklog = 16;

constexpr size_t kCacheLineWords = 8;

// By partition: the bin of its keys, or 0 for this host's. A map with fewer is stretched to
// kPartitions, because routing is faster when that number is a constant.
std::vector<uint16_t> HostBinsOf(const LaneContext& context) {
  const std::vector<uint16_t>& owners = context.map->owners;
  std::vector<uint16_t> bins(kPartitions);
  for (size_t partition = 0; partition < kPartitions; ++partition) {
    const size_t owner = owners[partition * owners.size() / kPartitions];
    bins[partition] = owner == context.seat ? 0 : context.store.segments() + owner;
  }
  return bins;
}

}  // namespace

Lane::Lane(LaneContext context)
    : context_(std::move(context)),
      problem_(context_.problem),
      store_(context_.store),
      words_(problem_.shape().words),
      owns_all_(context_.map->ShareOf(static_cast<int>(context_.seat)) == 1),
      host_bins_(owns_all_ ? std::vector<uint16_t>() : HostBinsOf(context_)),
      claim_(context_.space.memory()),
      estimator_(problem_.field().box),
      recent_{{words_, context_.space.memory()}, {words_, context_.space.memory()}} {}

void Lane::Open(Side side, Stamp stamp, Outbox* outbox) {
  side_ = side;
  stamp_ = stamp;
  outbox_ = outbox;
  routed_ever_ += tally_.generated + tally_.accepted;
  tally_ = {};
  if (ok()) status_ = PrepareBins();
}

absl::Status Lane::PrepareBins() {
  if (store_.segments() == 1) return absl::OkStatus();
  if (routed_ever_ > kLargeBinsAfterKeys || context_.space.SpillsFrontier()) {
    const size_t spare = context_.space.memory().Available() / kBinsPerFreeMemory;
    const size_t wanted =
        std::clamp<size_t>(routed_ever_ / kKeysPerBinWord, kLargeBinsWords, kLargestBinsWords);
    GrowBins(std::bit_floor(std::min(wanted, spare / sizeof(uint64_t))));
  }
  GrowBins(kSmallBinsWords);
  if (bin_words_ == 0 && context_.space.file() != nullptr) {
    ICE_RETURN_IF_ERROR(store_.SwapOutAll().status());
    const size_t spare = context_.space.memory().Available() / 2;
    GrowBins(std::bit_floor(std::min(kSmallBinsWords, spare / sizeof(uint64_t))));
  }
  return bin_words_ > 0 ? absl::OkStatus() : SearchOutOfMemory();
}

// Leaves the bins as they are when there is no memory.
void Lane::GrowBins(size_t total_words) {
  const size_t bins = store_.segments() + (owns_all_ ? 0 : context_.map->hosts);
  // The extra line keeps the ends of the bins in different cache sets.
  const size_t wanted = std::bit_ceil(total_words / bins) + kCacheLineWords;
  const size_t bin_words = std::max(wanted / words_, size_t{1}) * words_;
  if (bin_words <= bin_words_) return;
  std::optional<Pages> pages = Pages::Allocate(
      (bins * bin_words + kCacheLineWords) * sizeof(uint64_t), context_.space.memory());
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
  const absl::StatusOr<std::span<uint64_t>> parents = store_.frontier(side_).Pop(inputs_, stamp_);
  status_ = parents.status();
  if (!ok()) return 0;
  stepper_->Step(side_, DropDeadEnds(*parents), [&](std::span<uint64_t> successors) {
    if (!ok()) return;
    tally_.generated += successors.size() / words_;
    Route(successors);
    status_.Update(limits.Check());
  });
  return parents->size() / words_;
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

void Lane::Accept(std::span<uint64_t> keys) {
  if (!ok()) return;
  tally_.accepted += keys.size() / words_;
  Route(keys);
}

void Lane::Route(std::span<uint64_t> keys) {
  if (store_.segments() == 1) return Insert(0, keys);
  WithKeyWords(words_, [&](auto words) {
    const SegmentChooser segment_of = store_.chooser();
    if (owns_all_) return FillBins(keys, words, segment_of);
    // The hosts' bins come after the segments', so max() chooses without a branch.
    const uint16_t* const host_bins = host_bins_.data();
    const uint64_t* const mask = context_.map->mask.data();
    FillBins(keys, words, [=](KeyView key) {
      return std::max<size_t>(segment_of(key), host_bins[PartitionOf(key, mask, kPartitions)]);
    });
  });
}

template <typename Words, typename BinChooser>
void Lane::FillBins(std::span<uint64_t> keys, Words words, BinChooser bin_of) {
  const size_t bin_words = bin_words_;
  uint64_t* const bins = bins_.At<uint64_t>();
  uint32_t* const fills = fills_.data();
  for (size_t i = 0; i < keys.size(); i += words) {
    const KeyView key = keys.subspan(i, words);
    const size_t bin = bin_of(key);
    uint64_t* const end = bins + bin * bin_words + fills[bin];
    CopyKey(key, end);
    // There are too many streams for the processor to follow.
    __builtin_prefetch(end + kCacheLineWords, 1);
    fills[bin] += words;
    if (fills[bin] == bin_words) [[unlikely]]
      Empty(bin);
  }
}

void Lane::Empty(size_t bin) {
  const std::span keys(bins_.At<uint64_t>() + bin * bin_words_, std::exchange(fills_[bin], 0));
  if (bin >= store_.segments()) return Send(bin - store_.segments(), keys);
  ClearBacklog(kMostBacklog - 1);
  if (!TryInsert(bin, keys)) backlog_.push_back({bin, Key(keys.begin(), keys.end())});
}

void Lane::ClearBacklog(size_t most_left) {
  std::erase_if(backlog_, [&](Backlog& bin) { return TryInsert(bin.segment, bin.keys); });
  for (; backlog_.size() > most_left; backlog_.pop_back()) {
    Insert(backlog_.back().segment, backlog_.back().keys);
  }
}

bool Lane::TryInsert(size_t segment, std::span<uint64_t> keys) {
  if (!ok()) return true;
  const auto added = store_.TryVisit(segment, {side_, {stamp_}}, keys);
  if (added) NoteAdded(*added);
  return added.has_value();
}

void Lane::Insert(size_t segment, std::span<uint64_t> keys) {
  if (ok()) NoteAdded(store_.Visit(segment, {side_, {stamp_}}, keys));
}

void Lane::NoteAdded(const absl::StatusOr<KeyList>& added) {
  status_.Update(added.ok() ? Enqueue(side_, stamp_, *added) : added.status());
}

absl::Status Lane::Enqueue(Side side, Stamp stamp, KeyList keys) {
  estimates_.clear();
  if (problem_.goal() == SearchGoal::kAnyMoves && !problem_.root(Other(side)).empty()) {
    for (size_t i = 0; i < keys.size(); i += words_) {
      problem_.space().Compare(keys.subspan(i, words_), problem_.root(Other(side)), difference_);
      estimates_.push_back(estimator_.Of(side, difference_));
    }
  }
  return store_.frontier(side).Push(keys, estimates_, stamp);
}

void Lane::Send(size_t host, std::span<uint64_t> keys) {
  if (outbox_ == nullptr) {
    status_.Update(absl::InvalidArgumentError("a message holds a position of another host"));
  }
  if (!ok()) return;
  const KeyList unsent = recent_[side_].DropRepeats(keys);
  status_ = outbox_->Add(host, {MessageKind::kSuccessors, side_, stamp_}, unsent);
}

absl::StatusOr<Lane::Tally> Lane::Close() {
  // Other hosts' bins go first, so that their owners work on them meanwhile.
  const size_t segments = std::min(store_.segments(), fills_.size());
  for (size_t bin = segments; bin < fills_.size(); ++bin) {
    if (fills_[bin] > 0) Empty(bin);
  }
  if (ok() && outbox_ != nullptr) {
    status_ = outbox_->Flush();
    tally_.sent = outbox_->keys_added();
  }
  for (size_t bin = 0; bin < segments; ++bin) {
    if (fills_[bin] > 0) Empty(bin);
  }
  ClearBacklog(0);
  if (!ok()) return status_;
  return tally_;
}

}  // namespace ice
