// The keys lie in one array, in the order of their arrival. An index with linear probing holds each
// key's number and 32 bits of its hash, so a key is read only when it is almost sure to match.

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "common/base/status_macros.h"
#include "common/search/store/pages.h"
#include "common/search/store/visited_table.h"

namespace ice {
namespace {

// A fuller index takes less memory, and longer probes.
constexpr size_t kWideLoadPercent = 75;

// How many lookups are in flight. Enough to cover the latency of main memory.
constexpr size_t kWideGroupKeys = 32;

class WideTable final : public VisitedTable {
 public:
  explicit WideTable(const Options& options) : options_(options) {}

  size_t size() const override { return size_; }

  std::optional<KeyList> Insert(std::span<uint64_t> keys, Stamps stamps) override {
    if (!Reserve(size_ + keys.size() / options_.key_words)) return std::nullopt;
    size_t added_words = 0;
    size_t index = 0;
    ForEachEntry(keys, [&](KeyView key, uint32_t place, Entry& entry) {
      const Stamp stamp = stamps[index++];
      if (entry.number != 0) return;
      if (options_.stamped) stamps_[size_] = stamp;
      CopyKey(key, keys_ + size_ * key.size());
      entry = {place, static_cast<uint32_t>(++size_)};
      CopyKey(key, &keys[added_words]);
      added_words += key.size();
    });
    return keys.first(added_words);
  }

  KeyView FindAny(KeyList keys) const override {
    if (size_ == 0) return {};
    KeyView found;
    ForEachEntry(keys, [&](KeyView key, uint32_t /*place*/, const Entry& entry) {
      if (entry.number != 0 && found.empty()) found = key;
    });
    return found;
  }

  Stamp StampOf(KeyView key) const override {
    if (size_ == 0) return kUnseen;
    const Entry entry = Probe(key, PlaceOf(HashKey(key)));
    return entry.number == 0 ? kUnseen : StampOfNumber(entry.number);
  }

  absl::Status ForEach(StampedKeysVisitor visit) const override {
    for (size_t first = 0; first < size_; first += kGroupKeys) {
      const size_t count = std::min(kGroupKeys, size_ - first);
      ICE_RETURN_IF_ERROR(visit({KeyOfNumber(first + 1), count * options_.key_words},
                                {.each = options_.stamped ? stamps_ + first : nullptr}));
    }
    return absl::OkStatus();
  }

  void ForEachPages(absl::FunctionRef<void(Pages&)> visit) override {
    visit(pages_);
    if (pages_.resident()) PointInto(pages_, index_.size());
  }

  bool Reserve(size_t keys) override {
    if (keys <= CapacityOf(index_.size())) return true;
    size_t slots = options_.first_slots;
    while (keys > CapacityOf(slots)) slots *= 2;
    if (slots > std::numeric_limits<uint32_t>::max()) return false;
    const size_t stamp_bytes = options_.stamped ? CapacityOf(slots) * sizeof(Stamp) : 0;
    std::optional<Pages> pages = Pages::Allocate(StampsAt(slots) + stamp_bytes, *options_.memory);
    if (!pages) return false;

    const std::span<const Entry> old_index = index_;
    const uint64_t* old_keys = keys_;
    const Stamp* old_stamps = stamps_;
    PointInto(*pages, slots);
    std::copy_n(old_keys, size_ * options_.key_words, keys_);
    if (options_.stamped) std::copy_n(old_stamps, size_, stamps_);
    for (const Entry entry : old_index) {
      if (entry.number != 0) Scan(entry.place, [](Entry) { return false; }) = entry;
    }
    pages_ = *std::move(pages);
    return true;
  }

 private:
  struct Entry {
    uint32_t place;
    uint32_t number;  // From 1; an empty entry has 0.
  };

  const uint64_t* KeyOfNumber(size_t number) const {
    return keys_ + (number - 1) * options_.key_words;
  }
  Stamp StampOfNumber(size_t number) const { return options_.stamped ? stamps_[number - 1] : 0; }

  // The first entry on the probe path of `place` that is empty or passes `matches`.
  template <typename Predicate>
  Entry& Scan(uint32_t place, Predicate matches) const {
    size_t slot = ScaleTo(place, index_.size());
    while (index_[slot].number != 0 && !matches(index_[slot])) {
      if (++slot == index_.size()) slot = 0;
    }
    return index_[slot];
  }

  Entry& Probe(KeyView key, uint32_t place) const {
    return Scan(place, [&](Entry entry) {
      return entry.place == place && SameKey(key, KeyOfNumber(entry.number));
    });
  }

  // Calls `visit(key, place, entry)` with each key's entry, or the empty one where it belongs.
  template <typename Visitor>
  void ForEachEntry(KeyList keys, Visitor visit) const {
    const size_t words = options_.key_words;
    std::array<uint32_t, kWideGroupKeys> places;
    while (!keys.empty()) {
      const size_t count = std::min(kWideGroupKeys, keys.size() / words);
      for (size_t i = 0; i < count; ++i) {
        places[i] = PlaceOf(HashKey(keys.subspan(i * words, words)));
        __builtin_prefetch(&index_[ScaleTo(places[i], index_.size())]);
      }
      for (const uint32_t place : std::span(places).first(count)) {
        const Entry likely = Scan(place, [&](Entry entry) { return entry.place == place; });
        if (likely.number != 0) __builtin_prefetch(KeyOfNumber(likely.number));
      }
      for (const uint32_t place : std::span(places).first(count)) {
        visit(keys.first(words), place, Probe(keys.first(words), place));
        keys = keys.subspan(words);
      }
    }
  }

  static size_t CapacityOf(size_t slots) { return slots * kWideLoadPercent / 100; }

  // The pages hold the index, the keys and the stamps, in that order.
  size_t StampsAt(size_t slots) const {
    return slots * sizeof(Entry) + CapacityOf(slots) * options_.key_words * sizeof(uint64_t);
  }

  void PointInto(const Pages& pages, size_t slots) {
    index_ = {pages.At<Entry>(), slots};
    keys_ = pages.At<uint64_t>(slots * sizeof(Entry));
    stamps_ = pages.At<Stamp>(StampsAt(slots));
  }

  const Options options_;
  Pages pages_;
  std::span<Entry> index_;
  uint64_t* keys_ = nullptr;
  Stamp* stamps_ = nullptr;
  size_t size_ = 0;
};

}  // namespace

std::unique_ptr<VisitedTable> NewWideTable(const VisitedTable::Options& options) {
  return std::make_unique<WideTable>(options);
}

}  // namespace ice
