#include "common/search/store/recent_keys.h"

#include <utility>

namespace ice {
namespace {

// A larger memory saves more traffic, until it falls out of the cache.
constexpr size_t kRecentWords = size_t{1} << 16;

// With less, the memory is better spent on positions.
constexpr size_t kLeastFreeBytes = size_t{16} << 20;

// Looking a key up costs about a quarter of sending and inserting it. A trial is long enough to
// refill the memory, and a rest makes the cost of failed trials negligible.
constexpr int64_t kMostKeptPercent = 75;
constexpr int64_t kTrialWords = 4 * kRecentWords;
constexpr int64_t kRestWords = 32 * kTrialWords;

}  // namespace

KeyList RecentKeys::DropRepeats(std::span<uint64_t> keys) {
  if (resting_words_ > 0) {
    resting_words_ -= std::ssize(keys);
    return keys;
  }
  if (!complements_ && memory_.Available() >= kLeastFreeBytes) {
    complements_ = Pages::Allocate(kRecentWords * sizeof(uint64_t), memory_);
  }
  const KeyList kept = complements_ ? Filter(keys) : keys;
  trial_words_ += std::ssize(keys);
  trial_kept_words_ += std::ssize(kept);
  if (trial_words_ >= kTrialWords) {
    if (trial_kept_words_ * 100 > trial_words_ * kMostKeptPercent) resting_words_ = kRestWords;
    trial_words_ = trial_kept_words_ = 0;
  }
  return kept;
}

KeyList RecentKeys::Filter(std::span<uint64_t> keys) {
  return WithKeyWords(key_words_, [&](auto words) {
    auto* const complements = complements_->At<uint64_t>();
    const size_t places = kRecentWords / words;
    size_t kept = 0;
    for (size_t i = 0; i < keys.size(); i += words) {
      const uint32_t place = PlaceOf(HashKey(keys.subspan(i, words)));
      uint64_t* const remembered = complements + ScaleTo(place, places) * words;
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

}  // namespace ice
