#include "common/search/store/visited_table.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <string>

#include "common/base/random.h"
#include "tests/support/scratch_folder.h"

namespace ice {
namespace {

struct TableKind {
  std::string name;
  size_t words;
  bool vectors;
  size_t compact_key_bits = 0;  // For a compact table. They decide the widths of its slots.
};

class VisitedTableTest : public testing::TestWithParam<TableKind> {
 protected:
  static KeyRange Range() { return {KeyMixer(GetParam().compact_key_bits), 6, 41}; }

  static std::unique_ptr<VisitedTable> NewTable(MemoryBudget& memory) {
    const VisitedTable::Options options = {
        .key_words = GetParam().words, .memory = &memory, .vectors = GetParam().vectors};
    if (GetParam().compact_key_bits > 0) return NewCompactTable(options, Range());
    return options.key_words == 1 ? NewNarrowTable(options) : NewWideTable(options);
  }

  // Keys differ in one word only, and number 0 is all zeros. Those of a range differ in few bits of
  // their mixed forms, both high and low, so that many share a line and most of a remainder.
  static Key KeyNumbered(uint64_t number) {
    if (const KeyRange range = Range(); GetParam().compact_key_bits > 0) {
      const uint64_t high = (number * 2531 & 0xFFF) << 46;
      const uint64_t low = number >> 12 << (64 - range.mixer.bits());
      return {range.mixer.Unmix(range.prefix << 58 | high | low)};
    }
    Key key(GetParam().words);
    key[number % key.size()] = number;
    return key;
  }

  static void Append(KeyView key, Key& list) { list.insert(list.end(), key.begin(), key.end()); }

  static std::vector<Key> Sorted(KeyList list) {
    std::vector<Key> keys;
    for (; !list.empty(); list = list.subspan(GetParam().words)) {
      keys.emplace_back(list.begin(), list.begin() + GetParam().words);
    }
    std::ranges::sort(keys);
    return keys;
  }
};

TEST_P(VisitedTableTest, AgreesWithAMapWhileItGrowsAndVisitsTheDisk) {
  const ScratchFolder folder;
  const auto file = SpillFile::Create(folder.path()).value();
  MemoryBudget memory;
  const auto table = NewTable(memory);
  std::map<Key, Stamp> expected;
  Random random(1);
  for (int turn = 0; turn < 30; ++turn) {
    Key batch;
    Key fresh;
    std::vector<Stamp> stamps(random.Below(VisitedTable::kGroupKeys));
    for (Stamp& stamp : stamps) {
      const Key key = KeyNumbered(random.Below(20 + 500 * turn));
      Append(key, batch);
      stamp = random.Below(1000);
      if (expected.emplace(key, stamp).second) Append(key, fresh);
    }
    ASSERT_EQ(Sorted(table->Insert(batch, {.each = stamps.data()}).value()), Sorted(fresh));
    table->ForEachPages([&](Pages& pages) { EXPECT_TRUE(pages.SwapOut(*file).ok()); });
    ASSERT_EQ(memory.used(), 0);
    table->ForEachPages([&](Pages& pages) {
      EXPECT_TRUE(pages.SwapIn(memory).value());
      pages.DropCopy();
    });
  }
  std::map<Key, Stamp> listed;
  const absl::Status status = table->ForEach([&](KeyList keys, Stamps stamps) {
    for (size_t i = 0; !keys.empty(); ++i, keys = keys.subspan(GetParam().words)) {
      listed[Key(keys.begin(), keys.begin() + GetParam().words)] = stamps[i];
    }
    return absl::OkStatus();
  });
  EXPECT_TRUE(status.ok());
  EXPECT_TRUE(listed == expected);
  EXPECT_EQ(table->size(), expected.size());
  for (int number = 0; number < 16'000; ++number) {
    const Key key = KeyNumbered(number);
    ASSERT_EQ(table->StampOf(key), expected.contains(key) ? expected[key] : kUnseen);
    ASSERT_EQ(table->FindAny(key).empty(), !expected.contains(key));
  }
}

TEST_P(VisitedTableTest, FindsTheOneKeyOfAListThatItHolds) {
  const auto table = NewTable(MemoryBudget::Unlimited());
  Key list;
  for (int number = 0; number < 100; ++number) Append(KeyNumbered(number), list);
  EXPECT_TRUE(table->FindAny(list).empty());
  for (const int number : {100, 77}) {
    Key key = KeyNumbered(number);
    ASSERT_TRUE(table->Insert(key, {1}));
    const KeyView found = table->FindAny(list);
    EXPECT_EQ(Key(found.begin(), found.end()), number == 77 ? key : Key());
  }
}

TEST_P(VisitedTableTest, KeepsItsKeysWhenItCannotGrow) {
  MemoryBudget budget(20'000);
  const auto table = NewTable(budget);
  uint64_t count = 0;
  for (Key key = KeyNumbered(0); table->Insert(key, {3}); key = KeyNumbered(++count)) {
    ASSERT_LT(count, 3'500);
  }
  EXPECT_EQ(table->size(), count);
  for (uint64_t number = 0; number < count; ++number) {
    ASSERT_EQ(table->StampOf(KeyNumbered(number)), 3);
  }
}

INSTANTIATE_TEST_SUITE_P(
    Kinds, VisitedTableTest,
    testing::Values(TableKind{"NarrowPlain", 1, false}, TableKind{"NarrowVectors", 1, true},
                    TableKind{"Wide", 3, false}, TableKind{"Compact29Plain", 1, false, 29},
                    TableKind{"Compact29", 1, true, 29}, TableKind{"Compact45", 1, true, 45},
                    TableKind{"Compact64Plain", 1, false, 64}, TableKind{"Compact61", 1, true, 61}),
    [](const auto& kind) { return kind.param.name; });

}  // namespace
}  // namespace ice
