// A bucket is one cache line of eight slots, filled from the front; a full one overflows into the
// next. A slot holds the complement of its key, so that fresh zeroed pages are an empty table.

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "common/base/processor.h"
#include "common/search/store/key_groups.h"
#include "common/search/store/pages.h"
#include "common/search/store/visited_table.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace ice {
namespace {

constexpr size_t kBucketSlots = 8;

// A fuller table takes less memory, and overflows more often into a line that was not prefetched.
constexpr size_t kNarrowLoadPercent = 80;

// How many lookups are in flight. Enough to cover the latency of main memory.
constexpr size_t kLookahead = 32;

// Bit i of Match() says whether slot i of the bucket holds `value`.
struct PlainMatcher {
  static unsigned Match(const uint64_t* bucket, uint64_t value) {
    unsigned matches = 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < kBucketSlots; ++i) matches |= unsigned{bucket[i] == value} << i;
    return matches;
  }
};

#ifdef __x86_64__
struct Avx2Matcher {
  [[gnu::target("avx2")]] static unsigned Match(const uint64_t* bucket, uint64_t value) {
    const auto* halves = reinterpret_cast<const __m256i*>(bucket);
    const __m256i wanted = _mm256_set1_epi64x(static_cast<int64_t>(value));
    return _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(halves[0], wanted))) |
           _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(halves[1], wanted))) << 4;
  }
};
#endif

// A view of a table's memory. Loops copy it, so that the compiler keeps it in registers.
struct Buckets {
  size_t HomeOf(uint64_t key) const {
    return ScaleTo(PlaceOf(HashKey({&key, 1})), count / kBucketSlots) * kBucketSlots;
  }
  size_t After(size_t bucket) const {
    return bucket + kBucketSlots == count ? 0 : bucket + kBucketSlots;
  }
  void Prefetch(size_t bucket) const { __builtin_prefetch(slots + bucket, 0, 2); }

  // The slot that holds `key`, or else the empty one where it belongs.
  template <typename Matcher>
  size_t Probe(uint64_t key, size_t bucket) const {
    for (;; bucket = After(bucket)) {
      const unsigned ends =
          Matcher::Match(slots + bucket, ~key) | Matcher::Match(slots + bucket, 0);
      if (ends != 0) return bucket + std::countr_zero(ends);
    }
  }

  Stamp StampAt(size_t slot) const { return stamps == nullptr ? 0 : stamps[slot]; }
  void Put(size_t slot, uint64_t key, Stamp stamp) const {
    slots[slot] = ~key;
    if (stamps != nullptr) stamps[slot] = stamp;
  }

  uint64_t* slots = nullptr;
  Stamp* stamps = nullptr;
  size_t count = 0;  // Of slots.
};

// Calls `visit(key, home bucket)` for each key, some time after prefetching that bucket.
template <typename Visitor>
void ForEachPrefetched(const Buckets buckets, KeyList keys, Visitor visit) {
  std::array<size_t, kLookahead> homes;
  const size_t lead = std::min(kLookahead, keys.size());
  for (size_t i = 0; i < lead; ++i) buckets.Prefetch(homes[i] = buckets.HomeOf(keys[i]));
  for (size_t i = 0; i < keys.size(); ++i) {
    size_t& home = homes[i % kLookahead];
    visit(keys[i], home);
    if (i + lead < keys.size()) buckets.Prefetch(home = buckets.HomeOf(keys[i + lead]));
  }
}

// Most keys are repeats that sit in their home bucket. A first pass drops those without a branch,
// since a mispredicted one would stall the prefetches behind it.
template <typename Matcher>
size_t InsertKeys(const Buckets buckets, std::span<uint64_t> keys, Stamps stamps) {
  struct Candidate {
    size_t index;
    size_t home;
  };
  std::array<Candidate, VisitedTable::kGroupKeys> candidates;
  size_t count = 0;
  size_t next = 0;
  ForEachPrefetched(buckets, keys, [&](uint64_t key, size_t home) {
    candidates[count] = {next++, home};
    count += Matcher::Match(buckets.slots + home, ~key) == 0;
  });
  for (const auto [index, home] : std::span(candidates).first(count)) {
    const bool full = buckets.slots[home + kBucketSlots - 1] != 0;
    buckets.Prefetch(home + kBucketSlots * full);
  }
  size_t added = 0;
  for (const auto [index, home] : std::span(candidates).first(count)) {
    const uint64_t key = keys[index];
    const size_t slot = buckets.Probe<Matcher>(key, home);
    if (buckets.slots[slot] != 0) continue;
    buckets.Put(slot, key, stamps[index]);
    keys[added++] = key;
  }
  return added;
}

// Both tables are in the order of the hash, so this streams through them.
template <typename Matcher>
void Rehash(const Buckets from, const Buckets to) {
  for (size_t bucket = 0; bucket < from.count; bucket += kBucketSlots) {
    for (size_t slot = bucket; slot < bucket + kBucketSlots && from.slots[slot] != 0; ++slot) {
      const uint64_t key = ~from.slots[slot];
      to.Put(to.Probe<Matcher>(key, to.HomeOf(key)), key, from.StampAt(slot));
    }
  }
}

// The loops that are worth compiling once for each instruction set.
struct Kernels {
  size_t (*insert)(Buckets, std::span<uint64_t>, Stamps) = InsertKeys<PlainMatcher>;
  void (*rehash)(Buckets, Buckets) = Rehash<PlainMatcher>;
};

#ifdef __x86_64__
[[gnu::target("avx2"), gnu::flatten]] size_t InsertKeysAvx2(Buckets buckets,
                                                            std::span<uint64_t> keys,
                                                            Stamps stamps) {
  return InsertKeys<Avx2Matcher>(buckets, keys, stamps);
}

[[gnu::target("avx2"), gnu::flatten]] void RehashAvx2(Buckets from, Buckets to) {
  Rehash<Avx2Matcher>(from, to);
}

Kernels BestKernels() { return HasAvx2() ? Kernels{InsertKeysAvx2, RehashAvx2} : Kernels{}; }
#else
Kernels BestKernels() { return {}; }
#endif

class NarrowTable final : public VisitedTable {
 public:
  NarrowTable(const Options& options, Kernels kernels) : options_(options), kernels_(kernels) {}

  size_t size() const override { return size_; }

  std::optional<KeyList> Insert(std::span<uint64_t> keys, Stamps stamps) override {
    if (!Reserve(size_ + keys.size())) return std::nullopt;
    const size_t added = kernels_.insert(buckets_, keys, stamps);
    size_ += added;
    return keys.first(added);
  }

  KeyView FindAny(KeyList keys) const override {
    if (size_ == 0) return {};
    std::optional<uint64_t> found;
    ForEachPrefetched(buckets_, keys, [&](uint64_t key, size_t home) {
      if (!found && buckets_.slots[buckets_.Probe<PlainMatcher>(key, home)] != 0) found = key;
    });
    return found ? KeyView(std::ranges::find(keys, *found), 1) : KeyView();
  }

  Stamp StampOf(KeyView key) const override {
    if (size_ == 0) return kUnseen;
    const size_t slot = buckets_.Probe<PlainMatcher>(key[0], buckets_.HomeOf(key[0]));
    return buckets_.slots[slot] == 0 ? kUnseen : buckets_.StampAt(slot);
  }

  absl::Status ForEach(StampedKeysVisitor visit) const override {
    KeyGroups groups(visit, options_.stamped);
    for (size_t slot = 0; slot < buckets_.count; ++slot) {
      if (buckets_.slots[slot] != 0) groups.Add(~buckets_.slots[slot], buckets_.StampAt(slot));
    }
    return groups.Finish();
  }

  void ForEachPages(absl::FunctionRef<void(Pages&)> visit) override {
    visit(pages_);
    if (pages_.resident()) buckets_ = BucketsIn(pages_, buckets_.count);
  }

  bool Reserve(size_t keys) override {
    const auto holds = [&](size_t slots) { return keys * 100 <= slots * kNarrowLoadPercent; };
    if (holds(buckets_.count)) return true;
    size_t slots = std::max(options_.first_slots / kBucketSlots, size_t{1}) * kBucketSlots;
    while (!holds(slots)) slots *= 2;

    const size_t slot_bytes = sizeof(uint64_t) + (options_.stamped ? sizeof(Stamp) : 0);
    std::optional<Pages> pages = Pages::Allocate(slots * slot_bytes, *options_.memory);
    if (!pages) return false;
    const Buckets grown = BucketsIn(*pages, slots);
    kernels_.rehash(buckets_, grown);
    buckets_ = grown;
    pages_ = *std::move(pages);
    return true;
  }

 private:
  Buckets BucketsIn(const Pages& pages, size_t slots) const {
    return {.slots = pages.At<uint64_t>(),
            .stamps = options_.stamped ? pages.At<Stamp>(slots * sizeof(uint64_t)) : nullptr,
            .count = slots};
  }

  const Options options_;
  const Kernels kernels_;
  Pages pages_;
  Buckets buckets_;
  size_t size_ = 0;
};

}  // namespace

std::unique_ptr<VisitedTable> NewNarrowTable(const VisitedTable::Options& options) {
  return std::make_unique<NarrowTable>(options, options.vectors ? BestKernels() : Kernels{});
}

}  // namespace ice
