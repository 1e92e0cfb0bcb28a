// A key is mixed into a value of equal length, and the range of values is cut evenly among cache
// lines (Cleary's idea). The values of one line are consecutive, so their low bytes tell them
// apart, and only those are kept. The few keys whose line is full are kept whole in a second table.

#include <algorithm>
#include <array>
#include <utility>

#include "common/base/processor.h"
#include "common/base/status_macros.h"
#include "common/search/store/compact_line.h"
#include "common/search/store/key_groups.h"
#include "common/search/store/pages.h"
#include "common/search/store/visited_table.h"

namespace ice {
namespace {

// In a fuller table more keys overflow, at four times the memory and a second cache miss.
constexpr size_t kCompactLoadPercent = 92;

// Smaller steps waste less memory, and move each key more often.
constexpr size_t kCompactGrowthPercent = 60;

// How many lookups are in flight. Enough to cover the latency of main memory.
constexpr size_t kLinesAhead = 32;

using GroupOfKeys = std::array<uint64_t, VisitedTable::kGroupKeys>;
using GroupOfIndexes = std::array<uint32_t, VisitedTable::kGroupKeys>;
using Product = __uint128_t;

// A view of a table's memory. Loops copy it, so that the compiler keeps it in registers.
struct Lines {
  // The narrowest lines that have `wanted` slots in all.
  static Lines Shaped(KeyRange range, size_t wanted) {
    Lines shape = {.range = range, .value_bits = range.mixer.bits() - range.bits};
    for (shape.width = CompactLine::kLeastWidth;; ++shape.width) {
      shape.slots = CompactLine::SlotsOf(shape.width);
      shape.count = std::max<size_t>((wanted + shape.slots - 1) / shape.slots, 4);
      const uint64_t most_apart = ((uint64_t{1} << shape.value_bits) - 1) / shape.count;
      if (most_apart <= CompactLine::MaskOf(shape.width)) return shape;
    }
  }

  uint64_t ValueOf(uint64_t key) const {
    return range.mixer.Mix(key) << range.bits >> (64 - value_bits);
  }
  uint64_t KeyOf(uint64_t value) const {
    return range.mixer.Unmix((range.prefix << value_bits | value) << (64 - range.mixer.bits()));
  }
  size_t LineOf(uint64_t value) const { return Product{value << (64 - value_bits)} * count >> 64; }
  void Prefetch(size_t line) const { __builtin_prefetch(lines + line); }

  bool Full(size_t line) const { return lines[line].size() == slots; }
  Stamp StampAt(size_t line, size_t slot) const {
    return stamps == nullptr ? 0 : stamps[line * slots + slot];
  }
  void Put(size_t line, uint64_t value, Stamp stamp) const {
    if (stamps != nullptr) stamps[line * slots + lines[line].size()] = stamp;
    lines[line].Append(value, width);
  }

  // Calls `visit(value, stamp)` for each that the lines hold.
  template <typename Visitor>
  void ForEachValue(Visitor visit) const {
    for (size_t line = 0; line < count; ++line) {
      const auto least = static_cast<uint64_t>(((Product{line} << value_bits) + count - 1) / count);
      for (size_t slot = 0, size = lines[line].size(); slot < size; ++slot) {
        const uint64_t above = (lines[line].At(slot, width) - least) & CompactLine::MaskOf(width);
        visit(least + above, StampAt(line, slot));
      }
    }
  }

  KeyRange range;
  int value_bits = 0;
  size_t width = 0;  // Of a slot, in bytes.
  size_t slots = 0;  // Of a line.
  size_t count = 0;
  CompactLine* lines = nullptr;
  Stamp* stamps = nullptr;
};

struct ScalarLineMatcher {
  static bool Holds(const CompactLine& line, uint64_t value, size_t width) {
    return line.Find(value, width) != line.size();
  }
};

// Lists the indexes of the keys that their lines do not hold, and returns how many. Most keys are
// repeats, and are dropped without a branch: a mispredicted one would stall the prefetches.
template <typename Matcher>
size_t SiftKeys(const Lines table, KeyList keys, GroupOfIndexes& __restrict missing) {
  std::array<uint64_t, VisitedTable::kGroupKeys> values;
  std::array<size_t, VisitedTable::kGroupKeys + kLinesAhead> homes;
  for (size_t i = 0; i < keys.size(); ++i) {
    homes[i] = table.LineOf(values[i] = table.ValueOf(keys[i]));
    if (i < kLinesAhead) table.Prefetch(homes[i]);
  }
  std::fill_n(&homes[keys.size()], kLinesAhead, 0);
  size_t count = 0;
  for (size_t i = 0; i < keys.size(); ++i) {
    table.Prefetch(homes[i + kLinesAhead]);
    missing[count] = i;
    count += !Matcher::Holds(table.lines[homes[i]], values[i], table.width);
  }
  return count;
}

struct Overflowed {
  GroupOfKeys keys;
  std::array<Stamp, VisitedTable::kGroupKeys> stamps;
  size_t size = 0;
};

// Puts the keys at `indexes`, which ascend, in their lines or else in `overflowed`. Returns how
// many went into lines, having moved those to the front of `keys`.
template <typename Matcher>
size_t PlaceKeys(const Lines table, std::span<uint64_t> keys, Stamps stamps,
                 std::span<const uint32_t> indexes, Overflowed& overflowed) {
  size_t added = 0;
  for (const uint32_t index : indexes) {
    const uint64_t key = keys[index];
    const uint64_t value = table.ValueOf(key);
    const size_t line = table.LineOf(value);
    if (Matcher::Holds(table.lines[line], value, table.width)) continue;
    if (table.Full(line)) {
      overflowed.keys[overflowed.size] = key;
      overflowed.stamps[overflowed.size++] = stamps[index];
    } else {
      table.Put(line, value, stamps[index]);
      keys[added++] = key;
    }
  }
  return added;
}

// The loops that are worth compiling once for each instruction set.
struct LineKernels {
  decltype(&SiftKeys<ScalarLineMatcher>) sift = SiftKeys<ScalarLineMatcher>;
  decltype(&PlaceKeys<ScalarLineMatcher>) place = PlaceKeys<ScalarLineMatcher>;
};

#ifdef __x86_64__
struct VectorLineMatcher {
  [[gnu::target("avx2,bmi2")]] static bool Holds(const CompactLine& line, uint64_t value,
                                                 size_t width) {
    return line.HoldsByVectors(value, width);
  }
};

[[gnu::target("avx2,bmi2"), gnu::flatten]] size_t SiftKeysAvx2(Lines table, KeyList keys,
                                                               GroupOfIndexes& missing) {
  return SiftKeys<VectorLineMatcher>(table, keys, missing);
}

[[gnu::target("avx2,bmi2"), gnu::flatten]] size_t PlaceKeysAvx2(Lines table,
                                                                std::span<uint64_t> keys,
                                                                Stamps stamps,
                                                                std::span<const uint32_t> indexes,
                                                                Overflowed& overflowed) {
  return PlaceKeys<VectorLineMatcher>(table, keys, stamps, indexes, overflowed);
}

LineKernels BestLineKernels() {
  if (!HasAvx2()) return {};
  return {SiftKeysAvx2, PlaceKeysAvx2};
}
#else
LineKernels BestLineKernels() { return {}; }
#endif

class CompactTable final : public VisitedTable {
 public:
  CompactTable(const Options& options, KeyRange range)
      : options_(options),
        kernels_(options.vectors ? BestLineKernels() : LineKernels{}),
        table_{.range = range},
        overflow_(NewOverflow()) {}

  size_t size() const override { return size_; }

  bool Reserve(size_t keys) override {
    const auto holds = [&](size_t slots) { return keys * 100 <= slots * kCompactLoadPercent; };
    if (holds(table_.count * table_.slots)) return true;
    size_t wanted = options_.first_slots;
    while (!holds(wanted)) wanted += wanted * kCompactGrowthPercent / 100 + 1;

    Lines grown = Lines::Shaped(table_.range, wanted);
    const size_t stamp_bytes = options_.stamped ? grown.slots * sizeof(Stamp) : 0;
    std::optional<Pages> pages =
        Pages::Allocate(grown.count * (sizeof(CompactLine) + stamp_bytes), *options_.memory);
    if (!pages) return false;
    PointInto(*pages, grown);
    std::unique_ptr<VisitedTable> overflow = NewOverflow();
    if (!CopyTo(grown, *overflow).ok()) return false;
    table_ = grown;
    pages_ = *std::move(pages);
    overflow_ = std::move(overflow);
    return true;
  }

  std::optional<KeyList> Insert(std::span<uint64_t> keys, Stamps stamps) override {
    if (!Reserve(size_ + keys.size())) return std::nullopt;
    GroupOfIndexes missing;
    const size_t count = kernels_.sift(table_, keys, missing);
    if (!overflow_->Reserve(overflow_->size() + count)) return std::nullopt;
    Overflowed overflowed;
    size_t added = kernels_.place(table_, keys, stamps, {missing.data(), count}, overflowed);
    const KeyList also_added = *overflow_->Insert({overflowed.keys.data(), overflowed.size},
                                                  {.each = overflowed.stamps.data()});
    for (const uint64_t key : also_added) keys[added++] = key;
    size_ += added;
    return keys.first(added);
  }

  KeyView FindAny(KeyList keys) const override {
    if (size_ == 0) return {};
    GroupOfIndexes missing;
    const size_t count = kernels_.sift(table_, keys, missing);
    for (size_t i = 0; i < keys.size(); ++i) {
      if (i == count || missing[i] != i) return keys.subspan(i, 1);
    }
    GroupOfKeys unsure;
    size_t size = 0;
    for (const uint64_t key : keys) {
      unsure[size] = key;
      size += table_.Full(table_.LineOf(table_.ValueOf(key)));
    }
    const KeyView found = overflow_->FindAny({unsure.data(), size});
    return found.empty() ? KeyView() : KeyView(std::ranges::find(keys, found[0]), 1);
  }

  Stamp StampOf(KeyView key) const override {
    if (size_ == 0) return kUnseen;
    const uint64_t value = table_.ValueOf(key[0]);
    const size_t line = table_.LineOf(value);
    const size_t slot = table_.lines[line].Find(value, table_.width);
    return slot < table_.lines[line].size() ? table_.StampAt(line, slot) : overflow_->StampOf(key);
  }

  absl::Status ForEach(StampedKeysVisitor visit) const override {
    KeyGroups groups(visit, options_.stamped);
    const Lines table = table_;
    table.ForEachValue([&](uint64_t value, Stamp stamp) { groups.Add(table.KeyOf(value), stamp); });
    ICE_RETURN_IF_ERROR(groups.Finish());
    return overflow_->ForEach(visit);
  }

  void ForEachPages(absl::FunctionRef<void(Pages&)> visit) override {
    visit(pages_);
    if (pages_.resident()) PointInto(pages_, table_);
    overflow_->ForEachPages(visit);
  }

 private:
  std::unique_ptr<VisitedTable> NewOverflow() const {
    // Sizes of one segment's tables are out of step with those of the others.
    Options options = options_;
    options.first_slots = 32 + table_.range.prefix % 4 * 8;
    return NewNarrowTable(options);
  }

  void PointInto(const Pages& pages, Lines& table) const {
    table.lines = pages.At<CompactLine>();
    table.stamps = options_.stamped ? pages.At<Stamp>(table.count * sizeof(CompactLine)) : nullptr;
  }

  // Both tables are in the order of the values, so this streams through them.
  absl::Status CopyTo(const Lines to, VisitedTable& overflow) const {
    const auto insert = [&](KeyList keys, Stamps stamps) {
      GroupOfKeys copy;
      std::ranges::copy(keys, copy.begin());
      const bool fits = overflow.Insert({copy.data(), keys.size()}, stamps).has_value();
      return fits ? absl::OkStatus() : SearchOutOfMemory();
    };
    KeyGroups overflowed(insert, options_.stamped);
    const auto put = [&](uint64_t value, Stamp stamp) {
      const size_t line = to.LineOf(value);
      to.Full(line) ? overflowed.Add(to.KeyOf(value), stamp) : to.Put(line, value, stamp);
    };
    Lines(table_).ForEachValue(put);
    ICE_RETURN_IF_ERROR(overflow_->ForEach([&](KeyList keys, Stamps stamps) {
      for (const uint64_t key : keys) to.Prefetch(to.LineOf(to.ValueOf(key)));
      for (size_t i = 0; i < keys.size(); ++i) put(to.ValueOf(keys[i]), stamps[i]);
      return absl::OkStatus();
    }));
    return overflowed.Finish();
  }

  const Options options_;
  const LineKernels kernels_;
  Pages pages_;
  Lines table_;
  std::unique_ptr<VisitedTable> overflow_;
  size_t size_ = 0;
};

}  // namespace

std::unique_ptr<VisitedTable> NewCompactTable(const VisitedTable::Options& options,
                                              KeyRange range) {
  return std::make_unique<CompactTable>(options, range);
}

}  // namespace ice
